"""Voice-activity detection, so that silence and noise never reach a recogniser."""

import importlib.util
import io
import warnings
from pathlib import Path

import torch

from console.speech.audio import RATE, Samples


class Detector:
    def __init__(self) -> None:
        # Not through the package's own loader: importing it changes torch's threads, and on Windows
        # torch can't open a path that isn't ASCII.
        package = importlib.util.find_spec("silero_vad")
        assert package
        assert package.origin
        weights = Path(package.origin).with_name("data") / "silero_vad.jit"
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            self._model = torch.jit.load(io.BytesIO(weights.read_bytes())).eval()  # type: ignore[no-untyped-call]

    def reset(self) -> None:
        self._model.reset_states()

    @torch.no_grad()
    def speech_probability(self, frame: Samples) -> float:
        return float(self._model(torch.from_numpy(frame.copy()), RATE))
