"""Voice-activity detection, so that silence and noise never reach a recogniser."""

import warnings

import torch

from console.speech.audio import RATE, Samples

FRAME = 512  # samples: what the detector takes at a time
FRAME_SECONDS = FRAME / RATE


class Detector:
    def __init__(self) -> None:
        threads = torch.get_num_threads()
        from silero_vad import load_silero_vad  # noqa: PLC0415 - importing it changes torch's threads

        torch.set_num_threads(threads)
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            self._model = load_silero_vad()

    def reset(self) -> None:
        self._model.reset_states()

    @torch.no_grad()
    def speech_probability(self, frame: Samples) -> float:
        return float(self._model(torch.from_numpy(frame.copy()), RATE))
