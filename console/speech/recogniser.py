"""What every recogniser can do, and how one is picked for a model's folder."""

from pathlib import Path
from typing import Protocol

from console.dialogue.utterance import Hearing
from console.speech.audio import Samples, SpeechError


class Recogniser(Protocol):
    name: str
    streams: bool  # it has partial results, and so hears a stop at once

    def begin(self, own_words: str = "") -> None:
        """Starts an utterance. `own_words` is what the console is saying meanwhile."""

    def feed(self, samples: Samples) -> str:
        """The partial text so far."""

    def heard_stop(self, *, in_a_lull: bool) -> bool:
        """`in_a_lull` is true once for each break in the voice."""

    def finish(self) -> Hearing | None:
        """None if there were no words."""


def is_vosk(folder: Path) -> bool:
    return (folder / "am" / "final.mdl").is_file()


def is_whisper(folder: Path) -> bool:
    return (folder / "config.json").is_file() and (folder / "model.safetensors").is_file()


def load_recogniser(folder: Path) -> Recogniser:
    if not is_vosk(folder) and not is_whisper(folder):
        raise SpeechError(
            f"{folder} holds neither a Vosk model (am/final.mdl) nor a Whisper one (model.safetensors)."
        )
    try:
        if is_vosk(folder):
            from console.speech.vosk_engine import VoskRecogniser  # noqa: PLC0415 - slow to import

            return VoskRecogniser(folder)
        from console.speech.whisper_engine import WhisperRecogniser  # noqa: PLC0415 - slow to import

        return WhisperRecogniser(folder)
    except Exception as error:  # Vosk raises nothing narrower
        raise SpeechError(f"The speech model in {folder} can't be loaded: {error}") from error
