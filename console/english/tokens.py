"""Cuts a sentence into the longest phrases that the vocabulary and the room's names know."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import pairwise

from console.english.freezing import Freezable
from console.english.names import WORD, Name, Names, shipped_names
from console.english.spelling import respelled
from console.english.uses import Use
from console.english.vocabulary import Act, Entry, Tag, Words, vocabulary

_NUMERAL = re.compile(r"-?(\d{1,12}(,\d{3})*|\d{0,12}[.,]\d{1,12}|\d{1,6}/[1-9]\d{0,5})")
_OWNER = re.compile(r"['\u2019`]s$", re.IGNORECASE)  # "Anna's mug"
_COMMAS, _PERIODS = ",:()[]-\u2013\u2014", ".;!?\u2026"


@dataclass(eq=False)
class Token(Freezable):
    start: int
    end: int
    text: str  # in lower case, and spelled rightly
    tags: Mapping[Tag, str] = field(default_factory=dict)
    acts: Mapping[str, Set[Act]] = field(default_factory=dict)
    gerund: bool = False
    name: Name | None = None
    number: Fraction | None = None
    past: Mapping[str, Set[Act]] = field(default_factory=dict)
    lemma: str = ""  # of a verb: "slice" for "slicing"
    use: Use = Use.UNUSED  # set by whichever reader finds its part

    def __contains__(self, tag: Tag) -> bool:
        return tag in self.tags

    def has(self, *tags: Tag) -> bool:
        return not self.tags.keys().isdisjoint(tags)

    @property
    def plain_acts(self) -> Set[Act]:
        """What it asks for with no particle."""
        return self.acts.get("", set())

    @property
    def link(self) -> str:
        return self.tags.get(Tag.LINK, "")

    @property
    def is_unknown(self) -> bool:
        known = self.tags.keys() - {Tag.LACKING, Tag.CHAT, Tag.FOLLOW_UP, Tag.NEEDLESS_HEAD}
        return not (known or self.acts or self.past or self.name or self.number is not None)


END = Token(0, 0, "", {Tag.PERIOD: ""})
END.freeze()


def tokens_of(text: str, own: Names, *, correcting: bool = False) -> list[Token]:
    found = [word for match in WORD.finditer(text) for word in _split(match, own)]
    typed = [word for word, _, _ in found]
    words = [respelled(word, own) for word in typed]
    tokens, at = [], 0
    while at < len(words):
        end = _longest(words, at, own, correcting=correcting)
        token = _token(tuple(words[at:end]), own, found[at][1], found[end - 1][2])
        if token.name and words[at:end] != typed[at:end]:  # a guess names nothing for sure
            token.name = replace(token.name, named=frozenset(), near=token.name.kinds)
        tokens.append(token)
        at = end
    for before, token in pairwise([END, *tokens]):
        if token.text == "can" and ("can",) not in own.names and not _opens_a_noun(before):
            token.name = None  # "can you", "that can go"
    for token, following in pairwise(tokens):
        if token.is_unknown and following.name and _OWNER.search(text, token.start, token.end):
            token.tags = {Tag.UNSEEN: ""}
    return _with_times(_with_numbers(tokens))


def _opens_a_noun(token: Token) -> bool:
    return token.text in ("the", "a", "my", "your") or token.has(Tag.COLOR, Tag.CONDITION)


def _split(match: re.Match[str], own: Names) -> Iterator[tuple[str, int, int]]:
    """Without its apostrophe, "the plate's dirty" would be about plates, and "we'll" a filler."""
    (start, end), word = match.span(), match.group()
    if word.isascii() and word.isalnum():
        yield word.lower(), start, end
        return
    word = _plain(word)
    stem, apostrophe, ending = re.sub("[\u2019`]", "'", match.group().lower()).rpartition("'")
    named = (stem,) in shipped_names().names or (stem,) in own.names or stem in ("can", "one")
    part_of_a_name = (word,) in shipped_names().openings or (word,) in own.openings
    if (
        apostrophe
        and ending == "s"
        and stem != "cd"
        and named
        and not (part_of_a_name and (word,) not in shipped_names().names)
    ):
        yield from ((stem, start, end - 2), ("is", end - 2, end))
    elif apostrophe and ending == "ll" and stem in ("we", "he", "she"):
        yield from ((stem, start, end - 3), ("will", end - 3, end))
    else:
        yield word, start, end


def _plain(word: str) -> str:
    return re.sub("['\u2019`]", "", unicodedata.normalize("NFC", word).lower())


def _longest(words: list[str], at: int, own: Names, *, correcting: bool) -> int:
    known, shipped, longest = vocabulary(), shipped_names(), at + 1
    for end in range(at + 1, len(words) + 1):
        span = tuple(words[at:end])
        entry = known.entries.get(span)
        listed = entry is not None and (correcting or not entry.is_only_a_follow_up)
        listed = listed and not _runs_on(span, words[end : end + 2], own)
        if listed or span in own.names or span in own.states or span in shipped.names:
            longest = end
        if not (span in known.openings or span in shipped.openings or span in own.openings):
            break
    return longest


def _runs_on(span: Words, following: list[str], own: Names) -> bool:
    """ "On the left" is no phrase in "on the left counter", nor "in two" in "in two minutes"."""
    if not following:
        return False
    entry = vocabulary().entries.get((following[0],)) or Entry()
    last = span[-1]
    if span in (("on", "to"), ("in", "to"), ("up", "to"), ("over", "to")):  # "turn it on to cook"
        return bool(entry.acts) and (following[0],) not in shipped_names().names
    if span[0] == "in" and Tag.PIECES in vocabulary().entries[span].tags:
        return Tag.TIME_UNIT in entry.tags or (following[0],) in shipped_names().names
    named = any(
        tuple(following[:n]) in table.names for n in (1, 2) for table in (own, shipped_names())
    )
    part = Tag.PART in entry.tags and following[0] != "side"
    return last in ("left", "right") and span[0] != "far" and (named or part) and not entry.acts


def _token(words: Words, own: Names, start: int, end: int) -> Token:
    text, entry = " ".join(words), vocabulary().entries.get(words) or Entry()
    name = own.of(words)
    token = Token(
        start,
        end,
        text,
        entry.tags,
        entry.acts,
        entry.gerund,
        name,
        past=entry.past,
        lemma=entry.lemma,
    )
    if state := own.states.get(words):  # to the grammar it is one more adjective
        token.tags = {**token.tags, Tag.UNSEEN: "", Tag.OWN_STATE: state.word}
        token.past = {"": {state.made_by}} if state.made_by else token.past
    if Tag.NUMBERS in token:
        token.number = Fraction(token.tags[Tag.NUMBERS])
    elif _NUMERAL.fullmatch(text):
        token.number = Fraction(re.sub(r",(?=\d{3}\b)", "", text).replace(",", "."))
    elif text[0] in _COMMAS + _PERIODS and not text[-1].isalnum():
        token.tags = {Tag.COMMA if text[0] in _COMMAS else Tag.PERIOD: ""}
    return token


def _with_numbers(tokens: list[Token]) -> list[Token]:
    """ "Twenty two" and "one and a half" are each one number."""
    out: list[Token] = []
    for token in tokens:
        last = out[-1] if out else END
        if (number := _combined(last.number, token)) is None:
            out.append(token)
        else:
            out[-1] = Token(last.start, token.end, f"{last.text} {token.text}", number=number)
    return out


def _combined(first: Fraction | None, token: Token) -> Fraction | None:
    if first is None or token.number is None:
        return None
    if token.text in ("dozen", "hundred", "thousand", "million"):
        return first * token.number
    adds = first >= 20 > token.number or token.number < 1 or first >= 100
    return first + token.number if adds else None


def _with_times(tokens: list[Token]) -> list[Token]:
    """ "For ten seconds" is a duration, "in ten seconds" a time, and "for a moment" a wait."""
    out: list[Token] = []
    for token in tokens:
        amount = _amount_before(out) if Tag.TIME_UNIT in token or token.text in ("a bit",) else []
        if not amount or (token.text == "second" and amount[-1].has(Tag.DEFINITE)):
            out.append(token)
            continue
        del out[-len(amount) :]
        exact = any(t.number is not None and "couple" not in t.text for t in amount)
        exact = exact or (
            [t.text for t in amount] == ["for", "a"] and token.text in ("second", "minute")
        )
        tag = Tag.DURATION if exact or token.text.startswith(("hour", "day")) else Tag.WAIT
        if amount[0].text in ("in", "within", "every"):
            tag = Tag.TIME
        out.append(Token(amount[0].start, token.end, f"{amount[0].text} {token.text}", {tag: ""}))
    return out


def _amount_before(tokens: list[Token]) -> list[Token]:
    at = len(tokens)
    while at and (
        tokens[at - 1].number is not None
        or tokens[at - 1].has(Tag.VAGUE, Tag.INDEFINITE, Tag.OF)
        or tokens[at - 1].text in ("about", "short", "brief", "little", "just")
    ):
        at -= 1
    if at and tokens[at - 1].text in ("for", "in", "after", "within", "every"):
        at -= 1
    return tokens[at:]
