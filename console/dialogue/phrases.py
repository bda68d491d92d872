"""Matches an input against the lists in `assets/replies.toml`."""

import re
import tomllib
from functools import cache

import assets
from console.gate.check.vocabulary import Tag, phrases

_LONGEST_PHRASE = 12  # words


def words_of(text: str) -> str:
    """Lower case, without everyday punctuation. Any other sign stays, as a word nobody knows."""
    bare = re.sub("['\N{RIGHT SINGLE QUOTATION MARK}]", "", text.lower())
    return " ".join(re.sub(r"[.,!?;:\"\-\N{HORIZONTAL ELLIPSIS}]", " ", bare).split())


@cache
def pattern(*names: str) -> re.Pattern[str]:
    """Matches any entry of the named lists, as whole words."""
    return re.compile(rf"(?<!\S){_alternatives(*names)}(?!\S)")


def is_made_of(words: str, needed: str, *allowed: str) -> bool:
    """They are whole phrases from these lists, one after another, and one is from `needed`."""
    if not pattern(needed).search(words):
        return False
    split = words.split()
    reached = {0: False}  # where a phrase ends, and whether a needed one came by then
    for start in range(len(split)):
        for end in _ends(split, start) if start in reached else ():
            phrase = " ".join(split[start:end])
            is_needed = pattern(needed).fullmatch(phrase) is not None
            if is_needed or (allowed and pattern(*allowed).fullmatch(phrase)):
                reached[end] = reached.get(end, False) or reached[start] or is_needed
    return reached.get(len(split), False)


def has_only(words: str, needed: str, *allowed: str) -> bool:
    """They are from these lists in any order. That is enough to halt, but never to permit."""
    found = pattern(needed).search(words) is not None
    return found and not pattern(needed, *allowed, "filler").sub("", words).strip()


def without_ends(words: str, *names: str) -> str:
    """With the listed phrases taken off both ends."""
    split, listed = words.split(), pattern(*names).fullmatch
    while end := next((n for n in _ends(split, 0)[::-1] if listed(" ".join(split[:n]))), 0):
        split = split[end:]
    while end := next((n for n in _ends(split, 0)[::-1] if listed(" ".join(split[-n:]))), 0):
        split = split[:-end]
    return " ".join(split)


def _ends(split: list[str], start: int) -> range:
    return range(start + 1, min(start + _LONGEST_PHRASE, len(split)) + 1)


def _alternatives(*names: str) -> str:
    entries = sorted((entry for name in names for entry in _lists()[name]), key=len, reverse=True)
    expanded = re.sub(r"\{(\w+)\}", lambda name: _alternatives(name[1]), "|".join(entries))
    return f"(?:{expanded})"


@cache
def _lists() -> dict[str, list[str]]:
    lists: dict[str, list[str]] = tomllib.loads(
        (assets.ROOT / "replies.toml").read_text(encoding="utf-8")
    )
    lists["no"] += sorted(phrases(Tag.NEGATION))
    lists["unsure"] += sorted(phrases(Tag.DOUBT))
    return lists
