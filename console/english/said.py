"""An utterance with the reading of each of its transcripts."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self, TypeVar

from console.english.reading import Reading, read
from console.english.replies import Reply
from console.english.utterance import Source, Utterance
from robot_sim.world.state import World

_YES_SHARE, _STOP_SHARE = 0.9, 0.25  # of the recogniser's belief
_T = TypeVar("_T")


@dataclass(frozen=True, eq=False)
class Said:
    utterance: Utterance
    # The recogniser's, the likeliest first, each with its share of the belief. Typing gives one.
    transcripts: tuple[tuple[Reading, float], ...]

    @classmethod
    def of(cls, utterance: Utterance, world: World | None = None) -> Self:
        texts = utterance.hearing.alternatives if utterance.hearing else ((utterance.text, 1.0),)
        return cls(utterance, tuple((read(text, world), share) for text, share in texts))

    @classmethod
    def typed(cls, reading: Reading) -> Self:
        return cls(Utterance(reading.text, Source.CONSOLE), ((reading, 1.0),))

    def only(self, part: Reading) -> "Said":
        """A part of the first transcript, with no more belief than that has."""
        first, share = self.transcripts[0]
        return replace(self, transcripts=((replace(part, said=first.as_said), share),))

    def changed(self, change: Callable[[Reading], Reading]) -> "Said":
        return replace(self, transcripts=tuple((change(r), share) for r, share in self.transcripts))

    @property
    def reading(self) -> Reading:
        return self.transcripts[0][0]

    @property
    def is_spoken(self) -> bool:
        return self.utterance.hearing is not None

    @cached_property
    def reply(self) -> Reply | None:
        """A spoken stop needs a quarter of the recogniser's belief, and a yes nearly all of it."""
        if self.utterance.fault:
            return None
        if sum(s for each, s in self.transcripts if each.reply is Reply.STOP) > _STOP_SHARE:
            return Reply.STOP
        if self.reading.reply is Reply.YES:
            return self.surely(lambda each: each.reply) or Reply.UNSURE
        return self.reading.reply

    @property
    def is_carry_on(self) -> bool:
        return bool(self.surely(lambda each: each.says("carry_on") and not each.has_question_mark))

    @property
    def is_order_to_undo(self) -> bool:
        """Unlike "did you undo that?", which has the same words in another order."""

        def orders(each: Reading) -> bool:
            return each.reply is Reply.UNDO and not (each.is_only_a_question or each.is_asked)

        return bool(self.surely(orders))

    @cached_property
    def afterwards(self) -> "Said | None":
        """The command in "and then wash it"."""
        if (first := self.reading.afterwards) is None:
            return None
        transcripts = tuple((each.afterwards or each, share) for each, share in self.transcripts)
        texts, hearing = tuple((r.text, share) for r, share in transcripts), self.utterance.hearing
        hearing = hearing and replace(hearing, alternatives=texts)
        return Said(replace(self.utterance, text=first.text, hearing=hearing), transcripts)

    def surely(self, find: Callable[[Reading], _T | None]) -> _T | None:
        """What `find` makes of the first transcript, if nearly all the belief is on the same."""
        found = [(find(each), share) for each, share in self.transcripts]
        agreed = sum(share for result, share in found if result == found[0][0])
        return found[0][0] if agreed >= _YES_SHARE else None
