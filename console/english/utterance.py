"""One input to the session, from any source."""

from dataclasses import dataclass
from enum import StrEnum

MAX_COMMAND = 500  # characters


class Source(StrEnum):
    KEYBOARD = "keyboard"
    BUTTON = "button"
    VOICE = "voice"
    SCRIPT = "script"
    DEMO = "demo"
    TIMER = "timer"
    CONSOLE = "console"  # a time-out, or the end of the session

    @property
    def is_a_persons_words(self) -> bool:
        """A button is no such source: its label says what it does."""
        return self in (Source.KEYBOARD, Source.VOICE)


@dataclass(frozen=True)
class Hearing:
    """What a recogniser made of some speech."""

    engine: str
    alternatives: tuple[tuple[str, float], ...]  # each transcript with its share of the belief
    clarity: float = 1.0  # the recogniser's own opinion of its weakest word
    audio: str | None = None  # the file in which the sound was kept
    overlapped: bool = False  # spoken over the console's voice, which may have masked a word
    # Only where a stronger recogniser has heard the sound again:
    first: str | None = None  # what the quick one had made of it
    over_noise: float | None = None  # decibels by which the voice stood out

    @property
    def text(self) -> str:
        return self.alternatives[0][0]


@dataclass(frozen=True)
class Utterance:
    text: str
    source: Source = Source.KEYBOARD
    hearing: Hearing | None = None
    fault: str | None = None  # why the speech or clip couldn't be made into text
    exception: str | None = None  # that fault's traceback, for the log
