"""What every recogniser can do, and how one is picked for a model's folder."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar

from console.english.utterance import Hearing
from console.speech.audio import Samples, SpeechError
from console.speech.recognition.expected import Expected
from console.speech.recognition.models import is_model, is_vosk, is_whisper

if TYPE_CHECKING:
    from console.speech.recognition.whisper_engine import WhisperRecogniser

_T = TypeVar("_T")


class Recogniser(Protocol):
    name: str
    streams: bool  # it has partial results, and so hears a stop at once

    def expect(self, expected: Expected) -> None:
        """New phrases take a second or two, in which no stop could be heard."""

    def begin(self, own_words: str = "", *, masked: bool = False) -> None:
        """Starts an utterance.

        `own_words` is what the console says, if its voice is still in the sound. If that has been
        taken out, soft sounds may be `masked` by what is left.
        """

    def feed(self, samples: Samples) -> str:
        """The partial text so far."""

    def heard_stop(self, *, in_a_lull: bool) -> bool:
        """`in_a_lull` is true once for each break in the voice."""

    def finish(self) -> Hearing | None:
        """None if there were no words."""


def load_recogniser(folder: Path) -> Recogniser:
    if not is_model(folder):
        raise SpeechError(
            f"{folder} holds neither a Vosk model (am/final.mdl) nor a Whisper one (model.safetensors)."
        )
    if not is_vosk(folder):
        return load_whisper(folder)
    from console.speech.recognition.vosk_engine import load_vosk  # noqa: PLC0415 - slow to import

    return _loaded(load_vosk, folder)


def load_whisper(folder: Path) -> "WhisperRecogniser":
    if not is_whisper(folder):
        raise SpeechError(f"{folder} holds no Whisper model (model.safetensors).")
    from console.speech.recognition.whisper_engine import WhisperRecogniser  # noqa: PLC0415 - slow to import

    return _loaded(WhisperRecogniser, folder)


def _loaded(load: Callable[[Path], _T], folder: Path) -> _T:
    try:
        return load(folder)
    except Exception as error:  # Vosk raises nothing narrower
        raise SpeechError(f"The speech model in {folder} can't be loaded: {error}") from error
