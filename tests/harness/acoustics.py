"""A simulated room with a speaker and a microphone in it, for trying speech over the console's voice."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import soxr
from numpy.typing import NDArray

from console.speech.audio import RATE, Samples
from console.speech.echo.canceller import Playback
from console.speech.echo.delay import excerpt
from console.speech.listener import Listener
from console.speech.speech_events import Speaking, SpeechEvent
from console.speech.tones import HANDED_OVER, LOWERED, at_level
from console.speech.turns import Situation

_CHUNK = RATE // 50  # as a microphone delivers it
_LONGEST_SLIP = RATE // 20
LEVEL = 0.05  # of the console's voice at the microphone


def loudness(samples: Samples) -> float:
    """The root mean square of the parts that are within 20 dB of the loudest."""
    power = (samples[: len(samples) // _CHUNK * _CHUNK].reshape(-1, _CHUNK) ** 2).mean(axis=1)
    return float(np.sqrt(power[power >= power.max() / 100].mean()))


@dataclass(frozen=True)
class Room:
    delay: float = 0.05  # seconds from handing a sound to the speaker until it is captured
    reverberation: float = 0.2  # seconds in which an echo falls by 60 dB
    drift: float = 0.0  # how much faster the microphone's clock runs, in parts per million
    seed: int = 0
    slips: float = 0.0  # how often in a second a busy sound system loses or delays some sound

    def echo_of(self, played: Samples, jitter: float = 0.0) -> Samples:
        """The speaker distorts a little, and a third of the power comes by the walls."""
        times = np.arange(round(self.reverberation * RATE)) / RATE
        response = np.random.default_rng(self.seed).standard_normal(len(times))
        response *= 10 ** (-3 * times / self.reverberation) * (times > 0.002)
        response *= np.sqrt(0.5 / (response @ response))
        response[0] = 1
        # At four times the rate, so that the delay is no whole number of samples.
        fine = soxr.resample(_filtered(np.tanh(played), response), RATE, 4 * RATE)
        late = np.pad(fine, (round(4 * RATE * (self.delay + jitter)), 0))
        echo = soxr.resample(late, 4 * RATE, RATE * (1 + self.drift / 1e6))
        return self._slipped(np.asarray(echo, np.float32))

    def _slipped(self, echo: Samples) -> Samples:
        """A slip is from one sample to 50 ms long, and the echo never gets far ahead."""
        rng, ahead = np.random.default_rng(self.seed), 0
        position = round(self.delay * RATE)
        while self.slips and position < len(echo):
            position += round(rng.exponential(RATE / self.slips))
            size = round(_LONGEST_SLIP ** rng.random())
            lost = ahead < _LONGEST_SLIP and rng.random() < 0.5
            gap = np.zeros(0 if lost else size, np.float32)
            echo = np.concatenate([echo[:position], gap, echo[position + size * lost :]])
            ahead += size if lost else -size
        return echo


def talk_over(
    listener: Listener,
    room: Room,
    playback: Playback,
    person: Samples | None = None,
    now: Situation = Situation(),  # noqa: B008 - frozen
) -> Iterator[tuple[float, SpeechEvent]]:
    """Plays it in the room while `person` sounds from the same moment, and gives what is heard when.

    As in the window, the console's voice is lowered for as long as someone speaks.
    """
    rng = np.random.default_rng([room.seed, len(playback.samples)])
    jitter, playing = rng.uniform(0, 0.03), playback.samples
    echo = room.echo_of(playing, jitter)
    gain = LEVEL / loudness(echo)
    person = np.zeros(0, np.float32) if person is None else person

    def noise() -> Samples:
        return (LEVEL / 50 * rng.standard_normal(_CHUNK)).astype(np.float32)

    for _ in range(10):
        yield from ((0.0, heard) for heard in listener.hear(noise(), now))
    listener.echo.play(playback)
    for start in range(0, max(len(echo), len(person)) + RATE, _CHUNK):
        sound = gain * excerpt(echo, start, _CHUNK) + excerpt(person, start, _CHUNK) + noise()
        for heard in list(listener.hear(sound, now)):
            yield (start + _CHUNK) / RATE, heard
            if isinstance(heard, Speaking):
                level = LOWERED if heard.now else 1.0
                playing = at_level(playing, playback.samples, start + HANDED_OVER, level)
                listener.echo.revise(playing)
                echo = room.echo_of(playing, jitter)


def _filtered(samples: Samples, response: NDArray[np.floating]) -> Samples:
    size = len(samples) + len(response)
    fast = 1 << size.bit_length()
    product = np.fft.rfft(samples, fast) * np.fft.rfft(response, fast)
    return np.fft.irfft(product, fast)[:size].astype(np.float32)


def saying(clip: Samples, at: float, level: float = 1.0) -> Samples:
    """A person who starts the clip after `at` seconds, `level` times as loud as the console."""
    return np.pad(clip * (level * LEVEL / loudness(clip)), (round(at * RATE), 0))


def in_noise(
    voice: Samples, noise: Samples, decibels: float, *, seed: int, around: float = 0.5
) -> Samples:
    """With a stretch of the noise under it, and `around` seconds of that on each side.

    The voice's mean power is so many decibels above that of the noise which lies under it.
    """
    margin = round(around * RATE)
    start = np.random.default_rng(seed).integers(len(noise))
    stretch = np.take(noise, range(start, start + len(voice) + 2 * margin), mode="wrap")
    level = voice.std() / stretch[margin : margin + len(voice)].std() / 10 ** (decibels / 20)
    mixed = np.pad(voice, margin) + level * stretch
    return np.asarray(mixed / max(1, np.abs(mixed).max()), np.float32)
