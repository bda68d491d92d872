"""Tells a person's voice from what an echo filter leaves of the console's."""

from collections import deque

import numpy as np

from console.speech.audio import FRAME, RATE, Samples
from console.speech.echo.kalman_filter import Power

_EDGES = np.array([150, 400, 700, 1100, 1600, 2300, 3200, 4500, 7500]) * 2 * FRAME // RATE
_WINDOW = np.hanning(FRAME + 2)[1:-1] ** 0.5 * 2**0.5
_FADING = 0.6  # of an echo's power, from one frame to the next
_SPREAD = 0.02  # of its power, which a speaker's distortion may put in any band
_DOUBT = 0.5  # the weight of the filter's own estimate of its error
_MEMORY = 40  # frames
_FIRST_LEAK, _LEAST_LEAK = 0.05, 0.002
_EXCESS = 2.2  # decibels over what is expected, as a mean of the bands


class DoubleTalkDetector:
    def __init__(self) -> None:
        self._echo = np.zeros(len(_EDGES) - 1)
        self._leaks = deque([np.full(len(_EDGES) - 1, _FIRST_LEAK)] * 4, maxlen=_MEMORY)
        self._floors: deque[Power] = deque(maxlen=2 * _MEMORY)

    def note_background(self, heard: Samples) -> None:
        self._floors.append(_bands(heard))

    def hears_person(self, heard: Samples, echo: Samples, unsure: Power) -> bool:
        """Whether more is left of the frame than the room's noise and the filter's faults explain."""
        # Fitting the level afresh keeps a turn of the volume knob from passing for a person.
        level = max(float(heard @ echo), 0.0) / (float(echo @ echo) + 1e-12)
        left, whole = _bands(heard - min(level, 4.0) * echo), _bands(echo)
        self._floors.append(left)
        self._echo = np.maximum(whole + _SPREAD * whole.mean(), _FADING * self._echo)
        noise = 3 * np.min(self._floors, axis=0) + 1e-6
        leak = np.maximum(np.median(self._leaks, axis=0), _LEAST_LEAK)
        expected = 2 * leak * self._echo + _DOUBT * np.add.reduceat(unsure, _EDGES)[:-1] + noise
        excess = np.maximum(10 * np.log10(left / expected + 1e-9), 0).mean()
        if self._echo.sum() > 30 * noise.sum():
            # A person's voice counts for little here, yet a changed room is learnt in the end.
            self._leaks.append(np.minimum(left / (self._echo + noise), 4 * leak))
        return bool(excess > _EXCESS)


def _bands(samples: Samples) -> Power:
    power = np.abs(np.fft.rfft(samples * _WINDOW, 2 * FRAME)) ** 2
    return np.add.reduceat(power, _EDGES)[:-1]
