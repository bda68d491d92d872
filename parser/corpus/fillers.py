"""Noun phrases for the slots of a phrasing, and the room that makes them true."""

from collections.abc import Callable, Set
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from parser.cues import ADJECTIVES
from parser.meaning import Context
from parser.numbers import NUMBER_WORDS
from robot_sim.language.program import ANYTHING, FLOOR, MAX_COUNT, Condition, Relation, Thing
from robot_sim.language.verbs import State
from robot_sim.world.groups import group_names, kind_of, members
from robot_sim.world.kinds import COLORS, Kind, Kinds, Trait, pluralise, shipped_kinds

LIQUIDS = ("coffee", "coffee", "water", "wine", "tea", "milk", "juice", "soup", "oil", "buffer")
_USUAL_LIQUIDS = {
    "coffee": ("mug", "mug", "cup"),
    "water": ("watering_can", "kettle", "cup", "vase", "glass_bottle", "pot"),
    "wine": ("wine_bottle",),
}
_COUNT_WORDS = {count: word for word, count in NUMBER_WORDS.items()}
_DETERMINERS = ["the"] * 14 + ["a"] * 3 + ["that", "that", "this", "my", ""]
_RELATIONS = {
    Relation.NEXT_TO: ("next to", "next to", "by", "beside", "near", "close to", "right next to"),
    Relation.NEAREST: ("nearest", "closest to", "nearest to"),
    Relation.LEFT_OF: ("to the left of", "left of", "on the left of", "just left of"),
    Relation.RIGHT_OF: ("to the right of", "right of", "on the right of", "just right of"),
    Relation.IN_FRONT_OF: ("in front of", "in front of", "just in front of"),
    Relation.BEHIND: ("behind", "behind", "just behind", "in back of"),
}  # fmt: skip
_CONDITIONS = {
    Condition.DIRTY: ("dirty", "dirty", "used", "unwashed", "filthy", "greasy"),
    Condition.EMPTY: ("empty",),
    Condition.FULL: ("full", "filled"),
    Condition.RAW: ("raw", "uncooked"),
    Condition.BROKEN: ("broken", "smashed", "cracked"),
}
_ASIDES = ("big", "small", "little", "old", "nice", "wooden", "metal", "large", "round")
_EVERYTHING = (
    "everything", "everything", "everything that's", "all the stuff", "all the things", "whatever's",
    "the stuff", "the things", "whatever is", "all the items", "everything that is", "all that's",
)  # fmt: skip
_BUT = ("except", "except for", "but", "apart from", "other than", "but not", "besides", "save for")
_IT, _THEM, _ONE = Thing("it"), Thing("them"), Thing("it", whichever=True)
_PRONOUNS = (
    *[("it", _IT)] * 8, *[("them", _THEM)] * 3, ("that", _IT), ("this", _IT), ("that one", _IT),
    ("those", _THEM), ("the other one", Thing("other")),
    ("one", _ONE), ("one", _ONE), ("one of them", _ONE), ("one of those", _ONE),
    ("the rest", _THEM), ("the rest", _THEM), ("what's left", _THEM), ("the others", _THEM),
    ("all of it", Thing("it", every=True)), ("all of them", Thing("them", every=True)),
)  # fmt: skip
LIST = "list_"  # starts the head that stands for a list until its actions are written out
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
    "landmark": lambda _: True,
    "blade": lambda k: Trait.BLADE in k,
    "wiper": lambda k: Trait.CLEANER in k and "cleaning_cloth" in k.groups,
    "pan": lambda k: Trait.OVENPROOF in k and k.holds_things,
    "cup": lambda k: "drinkware" in k.groups,
    "surface": lambda k: Trait.SURFACE in k and not k.portable,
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
    shipped, fits = shipped_kinds(), _POOLS[name]
    kinds = [kind for kind in shipped.values() if fits(kind)]
    groups = [
        kind_of(head, shipped)
        for head in group_names(shipped)
        if all(fits(shipped[key]) for key in members(shipped, head))
    ]
    common = [kind for kind in kinds if Trait.FOOD in kind or kind.key in _COMMON]
    return (*kinds, *kinds, *common, *common, *groups)


