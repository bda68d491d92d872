"""Tells a person's voice from what an echo filter leaves of the console's."""

from collections import deque
from dataclasses import dataclass, replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from console.speech.audio import FRAME, RATE, Samples
from console.speech.echo.kalman_filter import Power

_EDGES = np.array([150, 400, 700, 1100, 1600, 2300, 3200, 4500, 7500]) * 2 * FRAME // RATE
_WINDOW = np.hanning(FRAME + 2)[1:-1] ** 0.5 * 2**0.5
_FADING = 0.6  # of an echo's power, from one frame to the next
_SPREAD = 0.02  # of its power, which a speaker's distortion may put in any band
_UNCERTAINTY_WEIGHT = 0.5  # the weight of the filter's own estimate of its error
_MEMORY = 40  # frames
_FIRST_LEAK, _LEAST_LEAK = 0.05, 0.002
_EXCESS = 2.2  # decibels over what is expected, as a mean of the bands
_STEP = FRAME // 8  # samples between the times that are tried for an echo that has slipped
_MARGIN = 1.5  # times its foretold amplitude that such an echo may have


@dataclass(frozen=True)
class Residue:
    """The power in each band that is left of a frame, and that noise and the filter's faults explain."""

    left: Power
    expected: Power

    @property
    def is_unexplained(self) -> bool:
        return bool(np.maximum(10 * np.log10(self.left / self.expected + 1e-9), 0).mean() > _EXCESS)

    def allowing_for_slips(self, heard: Samples, nearby_echo: Samples) -> "Residue":
        """A sound system that loses or delays some samples shifts the echo, and subtraction fails.

        Such a frame still has the spectrum of the echo a moment before or after it.
        """
        spectrum = _amplitudes(heard)
        spectra = _amplitudes(sliding_window_view(nearby_echo, FRAME)[::_STEP])
        nearest = spectra[((np.sqrt(spectra) - np.sqrt(spectrum)) ** 2).sum(axis=1).argmin()]
        beyond = _in_bands(np.maximum(spectrum - _MARGIN * nearest, 0))
        return replace(self, left=np.minimum(self.left, beyond))


class DoubleTalkDetector:
    def __init__(self) -> None:
        self._echo = np.zeros(len(_EDGES) - 1)
        self._leaks = deque([np.full(len(_EDGES) - 1, _FIRST_LEAK)] * 4, maxlen=_MEMORY)
        self._floors: deque[Power] = deque(maxlen=2 * _MEMORY)

    def note_background(self, heard: Samples) -> None:
        self._floors.append(_bands(heard))

    def residue(self, heard: Samples, echo: Samples, uncertainty: Power) -> Residue:
        # Fitting the level afresh keeps a turn of the volume knob from passing for a person.
        level = max(float(heard @ echo), 0.0) / (float(echo @ echo) + 1e-12)
        left, whole = _bands(heard - min(level, 4.0) * echo), _bands(echo)
        self._floors.append(left)
        self._echo = np.maximum(whole + _SPREAD * whole.mean(), _FADING * self._echo)
        noise = 3 * np.min(self._floors, axis=0) + 1e-6
        leak = np.maximum(np.median(self._leaks, axis=0), _LEAST_LEAK)
        filter_error = _UNCERTAINTY_WEIGHT * np.add.reduceat(uncertainty, _EDGES)[:-1]
        expected = 2 * leak * self._echo + filter_error + noise
        if self._echo.sum() > 30 * noise.sum():
            # A person's voice counts for little here, yet a changed room is learnt in the end.
            self._leaks.append(np.minimum(left / (self._echo + noise), 4 * leak))
        return Residue(left, expected)


def _bands(samples: Samples) -> Power:
    return _in_bands(_amplitudes(samples))


def _amplitudes(frames: Samples) -> Power:
    return np.abs(np.fft.rfft(frames * _WINDOW, 2 * FRAME))


def _in_bands(amplitudes: Power) -> Power:
    return np.add.reduceat(amplitudes**2, _EDGES)[:-1]
