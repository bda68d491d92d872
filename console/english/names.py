"""The words that name kinds, groups and liquids in a room."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache

from console.english.vocabulary import Tag, Words, openings_of, vocabulary
from robot_sim.language.inflection import gerund
from robot_sim.language.verbs import Verb
from robot_sim.world.groups import group_names, kind_of, members
from robot_sim.world.kinds import Kind, Kinds, last_word, pluralise, shipped_kinds
from robot_sim.world.own_action import THING_SLOT, OwnAction
from robot_sim.world.state import World

WORD = re.compile(
    r"(?:(?<!\S)-)?\d*[.,/]?\d+(?:[.,]\d+)*(?![^\W_])(?<![a-z][.,]\d)"
    r"|[^\W_]+(?:['\u2019`][^\W_]+)*|(?<!\w)-+|-+(?!\w)|[^\w\s'\"`*\u2018\u2019\u201c\u201d-]",
    re.IGNORECASE,
)
_NONE: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Name:
    named: frozenset[str] = _NONE  # the kinds that it truly names
    near: frozenset[str] = _NONE  # those that it may stand for
    plural: bool = False
    liquid: str | None = None

    @property
    def kinds(self) -> frozenset[str]:
        return self.named | self.near

    def meant(self, present: frozenset[str]) -> frozenset[str]:
        """Of the kinds that are present. A true name wins over a stand-in."""
        return self.named & present or self.near & present


@dataclass(frozen=True)
class OwnWording:
    """One way of asking for a scene's own action: the words on each side of its thing."""

    verb: Verb
    before: Words
    after: Words
    gerund: bool
    means: frozenset[str]  # the kinds that it is done at or with


@dataclass(frozen=True)
class OwnState:
    word: str  # as programs have it
    made_by: Verb | None  # so that "I want it shredded" is an order


@dataclass(frozen=True, eq=False)
class Names:
    names: Mapping[Words, Name]
    kinds: Kinds
    wordings: tuple[OwnWording, ...] = ()
    states: Mapping[Words, OwnState] = field(default_factory=dict)

    def of(self, words: Words) -> Name | None:
        return self.names.get(words) or shipped_names().names.get(words)

    @cached_property
    def openings(self) -> frozenset[Words]:
        return openings_of(self.names) | openings_of(self.states)

    @cached_property
    def words(self) -> frozenset[str]:
        verbs = (wording.before + wording.after for wording in self.wordings)
        return frozenset(word for words in (*self.names, *self.states, *verbs) for word in words)


def _words(name: str) -> Words:
    return tuple(
        re.findall(r"\d+(?:\.\d+)*\b|\w+", name.lower().replace("'", "").replace("_", " "))
    )


def _as_written(name: str) -> Words:
    """Cut as a sentence is, so that the dot of "PM2.5" or "St. John's wort" is part of the name."""
    return tuple(WORD.findall(name.lower().replace("'", "")))


@cache
def shipped_names() -> Names:
    kinds = shipped_kinds()
    names = _names(kinds.values(), kinds)
    for words, entry in vocabulary().entries.items():
        if Tag.LIQUID in entry.tags:
            names[words] = replace(names.get(words, Name()), liquid=" ".join(words))
        if Tag.SHARED_NAME in entry.tags:
            names[words] = replace(names[words], named=names[words].kinds, near=_NONE)
    return Names(names, kinds)


def room_names(world: World | None) -> Names:
    """What this room adds to the shipped names, or changes in them."""
    if world is None:
        return _room_names((), frozenset())
    own = tuple(world.room.kinds[key] for key in world.room.own_kinds)
    names = _room_names(own, frozenset((i.liquid, i.kind) for i in world if i.liquid))
    return _with_actions(names, world.room.actions) if world.room.actions else names