def random_room(
    rng: Random, heads: Set[str], kinds: Kinds | None = None, without: Set[str] = frozenset()
) -> Context:
    """A room that has each of `heads`, and some other kinds but none of `without`."""
    kinds, share = kinds or shipped_kinds(), rng.choice((0.15, 0.4, 0.6))
    room = {key for key, kind in kinds.items() if kind.own or rng.random() < share} - without
    meant = set()
    for head in sorted(heads):
        fitting = sorted(members(kinds, head))
        meant.update(rng.sample(fitting, min(len(fitting), rng.choice((1, 2, 2, 3)))))
    room |= meant
    holdable = sorted(key for key in rng.choice((room, meant)) if kinds[key].portable)
    holding = rng.choice(holdable) if holdable and rng.random() < 0.25 else None
    liquids = {
        liquid: frozenset({vessel})
        for liquid, vessels in _USUAL_LIQUIDS.items()
        if (vessel := rng.choice(vessels)) in room and rng.random() < 0.6
    }
    return Context(frozenset(room), holding, kinds, liquids)


def _traits(head: str) -> Kind:
    """For a group, those of one member."""
    return shipped_kinds()[min(members(shipped_kinds(), head))]


class Fillers:
    """Fills the slots of one sentence, with no kind used twice."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._used: set[str] = set()
        self._shadowing: set[str] = set()
        self._liquids: dict[str, frozenset[str]] = {}
        self.lists: dict[str, list[Thing]] = {}

    def context(self, meant: set[str]) -> Context:
        heads = meant | {key for key in sorted(self._used) if self._rng.random() < 0.9}
        context = random_room(self._rng, heads, without=self._shadowing)
        return replace(context, liquids={**context.liquids, **self._liquids})

    def noun(self, pool: str) -> Filler:
        rng = self._rng
        kinds = _pool(_ODD[pool] if pool in _ODD and rng.random() < 0.08 else pool)
        kind = rng.choice([k for k in kinds if k.key not in self._used] or kinds)
        self._used.add(kind.key)
        luck = rng.random()
        word = kind.name if luck < 0.6 else rng.choice(kind.names)
        if luck > 0.95 and kind.entry.near:
            word = rng.choice(kind.entry.near)
        if word.startswith("some"):
            word = kind.one
        if kind.key in shipped_kinds() and (word not in kind.names or rng.random() < 0.7):
            self._shadowing |= {
                key for key, other in shipped_kinds().items() if word in other.names
            }
        plural = kind.plural if word in (kind.name, kind.one) else pluralise(word)
        if kind.key not in shipped_kinds() and kind.one != kind.name:  # "a piece of fruit"
            word, plural = kind.one, kind.name if luck < 0.8 else kind.plural
        return Filler(word.lower(), Thing(kind.key), plural.lower())

    def one(self, pool: str) -> Filler:
        rng, noun = self._rng, self.noun(pool)
        purposes = [n for n in kind_of(noun.thing.head, shipped_kinds()).names if n[:4] == "some"]
        if purposes and rng.random() < 0.6:
            return Filler(rng.choice(purposes), noun.thing)
        text, thing = self._described(noun.text, noun.thing)
        determiner = "one" if rng.random() < 0.02 else rng.choice(_DETERMINERS)
        if determiner == "a" and noun.text in ("keys", "bread", "toilet paper", "soap"):
            determiner = "some"
        if determiner == "a" and text[0] in "aeiou":
            determiner = "an"
        if rng.random() < 0.03 and thing == noun.thing:
            return Filler(f"one of the {noun.other_form}", thing)
        if rng.random() < 0.06 and thing == noun.thing and Trait.SLICEABLE in _traits(thing.head):
            determiner = rng.choice(("the rest of the", "what's left of the", "the whole"))
        return self._located(f"{determiner} {text}".strip(), thing)

    def many(self, pool: str) -> Filler:
        rng, noun = self._rng, self.noun(pool)
        if pool == "thing" and rng.random() < 0.2:
            return self._excepting(self._everything())
        text, thing = self._described(noun.other_form, noun.thing, plural=True)
        if rng.random() < 0.55 or not noun.other_form.split(" of ")[0].endswith("s"):
            if rng.random() < 0.12:
                return Filler(
                    f"{rng.choice(('every', 'each'))} {noun.text}", replace(noun.thing, every=True)
                )
            lead = rng.choice(
                ("all the", "all the", "all of the", "all", "the", "the", "those", "all my")
            )
            every = self._located(f"{lead} {text}", replace(thing, every=True))
            return every if thing.head in shipped_kinds() else self._excepting(every)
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
        if pronouns and luck < 0.21:
            return Filler(*self._rng.choice(_PRONOUNS))
        if pronouns and luck < 0.28:
            return self.listed(pool)
        return self.many(pool) if luck > 0.8 else self.one(pool)

    def listed(self, pool: str) -> Filler:
        rng = self._rng
        items, style = list[Filler](), rng.random()
        for _ in range(rng.choice((2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, rng.randint(7, 18)))):
            if style < 0.3:
                noun = self.noun(pool)
                items.append(replace(noun, text=noun.text if items else f"the {noun.text}"))
            else:
                item = self.many(pool) if rng.random() < 0.12 else self.one(pool)
                if not item.thing.excepting and not item.thing.relation and not item.thing.source:
                    items.append(item)
        if len(items) < 2:
            return self.one(pool)
        *firsts, last = (item.text for item in items)
        joint = rng.choice((" and ",) * 8 + (", and ", " plus ", " and also ", " as well as "))
        head = f"{LIST}{len(self.lists)}"
        self.lists[head] = [item.thing for item in items]
        return Filler(
            rng.choice((", ", ", ", ", ", " and ")).join(firsts) + joint + last, Thing(head)
        )

    def spot(self) -> Filler:
        """A destination that a landmark gives, with or without a surface."""
        rng = self._rng
        relation = rng.choice(
            [Relation.NEXT_TO] * 3 + [r for r in _RELATIONS if r is not Relation.NEAREST]
        )
        words, landmark = self._landmark(relation)
        if rng.random() < 0.7:
            return Filler(words, Thing("anywhere", relation=relation, landmark=landmark))
        place = self.place("place")
        order = (place.other_form, words) if rng.random() < 0.8 else (words, place.other_form)
        return Filler(" ".join(order), replace(place.thing, relation=relation, landmark=landmark))

    def _landmark(self, relation: Relation) -> tuple[str, Thing]:
        rng, noun = self._rng, self.noun("landmark")
        way = rng.choice(_RELATIONS[relation])
        if rng.random() < 0.07:
            word = rng.choice(("me", "it"))
            return f"{way} {word}", Thing(word)
        text, thing = self._described(noun.text, noun.thing)
        return f"{way} the {text}", thing

    def _everything(self) -> Filler:
        rng, place = self._rng, self.place("place")
        where = rng.choice(
            (place.other_form.replace("into", "in").replace("onto", "on"),) * 3
            + (f"from {place.text}",)
        )
        return Filler(
            f"{rng.choice(_EVERYTHING)} {where}", Thing(ANYTHING, source=place.thing, every=True)
        )

    def _excepting(self, every: Filler) -> Filler:
        if self._rng.random() < 0.7:
            return every
        text, things = self.spared()
        words = f"{every.text} {self._rng.choice(_BUT)} {text}"
        return Filler(words, replace(every.thing, excepting=things))

    def spared(self) -> tuple[str, tuple[Thing, ...]]:
        """The words for one exception or several, and what they describe."""
        rng = self._rng
        nouns = [self.noun("thing") for _ in range(rng.choice((1, 1, 1, 2, 2, 2, 2, 3, 3, 4)))]
        texts, things = zip(*(self._described(n.text, n.thing) for n in nouns), strict=True)
        bare = rng.random() < 0.25
        *firsts, last = (
            text if bare and n else f"{rng.choice(('the', 'the', 'the', 'my'))} {text}"
            for n, text in enumerate(texts)
        )
        return f"{', '.join(firsts)} and {last}" if firsts else last, things

    def liquid(self) -> Filler:
        """Words for the contents, which stand for the vessel that has them."""
        rng = self._rng
        liquid = rng.choice([each for each in (*LIQUIDS, "wine") if each not in self._liquids])
        vessel = rng.choice(_USUAL_LIQUIDS.get(liquid, ("mug", "cup", "glass_bottle", "bowl")))
        self._used.add(vessel)
        self._liquids[liquid] = frozenset({vessel})
        lead = rng.choice(("the",) * 6 + ("my", "that", "some", "the rest of the"))
        return Filler(f"{lead} {liquid}", Thing(vessel))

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
        if pool in ("place", "furniture", "surface") and self._rng.random() < 0.04:
            return self.floor()
        rng, noun = self._rng, self.noun(pool)
        kind, text, thing = _traits(noun.thing.head), noun.text, noun.thing
        if rng.random() < 0.06:
            color = rng.choice(COLORS)
            text, thing = f"{color} {text}", replace(thing, color=color)
        elif rng.random() < 0.03:
            text, thing = self._at_an_end(text, thing)
        text = f"{rng.choice(['the'] * 16 + ['a', 'that', 'my', ''])} {text}".strip()
        inside, upon = ("in", "in", "in", "into", "inside"), ("on", "on", "on", "onto", "on top of")
        return Filler(text, thing, f"{rng.choice(inside if Trait.HOLLOW in kind else upon)} {text}")

    def floor(self) -> Filler:
        text = self._rng.choice(("the floor", "the floor", "the floor", "the ground"))
        return Filler(text, Thing(FLOOR), f"{self._rng.choice(('on', 'on', 'on', 'onto'))} {text}")

    def number(self) -> tuple[str, int]:
        count = self._rng.choice((2, 2, 3, 3, 4, 5, *[self._rng.randint(2, MAX_COUNT)] * 3))
        return (str(count) if self._rng.random() < 0.35 else _COUNT_WORDS[count]), count

    def _described(self, text: str, thing: Thing, *, plural: bool = False) -> tuple[str, Thing]:
        rng, kind = self._rng, _traits(thing.head)
        if not kind.portable:
            return text, thing
        if Trait.SLICEABLE in kind and thing.head == kind.key and rng.random() < 0.1:
            s, name = "s" * plural, kind.name
            piece = rng.choice(("slice",) * 5 + ("piece", "piece", "wedge", "chunk")) + s
            text = rng.choice((f"{piece} of {name}", f"{name} {piece}", f"sliced {text}"))
            thing = replace(thing, states=frozenset({State.SLICED}))
        elif rng.random() < 0.13:
            color = rng.choice((*COLORS, "red", "green", "red", "green"))
            word = "gray" if color == "grey" and rng.random() < 0.5 else color
            text, thing = f"{word} {text}", replace(thing, color=color)
        elif rng.random() < 0.03:
            text = f"{rng.choice(_ASIDES)} {text}"
        elif rng.random() < 0.06:
            fitting: tuple[Condition, ...] = (Condition.DIRTY, Condition.DIRTY, Condition.BROKEN)
            fitting += (Condition.EMPTY, Condition.FULL) * 2 * (Trait.VESSEL in kind)
            condition = rng.choice(fitting + (Condition.RAW,) * 3 * (Trait.FOOD in kind))
            text = f"{rng.choice(_CONDITIONS[condition])} {text}"
            return text, replace(thing, conditions=frozenset({condition}))
        elif rng.random() < 0.03 and not plural:
            return self._at_an_end(text, thing)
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
        if luck < 0.08 and not thing.relation:
            relation = self._rng.choice([Relation.NEXT_TO, *_RELATIONS])
            words, landmark = self._landmark(relation)
            link = self._rng.choice((" ", " ", " that's ", " that is ", " which is "))
            return Filler(text + link + words, replace(thing, relation=relation, landmark=landmark))
        return Filler(text, thing)

    def _at_an_end(self, text: str, thing: Thing) -> tuple[str, Thing]:
        side = self._rng.choice(("left", "right"))
        ways = ("{0} {1}", "{0}most {1}", "{1} on the {0}", "{0}-hand {1}", "{1} on the far {0}")
        words = self._rng.choice(ways).format(side, text)
        return words, replace(thing, relation=Relation(f"{side}most"))
