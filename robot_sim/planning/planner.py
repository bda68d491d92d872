"""Turns a program into a plan by running it on a copy of the world."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from robot_sim.language.program import Action, Program, Thing
from robot_sim.language.verbs import MAKES, Role, State, Verb
from robot_sim.planning import own_actions, selection, treatments
from robot_sim.planning.choosing import Test, portable
from robot_sim.planning.goals import Goals
from robot_sim.planning.placing import Placer
from robot_sim.planning.plan import (
    AmbiguousError,
    ImpossibleError,
    NothingFoundError,
    NothingToDoError,
    Plan,
    PlannedAction,
)
from robot_sim.planning.pouring import Pourer, takes_liquid
from robot_sim.planning.pronouns import Binder, SkippedReferentError
from robot_sim.planning.refusals import already, lacking, nothing_to_do
from robot_sim.planning.skills import DryRun
from robot_sim.world.kinds import Trait
from robot_sim.world.losses import LossKind
from robot_sim.world.naming import as_subject, capitalised, the, whereabouts
from robot_sim.world.state import HAND, OPERATOR, Item, World

_HOLLOW = {Trait.HOLLOW, Trait.VESSEL}
_MOST_NAMED = 3  # clean things that a washing leaves out


def make_plan(program: Program, world: World) -> Plan:
    """Raises ImpossibleError or AmbiguousError. A pronoun means what the action before was about."""
    if program.is_question:
        raise ImpossibleError("A question has no plan.")
    if lacked := [
        a.verb for a in program.actions if a.verb.is_own and a.verb not in world.room.verbs
    ]:
        raise ImpossibleError(f"I can't {lacked[0].record.wording.format('anything')} here.")
    planner = _Planner(world)
    for action in program.actions:
        planner.follow(action, may_skip=len(program.actions) > 1)
    return planner.plan()


def _once(keys: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(keys))


class _Planner:
    """A verb's record names the method that plans it, which gives the ids of any places."""

    def __init__(self, world: World) -> None:
        self._start, self._run = world, DryRun(world)
        self._goals = Goals(self._run)
        self._placer, self._chooser = Placer(self._run, self._goals), self._goals.chooser
        self._pourer = Pourer(self._run, self._goals, self._placer)
        self._done: list[tuple[Action, PlannedAction]] = []
        self._things: list[str] = []
        self._skipped: list[str] = []  # the reasons

    @property
    def _world(self) -> World:
        return self._run.world

    def plan(self) -> Plan:
        run, goals = self._run, self._goals
        if not run.steps:
            done = [(action, act) for action, act in self._done if not act.skipped]
            if done:
                raise NothingToDoError(nothing_to_do(self._world, done))
            raise ImpossibleError(self._skipped[0])
        places = (key for _, act in self._done for key in act.places if key in self._world.items)
        return Plan(
            tuple(run.steps),
            tuple(run.losses),
            tuple(x for x in run.losses if (x.kind, x.item, x.liquid) not in goals.asked_for),
            _once(self._things),
            _once(places),
            tuple(goals.made),
            tuple(goals.totals),
            acts=tuple(act for _, act in self._done),
            bound=tuple(
                tuple(
                    act.things if role is Role.THING else act.places for role in action.verb.roles
                )
                for action, act in self._done
            ),
            notes=tuple(
                dict.fromkeys(
                    [*run.notes, *(f"{why} I'll skip that part." for why in self._skipped)]
                )
            ),
        )

    def follow(self, said: Action, *, may_skip: bool) -> None:
        run, goals, binder = self._run, self._goals, Binder(self._world, self._done)
        action, run.means, counted = said, [], len(goals.totals)
        try:
            action = binder.action(said, self._place_test(said.verb))
            goals.begin(action)
            places = getattr(self, f"_{action.verb.record.planning}")(action) or ()
        except SkippedReferentError:
            act = PlannedAction(skipped=True)
        except NothingFoundError as error:
            if not (may_skip and error.thing is action.args[0] and error.thing.every):
                raise self._as_things_are(error) from None
            self._skipped.append(str(error))
            act = PlannedAction(skipped=True)
        except AmbiguousError as error:
            raise self._question(
                error.options, binder.originals.get(id(error.thing), error.thing)
            ) from None
        else:
            if not any(part.every for part in said.parts()):  # a pronoun is not an "all"
                del goals.totals[counted:]
            self._things += [*goals.contents, *goals.things]
            act = PlannedAction(_once(goals.things), _once(places), _once(run.means))
            is_idle = len(run.steps) == (self._done[-1][1].end if self._done else 0)
            if may_skip and is_idle and action.verb is Verb.SLICE and act.things:
                run.notes.append(capitalised(f"{already(self._world, action.verb, act)}."))
        self._done.append((action, replace(act, end=len(run.steps))))

    def _as_things_are(self, error: NothingFoundError) -> NothingFoundError:
        """What only the plan's own steps would take away is not gone yet."""
        try:
            item = selection.candidates(self._start, error.thing)[0]
        except ImpossibleError:
            return error
        then = self._world.items.get(item.id)
        where = whereabouts(self._world, then) if then else "sliced"
        is_binned = then and self._world.is_discarded(then)
        why = "and what is thrown away stays there" if is_binned else "so I can't do all of that"
        by_then = f"By then {the(self._start, item)} would be {where}, {why}."
        return NothingFoundError(by_then, error.thing) if then != item else error

    def _question(self, options: tuple[str, ...], thing: Thing | None) -> Exception:
        """The operator can choose only among things that exist, and differ, before the plan runs."""
        start = self._start
        if all(start.items.get(key) == self._world[key] for key in options):
            return AmbiguousError(options, thing)
        items = [start.items.get(key) or start[str(self._world[key].slice_of)] for key in options]
        if len(visible := selection.unlike(start, items)) > 1:
            return AmbiguousError(visible, thing)
        return ImpossibleError(
            f"I can't tell which {start.kind(items[0]).name} you mean by then. Give me one step at a time."
        )

    def _put(self, action: Action) -> list[str]:
        return self._placer.put(*action.args)

    def _give(self, action: Action) -> list[str]:
        return self._placer.put_in(action.args[0], OPERATOR)

    def _put_back(self, action: Action) -> list[str]:
        return self._placer.put_back(action.args[0])

    def _put_away(self, action: Action) -> list[str]:
        return self._placer.put_away(action.args[0])

    def _fill(self, action: Action) -> None:
        self._pourer.fill(action.args[0])

    def _pour(self, action: Action) -> list[str]:
        return self._pourer.pour(*action.args)

    def _drop(self, action: Action) -> None:
        for key in self._goals.each(action.args[0]):
            self._goals.ask_for(LossKind.BROKEN, key)
            self._run.drop(key)

    def _examine(self, action: Action) -> list[str]:
        thing, place = action.args
        self._check_suited(action.verb, place)
        lamp = self._chooser.place(place, self._place_test(action.verb))
        for key in self._goals.each(thing, one_slice=True):
            self._run.examine(key, lamp.id)
        return [lamp.id]

    def _place_test(self, verb: Verb) -> Test:
        def suits(item: Item) -> bool:
            kind = self._world.kind(item)
            match verb:
                case Verb.OPEN | Verb.CLOSE:
                    return kind.opens
                case Verb.SWITCH_ON | Verb.SWITCH_OFF:
                    return Trait.DEVICE in kind
                case Verb.EXAMINE:
                    return Trait.LAMP in kind
                case Verb.POUR:
                    return takes_liquid(kind)
                case _ if verb.is_own:
                    return item.kind in self._world.room.action(verb).kinds
                case _:
                    return verb is Verb.GO or kind.holds_things

        return suits

    def _check_suited(self, verb: Verb, place: Thing) -> None:
        suits, items = self._place_test(verb), selection.candidates(self._world, place)
        if not any(map(suits, items)):
            raise ImpossibleError(lacking(self._world, verb, items[0], suits))

    def _go(self, action: Action) -> list[str]:
        place = action.args[0]
        if place.landmark and selection.is_wildcard(self._world, place):
            place = place.landmark
        here = selection.is_operator(self._world, place)
        key = OPERATOR if here else self._chooser.place(place, lambda item: bool(item.rect)).id
        self._run.go(key)
        return [key]

    def _pick(self, action: Action) -> None:
        keys = list(self._goals.each(action.args[0], one_slice=True))
        run, world = self._run, self._world
        if len(keys) == 1:
            run.fetch(keys[0])
        elif all(
            Trait.HOLLOW in world.kind(world.base(world[key])) and world.holders(world[key])
            for key in keys
        ):
            for key in keys:  # "take the vials out"
                run.set_aside(key)
            where = whereabouts(run.world, run.world[keys[0]])
            run.notes.append(f"I can hold one thing at a time, so I'll leave them {where}.")
        else:
            raise ImpossibleError("I can hold one thing at a time. Tell me where to put them.")

    def _operate(self, action: Action) -> list[str]:
        verb, place = action.verb, action.args[0]
        run, wanted = self._run, verb in (Verb.OPEN, Verb.SWITCH_ON)
        door = verb in (Verb.OPEN, Verb.CLOSE)

        def done(item: Item) -> bool:
            return (item.open if door else item.on) == wanted

        suits = self._place_test(verb)
        first = selection.candidates(self._world, place, suits)[0]
        kind = self._world.kind(first)
        kettle = not door and treatments.is_kettle(kind)
        lidless = verb is Verb.OPEN and not kind.opens and kind.portable and kind.traits & _HOLLOW
        if not (suits(first) or kettle or lidless):
            self._check_suited(verb, place)
        items = self._chooser.places(place, suits, done)
        items = selection.preferring(items, lambda item: not done(item))
        for item in items:
            if lidless and not suits(item):
                run.notes.append(capitalised(f"{the(self._world, item)} is already open."))
            elif kettle and not suits(item):
                treatments.switch_kettle(run, item.id, on=wanted)
            elif not suits(item):
                raise ImpossibleError(lacking(self._world, verb, item, suits))
            elif door:
                run.door(item.id, open_=wanted)
            else:
                run.switch(item.id, on=wanted)
        return [item.id for item in items]

    def _own(self, action: Action) -> None:
        own, suits = self._world.room.action(action.verb), self._place_test(action.verb)
        means = action.means and self._chooser.place(action.means, lambda i: i.kind in own.means)
        done = partial(own_actions.is_done, own)
        to_do = partial(selection.preferring, wanted=lambda item: not done(item))
        for key in self._goals.each(action.args[0], done=done, suits=suits, narrow=to_do):
            own_actions.check_suited(self._world, own, self._world[key])
            if not done(self._world[key]):
                self._goals.ask_for(LossKind.CHANGED, key)
                own_actions.work(self._run, own, key, means.id if means else None)
            elif not action.args[0].every:
                already = (
                    f"{the(self._world, self._world[key])} is already {own.verb.record.already}."
                )
                self._run.notes.append(capitalised(already))

    def _treat(self, action: Action) -> None:
        world, thing, state = self._world, action.args[0], MAKES[action.verb]

        def done(item: Item) -> bool:
            return item.warmth == "hot" if state is State.HOT else state in item.states

        def suits(item: Item) -> bool:
            if state is State.CLEAN:  # "everything" takes in the furniture only where it is dirty
                return portable(item) or item.dirty or not selection.is_wildcard(world, thing)
            edible = Trait.FOOD in world.kind(item) or bool(item.liquid)
            return portable(item) and (
                Trait.SLICEABLE in world.kind(item) if state is State.SLICED else edible
            )

        def dirty_ones(items: list[Item]) -> list[Item]:
            """ "Wash the dishes" is not about the clean ones in the cupboard."""
            vague = thing.head not in world.room.kinds and thing.ids is None and not thing.source
            dirty = [item for item in items if item.dirty] if vague and state is State.CLEAN else []
            clean = [item for item in items if not item.dirty] if dirty else []
            if 0 < len(clean) <= _MOST_NAMED and not selection.is_wildcard(world, thing):
                self._run.notes.append(capitalised(f"{as_subject(world, clean)} not dirty."))
            return dirty or items

        for key in self._goals.each(thing, done=done, suits=suits, narrow=dirty_ones):
            item = self._world[key]
            again = state in self._goals.means or treatments.is_kettle(world.kind(item))
            if state is State.CLEAN or not done(item) or (state is State.HOT and again):
                self._goals.make(key, state)
            if item.place == HAND and state is State.COLD:
                self._run.fetch(key)
