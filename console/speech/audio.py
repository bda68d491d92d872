"""Sound as the recognisers take it: mono, 16 kHz, 32-bit floats."""

from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

RATE = 16_000
FRAME = 512  # samples: what the echo canceller and the voice detector take at a time
FRAME_SECONDS = FRAME / RATE
MAX_SECONDS = 30
Samples = NDArray[np.float32]


class SpeechError(Exception):
    """A clip, a device or a model can't be used. The message says why, and what to do."""


def read_clip(path: Path) -> Samples:
    if not path.is_file():
        raise SpeechError(f"There is no clip {path}.")
    try:
        with soundfile.SoundFile(path) as clip:
            rate, most = clip.samplerate, MAX_SECONDS * clip.samplerate
            if clip.frames > most:
                raise SpeechError(
                    f"{path} is {clip.frames / rate:.0f} s long; the limit is {MAX_SECONDS} s."
                )
            frames = clip.read(dtype="float32", always_2d=True)
    except soundfile.SoundFileError as error:
        raise SpeechError(
            f"{path} is not a WAV, FLAC, OGG or MP3 file that can be read ({error})."
        ) from error
    return resampled(np.nan_to_num(frames).mean(axis=1), rate, RATE)


def resampled(samples: Samples, rate: int, wanted: int) -> Samples:
    return np.asarray(
        soxr.resample(samples, rate, wanted) if rate != wanted else samples, np.float32
    )


def pcm(samples: Samples) -> bytes:
    return np.asarray(samples.clip(-1, 1) * 32767, "<i2").tobytes()
