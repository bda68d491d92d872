"""Spoken input from files. Nothing is loaded until the first clip."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from console.english.utterance import Source, Utterance
from console.faults import traceback_of
from console.household.lessons import Household
from console.speech.recognition.scene_phrases import scene_phrases
from robot_sim.world.state import Room

if TYPE_CHECKING:
    from console.speech.listener import Listener


class ClipReader:
    def __init__(self, model: Path | None, folder: Path, keep_in: Path | None = None) -> None:
        """A clip's path counts from the working folder, or else from `folder`."""
        self._model, self._folder, self._keep_in = model, folder, keep_in

    def read(
        self, name: str, room: Room | None = None, household: Household | None = None
    ) -> Utterance:
        """With a `room`, its own words and the household's are expected too."""
        from console.speech.audio import SpeechError, read_clip  # noqa: PLC0415 - typed input needs none of it

        path = Path(name.strip().strip("\"'"))
        try:
            samples = read_clip(path if path.exists() else self._folder / path)
            self.listener.expect(scene_phrases(room, household) if room else ())
            return self.listener.hear_whole(samples)
        except SpeechError as error:
            fault, exception = str(error), None
        except Exception as error:  # noqa: BLE001 - any fault ends in no motion and a message
            fault, exception = "The speech recogniser failed on that clip.", traceback_of(error)
        return Utterance(f"@{name}", Source.VOICE, fault=fault, exception=exception)

    @cached_property
    def listener(self) -> "Listener":
        from console.speech.listener import Listener  # noqa: PLC0415 - slow to import
        from console.speech.recognition.models import require_model  # noqa: PLC0415 - slow to import
        from console.speech.recognition.recogniser import load_recogniser  # noqa: PLC0415 - slow to import

        return Listener(load_recogniser(self._model or require_model()), self._keep_in)
