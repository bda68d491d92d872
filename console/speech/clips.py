"""Spoken input from files. Nothing is loaded until the first clip."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from console.english.utterance import Source, Utterance
from console.faults import traceback_of
from console.speech.recognition.expected import Expected

if TYPE_CHECKING:
    from console.speech.listener import Listener


class ClipReader:
    def __init__(
        self,
        model: Path | None,
        folder: Path,
        keep_in: Path | None = None,
        second: Path | None = None,
    ) -> None:
        """A clip's path counts from the working folder, or else from `folder`."""
        self._model, self._folder, self._keep_in, self._second = model, folder, keep_in, second

    def read(self, name: str, expected: Expected = Expected()) -> Utterance:  # noqa: B008 - frozen
        from console.speech.audio import SpeechError, read_clip  # noqa: PLC0415 - typed input needs none of it

        path = Path(name.strip().strip("\"'"))
        try:
            samples = read_clip(path if path.exists() else self._folder / path)
            return self.listener.hear_whole(samples, expected)
        except SpeechError as error:
            fault, exception = str(error), None
        except Exception as error:  # noqa: BLE001 - any fault ends in no motion and a message
            fault, exception = "The speech recogniser failed on that clip.", traceback_of(error)
        return Utterance(f"@{name}", Source.VOICE, fault=fault, exception=exception)

    @cached_property
    def listener(self) -> "Listener":
        from console.speech.loading import load_listener  # noqa: PLC0415 - slow to import

        return load_listener(self._model, self._second, self._keep_in)
