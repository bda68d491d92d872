"""Finds the words that name kinds and groups. The model decides what part, if any, each plays."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

import assets
from parser.meaning import Context, Mention
from robot_sim.world.groups import group_names, kind_of, members
from robot_sim.world.kinds import (
    COLORS,
    Kind,
    Kinds,
    last_word,
    pluralise,
    shipped_groups,
    shipped_kinds,
)

Phrase = tuple[str, ...]
WORD = re.compile(r"\w+|[^\w\s-]")
_LONGEST_NAME = 6
# A scene may call a thing "can" or "switch". Such a word names it only where a noun can stand.
_EVERYDAY = frozenset({
    "can", "switch", "light", "wash", "cut", "slice", "drink", "cook", "water", "toast", "heat",
    "open", "close", "pick", "drop", "place", "set", "stand", "turn", "back", "top", "left", "right",
    "front", "down", "take", "hand", "pass", "move", "fill", "clean", "look", "way", "empty", "pop",
    "stick", "one", "thing", "piece",
})  # fmt: skip
_BEFORE_A_NOUN = frozenset({
    "the", "a", "an", "my", "your", "that", "this", "those", "these", "some", "any", "every", "each",
    "other", "another", "which", "both", "all", "of", "many", "one", "two", "three", "four", "five",
    "six", "empty", "full", "cold", "hot", "dirty", "clean", *COLORS,
})  # fmt: skip
_BEFORE_A_CAN = frozenset({"the", "a", "my", "your", "empty", "full", *COLORS})


@dataclass
class _Senses:
    """All that a phrase can mean."""

    named: set[str] = field(default_factory=set)
    groups: set[str] = field(default_factory=set)
    shortened: set[str] = field(default_factory=set)  # own kinds whose name ends in it
    near: set[str] = field(default_factory=set)
    plural: bool = True


@cache
def misheard() -> dict[str, list[str]]:
    return tomllib.loads((assets.ROOT / "misheard.toml").read_text(encoding="utf-8"))


class Lexicon:
    def __init__(self, dictionary: Container[str], *, groups: bool = True) -> None:
        """A word in `dictionary` is a real word, and so is never taken for a typo of a name.

        Without `groups` it knows kinds alone, for a model that was trained on no group word.
        """
        self._dictionary, self._groups = dictionary, groups
        shipped = _shipped_table()
        self._words = frozenset(word for phrase in shipped for word in phrase)
        self._slips = {
            slip: word
            for word, slips in misheard().items()
            for slip in slips
            if (word,) in shipped and (slip,) not in shipped
        }

    def mentions(self, text: str, context: Context) -> tuple[Mention, ...]:
        own, shipped = (
            _own_table(tuple(k for k in context.kinds.values() if k.own)),
            _shipped_table(),
        )
        liquids = {_phrase(liquid): vessels for liquid, vessels in context.liquids.items()}
        local = frozenset[str]().union(*own, *liquids)
        matches = list(WORD.finditer(text))
        typed = [match.group().lower() for match in matches]
        words = [self._respell(word, local) for word in typed]
        found, at = [], 0
        while at < len(words):
            for stop in range(min(len(words), at + _LONGEST_NAME), at, -1):
                phrase = tuple(words[at:stop])
                senses = own.get(phrase) if _is_noun(words, at, stop) else None
                senses = senses or (None if _is_modal(words, at, stop) else shipped.get(phrase))
                if not senses and phrase not in liquids:
                    continue
                named, near = self._heads(senses or _Senses(), context)
                near |= liquids.get(phrase, frozenset())
                if words[at:stop] != typed[at:stop]:
                    named, near = frozenset(), named | near
                if named or near:
                    span = matches[at].start(), matches[stop - 1].end()
                    found.append(
                        Mention(*span, named, near - named, bool(senses and senses.plural))
                    )
                    break
            at = stop
        return tuple(found)

    def _heads(self, senses: _Senses, context: Context) -> tuple[frozenset[str], frozenset[str]]:
        """What the phrase names in this room, and what it may stand for. A true name always wins."""
        kinds, room = context.kinds, context.room
        groups = senses.groups if self._groups else set()
        own = {key for key in senses.named & room if kinds[key].own}
        if len(own) == 1 or (own and not groups):
            return frozenset(own), frozenset()
        named = {key for key in senses.named if members(kinds, key) & room}
        fitting = named.union(*(members(kinds, group) for group in groups)) & room
        if groups and (len(fitting) > 1 or (fitting and not senses.named)):
            return frozenset(groups), frozenset()
        if present := named or fitting or senses.shortened & room:
            return frozenset(present), frozenset()
        return frozenset(groups or senses.named or senses.shortened), frozenset(senses.near)

    def _respell(self, word: str, local: frozenset[str]) -> str:
        if word in self._words or word in local:
            return word
        if word in self._slips:
            return self._slips[word]
        if len(word) < 4 or word in self._dictionary:
            return word
        close = process.extract(
            word,
            self._words | local,
            scorer=OSA.distance,
            score_cutoff=len(word) // 8 + 1,
            limit=None,
        )
        # People rarely miss the first letter: "toffee" is no typo of "coffee".
        likely = [
            (d, name) for name, d, _ in close if name[0] == word[0] or sorted(name) == sorted(word)
        ]
        return min(likely, default=(0, word))[1]


def is_present(head: str, context: Context) -> bool:
    return head in context.room or not members(context.kinds, head).isdisjoint(context.room)


def with_members(mention: Mention, context: Context) -> Mention:
    """A group word truly names each of its members."""
    named = mention.named.union(*(members(context.kinds, head) for head in mention.named))
    return replace(mention, named=named, near=mention.near - named)


def _is_noun(words: Sequence[str], at: int, stop: int) -> bool:
    if stop - at > 1:
        return True
    if words[at] in COLORS:  # "the orange", but "the orange mug"
        following = tuple(words[stop : stop + 1])
        return following not in _shipped_table() and following not in (("one",), ("ones",))
    return words[at] not in _EVERYDAY or (at > 0 and words[at - 1] in _BEFORE_A_NOUN)


def _is_modal(words: Sequence[str], at: int, stop: int) -> bool:
    """ "Can you", and "that can go": all but "the can"."""
    return list(words[at:stop]) == ["can"] and (at == 0 or words[at - 1] not in _BEFORE_A_CAN)


def _phrase(name: str) -> Phrase:
    return tuple(WORD.findall(name.lower()))


def _forms(names: Iterable[str], plural: str = "") -> Iterator[tuple[Phrase, bool]]:
    """Each way to write one of the names, and whether it is plural."""
    for name in names:
        yield _phrase(name), False
        yield from ((_phrase(form), True) for form in (pluralise(name), name + "s"))
    if plural:
        yield _phrase(plural), True


def _table(kinds: Iterable[Kind], groups: Iterable[Kind]) -> dict[Phrase, _Senses]:
    table: defaultdict[Phrase, _Senses] = defaultdict(_Senses)

    def entries(names: Iterable[str], plural: str = "") -> Iterator[_Senses]:
        for phrase, is_plural in _forms(names, plural):
            table[phrase].plural &= is_plural
            yield table[phrase]

    for kind in kinds:
        for senses in entries(kind.names, kind.plural):
            senses.named.add(kind.key)
        for senses in entries(kind.entry.near):
            senses.near.add(kind.key)
        for senses in entries([last_word(kind.name.partition(" of ")[0])] if kind.own else []):
            senses.shortened.add(kind.key)
    for group in groups:
        for senses in entries(group.names, group.plural):
            senses.groups.add(group.key)
    return dict(table)


def _groups_of(kinds: Kinds) -> list[Kind]:
    return [kind_of(head, kinds) for head in group_names(kinds)]


@cache
def _shipped_table() -> Mapping[Phrase, _Senses]:
    return _table(shipped_kinds().values(), shipped_groups().values())


@lru_cache(maxsize=8)
def _own_table(kinds: tuple[Kind, ...]) -> Mapping[Phrase, _Senses]:
    """A scene's own names, each with whatever else the shipped names make of it."""
    own = {kind.key: kind for kind in kinds}
    groups = (group for group in _groups_of(own) if group.key not in shipped_kinds())
    table = _table(kinds, groups)
    for phrase, senses in table.items():
        shipped = _shipped_table().get(phrase, _Senses())
        senses.named |= shipped.named
        senses.groups |= shipped.groups
        senses.near |= shipped.near
    return table
