"""Kinds of thing: their names and what can be done with them."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from enum import StrEnum
from functools import cache, cached_property
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

import assets

Color = Literal[
    "red", "green", "blue", "yellow", "orange", "purple", "pink",
    "brown", "black", "white", "grey", "silver", "gold",
]  # fmt: skip
COLORS: tuple[str, ...] = get_args(Color)
AnyCase = BeforeValidator(lambda value: key_of(value) if isinstance(value, str) else value)
AnyCaseColor = Annotated[Color, AnyCase]
Size = Literal["small", "medium", "large"]


def _checked_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split()).replace("\u2019", "'")
    if not re.fullmatch(r"\w[\w '\-.&]{0,39}", name):
        raise ValueError(
            f"{text[:50]!r} won't do as a name: use 1 to 40 letters, digits, spaces and ' - . &, "
            "and start with a letter or a digit"
        )
    return name


def _checked_key(text: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", key := key_of(text)):
        raise ValueError(
            f"{text[:50]!r} won't do here: use 1 to 40 of the letters a to z, digits, spaces "
            "and _, and start with a letter"
        )
    return key


Name = Annotated[str, AfterValidator(_checked_name)]
Key = Annotated[str, AfterValidator(_checked_key)]
OneOrMore = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)


class Trait(StrEnum):
    FIXTURE = "fixture"
    SURFACE = "surface"
    HOLLOW = "hollow"
    DOOR = "door"
    DEVICE = "device"
    LAMP = "lamp"
    HEATER = "heater"
    COOLER = "cooler"
    TAP = "tap"
    DRAIN = "drain"
    BIN = "bin"
    VESSEL = "vessel"
    BLADE = "blade"
    FOOD = "food"
    SLICEABLE = "sliceable"
    FRAGILE = "fragile"
    ABSORBENT = "absorbent"
    ELECTRONIC = "electronic"
    MICROWAVABLE = "microwavable"
    OVENPROOF = "ovenproof"
    SLOTS = "slots"  # only slices fit in it
    RACK = "rack"  # things are put on it only when asked
    LID = "lid"
    FLAME = "flame"
    BOILER = "boiler"  # it is heated with water in it
    CLEANER = "cleaner"
    VALUABLE = "valuable"  # a loss on it is always confirmed
    METAL = "metal"
    FLAMMABLE = "flammable"


_FIXTURE_ONLY = {
    Trait.DOOR, Trait.LAMP, Trait.HEATER, Trait.COOLER, Trait.TAP, Trait.DRAIN, Trait.BIN,
}  # fmt: skip
_PLACES = {Trait.DOOR, Trait.HEATER, Trait.COOLER, Trait.TAP, Trait.BIN}

_DEVICES = {Trait.LAMP, Trait.HEATER, Trait.TAP, Trait.FLAME}
_GROUP_TRAITS = {Trait.BLADE, Trait.VESSEL, Trait.FOOD, Trait.DEVICE, Trait.DOOR, Trait.LAMP}
_SINGULAR = r" of |(ss|us|[^k]is|\b(lens|gas|atlas|canvas|thermos))$"


def pluralise(noun: str) -> str:
    head, of, rest = noun.partition(" of ")
    if head.endswith(("ife", "lf", "af")):
        head = head.removesuffix("e").removesuffix("f") + "ves"
    elif head.endswith(("s", "x", "ch", "sh", "ato")):
        head += "es"
    elif head.endswith("y") and head[-2:-1] not in "aeiou":
        head = head[:-1] + "ies"
    else:
        head += "s"
    return head + of + rest


def last_word(name: str) -> str:
    """The noun that a name comes down to: "vial", for "sample vial" and "vial 2" alike."""
    nouns = (word for word in reversed(name.split()) if not any(map(str.isdigit, word)))
    return next(nouns, name)


def _looks_plural(name: str) -> bool:
    """ "Chips" and "scissors" do. "Glass", "cactus" and "bag of chips" don't."""
    return bool(re.search(r"[a-z]s$", name)) and not re.search(_SINGULAR, name.lower())


