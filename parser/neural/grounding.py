"""Which kinds a sentence may be about. Decoding offers no other, so none can be swapped in."""

from collections.abc import Sequence

from parser.meaning import Context, Mention
from robot_sim.language.program import Program, Verb
from robot_sim.world.kinds import Trait


class Grounding:
    def __init__(self, mentions: Sequence[Mention], context: Context) -> None:
        room, kinds = context.room, context.kinds
        # A true name may be of something absent; a stand-in only stands for what is there.
        self._said = {k for m in mentions for k in m.named | (m.near & room if m.named else m.near)}
        self._lamps = {key for key in room if Trait.LAMP in kinds[key]}
        opening = mentions[0].named if mentions else frozenset()
        if context.holding and not any(kinds[key].portable for key in opening):
            self._said.add(context.holding)  # "put the slice down"
        # "Next to the toaster" leaves the surface to be guessed, but an absent one is not replaced.
        absent = any(
            m.named and not m.kinds & room and not kinds[min(m.named)].portable for m in mentions
        )
        surfaces = {key for key in room if Trait.SURFACE in kinds[key] and not kinds[key].portable}
        self._surfaces = set() if absent else surfaces

    def allowed(self, verb: str, position: int) -> set[str]:
        """The kinds said, and what the verb says itself: "throw away" the bin, "empty" the sink."""
        match verb, position:
            case Verb.PUT, 1:
                return self._said | self._surfaces | {"garbage_can"}
            case Verb.POUR, 0:
                return self._said | {"watering_can"}
            case Verb.POUR, 1:
                return self._said | {"sink"}
            case Verb.EXAMINE, 1:
                return self._said | self._lamps
            case _:
                return self._said

    def covers(self, program: Program) -> bool:
        return all(
            arg.kinds() <= self.allowed(action.verb, position)
            for action in program.actions
            for position, arg in enumerate(action.args)
        )
