"""The tables of assets/questions.toml, and the plain words that they are matched against."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import assets
from console.english.names import Names, shipped_names
from console.english.spelling import respelled
from console.english.vocabulary import Words, word_lists
from robot_sim.language import templates

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*|[^\w\s'\"-]")
_BREAKS = frozenset(",.;:!?\N{HORIZONTAL ELLIPSIS}\N{EM DASH}")
_LONGEST = 6  # words of a phrase in a table


@cache
def _file() -> Mapping[str, Mapping[str, str]]:
    return tomllib.loads((assets.ROOT / "questions.toml").read_text(encoding="utf-8"))


@cache
def _lists() -> templates.Lists:
    return {**word_lists(), **{k: templates.entries(v) for k, v in _file()["lists"].items()}}


@dataclass(frozen=True)
class Rule:
    """One wording of an entry of a table."""

    key: str
    row: templates.Row
    needs: tuple[frozenset[str], ...]  # it can match only where a word of each is said


@cache
def rules(table: str) -> list[Rule]:
    return [
        Rule(key, row, _needs(row))
        for key, text in _file().get(table, {}).items()
        for row in templates.read("|".join(templates.entries(text)), _lists())
    ]


def _needs(row: templates.Row) -> tuple[frozenset[str], ...]:
    needs = []
    for piece in row:
        if isinstance(piece, str):
            needs += [] if piece.startswith("{") else [frozenset({piece})]
        elif all(each := [_needs(inner) for inner in piece]):
            needs += (frozenset[str]().union(*(need[n] for need in each)) for n in (0, -1))
    return tuple(dict.fromkeys(needs))


@cache
def phrases(table: str) -> Mapping[Words, str]:
    """For a table of plain wordings: the key that each comes under."""
    return {
        tuple(phrase.split()): key
        for key, text in reversed([*_file()[table].items()])
        for entry in templates.entries(text)
        for phrase in templates.expanded(entry, _lists())
    }


@cache
def pattern(template: str) -> re.Pattern[str]:
    """For words with a space after each."""
    return re.compile(rf"(?<!\S){templates.regex(template, _lists())}")


def has(words: Words, template: str) -> bool:
    return pattern(template).search(_spaced(words)) is not None


def opens_with(words: Words, template: str) -> bool:
    return pattern(template).match(_spaced(words)) is not None


def is_just(words: Words, template: str) -> bool:
    return pattern(template).fullmatch(_spaced(words)) is not None


def is_grammar(word: str) -> bool:
    return word in _own_words()


def clauses_of(text: str, names: Names) -> list[Words]:
    """What stands between punctuation, spelled out and without the words that change nothing."""
    clauses: list[list[str]] = [[]]
    for word in _WORD.findall(text.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")):
        stem = word.removesuffix("'s")
        if word in _BREAKS:
            clauses.append([])
        elif stem != word and (stem in names.words or stem in shipped_names().words):
            clauses[-1] += [stem, "is"]
        else:
            plain = word.replace("'", "")
            clauses[-1].append(plain if is_grammar(plain) else respelled(plain, names))
    found = [words for clause in clauses if (words := _rewritten(tuple(clause)))]
    has_tag = len(found) > 1 and is_just(found[-1], "<tag>")
    return [words for words in found if _trimmed(words) or (has_tag and words is found[-1])]


def trimmings(words: Words) -> list[Words]:
    """With more and more taken off its ends, since "right" and "good" may be part of the question."""
    return list(dict.fromkeys((words, _trimmed(words, end=False), _trimmed(words))))


def _trimmed(words: Words, *, end: bool = True) -> Words:
    for length in range(min(_LONGEST, len(words)), 0, -1):
        if is_just(words[:length], "<around>"):
            return _trimmed(words[length:], end=end)
        if end and is_just(words[-length:], "<around>"):
            return _trimmed(words[:-length])
    return words


def _rewritten(words: Words) -> Words:
    table, done, at = phrases("rewritten"), [], 0
    while at < len(words):
        length = next((n for n in range(_LONGEST, 0, -1) if words[at : at + n] in table), 0)
        done += table[words[at : at + length]].split() if length else [words[at]]
        at += length or 1
    return tuple(done)


@cache
def _own_words() -> frozenset[str]:
    text = " ".join(text for table in _file().values() for text in table.values())
    return frozenset(re.findall(r"[a-z]+", re.sub(r"[<{]\w+[>}]", "", text)))


def _spaced(words: Words) -> str:
    return " ".join((*words, ""))
