"""Reads the answer to "which one?": a number, or words that fit one option alone."""

import re
from collections.abc import Sequence

from console.dialogue.replies import words_of

_NUMBERS = [
    ("1", "first", "1st", "one"), ("2", "second", "2nd", "two"), ("3", "third", "3rd", "three"),
    ("4", "fourth", "4th", "four"), ("5", "fifth", "5th", "five"), ("6", "sixth", "6th", "six"),
    ("7", "seventh", "7th", "seven"), ("8", "eighth", "8th", "eight"), ("9", "ninth", "9th", "nine"),
    ("10", "tenth", "10th", "ten"),
]  # fmt: skip
MAX_OPTIONS = len(_NUMBERS)
_FILLER = {
    "the", "number", "option", "please", "thanks", "i", "mean", "meant", "want", "that", "thats", "is",
    "um", "uh",
}  # fmt: skip


def chosen_number(text: str, options: int) -> int | None:
    """Counted from 0."""
    words = [word for word in words_of(text).lstrip("#").split() if word not in _FILLER]
    if "?" in text or re.search(r"\b(that|the) one\b", words_of(text)):
        return None
    if len(words) == 2 and words[1] == "one":
        words.pop()
    if words == ["last"]:
        return options - 1
    return next((n for n in range(options) if len(words) == 1 and words[0] in _NUMBERS[n]), None)


def chosen_by_words(text: str, options: Sequence[str]) -> int | None:
    first, *rest = words_of(text).split() or [""]
    if first not in _FILLER and rest[:1] in (["the"], ["a"], ["an"], ["my"]):
        return None  # "slice the apple" is a new command, though an option has all its words
    said = set(words_of(text).split()) - _FILLER - {"one"}
    fitting = [
        n for n, option in enumerate(options) if said and said <= set(words_of(option).split())
    ]
    if said in ({"empty"}, {"full"}):
        fitting = [
            n for n, option in enumerate(options) if (" with " in option) == ("full" in said)
        ]
    return fitting[0] if len(fitting) == 1 else None
