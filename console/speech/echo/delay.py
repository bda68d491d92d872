"""Finds where in the microphone's sound a played sound lies, by whitened cross-correlation."""

from dataclasses import dataclass

import numpy as np

from console.speech.audio import RATE, Samples

_BAND = (200, 5000)  # Hz: what small speakers and microphones both carry
_WHITENING = 0.8


@dataclass(frozen=True)
class Match:
    position: float  # of the first heard sample within the played ones
    strength: float  # in standard deviations of the correlation at other positions


def best_match(heard: Samples, played: Samples) -> Match:
    """`played` is the longer, and reaches as far each way as the delay can."""
    size = 1 << (len(played) - 1).bit_length()
    cross = np.fft.rfft(played, size) * np.fft.rfft(heard, size).conj()
    hertz = np.fft.rfftfreq(size, 1 / RATE)
    cross *= ((hertz > _BAND[0]) & (hertz < _BAND[1])) / (np.abs(cross) ** _WHITENING + 1e-9)
    scores = np.abs(np.fft.irfft(cross, size))
    peak = int(scores[1 : len(played) - len(heard)].argmax()) + 1
    before, top, after = scores[peak - 1 : peak + 2]
    # Near the peak, since a short sound correlates with nothing where the other is silent.
    spread = np.sqrt(np.mean(scores[max(peak - RATE // 10, 0) : peak + RATE // 10] ** 2))
    fraction = 0.5 * (before - after) / min(before - 2 * top + after, -1e-12)
    return Match(peak + float(np.clip(fraction, -0.5, 0.5)), float(top / (spread + 1e-12)))


def excerpt(samples: Samples, start: int, length: int) -> Samples:
    """With silence wherever it reaches outside the samples."""
    found = np.zeros(length, np.float32)
    first, last = max(start, 0), min(start + length, len(samples))
    if first < last:
        found[first - start : last - start] = samples[first:last]
    return found


def delayed(samples: Samples, fraction: float) -> Samples:
    """By less than one sample."""
    size = 1 << len(samples).bit_length()
    turn = np.exp(-2j * np.pi * np.fft.rfftfreq(size) * fraction)
    return np.fft.irfft(np.fft.rfft(samples, size) * turn, size)[: len(samples)].astype(np.float32)
