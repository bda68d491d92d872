"""The words of assets/words.toml, as a table from a phrase to all that it may mean."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cache

import assets
from robot_sim.world.kinds import COLORS

Words = tuple[str, ...]
_IRREGULAR = {
    "bring": "brought", "take": "taken", "throw": "thrown", "give": "given", "get": "got",
    "put": "put", "cut": "cut", "shut": "shut", "set": "set", "light": "lit", "blow": "blown",
}  # fmt: skip
_CHOICE = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")


class Tag(StrEnum):
    """The lists of words.toml. The last three are marks that no list has."""

    COURTESY = auto()
    REQUEST = auto()
    FILLER = auto()
    PADDING = auto()
    OPENER = auto()
    CHAT = auto()
    REASON = auto()
    ABOUT = auto()
    UNWANTED = auto()
    ANYMORE = auto()
    COPULA = auto()
    IT_IS = auto()
    COMPLAINT = auto()
    DEGREE = auto()
    NEGATION = auto()
    DOUBT = auto()
    HEDGE = auto()
    CORRECTION = auto()
    TIME = auto()
    MEANWHILE = auto()
    TIME_UNIT = auto()
    WAIT = auto()
    ASKING = auto()
    FOLLOW_UP = auto()
    SPEAKER = auto()
    TO_BE = auto()
    YOU = auto()
    APPROACH = auto()
    PUSHING = auto()
    AND = auto()
    BUT = auto()
    THEN = auto()
    BEFORE = auto()
    AFTER = auto()
    FIRST = auto()
    MODAL = auto()
    RELATIVE = auto()
    HELD = auto()
    ORIGIN = auto()
    HOME = auto()
    ALONE = auto()
    LIKEWISE = auto()
    DEFINITE = auto()
    INDEFINITE = auto()
    EVERY = auto()
    BOTH = auto()
    VAGUE = auto()
    WHOLE = auto()
    OTHER = auto()
    OF = auto()
    PIECE = auto()
    UNIT = auto()
    MASS = auto()
    LIQUID = auto()
    ANY_LIQUID = auto()
    SHARED_NAME = auto()
    TOAST = auto()
    PLAIN_PART = auto()
    PART = auto()
    POSITION = auto()
    LOOK = auto()
    SHADE = auto()
    UNSEEN = auto()
    MANNER = auto()
    DIRECTION = auto()
    SCENERY = auto()
    FLOOR = auto()
    ROOM = auto()
    SAME_ROOM = auto()
    PRONOUN = auto()
    COLOR = auto()
    STATE = auto()
    CONDITION = auto()
    SIDE = auto()
    LINK = auto()
    PARTICLES = auto()
    MEANS = auto()
    PIECES = auto()
    LACKING = auto()
    NUMBERS = auto()
    COMMA = auto()
    PERIOD = auto()
    DURATION = auto()


class Act(StrEnum):
    """What a verb asks for."""

    GO = auto()
    PICK = auto()
    PUT = auto()
    CARRY = auto()
    GIVE = auto()
    WANT = auto()
    MAKE = auto()
    KEEP = auto()
    USE = auto()
    DISCARD = auto()
    DROP = auto()
    SLICE = auto()
    HEAT = auto()
    CHILL = auto()
    WASH = auto()
    FILL = auto()
    POUR = auto()
    EMPTY = auto()
    WATER = auto()
    OPEN = auto()
    CLOSE = auto()
    SWITCH_ON = auto()
    SWITCH_OFF = auto()
    EXAMINE = auto()
    PUT_BACK = auto()
    PUT_AWAY = auto()


CAUSING = frozenset({Act.WANT, Act.MAKE, Act.KEEP})  # as in "I want it sliced"
# Lists that are part of another.
_WITHIN = {Tag.REQUEST: Tag.COURTESY, Tag.DOUBT: Tag.HEDGE, Tag.MEANWHILE: Tag.TIME}


@dataclass
class Entry:
    tags: dict[Tag, str] = field(default_factory=dict)
    # For a verb: its acts with each particle, and under "" with none.
    acts: dict[str, set[Act]] = field(default_factory=dict)
    gerund: bool = False
    past: dict[str, set[Act]] = field(default_factory=dict)  # the acts of "washed" and "binned"

    @property
    def is_only_a_follow_up(self) -> bool:
        return self.tags.keys() == {Tag.FOLLOW_UP} and not (self.acts or self.past)


@dataclass(frozen=True)
class Vocabulary:
    entries: Mapping[Words, Entry]
    openings: frozenset[Words]  # the first words of longer entries
    spellings: Mapping[str, str]


@cache
def vocabulary() -> Vocabulary:
    lists = tomllib.loads((assets.ROOT / "words.toml").read_text(encoding="utf-8"))
    spellings = {
        slip: word for word, slips in lists.pop("spellings").items() for slip in _listed(slips)
    }
    entries: defaultdict[Words, Entry] = defaultdict(Entry)
    verbs = lists.pop("verbs")
    for color in COLORS:
        entries[color,].tags[Tag.COLOR] = color
    for tag, listed in lists.items():
        for value, text in listed.items() if isinstance(listed, dict) else [("", listed)]:
            for phrase in _listed(text):
                entries[tuple(phrase.split())].tags[Tag(tag)] = value
    for entry in entries.values():
        entry.tags |= {wider: "" for tag, wider in _WITHIN.items() if tag in entry.tags}
    for act, text in verbs.items():
        for phrase in _listed(text):
            _add_verb(entries, phrase, Act(act))
    return Vocabulary(dict(entries), openings_of(entries), spellings)


def openings_of(table: Mapping[Words, object]) -> frozenset[Words]:
    return frozenset(words[:n] for words in table for n in range(1, len(words)))


@cache
def phrases(tag: Tag) -> frozenset[str]:
    return frozenset(" ".join(w) for w, entry in vocabulary().entries.items() if tag in entry.tags)


def has_negation(text: str) -> bool:
    return _has(text, Tag.NEGATION)


def has_hedge(text: str) -> bool:
    """It has a doubt, a condition, a time or a second thought. "If you could" is none."""
    return _has(text, Tag.HEDGE, Tag.TIME, Tag.CORRECTION)


def _has(text: str, *tags: Tag) -> bool:
    words, entries = re.findall(r"\w+", re.sub("['\u2019]", "", text.lower())), vocabulary().entries
    at = 0
    while at < len(words):
        spans = (tuple(words[at:end]) for end in range(min(len(words), at + 8), at, -1))
        known = (s for s in spans if s in entries and not entries[s].is_only_a_follow_up)
        longest = next(known, None)
        if longest and entries[longest].tags.keys() & tags:
            return True
        at += len(longest) if longest else 1
    return False


def _add_verb(entries: defaultdict[Words, Entry], phrase: str, act: Act) -> None:
    verb, _, particle = phrase.partition("+")
    first, *rest = verb.split()
    base = entries[first, *rest]
    base.acts.setdefault(particle, set()).add(act)
    if act is not Act.WANT:
        gerund = entries[_gerund(first), *rest]
        gerund.acts, gerund.gerund = base.acts, True
        entries[_participle(first), *rest].past = base.acts
        gerund.tags |= {tag: base.tags[tag] for tag in (Tag.MEANS, Tag.PIECES) if tag in base.tags}


def _gerund(verb: str) -> str:
    if re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", verb) or verb == "transfer":
        return f"{verb}{verb[-1]}ing"
    return f"{verb if verb.endswith('ee') else verb.removesuffix('e')}ing"


def _participle(verb: str) -> str:
    return _IRREGULAR.get(verb) or re.sub(r"(?<=[^aeiou])y$", "i", _gerund(verb)[:-3]) + "ed"


def _listed(text: str) -> Iterator[str]:
    for entry in text.split(","):
        yield from _expanded(entry)


def _expanded(entry: str) -> Iterator[str]:
    choice = _CHOICE.search(entry)
    if not choice:
        yield " ".join(entry.split())
        return
    either, optional = choice.groups()
    for option in either.split("|") if either else ["", *optional.split("|")]:
        yield from _expanded(entry[: choice.start()] + option + entry[choice.end() :])
