"""Weighs Whisper's transcripts by the room, the language of commands, and the first hearing."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from console.english.utterance import Hearing
from console.speech.recognition.command_language import CommandLanguage
from console.speech.recognition.expected import Expected
from console.speech.recognition.transcripts import MOST
from console.speech.recognition.whisper_search import Guess
from console.speech.recognition.word_pairs import WORD_PAIRS, Counts, count_pairs

# In log probability. In a quiet room Whisper needs half as much help.
_ODDNESS, _FITTING, _SHARED_WORD, _FIRST_FITS = 0.5, 2.0, 1.0, 3.0
_OF_A_NAME = 500  # times that each name counts in the language
_UNBIASED = 0.25  # of the belief is Whisper's own, so that what a bias displaces stays a rival


@dataclass(frozen=True)
class Weighing:
    expected: Expected
    first: Hearing | None
    is_quiet: bool

    @cached_property
    def offered(self) -> str:
        """The first hearing, if it is a command that fits the room."""
        return self.first.text if self.first and self.expected.fits(self.first.text) else ""

    def bias(self, words: str) -> float:
        shared = (Counter(words.split()) & self._first_words).total()
        return _SHARED_WORD * shared - self._strength * _ODDNESS * self._language.oddness(words)

    def hearing(self, guesses: Sequence[Guess]) -> Hearing | None:
        """No bias takes out a "don't" or an "if" that Whisper heard."""
        own = _shares((guess.words, guess.heard) for guess in guesses)
        lift = {words: self._lift(words) for words in own}
        biased = _shares((guess.words, guess.score + lift[guess.words]) for guess in guesses)
        heard, mended = (self.expected.read(max(s, key=s.__getitem__)) for s in (own, biased))
        is_tamed = heard.is_negated > mended.is_negated or heard.is_hedged > mended.is_hedged
        weight = 1 - _UNBIASED if is_tamed else _UNBIASED
        belief = {words: weight * own[words] + (1 - weight) * biased[words] for words in own}
        if is_tamed:
            belief[heard.as_said] = max(belief.values()) + 1e-3
        ranked = sorted(belief, key=lambda words: -belief[words])[:MOST]
        if not ranked[0]:
            return None
        weakest = max(guess.weakest for guess in guesses if guess.words == ranked[0])
        total = sum(belief[words] for words in ranked)
        alternatives = tuple((words, round(belief[words] / total, 4)) for words in ranked)
        return Hearing("whisper", alternatives, round(math.exp(weakest), 4))

    def _lift(self, words: str) -> float:
        agreed = self.first.clarity if self.first and words == self.offered else 0
        return self._strength * _FITTING * self.expected.fits(words) + _FIRST_FITS * agreed

    @property
    def _strength(self) -> float:
        return 0.5 if self.is_quiet else 1.0

    @cached_property
    def _first_words(self) -> Counter[str]:
        return Counter(self.first.text.split() if self.first else ())

    @cached_property
    def _language(self) -> CommandLanguage:
        return _language(self.expected.phrases, self.expected.names)


def _shares(scored: Iterable[tuple[str, float]]) -> dict[str, float]:
    """Transcripts that differ only in their capitals and punctuation are one."""
    pairs, weights = list(scored), defaultdict[str, float](float)
    top = max(score for _, score in pairs)
    for words, score in pairs:
        weights[words] += math.exp(score - top)
    return {words: weight / sum(weights.values()) for words, weight in weights.items()}


@lru_cache(maxsize=2)
def _language(phrases: tuple[str, ...], names: tuple[str, ...]) -> CommandLanguage:
    named = [f"the {name}" for name in names] * _OF_A_NAME
    return CommandLanguage(_shipped_pairs(), count_pairs([*phrases, *named]))


@cache
def _shipped_pairs() -> Counts:
    return dict(json.loads(WORD_PAIRS.read_bytes()))
