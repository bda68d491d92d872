"""Noun phrases for the slots of a phrasing, and the room that makes them true."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from parser.cues import ADJECTIVES
from parser.meaning import Context
from robot_sim.language.program import MAX_COUNT, State, Thing
from robot_sim.world.kinds import COLORS, Kind, Trait, pluralise, shipped_kinds

LIQUIDS = ("coffee", "coffee", "water", "wine", "tea", "milk", "juice", "soup", "oil", "buffer")
_NUMBER_WORDS = "two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_DETERMINERS = ["the"] * 14 + ["a"] * 3 + ["that", "that", "this", "my", ""]
_LANDMARKS = ("next to", "by", "beside", "near", "behind", "to the left of", "in front of")
_ASIDES = ("big", "small", "little", "nearest", "nice", "wooden", "metal", "large", "round")
_POOLS: dict[str, Callable[[Kind], bool]] = {
    "thing": lambda k: k.portable,
    "food": lambda k: Trait.SLICEABLE in k,
    "cookable": lambda k: Trait.FOOD in k or (Trait.MICROWAVABLE in k and k.holds_things),
    "vessel": lambda k: Trait.VESSEL in k,
    "container": lambda k: k.portable and k.holds_things,
    "place": lambda k: k.holds_things,
    "furniture": lambda k: k.holds_things and not k.portable,
    "openable": lambda k: Trait.DOOR in k,
    "device": lambda k: Trait.DEVICE in k,
    "filled": lambda k: Trait.VESSEL in k,
    "drain": lambda k: Trait.DRAIN in k,
    "target": lambda k: Trait.FOOD not in k,
    "lamp": lambda k: Trait.LAMP in k,
}
# People ask for odd things too (slice the mug); it is the planner that refuses them.
_ODD = {
    "food": "thing",
    "cookable": "thing",
    "openable": "place",
    "device": "place",
    "vessel": "thing",
}
_COMMON = {"fridge", "sink", "counter", "dining_table", "mug", "bowl", "cell_phone", "key_chain"}


@dataclass(frozen=True)
class Filler:
    text: str
    thing: Thing
    other_form: str = ""  # the plural of a noun, or a place with its preposition


@cache
def _pool(name: str) -> tuple[Kind, ...]:
    kinds = [kind for kind in shipped_kinds().values() if _POOLS[name](kind)]
    return (*kinds, *(kind for kind in kinds if Trait.FOOD in kind or kind.key in _COMMON))


class Fillers:
    """Fills the slots of one sentence, with no kind used twice."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._used: set[str] = set()
        self._shadowing: set[str] = set()
        self._liquids: dict[str, frozenset[str]] = {}

    def context(self, meant: set[str]) -> Context:
        rng = self._rng
        share = rng.choice((0.15, 0.4, 0.6))
        room = {key for key in shipped_kinds() if rng.random() < share} - self._shadowing
        room |= meant | {key for key in sorted(self._used) if rng.random() < 0.9}
        holdable = sorted(k for k in rng.choice((room, meant)) if shipped_kinds()[k].portable)
        holding = rng.choice(holdable) if holdable and rng.random() < 0.25 else None
        liquids = {"coffee": frozenset({"mug"})} if rng.random() < 0.5 else {}
        return Context(frozenset(room), holding, liquids=liquids | self._liquids)

    def noun(self, pool: str) -> Filler:
        rng = self._rng
        kinds = _pool(_ODD[pool] if pool in _ODD and rng.random() < 0.08 else pool)
        kind = rng.choice([k for k in kinds if k.key not in self._used] or kinds)
        self._used.add(kind.key)
        luck = rng.random()
        word = kind.name if luck < 0.6 else rng.choice(kind.names)
        if luck > 0.95 and kind.entry.near:
            word = rng.choice(kind.entry.near)
        if word not in kind.names or rng.random() < 0.85:
            self._shadowing |= {
                key for key, other in shipped_kinds().items() if word in other.names
            }
        plural = kind.plural if word in (kind.name, kind.one) else pluralise(word)
        return Filler(word.lower(), Thing(kind.key), plural.lower())

    def one(self, pool: str) -> Filler:
        rng, noun = self._rng, self.noun(pool)
        text, thing = self._described(noun.text, noun.thing)
        determiner = "one" if rng.random() < 0.02 else rng.choice(_DETERMINERS)
        if determiner == "a" and noun.text in ("keys", "bread", "toilet paper", "soap"):
            determiner = "some"
        if determiner == "a" and text[0] in "aeiou":
            determiner = "an"
        if rng.random() < 0.03 and thing == noun.thing:
            return Filler(f"one of the {noun.other_form}", thing)
        return self._located(f"{determiner} {text}".strip(), thing)

    def many(self, pool: str) -> Filler:
        rng, noun = self._rng, self.noun(pool)
        text, thing = self._described(noun.other_form, noun.thing, plural=True)
        if rng.random() < 0.45:
            if rng.random() < 0.12:
                return Filler(
                    f"{rng.choice(('every', 'each'))} {noun.text}", replace(noun.thing, every=True)
                )
            lead = rng.choice(
                ("all the", "all the", "all of the", "all", "the", "the", "those", "all my")
            )
            return self._located(f"{lead} {text}", replace(thing, every=True))
        if rng.random() < 0.3:
            lead = rng.choice(
                ("both", "both", "both of the", "both the", "a couple of", "a pair of")
            )
            return self._located(f"{lead} {text}", replace(thing, count=2))
        word, count = self.number()
        lead = rng.choice((word, word, word, f"the {word}", f"{word} of the"))
        return self._located(f"{lead} {text}", replace(thing, count=count))

    def any(self, pool: str, *, pronouns: bool) -> Filler:
        luck = self._rng.random()
        if pronouns and luck < 0.17:
            word, head = self._rng.choice(
                [("it", "it")] * 6 + [("them", "them")] * 2
                + [("that", "it"), ("this", "it"), ("that one", "it"), ("those", "them")]
                + [("the other one", "other")]
            )  # fmt: skip
            return Filler(word, Thing(head))
        return self.many(pool) if luck > 0.8 else self.one(pool)

    def vessel(self) -> Filler:
        if self._rng.random() < 0.55:
            return self.one("vessel")
        noun, liquid = self.noun("filled"), self._rng.choice(LIQUIDS)
        if liquid in self._liquids or liquid == "wine":
            self._used.add("wine_bottle")
            return Filler("the wine", Thing("wine_bottle"))
        self._liquids[liquid] = frozenset({noun.thing.head})
        forms = (
            "the {0}",
            "the {0}",
            "the {0}",
            "my {0}",
            "the {1} of {0}",
            "the {0} from the {1}",
        )
        return Filler(self._rng.choice(forms).format(liquid, noun.text), noun.thing)

    def place(self, pool: str) -> Filler:
        rng, noun = self._rng, self.noun(pool)
        kind, text, thing = shipped_kinds()[noun.thing.head], noun.text, noun.thing
        if rng.random() < 0.07:
            color = rng.choice(COLORS)
            text, thing = f"{color} {text}", replace(thing, color=color if kind.portable else None)
        text = f"{rng.choice(['the'] * 16 + ['a', 'that', 'my', ''])} {text}".strip()
        inside, upon = ("in", "in", "in", "into", "inside"), ("on", "on", "on", "onto", "on top of")
        return Filler(text, thing, f"{rng.choice(inside if Trait.HOLLOW in kind else upon)} {text}")

    def number(self) -> tuple[str, int]:
        count = self._rng.choice((2, 2, 3, 3, 4, 5, *[self._rng.randint(2, MAX_COUNT)] * 3))
        return (str(count) if self._rng.random() < 0.35 else _NUMBER_WORDS[count - 2]), count

    def _described(self, text: str, thing: Thing, *, plural: bool = False) -> tuple[str, Thing]:
        rng, kind = self._rng, shipped_kinds()[thing.head]
        if not kind.portable:
            return text, thing
        if Trait.SLICEABLE in kind and rng.random() < 0.1:
            s, name = "s" * plural, kind.name
            text = rng.choice(
                (f"slice{s} of {name}", f"{name} slice{s}", f"piece{s} of {name}", f"sliced {text}")
            )
            thing = replace(thing, states=frozenset({State.SLICED}))
        elif rng.random() < 0.13:
            color = rng.choice((*COLORS, "red", "green", "red", "green"))
            word = "gray" if color == "grey" and rng.random() < 0.5 else color
            text, thing = f"{word} {text}", replace(thing, color=color)
        elif rng.random() < 0.03:
            text = f"{rng.choice(_ASIDES)} {text}"
        if rng.random() < 0.06:
            state = rng.choice((State.HOT, State.COLD, State.CLEAN))
            text = f"{rng.choice(ADJECTIVES[state][:4])} {text}"
            thing = replace(thing, states=thing.states | {state})
        return text, thing

    def _located(self, text: str, thing: Thing) -> Filler:
        luck = self._rng.random()
        if luck < 0.05:
            place = self.place("place")
            ways = (
                f"from {place.text}",
                f"that's {place.other_form}",
                f"that is {place.other_form}",
            )
            return Filler(f"{text} {self._rng.choice(ways)}", replace(thing, source=place.thing))
        if luck < 0.06:
            return Filler(
                f"{text} {self._rng.choice(_LANDMARKS)} the {self.noun('place').text}", thing
            )
        return Filler(text, thing)
