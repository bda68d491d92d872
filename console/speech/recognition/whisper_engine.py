"""Whisper, biased to the room's names and to commands. It hears an utterance only once it has ended."""

from pathlib import Path

import numpy as np

from console.english.utterance import Hearing
from console.speech.audio import Samples
from console.speech.loudness import QUIET, decibels_over_noise
from console.speech.recognition.expected import Expected
from console.speech.recognition.weighing import Weighing
from console.speech.recognition.whisper_search import WhisperSearch

_OPENING = "Robot, please do this."
_NO_SPEECH = 0.5  # by Whisper's own opinion


class WhisperRecogniser:
    name, streams = "whisper", False

    def __init__(self, folder: Path) -> None:
        self._search = WhisperSearch(folder)
        self._expected = Expected()
        self._chunks: list[Samples] = []

    def expect(self, expected: Expected) -> None:
        self._expected = expected

    def begin(self, own_words: str = "", *, masked: bool = False) -> None:  # noqa: ARG002 - only a word list needs them
        self._chunks = []

    def feed(self, samples: Samples) -> str:
        self._chunks.append(samples)
        return ""

    def heard_stop(self, *, in_a_lull: bool) -> bool:  # noqa: ARG002 - it has no partial results
        return False

    def finish(self) -> Hearing | None:
        return self.hear(np.concatenate(self._chunks), self._expected)

    def hear(
        self, sound: Samples, expected: Expected, first: Hearing | None = None
    ) -> Hearing | None:
        """`first` is what another recogniser made of it. Any thread may call this."""
        weighing = Weighing(expected, first, is_quiet=decibels_over_noise(sound) >= QUIET)
        prompt = f"In the room: {', '.join(expected.names)}. " * bool(expected.names) + _OPENING
        found = self._search.search(sound, prompt, weighing.bias, weighing.offered)
        if found.no_speech > _NO_SPEECH or not found.guesses:
            return None
        return weighing.hearing(found.guesses)
