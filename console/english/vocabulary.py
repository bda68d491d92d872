"""The words of assets/words.toml, as a table from a phrase to all that it may mean."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cache
from typing import Any

import assets
from robot_sim.language import inflection, templates
from robot_sim.language.verbs import Verb
from robot_sim.world.kinds import COLORS

Words = tuple[str, ...]


class Tag(StrEnum):
    """The lists of words.toml. The last four are marks that no list has."""

    COURTESY = auto()
    REQUEST = auto()
    THANKS = auto()
    GREETING = auto()
    ADDRESS = auto()
    ENDEARMENT = auto()
    FILLER = auto()
    PADDING = auto()
    OPENER = auto()
    CHAT = auto()
    REASON = auto()
    STILL_WANTED = auto()
    FOR_A_WHILE = auto()
    SUGGESTING = auto()
    SARCASM = auto()
    ABOUT = auto()
    UNWANTED = auto()
    ANYMORE = auto()
    COPULA = auto()
    IT_IS = auto()
    COMPLAINT = auto()
    FAULT = auto()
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
    KINDLING = auto()
    LETTING = auto()
    ENTERING = auto()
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
    REMAINDER = auto()
    POINTING = auto()
    PIECE = auto()
    UNIT = auto()
    MASS = auto()
    LIQUID = auto()
    ANY_LIQUID = auto()
    SHARED_NAME = auto()
    NEEDLESS_HEAD = auto()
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
    OWN_STATE = auto()


class LooseVerb(StrEnum):
    """What an English verb may ask for without naming one verb of the program language."""

    CARRY = auto()
    WANT = auto()
    MAKE = auto()
    KEEP = auto()
    USE = auto()
    DISCARD = auto()
    EMPTY = auto()
    WATER = auto()


Act = Verb | LooseVerb  # what an English verb asks for
CAUSING = frozenset({LooseVerb.WANT, LooseVerb.MAKE, LooseVerb.KEEP})  # as in "I want it sliced"
_COURTESIES = (Tag.REQUEST, Tag.THANKS, Tag.GREETING, Tag.ADDRESS, Tag.ENDEARMENT)
# Lists that are part of another.
_WITHIN = {
    **dict.fromkeys(_COURTESIES, Tag.COURTESY), Tag.DOUBT: Tag.HEDGE, Tag.MEANWHILE: Tag.TIME,
    Tag.STILL_WANTED: Tag.REASON, Tag.SARCASM: Tag.FILLER,
}  # fmt: skip


@dataclass
class Entry:
    tags: dict[Tag, str] = field(default_factory=dict)
    # For a verb: its acts with each particle, and under "" with none.
    acts: dict[str, set[Act]] = field(default_factory=dict)
    gerund: bool = False
    lemma: str = ""  # of a verb
    past: dict[str, set[Act]] = field(default_factory=dict)  # the acts of "washed" and "binned"

    @property
    def is_only_a_follow_up(self) -> bool:
        return self.tags.keys() == {Tag.FOLLOW_UP} and not (self.acts or self.past)


@dataclass(frozen=True)
class Vocabulary:
    entries: Mapping[Words, Entry]
    openings: frozenset[Words]  # the first words of longer entries
    spellings: Mapping[str, str]
    ordinals: Mapping[str, int]
    cardinals: Mapping[str, int]  # in digits, and by the first word that is listed


@cache
def vocabulary() -> Vocabulary:
    lists = dict(_file("words.toml"))
    ordinals = {
        word: int(n) for n, words in lists.pop("ordinals").items() for word in _listed(words)
    }
    whole = {int(n): next(_listed(words)) for n, words in lists["numbers"].items() if n.isdigit()}
    cardinals = {word: n for n, name in whole.items() for word in (str(n), name)}
    spellings = {
        slip: word for word, slips in lists.pop("spellings").items() for slip in _listed(slips)
    }
    entries: defaultdict[Words, Entry] = defaultdict(Entry)
    del lists["harming"]
    verbs: dict[Act, str] = {verb: verb.record.words for verb in Verb}
    verbs |= {LooseVerb(name): text for name, text in lists.pop("verbs").items()}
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
            _add_verb(entries, phrase, act)
    return Vocabulary(dict(entries), openings_of(entries), spellings, ordinals, cardinals)


@cache
def word_lists() -> templates.Lists:
    """The templates of each list of words and of set phrases, by its name."""
    lists = (
        pair
        for name in ("words", "set_phrases", "teaching")
        for pair in _file(f"{name}.toml").items()
    )
    return {name: templates.entries(text) for name, text in lists if isinstance(text, str)}


@cache
def _file(name: str) -> Mapping[str, Any]:
    return tomllib.loads((assets.ROOT / name).read_text(encoding="utf-8"))


def openings_of(table: Mapping[Words, object]) -> frozenset[Words]:
    return frozenset(words[:n] for words in table for n in range(1, len(words)))


@cache
def phrases(tag: Tag) -> frozenset[str]:
    return frozenset(" ".join(w) for w, entry in vocabulary().entries.items() if tag in entry.tags)


def synonyms(label: str) -> frozenset[str]:
    """The label, with the words that say the same of a thing, as "off" does for "rotten"."""
    return next((group for group in _synonyms() if label in group), frozenset({label}))


@cache
def _synonyms() -> list[frozenset[str]]:
    return [frozenset(_listed(text)) for text in _file("teaching.toml")["synonyms"]]


def always_harms(verb: str, particles: Sequence[str]) -> bool:
    """A particle may make an idiom of the verb, as in "cut out the bread", so each must be listed."""
    forms = [f"{verb}+{particle}" for particle in particles] or [verb]
    return not _harming().isdisjoint(forms)


@cache
def _harming() -> frozenset[str]:
    return frozenset(_listed(_file("words.toml")["harming"]))


def _add_verb(entries: defaultdict[Words, Entry], phrase: str, act: Act) -> None:
    verb, _, particle = phrase.partition("+")
    first, *rest = verb.split()
    base = entries[first, *rest]
    base.lemma = verb
    base.acts.setdefault(particle, set()).add(act)
    if act is not LooseVerb.WANT:
        gerund = entries[inflection.gerund(first), *rest]
        gerund.acts, gerund.gerund = base.acts, True
        past = entries[inflection.participle(first), *rest]
        past.past, past.lemma, gerund.lemma = base.acts, verb, verb
        gerund.tags |= {tag: base.tags[tag] for tag in (Tag.MEANS, Tag.PIECES) if tag in base.tags}


def _listed(text: str) -> Iterator[str]:
    found = (phrase for entry in templates.entries(text) for phrase in templates.expanded(entry))
    return (phrase.replace(" +", "+") for phrase in found)
