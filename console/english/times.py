"""Finds the one length of time in an order: "in five minutes", or "for ten seconds"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from console.english.frames import breaks
from console.english.reading import Reading
from console.english.vocabulary import Tag, phrases

_UNIT = re.compile(r"(?:sec(?:ond)?|min(?:ute)?|h(?:ou)?r|day)s?\b|(?<=\d)[smh]\b", re.IGNORECASE)
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
_AMOUNTS = {
    "half an": 0.5, "half a": 0.5, "a quarter of an": 0.25, "quarter of an": 0.25,
    "three quarters of an": 0.75, "a couple of": 2, "another": 1, "an": 1, "a": 1,
}  # fmt: skip


@dataclass(frozen=True)
class Timing:
    seconds: float
    is_delay: bool  # or else the order is to last that long
    before: Reading  # the words before the time, and those after it
    after: Reading
    waits: bool  # as in "light it, wait a minute, put it out" and "light it, after a minute put it out"

    @property
    def order(self) -> Reading:
        """Without the time."""
        return self.before.saying(f"{self.before.text} {self.after.text}".strip())

    def as_two_orders(self) -> Iterator[tuple[Reading, Reading]]:
        """For "light it, and put it out in a minute": each cut into what is now and what is later."""
        before = self.before
        if self.waits and before.words:
            yield before.part(before.words.without_ends("joining")), self.after
        joints = (
            t for t in before.sentence.tokens if t.has(Tag.AND, Tag.THEN, Tag.COMMA, Tag.PERIOD)
        )
        for joint in reversed([*joints]):
            now = before.saying(before.text[: joint.start])
            later = before.saying(f"{before.text[joint.end :]} {self.after.text}".strip())
            yield now.part(now.words.without_ends("joining")), later


def timing_of(reading: Reading) -> Timing | None:
    """None for no time, for several, and for one that is not exact, such as "a few minutes"."""
    found = [*_lengths(reading)] if _UNIT.search(reading.text) else []
    text, words = reading.text, reading.words
    gaps = (text[one[1] : other[0]].strip() for one, other in pairwise(found))
    if not found or any(gap not in ("", "and") for gap in gaps):
        return None
    before = words[: sum(end <= found[0][0] for _, end in words.spans)].before("roughly")
    after = words[len(words) - sum(start >= found[-1][1] for start, _ in words.spans) :]
    is_delay = len(before.before("delaying")) < len(before) or bool(after.opening("from_now"))
    if not is_delay and before.words[-1:] not in (("for",), ("during",)):
        return None
    waits = len(before.before("waiting")) < len(before)
    before = before.before("delaying") if is_delay else before[:-1]
    waits = waits or (len(before) in breaks(reading) and len(after) > 1)
    seconds, after = sum(each[2] for each in found), after.after("from_now").after("after_waiting")
    return (
        Timing(seconds, is_delay, reading.part(before), reading.part(after), waits)
        if seconds
        else None
    )


def _lengths(reading: Reading) -> Iterator[tuple[int, int, float]]:
    """Where each starts and ends, and its seconds."""
    for match in _length().finditer(reading.text):
        amount = match["amount"].lower()
        number = _AMOUNTS.get(amount) or reading.saying(amount).sentence.tokens[0].number or 0
        seconds = (float(number) + bool(match["half"]) / 2) * _SECONDS[match["unit"][0].lower()]
        yield match.start(), match.end(), seconds


@cache
def _length() -> re.Pattern[str]:
    number = "|".join(sorted(phrases(Tag.NUMBERS), key=len, reverse=True))
    amount = rf"{'|'.join(_AMOUNTS)}|(?:\d{{1,6}}(?:\.\d{{1,3}})?|{number})(?:[ -](?:{number}))*"
    unit = rf"(?: more |[ -]|(?<=\d))(?P<unit>{_UNIT.pattern})(?P<half> and a half)?"
    return re.compile(rf"(?<![\w.,/-])(?P<amount>{amount}){unit}", re.IGNORECASE)