class KindEntry(BaseModel):
    """A kind as people write it, in the shipped list or in a scene."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    name: Name | None = None
    one: Name | None = None
    plural: Name | None = None
    also: tuple[Name, ...] = ()
    near: tuple[Name, ...] = ()
    is_a: Annotated[tuple[Key, ...], OneOrMore] = ()
    traits: tuple[Annotated[Trait, AnyCase], ...] = ()
    size: Annotated[Size, AnyCase] = "small"
    color: AnyCaseColor = "grey"
    icon: Name | None = None
    shape: Name | None = None
    length: Annotated[float, Field(ge=0.02, le=1.5)] | None = None  # of a thing, in metres
    height: Annotated[float, Field(ge=0.1, le=2.2)] | None = None  # of a fixture's top
    servings: Annotated[int, Field(ge=1, le=100)] = 1  # how many cups a vessel fills
    fills_in: Annotated[float, Field(ge=30, le=86400)] = 150  # seconds until a tap overflows
    dispenses: Name | None = None  # the hot drink that a machine makes

    @model_validator(mode="after")
    def _traits_agree(self) -> Self:
        traits = set(self.traits)
        if Trait.FIXTURE not in traits and (stray := traits & _FIXTURE_ONLY):
            raise ValueError(f"the trait '{min(stray)}' needs the trait 'fixture'")
        if not traits & {Trait.SURFACE, Trait.HOLLOW} and (stray := traits & _PLACES):
            raise ValueError(f"the trait '{min(stray)}' needs the trait 'hollow' or 'surface'")
        if self.dispenses and not {Trait.FIXTURE, Trait.SURFACE, Trait.DEVICE} <= traits:
            raise ValueError("'dispenses' needs the traits 'fixture', 'surface' and 'device'")
        if Trait.DEVICE not in traits and (stray := traits & _DEVICES):
            raise ValueError(f"the trait '{min(stray)}' needs the trait 'device'")
        return self


class Kind:
    """A kind with its defaults filled in. `Trait.DOOR in kind` asks about a trait."""

    def __init__(self, key: str, entry: KindEntry, *, own: bool = False) -> None:
        self.key = key
        self.own = own  # a scene declared it
        self.entry = entry
        self.name = entry.name or key.replace("_", " ")
        self.one = entry.one or self.name
        self.plural = entry.plural or (self.one if _looks_plural(self.one) else pluralise(self.one))
        self.names = tuple(dict.fromkeys((self.name, self.one, key.replace("_", " "), *entry.also)))
        self.traits = frozenset(entry.traits)
        self.size = get_args(Size).index(entry.size)

    def __contains__(self, trait: Trait) -> bool:
        return trait in self.traits

    @cached_property
    def groups(self) -> frozenset[str]:
        """The group words that cover it, by `is_a` and by its traits."""
        found = {*map(_group_key, self.entry.is_a), *map(str, self.traits & _GROUP_TRAITS)}
        shipped = shipped_groups()
        return frozenset(found.union(*(shipped[key].entry.is_a for key in found & shipped.keys())))

    @property
    def is_plural(self) -> bool:
        """Its name is plural even for one, as "keys" is."""
        return self.name.endswith("s") and (self.one != self.name or self.plural == self.name)

    @property
    def copula(self) -> str:
        return "are" if self.is_plural else "is"

    @property
    def is_valuable(self) -> bool:
        return Trait.VALUABLE in self or Trait.VALUABLE in self.groups

    @property
    def has_no_singular(self) -> bool:
        """One of it is "some chips", where one of the keys is "a set of keys"."""
        return self.is_plural and self.one == self.name

    @property
    def portable(self) -> bool:
        return Trait.FIXTURE not in self

    @property
    def holds_things(self) -> bool:
        return Trait.SURFACE in self or Trait.HOLLOW in self

    @property
    def opens(self) -> bool:
        return Trait.DOOR in self or Trait.LID in self

    @property
    def preposition(self) -> str:
        return "in" if Trait.HOLLOW in self else "on"


Kinds = Mapping[str, Kind]


@cache
def shipped_kinds() -> Kinds:
    return _read("kinds.toml")


@cache
def shipped_groups() -> Kinds:
    """The words for each group, in the form of a kind."""
    return _read("groups.toml")


def _read(name: str) -> Kinds:
    entries = tomllib.loads((assets.ROOT / name).read_text(encoding="utf-8"))
    return {key: Kind(key, KindEntry.model_validate(entry)) for key, entry in entries.items()}


def _group_key(word: str) -> str:
    """ "Dishes" is the group `dish`."""
    plurals = (key for key, group in shipped_groups().items() if key_of(group.plural) == word)
    return next(plurals, word)


def with_own(own: Mapping[str, KindEntry]) -> Kinds:
    """The shipped kinds and a scene's own, which win over shipped ones of the same name."""
    return {**shipped_kinds(), **{key: Kind(key, entry, own=True) for key, entry in own.items()}}


def key_of(name: str) -> str:
    """ "Garbage Can" is `garbage_can`."""
    return "_".join(name.lower().split())
