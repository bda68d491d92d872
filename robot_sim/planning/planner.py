"""Turns a program into a plan by running it on a copy of the world."""

from collections.abc import Callable, Iterator

from robot_sim.language.program import MAKES, Action, Program, State, Thing, Verb
from robot_sim.planning import selection
from robot_sim.planning.plan import AmbiguousError, ImpossibleError, Pins, Plan
from robot_sim.planning.referents import Focus, resolve
from robot_sim.planning.skills import DryRun
from robot_sim.world.kinds import Trait
from robot_sim.world.losses import LossKind
from robot_sim.world.naming import listed, the, whereabouts
from robot_sim.world.state import HAND, OPERATOR, Item, World

Done = Callable[[Item], bool]


def make_plan(program: Program, world: World, pins: Pins = ()) -> Plan:
    """Raises ImpossibleError or AmbiguousError. A pronoun means what the action before was about."""
    planner = _Planner(world, pins)
    try:
        for action in program.actions:
            planner.follow(action)
    except AmbiguousError as error:
        raise planner.question_for(world, error.options) from None
    return planner.plan()


class _Planner:
    def __init__(self, world: World, pins: Pins) -> None:
        self._run, self._given, self._pins = DryRun(world), pins, pins
        self._asked_for: set[tuple[LossKind, str, bool]] = set()
        self._things: list[str] = []
        self._contents: list[str] = []  # things that only went into another: not "it" or "them"
        self._totals: list[int] = []
        self._places: list[str] = []
        self._made: list[tuple[str, State]] = []

    @property
    def _world(self) -> World:
        return self._run.world

    def plan(self) -> Plan:
        run = self._run
        if not run.steps:
            raise ImpossibleError(self._nothing_to_do())
        side_effects = [x for x in run.losses if (x.kind, x.item, x.liquid) not in self._asked_for]
        things, places = (tuple(dict.fromkeys(keys)) for keys in (self._things, self._places))
        return Plan(
            tuple(run.steps),
            tuple(run.losses),
            tuple(side_effects),
            things,
            places,
            tuple(self._made),
            tuple(self._totals),
        )

    def follow(self, action: Action) -> None:
        if action.means or action.pieces or any(p.conditions or p.relation for p in action.parts()):
            raise ImpossibleError("I can't do that yet.")
        focus = Focus(
            tuple(key for key in self._things if key not in self._contents), tuple(self._places)
        )
        resolved = resolve(Program((action,)), self._world, focus)
        self._pins = (*resolved.pins, *self._given)
        for each in resolved.program.actions:
            self._act(each)

    def question_for(self, start: World, options: tuple[str, ...]) -> Exception:
        """The operator can choose only among things that exist, and differ, before the plan runs."""
        items = [start.items.get(key) or start[str(self._world[key].slice_of)] for key in options]
        if len(visible := selection.unlike(start, items)) > 1:
            return AmbiguousError(visible)
        return ImpossibleError(
            f"I can't tell which {start.kind(items[0]).name} you mean by then. Give me one step at a time."
        )

    def _act(self, action: Action) -> None:  # noqa: C901, PLR0912 - one case for each verb
        run, verb, args = self._run, action.verb, action.args
        match verb:
            case Verb.GO:
                run.go(self._place(args[0]))
            case Verb.PICK:
                self._pick(args[0])
            case Verb.PUT:
                self._put(args[0], self._place(args[1], avoiding=args[0]))
            case Verb.GIVE:
                self._put(args[0], OPERATOR)
            case Verb.DROP:
                for key in self._each(args[0]):
                    self._ask_for(LossKind.BROKEN, key)
                    run.drop(key)
            case Verb.SLICE | Verb.HEAT | Verb.CHILL | Verb.WASH:
                self._treat(args[0], MAKES[verb])
            case Verb.POUR:
                self._pour(args[0], self._place(args[1], avoiding=args[0]))
            case Verb.OPEN | Verb.CLOSE:
                opening = verb is Verb.OPEN
                key = self._place(args[0], Trait.DOOR, done=lambda item: item.open == opening)
                run.door(key, open_=opening)
            case Verb.SWITCH_ON | Verb.SWITCH_OFF:
                on = verb is Verb.SWITCH_ON
                run.switch(
                    self._place(args[0], Trait.DEVICE, done=lambda item: item.on == on), on=on
                )
            case Verb.EXAMINE:
                lamp = self._place(args[1], Trait.LAMP)
                for key in self._each(args[0], one_slice=True):
                    run.examine(key, lamp)
            case _:
                raise ImpossibleError("I can't do that yet.")

    def _pick(self, thing: Thing) -> None:
        keys = list(self._each(thing, one_slice=True))
        if len(keys) > 1:
            raise ImpossibleError("I can hold one thing at a time. Tell me where to put them.")
        self._run.fetch(keys[0])

    def _put(self, thing: Thing, place: str) -> None:
        for key in self._each(thing, done=lambda item: place in (item.place, item.id)):
            self._ask_for(LossKind.DISCARDED, key)
            self._run.move(key, place)

    def _treat(self, thing: Thing, state: State) -> None:
        def done(item: Item) -> bool:
            return item.warmth == "hot" if state is State.HOT else state in item.states

        for key in self._each(thing, done=done):
            held = self._world[key].place == HAND
            if state is State.CLEAN or not done(self._world[key]):
                self._make(key, state)
            if held and state is State.COLD:
                self._run.fetch(key)

    def _pour(self, thing: Thing, place: str) -> None:
        for key in self._each(
            thing, done=lambda i: not i.liquid and not self._world.contents(i.id)
        ):
            if self._world[key].liquid:
                self._asked_for.add((LossKind.SPILLED, key, True))
                self._run.pour(key, place)
            elif contents := self._world.contents(key):
                for item in contents:
                    self._run.move(item.id, place)
            else:
                raise ImpossibleError(
                    f"There is nothing in {the(self._world, self._world[key])} to pour."
                )

    def _each(
        self, thing: Thing, *, done: Done = lambda _: False, one_slice: bool = False
    ) -> Iterator[str]:
        """Chooses the items one by one and meets their goals. It passes over those that are `done`."""
        pool = selection.candidates(self._world, thing)
        if thing.every:
            pool = selection.preferring(pool, lambda i: not selection.unmet(self._world, i, thing))
        keys, number = {item.id for item in pool}, 0
        taken: list[str] = []
        while thing.every or number < thing.count:
            # A slice cut on the way is one more to choose from, unless the whole was what was wanted.
            left = [
                i
                for i in self._world
                if {i.id, i.slice_of} & keys and not {i.id, i.slice_of} & {*taken}
            ]
            if not left:
                break
            wanted = len(left) if thing.every else thing.count - number
            item = self._choose(selection.pinned(left, self._pins), thing, done, wanted)
            together = State.SLICED not in thing.states and not one_slice
            for key in self._pieces(item) if together else [item.id]:
                taken.append(self._meet_goals(key, thing))
                yield taken[-1]
            if together and item.slice_of and not thing.every:  # its other slices are no second one
                keys -= {i.id for i in left if i.slice_of == item.slice_of}
            number += 1
        if number < thing.count:
            raise ImpossibleError(f"I can find only {number} of those here, not {thing.count}.")
        self._things += taken
        self._totals += [number] * thing.every

    def _choose(self, items: list[Item], thing: Thing, done: Done, wanted: int) -> Item:
        world = self._world
        if not world.kind(items[0]).portable:
            raise ImpossibleError(f"I can't pick up {the(world, items[0])}: it is fixed in place.")
        fewest = min(selection.unmet(world, item, thing) for item in items)
        items = [item for item in items if selection.unmet(world, item, thing) == fewest]
        return selection.choose(
            world, selection.preferring(items, lambda item: not done(item)), wanted
        )

    def _pieces(self, item: Item) -> list[str]:
        """ "The tomato", once it is sliced, is all its slices that lie together."""
        if not item.slice_of:
            return [item.id]
        return [i.id for i in self._world.contents(item.place) if i.slice_of == item.slice_of]

    def _meet_goals(self, key: str, thing: Thing) -> str:
        """The id of the item, or of a slice of it, once it is as described."""
        if {State.HOT, State.COLD} <= thing.states:
            raise ImpossibleError("Nothing can be both hot and cold.")
        for state in reversed(State):
            item = self._world[key]
            if state in thing.states and state not in item.states:
                self._made.append((item.kind, state))
                key = self._make(key, state)
            elif state in thing.states and state is State.HOT and item.warmth != "hot":
                self._make(key, state)
        if inside := thing.containing:
            if selection.unmet(self._world, self._world[key], Thing(thing.head, containing=inside)):
                known = len(self._things)
                self._put(inside, key)
                self._contents += self._things[known:]
            for item in self._world.contents(key):
                if selection.is_so(self._world, item, inside):
                    self._ask_for(LossKind.DISCARDED, item.id)
        return key

    def _make(self, key: str, state: State) -> str:
        match state:
            case State.SLICED:
                self._ask_for(LossKind.CUT, key)
                self._run.cut(key)
                return next(item.id for item in self._world if item.slice_of == key)
            case State.HOT:
                self._ask_for(LossKind.COOKED, key)
                self._run.heat(key)
            case State.COLD:
                self._run.chill(key)
            case State.CLEAN:
                self._run.wash(key)
        return key

    def _place(
        self,
        place: Thing,
        needs: Trait | None = None,
        done: Done = lambda _: False,
        avoiding: Thing | None = None,
    ) -> str:
        world = self._world
        items = selection.pinned(selection.candidates(world, place), self._pins)
        if needs and needs not in world.kind(items[0]):
            raise ImpossibleError(_lacking(world, items[0], needs))
        if avoiding and avoiding.head == place.head:
            items = selection.preferring(items, lambda item: not item.liquid and item.place != HAND)
        item = selection.choose(world, selection.preferring(items, lambda item: not done(item)))
        self._places.append(item.id)
        return item.id

    def _ask_for(self, kind: LossKind, key: str) -> None:
        self._asked_for.add((kind, key, False))

    def _nothing_to_do(self) -> str:
        world = self._world
        item = world[(self._things or self._places)[-1]]
        if self._things and self._places:
            return f"There is nothing to do: I already have {the(world, item)} {whereabouts(world, item)}."
        return f"There is nothing to do: that is already so for {the(world, item)}."


def _lacking(world: World, item: Item, trait: Trait) -> str:
    verb = {Trait.DOOR: "open or close", Trait.DEVICE: "switch", Trait.LAMP: "see by"}[trait]
    others = list(dict.fromkeys(the(world, other) for other in world.having(trait)))[:4]
    return f"I can't {verb} {the(world, item)}." + (
        f" Try {listed(others, 'or')}." if others else ""
    )
