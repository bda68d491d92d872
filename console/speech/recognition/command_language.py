"""How likely words are in a command: a bigram model that can also score the start of a word."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from itertools import accumulate

from console.speech.recognition.word_pairs import Counts

_USUAL = -6.0  # log probability
_UNKNOWN = 1e-5  # the chance of any one word that it has never seen


class CommandLanguage:
    def __init__(self, *parts: Counts) -> None:
        self._parts, words = parts, Counter[str]()
        for following in (following for part in parts for following in part.values()):
            words.update(following.keys())  # by how many words each follows, as Kneser and Ney do
        self._words, self._after = _Shares(words), dict[str, _Shares]()

    def oddness(self, text: str) -> float:
        """How far its words fall short of usual ones, in log probability. A space ends a word.

        Among usual words it has no preference, so it never turns "cook" into the commoner "put".
        """
        *whole, last = text.split(" ")
        pieces = [*(f"{word} " for word in whole), last]
        chances = map(self._log_chance, ["", *whole], pieces)
        return sum(max(_USUAL - chance, 0) for chance in chances)

    def _log_chance(self, before: str, letters: str) -> float:
        if before not in self._after:
            counts = sum((Counter(part.get(before)) for part in self._parts), Counter[str]())
            self._after[before] = _Shares(counts)
        after = self._after[before]
        alone = max(self._words.of(letters), _UNKNOWN)
        return math.log((1 - after.novelty) * after.of(letters) + after.novelty * alone)


class _Shares:
    def __init__(self, counts: Mapping[str, int]) -> None:
        self._words = sorted(f"{word} " for word in counts)
        self._sums = [0, *accumulate(counts[word[:-1]] for word in self._words)]
        seen = len(counts) / (len(counts) + self._sums[-1]) if counts else 1  # Witten and Bell's
        self.novelty = max(seen, 0.1)

    def of(self, letters: str) -> float:
        """The share of the words that begin so."""
        first, end = (bisect_left(self._words, key) for key in (letters, f"{letters}~"))
        return (self._sums[end] - self._sums[first]) / max(self._sums[-1], 1)
