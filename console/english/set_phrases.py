"""Matches the plain words of an input against the lists of set phrases."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Self

from console.english.vocabulary import word_lists
from robot_sim.language import templates

_LONGEST_PHRASE = 14  # words
_WORD = re.compile(r"[^\s.,!?;:\"“”\-\N{HORIZONTAL ELLIPSIS}]+")
_APOSTROPHES = dict.fromkeys(map(ord, "'\N{RIGHT SINGLE QUOTATION MARK}"))


@dataclass(frozen=True)
class PlainWords:
    """In lower case, without everyday punctuation. Any other sign stays, as a word nobody knows.

    The methods take the names of lists in `set_phrases.toml`, `teaching.toml` and `words.toml`.
    """

    words: tuple[str, ...]
    spans: tuple[tuple[int, int], ...]  # where each stands in the text

    @classmethod
    def of(cls, text: str) -> Self:
        found = ((m[0].lower().translate(_APOSTROPHES), m.span()) for m in _WORD.finditer(text))
        pairs = [pair for pair in found if pair[0]]
        return cls(tuple(word for word, _ in pairs), tuple(span for _, span in pairs))

    def __str__(self) -> str:
        return " ".join(self.words)

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, part: slice) -> "PlainWords":
        return PlainWords(self.words[part], self.spans[part])

    def __contains__(self, word: str) -> bool:
        return word in self.words

    def has(self, *lists: str) -> bool:
        return _pattern(*lists).search(self._spaced) is not None

    def is_one_of(self, *lists: str) -> bool:
        return self._is_listed(0, len(self), lists)

    def opening(self, *lists: str) -> int:
        """How many words the longest listed phrase at the start has."""
        return self._longest(0, lists)

    def is_made_of(self, needed: str, *allowed: str) -> bool:
        """They are whole phrases from these lists, one after another, and one is from `needed`."""
        if not self.has(needed):
            return False
        reached = {0: False}  # where a phrase ends, and whether a needed one came by then
        for start in range(len(self)):
            for end in self._ends(start) if start in reached else ():
                is_needed = self._is_listed(start, end, (needed,))
                if is_needed or any(self._is_listed(start, end, (name,)) for name in allowed):
                    reached[end] = reached.get(end, False) or reached[start] or is_needed
        return reached.get(len(self), False)

    def after(self, *lists: str) -> "PlainWords":
        """With all listed phrases taken off the start."""
        start = 0
        while length := self._longest(start, lists):
            start += length
        return self[start:]

    def without_ends(self, *lists: str) -> "PlainWords":
        return self.after(*lists).before(*lists)

    def before(self, *lists: str) -> "PlainWords":
        """With all listed phrases taken off the end."""
        end, pattern = len(self), _pattern(*lists)
        while True:
            starts = range(max(end - _LONGEST_PHRASE, 0), end)
            start = next((at for at in starts if pattern.fullmatch(self._text(at, end))), None)
            if start is None:
                return self[:end]
            end = start

    def without(self, *lists: str) -> "PlainWords":
        """With the listed phrases taken out wherever they stand."""
        if not self.has(*lists):
            return self
        kept, at = [], 0
        while at < len(self):
            length = self._longest(at, lists)
            kept += [] if length else [at]
            at += length or 1
        return PlainWords(tuple(self.words[n] for n in kept), tuple(self.spans[n] for n in kept))

    @cached_property
    def _spaced(self) -> str:
        return f"{self} "

    def _ends(self, start: int) -> range:
        return range(min(start + _LONGEST_PHRASE, len(self)), start, -1)

    def _longest(self, start: int, lists: tuple[str, ...]) -> int:
        if not _pattern(*lists).match(self._text(start, len(self))):
            return 0
        ends = (end for end in self._ends(start) if self._is_listed(start, end, lists))
        return next(ends, start) - start

    def _is_listed(self, start: int, end: int, lists: tuple[str, ...]) -> bool:
        return _pattern(*lists).fullmatch(self._text(start, end)) is not None

    def _text(self, start: int, end: int) -> str:
        return " ".join(self.words[start:end]) + " "


@cache
def _pattern(*lists: str) -> re.Pattern[str]:
    any_of = "|".join(f"<{name}>" for name in lists)
    return re.compile(rf"(?<!\S){templates.regex(any_of, word_lists())}")
