"""Short sounds that mark listening, a question and a halt, and the lowering of the console's voice."""

from enum import Enum

import numpy as np

from console.speech.audio import RATE, Samples

LOWERED = 0.25  # the level of the console's voice while a person speaks
HANDED_OVER = round(0.15 * RATE)  # samples that a speaker is given ahead, which can't be changed
_SECONDS, _LEVEL = 0.09, 0.15
_RAMP = RATE // 100  # samples over which a level changes, so that it doesn't click


class Tone(Enum):
    """The pitch at its start and at its end, in Hz."""

    LISTENING = (1300, 1400)
    QUESTION = (620, 1040)
    HALT = (700, 330)


def sound_of(tone: Tone) -> Samples:
    length = round(_SECONDS * RATE)
    phase = 2 * np.pi * np.cumsum(np.geomspace(*tone.value, length)) / RATE
    wave = np.sin(phase) + 0.3 * np.sin(2 * phase) + 0.15 * np.sin(3 * phase)
    return (_LEVEL * wave * np.hanning(length) ** 0.5).astype(np.float32)


def at_level(playing: Samples, whole: Samples, position: int, level: float) -> Samples:
    """`playing` up to `position`, and then `whole` at this level. At level 0 it ends there."""
    end = min(len(playing), position + _RAMP) if level == 0 else len(playing)
    ramp = np.clip((np.arange(end) - position) / _RAMP, 0, 1)
    return ((1 - ramp) * playing[:end] + ramp * level * whole[:end]).astype(np.float32)
