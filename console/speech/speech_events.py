"""What a listener reports. Nothing here needs torch."""

from dataclasses import dataclass

from console.english.utterance import Utterance
from console.speech.turns import Unheeded


@dataclass(frozen=True)
class Speaking:
    """A person, and not the console, has begun to speak or has finished."""

    now: bool


@dataclass(frozen=True)
class Partial:
    text: str


SpeechEvent = Speaking | Partial | Utterance | Unheeded