@lru_cache(maxsize=64)
def _with_actions(names: Names, actions: tuple[OwnAction, ...]) -> Names:
    wordings = []
    states: dict[Words, OwnState] = {}
    for action in actions:
        for wording in action.spelled_out:
            (first, *rest), after = map(_words, wording.split(THING_SLOT))
            for form in dict.fromkeys((first, gerund(first), _doubled(first, action))):
                before, means = (form, *rest), frozenset(action.means)
                wordings.append(OwnWording(action.verb, before, after, form != first, means))
        states |= {_words(w): OwnState(w, None) for w in action.words if _words(w) not in states}
        states[_words(action.result)] = OwnState(action.result, action.verb)
    return replace(names, wordings=tuple(wordings), states=_with_spellings(states))


def _with_spellings(states: dict[Words, OwnState]) -> dict[Words, OwnState]:
    """A recogniser writes "labeled" and "sterilized", however the scene spells them."""
    swaps = (("lled", "led"), ("led", "lled"), ("ised", "ized"), ("ized", "ised"))
    others = {
        (*words[:-1], words[-1].removesuffix(old) + new): state
        for words, state in states.items()
        for old, new in swaps
        if words[-1].endswith(old)
    }
    return {w: s for w, s in others.items() if w not in vocabulary().entries} | states


def _doubled(verb: str, action: OwnAction) -> str:
    """ "Labelling", where the scene spells it so."""
    doing = _words(action.doing)[0]
    return doing if doing.startswith(verb) else verb


@lru_cache(maxsize=64)
def _room_names(own: tuple[Kind, ...], liquids: frozenset[tuple[str, str]]) -> Names:
    shipped, own_kinds = shipped_names().names, {kind.key: kind for kind in own}
    names = _names(own, own_kinds)
    true_names = {words for kind in own for words, _ in _forms(kind.names)}
    for kind in own:
        for words, plural in _forms([last_word(kind.name)]):  # "vial", for a sample vial
            if words not in true_names:
                known = names.get(words, Name(plural=plural))
                names[words] = replace(known, named=known.named | {kind.key})
        for head in shipped_kinds().keys() & kind.groups:  # it claims to be a cup
            for words, plural in _forms(shipped_kinds()[head].names):
                known = names.get(words, Name(plural=plural))
                names[words] = replace(known, named=known.named | {kind.key})
    for words in names.keys() & shipped.keys():
        ours, theirs = names[words], shipped[words]
        named = ours.named if words in true_names else ours.named | theirs.named
        names[words] = Name(named, (ours.near | theirs.kinds) - named, ours.plural, theirs.liquid)
    for liquid, vessel in liquids:
        words = _words(liquid)
        known = names.get(words) or shipped.get(words, Name())
        names[words] = replace(known, near=known.near | {vessel}, liquid=liquid)
    return Names(names, {**shipped_kinds(), **own_kinds})


def _names(kinds: Iterable[Kind], every: Mapping[str, Kind]) -> dict[Words, Name]:
    named: defaultdict[Words, set[str]] = defaultdict(set)
    near: defaultdict[Words, set[str]] = defaultdict(set)
    singular: set[Words] = set()

    def add(
        table: dict[Words, set[str]], forms: Iterable[tuple[Words, bool]], keys: set[str]
    ) -> None:
        for words, plural in forms:
            table[words] |= keys
            singular.update(() if plural else [words])

    for kind in kinds:
        add(named, [*_forms(kind.names), (_words(kind.plural), True)], {kind.key})
        add(near, _forms(kind.entry.near), {kind.key})
    of_kinds = set(named)
    for head, group_words in group_names(every).items():
        forms = [*_forms(group_words), (_words(kind_of(head, every).plural), True)]
        add(named, (form for form in forms if form[0] not in of_kinds), {*members(every, head)})
    return {
        words: Name(
            frozenset(named[words]), frozenset(near[words] - named[words]), words not in singular
        )
        for words in {*named, *near}
    }


def _forms(names: Iterable[str]) -> Iterator[tuple[Words, bool]]:
    """Each with whether it is a plural."""
    for name in names:
        for cut in (_words, _as_written):
            yield cut(name), False
            yield cut(pluralise(name)), True
            yield cut(name + "s"), True
