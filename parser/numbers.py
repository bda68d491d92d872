"""The counts that words give. A program may hold no other, so a number is never made up."""

from collections.abc import Sequence

NUMBER_WORDS = {
    "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9,
    "ten": 10, "eleven": 11, "twelve": 12,
}  # fmt: skip
_IMPLIED = {
    "couple": 2, "pair": 2, "both": 2, "half": 2, "halves": 2, "halve": 2, "twice": 2, "thirds": 3,
    "quarter": 4, "quarters": 4, "sixths": 6, "eighths": 8, "dozen": 12,
}  # fmt: skip
# What a recogniser writes for a number, and words that count a second thing.
_POSSIBLE = {"to": 2, "too": 2, "for": 4, "ate": 8, "tree": 3, "another": 2, "second": 2}


def counts_of(words: Sequence[str]) -> list[int | None]:
    """For each lower-case word, the count that it states."""
    return [
        6 if word == "dozen" and "half" in words[max(at - 2, 0) : at] else _count(word)
        for at, word in enumerate(words)
    ]


def possible_counts(words: Sequence[str]) -> frozenset[int]:
    stated = (count for count in counts_of(words) if count)
    return frozenset({*stated, *(_POSSIBLE[word] for word in words if word in _POSSIBLE)})


def _count(word: str) -> int | None:
    digits = word.strip("x")  # "3x"
    if digits.isdecimal() and len(digits) < 4:
        return int(digits)
    return NUMBER_WORDS.get(word) or _IMPLIED.get(word)
