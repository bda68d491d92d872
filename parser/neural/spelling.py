"""Mends a typo in a common word before the encoder reads it."""

from collections.abc import Container, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

_COMMON = 700


class Speller:
    def __init__(self, dictionary: Container[str], words: Sequence[str]) -> None:
        """A word in `dictionary` is left alone. `words` come commonest first."""
        self._dictionary, self._common = dictionary, words[:_COMMON]

    def respell(self, word: str) -> str:
        word = word.lower()
        if (
            len(word) < 3
            or not word.isalpha()
            or word in self._dictionary
            or word.removesuffix("s") in self._dictionary
        ):
            return word
        close = [
            (sorted(other) != sorted(word), rank)  # swapped letters are the likeliest slip
            for other, _, rank in process.extract(
                word, self._common, scorer=OSA.distance, score_cutoff=1, limit=None
            )
            if (len(word) > 3 and other[0] == word[0]) or sorted(other) == sorted(word)
        ]
        return self._common[min(close)[1]] if close else word
