"""What the gate offers where the words leave open which thing is meant."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from console.gate import wording
from console.gate.binding import with_choices, with_part
from console.gate.check.kinds import is_indefinite
from console.gate.command import Command
from console.gate.objections import ObjectionKind
from console.gate.options import options_for
from console.gate.outcomes import ChooseThing, Outcome, proposal_of
from robot_sim.language.program import ANYTHING, Thing
from robot_sim.language.verbs import State
from robot_sim.planning.plan import AmbiguousError, ImpossibleError
from robot_sim.world.state import World

MAX_OPTIONS = 10
_VAGUE = (ObjectionKind.UNCHECKABLE, ObjectionKind.UNKNOWN_WORD)


@dataclass(frozen=True)
class Offers:
    world: World
    judge: Callable[[Command], Outcome]

    def among(self, command: Command, error: AmbiguousError) -> Outcome:
        thing = error.thing or command.program.actions[0].args[0]
        if outcome := self._with_any(command, thing):
            return outcome
        if len(error.options) == 1 and thing.ids is None:  # the one likely thing is read back
            item = self.world[error.options[0]]
            program = with_choices(command.program, thing, [item], self.world)
            return self.judge(replace(command, program=program, guessed=True, corrected=True))
        items = error.options[:MAX_OPTIONS]
        options = options_for(items, self.world, singly=State.SLICED in thing.states)
        message = wording.which_one(thing, options, more=len(error.options) - len(items))
        return ChooseThing(message, command, thing, items, options)

    def _with_any(self, command: Command, thing: Thing) -> Outcome | None:
        """ "A soda" takes any. "Something" doesn't, nor "a sweet soda", which can't be checked."""
        is_open = command.words and is_indefinite(command.words.reading.sentence, thing, self.world)
        if thing.whichever or thing.head == ANYTHING or not is_open:
            return None
        try:
            program = with_part(command.program, thing, replace(thing, whichever=True))
        except ImpossibleError:
            return None
        outcome = self.judge(replace(command, program=program))
        proposal = proposal_of(outcome)
        vague = proposal and any(objection.kind in _VAGUE for objection in proposal.objections)
        return None if vague else outcome
