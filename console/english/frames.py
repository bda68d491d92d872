"""Matches a transcript against the frames of `teaching.toml`, and cuts it into its parts."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise

from console.english.reading import Reading
from console.english.set_phrases import PlainWords
from console.english.spelling import respelled
from console.english.uses import Use
from console.english.vocabulary import word_lists
from robot_sim.language import templates

Slots = dict[str, Reading]
_BREAK = re.compile(r"[,.;:!?\"“”\N{EN DASH}\N{EM DASH}]| - ")


def fitting(reading: Reading, *frames: str) -> Iterator[Slots]:
    """The slots of each frame that fits, with and without the courtesies around the words."""
    for words in _forms(reading):
        text = f"{words} "
        for pattern in (pattern for name in frames for pattern in _patterns(name)):
            if found := pattern.fullmatch(text):
                spans = {slot: found.span(slot) for slot, said in found.groupdict().items() if said}
                yield {
                    slot: reading.part(words[text.count(" ", 0, start) : text.count(" ", 0, end)])
                    for slot, (start, end) in spans.items()
                }


def fits(reading: Reading, *frames: str) -> bool:
    return next(fitting(reading, *frames), None) is not None


def bare(reading: Reading) -> Reading:
    """Without what may stand around a lesson."""
    return reading.part(reading.words.without_ends("around_a_lesson"))


def halves(reading: Reading, *, longest_first: bool = False) -> Iterator[tuple[Reading, Reading]]:
    """Each way to cut it in two, by the length of the first half. Cuts at punctuation come first."""
    words, marked = reading.words, breaks(reading)
    for at in sorted(
        range(1, len(words)), key=lambda at: (at not in marked, -at if longest_first else at)
    ):
        yield reading.part(words[:at]), reading.part(words[at:])


def breaks(reading: Reading) -> set[int]:
    """The numbers of the words that punctuation comes before."""
    gaps = enumerate(pairwise(reading.words.spans), 1)
    return {at for at, (last, this) in gaps if _BREAK.search(reading.text, last[1], this[0])}


def starts_of_parts(reading: Reading) -> list[int]:
    """Where each short sentence of it begins, by the number of its first word."""
    words = reading.words
    opened = (
        at
        for at in range(len(words))
        if words[at:].opening("new_part") and not words[at - 1 : at].is_one_of("open_ended")
    )
    return sorted({0, *breaks(reading), *opened})


def is_understood(reading: Reading) -> bool:
    return all(token.use is not Use.UNUSED for token in reading.sentence.tokens)


@lru_cache(maxsize=256)
def _forms(reading: Reading) -> list[PlainWords]:
    words = reading.words
    mended = (respelled(word, reading.names) if len(word) > 3 else word for word in words.words)
    spellings = dict.fromkeys((words, PlainWords(tuple(mended), words.spans)))
    ends = ("around_a_lesson", "around_an_order", "polite")
    forms = (form for each in spellings for form in (*map(each.without_ends, ends), each))
    return [form for form in dict.fromkeys(forms) if form]


@cache
def _patterns(frames: str) -> list[re.Pattern[str]]:
    lists = word_lists()
    return [re.compile(templates.regex(frame, lists)) for frame in lists[frames]]
