"""Which word follows which in commands. Vosk takes such a language only as a list of phrases."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise
from random import Random

import assets

WORD_PAIRS = assets.ROOT / "word_pairs.json"
_EDGE = ""  # stands before a sentence's first word and after its last

Counts = dict[str, dict[str, int]]


def count_pairs(sentences: Iterable[str]) -> Counts:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for word, following in pairwise([_EDGE, *re.findall(r"[a-z']+", sentence.lower()), _EDGE]):
            counts[word][following] += 1
    return {word: dict(following) for word, following in counts.items()}


def phrases_with(counts: Counts) -> list[str]:
    """Phrases that use up the pairs, but for a few loops that no walk happens to enter."""
    left = {word: list(Counter(following).elements()) for word, following in counts.items()}
    rng, phrases = Random(0), []
    for following in left.values():
        rng.shuffle(following)
    while left[_EDGE]:
        words = [left[_EDGE].pop()]
        while words[-1] != _EDGE:
            words.append(left[words[-1]].pop())
        phrases.append(" ".join(words[:-1]))
    return phrases


def command_phrases() -> list[str]:
    return phrases_with(json.loads(WORD_PAIRS.read_bytes()))
