"""Learns the way from the speaker to the microphone, with a Kalman filter in each frequency bin.

It is linear, so it leaves a person's voice undistorted. With the whole covariance of its taps it
learns in half a second, where the usual diagonal one needs three.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from console.speech.audio import FRAME, Samples

_SIZE, _HOP, _TAPS = 2 * FRAME, FRAME // 2, 14  # the taps span 0.22 s of reverberation
LOOK_AHEAD = 2  # frames that must follow the one that is cleaned
HISTORY = (_TAPS - 2) * _HOP  # samples played before a frame that bear on it
SPAN = HISTORY + (1 + LOOK_AHEAD) * FRAME

_WINDOW = np.sin(np.pi * np.arange(_SIZE) / _SIZE).astype(np.float32)
_RADIANS = np.linspace(0, np.pi, FRAME + 1, dtype=np.float32)  # of each bin, in one sample
_DIAGONAL = np.arange(_TAPS)
_PRIOR = 0.7 ** _DIAGONAL[::-1]  # a room's late echoes are the weakest
_PROCESS_NOISE = 1e-4  # the share of the path's power that may change in a hop
_SMOOTHING = 0.7
_PHASE_GAIN, _DRIFT_GAIN = 0.3, 0.015

Power = NDArray[np.float64]
Spectra = NDArray[np.complex64]


class EchoFilter:
    def __init__(self, gain: float) -> None:
        """`gain` is roughly the echo's power over the played sound's."""
        self._prior = gain * _PRIOR
        self._path = np.zeros((FRAME + 1, _TAPS), np.complex64)
        self._covariance = np.zeros((FRAME + 1, _TAPS, _TAPS), np.complex64)
        self._noise = np.zeros(FRAME + 1, np.float32)
        self._overlap = np.zeros(_SIZE + _HOP, np.float32)
        self._drift = 0.0  # samples a hop, by which the two clocks part
        self.add_uncertainty(1.0)

    def add_uncertainty(self, share: float) -> None:
        """The path may have changed, by this share of its power."""
        # Rounding slowly skews the covariance, and a skewed one diverges.
        self._covariance = (self._covariance + self._covariance.conj().transpose(0, 2, 1)) / 2
        self._covariance[:, _DIAGONAL, _DIAGONAL] += share * self._prior

    def predict(self, played: Samples) -> Samples:
        """What the microphone would hear of a sound."""
        spectra = _spectra(np.pad(played, (HISTORY + _SIZE, _SIZE + _HOP)))
        echo = (sliding_window_view(spectra, _TAPS, axis=0) * self._path).sum(axis=2)
        return _joined(echo)[_SIZE : _SIZE + len(played)]

    def step(self, played: Samples, heard: Samples) -> tuple[Samples, Power]:
        """The echo in the first frame of `heard`, and the power by which that may be off.

        `heard` has the look-ahead too, and `played` is the `SPAN` samples that end with it.
        """
        taps = sliding_window_view(_spectra(played), _TAPS, axis=0)
        hops = [self._learn(*pair) for pair in zip(taps, _spectra(heard)[:2], strict=False)]
        self._overlap = np.pad(self._overlap[FRAME:], (0, FRAME))
        self._overlap += _joined(np.array([echo for echo, _ in hops]))
        return self._overlap[:FRAME], (hops[0][1] + hops[1][1]) / 2

    def _learn(self, played: Spectra, heard: Spectra) -> tuple[Spectra, Power]:
        echo = (self._path * played).sum(axis=1)
        error = heard - echo
        # A person's voice raises the noise, and so slows the learning that it would mislead.
        self._noise = _SMOOTHING * self._noise + (1 - _SMOOTHING) * np.abs(error) ** 2
        towards = (self._covariance @ played.conj()[:, :, None])[:, :, 0]
        uncertainty = np.abs((played * towards).sum(axis=1).real)
        variance = uncertainty + self._noise + 1e-8
        gain = towards / variance[:, None]
        self._path += gain * error[:, None]
        self._covariance -= gain[:, :, None] * towards.conj()[:, None, :]
        self._covariance[:, _DIAGONAL, _DIAGONAL] += _PROCESS_NOISE * np.abs(self._path) ** 2
        self._follow_drift(echo, error, variance)
        return echo, uncertainty

    def _follow_drift(self, echo: Spectra, error: Spectra, variance: Samples) -> None:
        """A phase-locked loop, for a speaker and a microphone that have clocks of their own."""
        power = np.abs(echo) ** 2
        weights = _RADIANS / (variance + 0.003 * power)
        lag = float((echo.conj() * error).imag @ weights / (power * _RADIANS @ weights + 100))
        self._drift += _DRIFT_GAIN * lag
        turn = np.exp(1j * _RADIANS * (_PHASE_GAIN * lag + self._drift))
        self._path *= turn.astype(np.complex64)[:, None]


def _spectra(samples: Samples) -> Spectra:
    windows = sliding_window_view(samples, _SIZE)[::_HOP]
    return np.fft.rfft(windows * _WINDOW).astype(np.complex64)


def _joined(spectra: Spectra) -> Samples:
    samples = np.zeros((len(spectra) - 1) * _HOP + _SIZE, np.float32)
    for number, window in enumerate(np.fft.irfft(spectra) * _WINDOW / 2):
        samples[number * _HOP : number * _HOP + _SIZE] += window
    return samples
