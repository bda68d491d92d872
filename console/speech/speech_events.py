"""What a listener reports. Nothing here needs torch."""

from dataclasses import dataclass

from console.english.utterance import Hearing, Utterance
from console.speech.audio import Samples
from console.speech.turns import Turn, Unheeded


@dataclass(frozen=True)
class Speaking:
    """A person, and not the console, has begun to speak or has finished."""

    now: bool


@dataclass(frozen=True)
class Partial:
    text: str


@dataclass(frozen=True, eq=False)
class Recording:
    """A whole utterance. As an event, it is one that `Listener.hear_again` has yet to settle."""

    sound: Samples
    spoken_for: float  # seconds
    turn: Turn
    hearing: Hearing | None


SpeechEvent = Speaking | Partial | Utterance | Unheeded | Recording
