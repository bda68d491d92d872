"""The commands that wait for the present plan to end, each with what its words meant when spoken."""

from collections.abc import Set
from dataclasses import dataclass, replace

from console.dialogue.memory import Memory
from console.english.utterance import Utterance
from robot_sim.planning.referents import Focus

MAX_KEPT = 5


@dataclass(frozen=True)
class Kept:
    utterance: Utterance
    # None where it directly followed the command before it. Its "it" is then that command's thing.
    focus: Focus | None = None
    spared: frozenset[str] = frozenset()  # things that were taken back since
    questioned: bool = False  # something was said since, so any loss of it is read back


class KeptCommands:
    def __init__(self) -> None:
        self._waiting: list[Kept] = []
        self._after_command = Memory()  # as it was when the last plan set off

    def __len__(self) -> int:
        return len(self._waiting)

    def note_start(self, memory: Memory) -> None:
        self._after_command = memory

    def add(self, utterance: Utterance, memory: Memory) -> None:
        """After talk of something else, its "it" may be either, so that is read back."""
        has_moved_on = memory.focus.things != self._after_command.focus.things
        focus = replace(memory.focus, muddled=True) if has_moved_on else None
        self._waiting.append(Kept(utterance, focus))

    def question(self, spared: Set[str] = frozenset()) -> None:
        self._waiting = [
            replace(k, spared=k.spared | spared, questioned=True) for k in self._waiting
        ]

    def take(self) -> Kept:
        return self._waiting.pop(0)

    def memory_for(self, kept: Kept, memory: Memory) -> Memory:
        """Without the talk that came between."""
        then = self._after_command
        return replace(
            memory,
            focus=kept.focus or then.focus,
            previous=then.previous,
            previous_ran=then.previous_ran,
            spared=kept.spared,
            questioned=kept.questioned or kept.focus is not None,
        )
