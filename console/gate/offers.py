"""What the gate offers where the words leave open which thing is meant."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from console.english.reading import Reading
from console.gate import wording
from console.gate.binding import with_choices, with_part
from console.gate.check.kinds import can_serve, leaves_the_choice
from console.gate.command import Command
from console.gate.objections import ObjectionKind
from console.gate.outcomes import ChooseThing, Outcome, Refuse, prefaced, proposal_of
from gloss.options import options_for
from robot_sim.language.program import ANYTHING, PRONOUNS, Thing
from robot_sim.language.verbs import Role, State
from robot_sim.planning import selection
from robot_sim.planning.plan import AmbiguousError, ImpossibleError, NothingFoundError, UnclearError
from robot_sim.world.state import Item, World

MAX_OPTIONS = 10
_MOST_GUESSES = 5  # where the words name no kind, and so nearly anything could fit
_VAGUE = (ObjectionKind.UNCHECKABLE, ObjectionKind.UNKNOWN_WORD)


@dataclass(frozen=True)
class Offers:
    world: World
    judge: Callable[[Command], Outcome]

    def among(self, command: Command, error: AmbiguousError) -> Outcome:
        """Where several things fit."""
        thing = error.thing or command.program.actions[0].args[0]
        if outcome := self._with_any(command, thing):
            return outcome
        return self._ask(command, thing, error.options, _doubt(command, thing))

    def instead(self, command: Command, error: NothingFoundError) -> Outcome:
        """Where nothing fits: the things that fit the rest of the description, and could serve."""
        refusal, thing = Refuse(wording.why_not(error, command.reading), command), error.thing
        if not _is_plain_order(command) or thing.every or thing.count > 1 or thing.ids is not None:
            return refusal
        with suppress(ImpossibleError):  # the description is none of the program's own
            if thing.head in PRONOUNS and thing == Thing(thing.head):
                keys = self._serving(command, thing, list(self.world))
                return self._ask(command, thing, keys, _doubt(command, thing)) if keys else refusal
            for loose in () if error.is_gone else _loosened(thing):
                # The words no longer describe the plan, so a readback takes the place of their check.
                program = with_part(command.program, thing, loose)
                other = replace(command, program=program, words=None, guessed=True, corrected=True)
                fitting = selection.among(self.world, list(self.world), loose)
                if any(map(self.world.is_discarded, fitting)) and not _is_unnamed(
                    loose, self.world
                ):
                    break  # that one may be meant, and its namesake is no stand-in
                if keys := self._serving(other, loose, fitting):
                    return self._ask_instead(other, loose, keys, error, command.reading)
        return refusal

    def _ask_instead(
        self,
        other: Command,
        loose: Thing,
        keys: list[str],
        error: NothingFoundError,
        said: Reading | None,
    ) -> Outcome:
        """It says once why it asks."""
        if not isinstance(error, UnclearError):
            return prefaced(self._ask(other, loose, keys), str(error))
        outcome, why = self._ask(other, loose, keys, wording.unclear(said)), wording.unclear(said)
        return outcome if why in outcome.message else prefaced(outcome, why)

    def _serving(self, command: Command, thing: Thing, items: list[Item]) -> list[str]:
        """Those with which there is a plan. First come those spoken of, then those near the operator."""
        world = self.world
        items = [item for item in items if not world.is_discarded(item)]
        roles = (zip(a.verb.roles, a.args, strict=True) for a in command.program.actions)
        is_place = any(role is Role.PLACE and arg is thing for each in roles for role, arg in each)
        items.sort(key=lambda item: math.dist(world.position(item), world.room.operator))
        spoken_of = {*command.focus.things, *command.focus.places}
        items.sort(key=lambda item: (item.id not in spoken_of, bool(item.rect) != is_place))
        # "The cracked vial" is a certain one, though all look alike to the robot.
        piles = {(item.whole, item.place): item.id for item in items}
        sorts = selection.unlike(world, items) if _is_unnamed(thing, world) else piles.values()
        able = (i.id for i in items if i.id in sorts and can_serve(i, thing, command, world))
        return list(islice(able, _most(thing, world)))

    def _ask(self, command: Command, thing: Thing, keys: Sequence[str], doubt: str = "") -> Outcome:
        world = self.world
        if len(keys) == 1 and thing.ids is None:  # the one likely thing is read back
            program = with_choices(command.program, thing, [world[keys[0]]], world)
            return self.judge(replace(command, program=program, guessed=True, corrected=True))
        items = tuple(keys[: _most(thing, world)])
        others = tuple(keys[len(items) :])
        if _is_unnamed(thing, world) and thing.ids is None:
            rest = [i for i in world if i.id not in items and not world.is_discarded(i)]
            others, command = selection.unlike(world, rest), replace(command, guessed=True)
        options = options_for(items, world, singly=State.SLICED in thing.states)
        message = wording.which_one(options, doubt, has_more=bool(others))
        return ChooseThing(message, replace(command, unchecked=""), thing, items, options, others)

    def _with_any(self, command: Command, thing: Thing) -> Outcome | None:
        """ "A soda" takes any. "Something" doesn't, nor "a sweet soda", which can't be checked."""
        is_open = command.words and leaves_the_choice(command, thing, self.world)
        is_narrowed = not command.chosen.isdisjoint(thing.ids or ())
        if thing.whichever or thing.head == ANYTHING or is_narrowed or not is_open:
            return None
        try:
            program = with_part(command.program, thing, replace(thing, whichever=True))
        except ImpossibleError:
            return None
        outcome = self.judge(replace(command, program=program))
        proposal = proposal_of(outcome)
        vague = _VAGUE if thing.head in self.world.room.kinds else (*_VAGUE, ObjectionKind.LEFT_OUT)
        return (
            None
            if proposal and any(each.kind in vague for each in proposal.objections)
            else outcome
        )


def _doubt(command: Command, thing: Thing) -> str:
    if command.unchecked:
        return f"I can't tell what is “{command.unchecked}”."
    is_a_pronoun = thing.head in PRONOUNS and thing == Thing(thing.head)
    return wording.unclear(command.reading) if is_a_pronoun else ""


def _is_plain_order(command: Command) -> bool:
    """Nothing is offered for a routine, a second guess, or words that may be no order."""
    if command.words is None or command.corrected or command.program.is_question:
        return False
    reading = command.words.reading
    return not (reading.is_negated or reading.is_hedged or reading.is_asked)


def _loosened(thing: Thing) -> Iterator[Thing]:
    """Without one part of its description at a time, and then without any."""
    versions = (
        replace(thing, conditions=frozenset()),
        replace(thing, color=None),
        replace(thing, relation=None, landmark=None),
        replace(thing, source=None),
        Thing(thing.head, states=thing.states, excepting=thing.excepting),
    )
    return (version for version in dict.fromkeys(versions) if version != thing)


def _is_unnamed(thing: Thing, world: World) -> bool:
    return thing.head in PRONOUNS or selection.is_wildcard(world, thing)


def _most(thing: Thing, world: World) -> int:
    return _MOST_GUESSES if _is_unnamed(thing, world) and thing.ids is None else MAX_OPTIONS
