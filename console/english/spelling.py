"""Mends slips of the keyboard. A word that could be another word is left as it is."""

import re
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from console.english.names import Names, shipped_names
from console.english.vocabulary import Tag, vocabulary

_RESPELLED = (Tag.STATE, Tag.COLOR, Tag.PIECE, Tag.NEGATION, Tag.TIME, Tag.HEDGE)


def respelled(word: str, own: Names) -> str:
    if word in own.words or word in _known_words():
        return word
    if re.search(r"([a-z])\1\1", word):  # "pleeease"
        shorter = (re.sub(r"([a-z])\1{2,}", keep, word) for keep in (r"\1", r"\1\1"))
        word = next((short for short in shorter if short in _known_words()), word)
    return vocabulary().spellings.get(word) or _nearest(word, own.words)


@cache
def _known_words() -> frozenset[str]:
    return shipped_names().words.union(*vocabulary().entries)


@cache
def _worth_respelling() -> frozenset[str]:
    """Never a word that would be passed over: a slip must not turn a real word into nothing."""
    words = (
        words[0]
        for words, entry in vocabulary().entries.items()
        if len(words) == 1 and (entry.acts or entry.tags.keys() & {*_RESPELLED, Tag.LINK})
    )
    return shipped_names().words.union(words)


@lru_cache(maxsize=4096)
def _nearest(word: str, own: frozenset[str]) -> str:
    if not 3 <= len(word) <= 20 or not word.isalpha() or word in _known_words():
        return word
    close = process.extract(
        word,
        _worth_respelling() | own,
        scorer=OSA.distance,
        score_cutoff=len(word) // 9 + 1,
        limit=None,
    )
    return min(((d, meant) for meant, d, _ in close if _is_slip(word, meant)), default=(0, word))[1]


def _is_slip(word: str, meant: str) -> bool:
    """In a short word, another letter makes another word: "pork" is no slip for "fork"."""
    if word in (f"{meant}d", f"{meant}ed", f"{meant}s", f"{meant}r", f"{meant}y"):
        return False  # "placed" and "slices" give no order
    if sorted(word) == sorted(meant):
        return len(word) > 3
    if word[0] != meant[0]:
        return False
    if re.sub(r"(.)\1", r"\1", word) == re.sub(r"(.)\1", r"\1", meant):
        return meant != "yet"
    return len(meant) >= (6 if len(word) == len(meant) else 5) or len(word) > len(meant) == 4
