"""How far a voice stands out from the noise around it."""

import numpy as np

from console.speech.audio import FRAME, Samples

_QUIETEST, _LOUDEST = 10, 80  # percentiles of the frames, taken for the noise and for the voice
QUIET, _MOST = 22.0, 60.0  # decibels of a voice over the noise


def decibels_over_noise(sound: Samples) -> float:
    """For an utterance with some of the pause around it. Silence that was added doesn't count."""
    frames = sound[: len(sound) // FRAME * FRAME].reshape(-1, FRAME)
    power = frames[(frames != 0).mean(axis=1) > 0.5].var(axis=1)
    if not len(power):
        return _MOST
    noise, voice = 10 * np.log10(np.percentile(power, (_QUIETEST, _LOUDEST)) + 1e-12)
    return round(min(float(voice - noise), _MOST), 1)
