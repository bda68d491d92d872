"""Whether an utterance counts, given how things stood while it was spoken."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from rapidfuzz import fuzz

from console.english.reading import Reading
from console.english.replies import HALTING, Reply
from console.english.said import Said
from console.english.set_phrases import PlainWords
from console.english.utterance import Hearing, Utterance
from console.speech.echo.canceller import Playback
from console.speech.recognition.expected import Expected

WAKE_WORD = "robot"
_WAKE = re.compile(rf"(?:(?:hey|ok|okay) )?{WAKE_WORD}s?\b ?")
_ANSWERS = (Reply.YES, Reply.UNSURE)
_ALIKE = 85  # per cent of its letters that a transcript shares with the console's own words


@dataclass(frozen=True)
class Situation:
    """How things stood when a piece of sound was captured."""

    held: bool = False  # push-to-talk is down, so no pause ends the utterance
    needs_key: bool = False
    needs_wake_word: bool = False
    moving: bool = False  # the robot moves or may be about to, so a stop can't wait for more words
    unread: bool = False  # a question has been put, and its readback hasn't begun
    choosing: bool = False  # the question is answered by naming a thing
    decisions: int = 0  # how many the session has made
    expected: Expected = Expected()  # noqa: RUF009 - frozen


class Unheeded(Enum):
    """Why a person's words didn't count."""

    EARLY = auto()
    OVERTAKEN = auto()
    TALKED_OVER = auto()
    NO_KEY = auto()
    NO_WAKE_WORD = auto()


@dataclass(frozen=True)
class Turn:
    began: Situation
    over: Playback | None = None  # what the console said meanwhile
    mixed: bool = False  # the console's voice may be in the sound

    def addressed(self, hearing: Hearing) -> Hearing:
        """Without the wake word."""
        alternatives = tuple((_without_wake_word(t), share) for t, share in hearing.alternatives)
        first = hearing.first and _without_wake_word(hearing.first)
        overlapped = self.over is not None
        return replace(hearing, alternatives=alternatives, first=first, overlapped=overlapped)

    def heeded(self, hearing: Hearing) -> Hearing | Unheeded:
        """What halts always counts. What permits must be addressed, and must be a person's."""
        woken, hearing = bool(_WAKE.match(hearing.text)), self.addressed(hearing)
        said = Said.of(Utterance(hearing.text, hearing=hearing))
        reply, reading = said.reply, said.reading
        if reply is Reply.STOP or (halts(said) and not self.mixed):
            return hearing
        if self.mixed:  # even its end alone could be "...slice it" after a "don't"
            return Unheeded.TALKED_OVER
        if self.began.needs_key:
            return Unheeded.NO_KEY
        if self.began.needs_wake_word and not woken:
            return Unheeded.NO_WAKE_WORD
        unread = self.began.unread or (self.over is not None and self.over.asks)
        answers = reply in _ANSWERS or (self.began.choosing and not reading.is_negated)
        if (unread and answers) or self._repeats(reading):
            return Unheeded.EARLY
        return hearing

    def _repeats(self, reading: Reading) -> bool:
        """Should the echo canceller ever fail, the console's own words still do nothing."""
        if self.over is None or not reading.text:
            return False
        said, own = f" {reading.words} ", f" {PlainWords.of(self.over.words)} "
        return len(said) <= len(own) and fuzz.partial_ratio(said, own) >= _ALIKE


def halts(said: Said) -> bool:
    return said.reply in HALTING or said.reading.says("hold_on")


def is_overtaken(utterance: Utterance, *, waiting: bool) -> bool:
    """For speech that began before the console's last decision, and so can't permit what follows it."""
    said = Said.of(utterance)
    reply, reading = said.reply, said.reading
    if halts(said) or utterance.fault:
        return False
    return reply is not None or said.is_carry_on or (waiting and not reading.is_negated)


def _without_wake_word(text: str) -> str:
    return text[wake.end() :] if (wake := _WAKE.match(text)) else text
