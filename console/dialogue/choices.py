"""Reads the answer to "which one?". Like a yes, a choice comes from a closed set of forms."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from console.dialogue.phrases import without_ends, words_of
from robot_sim.world.geometry import Point
from robot_sim.world.naming import conditions
from robot_sim.world.state import OPERATOR, Item, World

_ORDINALS = (
    "first 1st", "second 2nd", "third 3rd", "fourth 4th", "fifth 5th", "sixth 6th", "seventh 7th",
    "eighth 8th", "ninth 9th", "tenth 10th",
)  # fmt: skip
_CARDINALS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_OPENING = re.compile(
    r"^((i mean|i meant|i want|id like|ill have|ill take|use|make it|lets go with|go with|just|only) )+"
)
_ANY = re.compile(
    r"(either|any|whichever|whatever)( one| of them)?( is fine| will do| you like| you want)?"
    r"|(it )?doesnt matter( which)?|i dont (mind|care)( which)?|you (choose|pick|decide)|up to you"
)
_ALL = re.compile(r"(both|all)( of them| of those| three| four)?")
_DESCRIPTION = re.compile(
    r"(?:the |my )?(?P<head>.+?)"
    r"(?: (?:thats |that is |which is )?(?:(?:on|to) the (?P<side>left|right)"
    r"|(?:in|on|from|inside) (?:the |my )?(?P<holder>.+)"
    r"|(?:nearest|nearer|closest|closer|next|near|by|beside)(?: to)? (?:the |my )?(?P<landmark>.+)"
    r"|with (?:the |some )?(?P<content>.+?)(?: (?:in|on)(?: it)?| inside)?))?"
)
_CLEAR_MARGIN = 0.1  # metres by which one must be nearer, or further left, than the next


@dataclass(frozen=True)
class Choice:
    numbers: tuple[int, ...]  # counted from 0
    sure: bool = True  # the words name the option, rather than leave it open or rule others out


def chosen_number(text: str, options: int) -> int | None:
    """Counted from 0."""
    found = re.fullmatch(r"(?:the )?(?:number |option |#)?(\w+)(?: one| option)?", _core(text))
    if found is None or "?" in text or _core(text) in ("the one", "the one one"):
        return None
    if found[1] == "last" or (found[1] == "latter" and options == 2):
        return options - 1
    if found[1] == "former" and options == 2:
        return 0
    names = ((str(n + 1), _CARDINALS[n], *_ORDINALS[n].split()) for n in range(options))
    return next((number for number, words in enumerate(names) if found[1] in words), None)


def read_choice(text: str, keys: Sequence[str], world: World) -> Choice | None:
    """None unless the words pick among the items `keys`, and say nothing else."""
    words, items = _core(text), [world[key] for key in keys]
    if "?" in text:
        return None
    if (number := chosen_number(text, len(items))) is not None:
        return Choice((number,), sure=words not in _CARDINALS)  # "two" may be how many
    if _ANY.fullmatch(words):
        return Choice((0,), sure=False)
    if _ALL.fullmatch(words) and (len(items) == 2 or "both" not in words):
        return Choice(tuple(range(len(items))), sure=False)
    ruled_out = words.startswith("not ")
    fitting = _described(words.removeprefix("not "), items, world)
    if ruled_out and fitting:
        fitting = [item for item in items if item not in fitting]
    sure = not ruled_out and words != "right"  # that may be mere assent
    return Choice((items.index(fitting[0]),), sure) if len(fitting) == 1 else None


def _core(text: str) -> str:
    words = words_of(text)
    # "Right" is a side here, and no lead-in.
    bare = without_ends(words, "courtesy") if "right" in words.split() else None
    return _OPENING.sub("", bare or without_ends(words, "courtesy", "lead_in"))


def _described(words: str, items: list[Item], world: World) -> list[Item]:
    found = _DESCRIPTION.fullmatch(words)
    if found is None:
        return []
    head = set(found["head"].split()) - {"one"}
    sides = {found["side"], *(word.removesuffix("most") for word in head)} & {"left", "right"}
    nearest = bool(head & {"nearest", "closest", "nearer", "closer"})
    head -= {"left", "right", "leftmost", "rightmost", "nearest", "closest", "nearer", "closer"}
    items = [item for item in items if head <= _words_for(item, world)]
    if name := found["holder"]:
        items = [i for i in items if any(_is_called(h, name, world) for h in world.holders(i))]
    if name := found["content"]:
        items = [item for item in items if _has(item, name, world)]
    if name := found["landmark"] or ("me" if nearest else None):
        marks = _positions(name, items, world)
        items = _least(items, lambda p: min(math.dist(p, m) for m in marks), world) if marks else []
    if sides:
        sign = 1 if "left" in sides else -1
        items = _least(items, lambda point: sign * point[0], world)
    return items if len(sides) < 2 else []


def _words_for(item: Item, world: World) -> set[str]:
    kind = world.kind(item)
    names = words_of(" ".join((kind.name, *kind.entry.also, *kind.groups))).replace("_", " ")
    true = {item.color, *conditions(item), *names.split()}
    true |= {"sliced", "slice"} if item.slice_of else {"whole"}
    true |= {"full" if item.liquid or world.contents(item.id) else "empty", item.liquid or ""}
    return true | ({"gray"} if item.color == "grey" else set())


def _is_called(item: Item, name: str, world: World) -> bool:
    return set(name.split()) <= _words_for(item, world)


def _has(item: Item, name: str, world: World) -> bool:
    return name == item.liquid or any(_is_called(c, name, world) for c in world.contents(item.id))


def _positions(name: str, options: list[Item], world: World) -> list[Point]:
    if name in ("me", "you"):
        return [world.room.operator if name == "me" else world.robot]
    marks = (item for item in world if item not in options and _is_called(item, name, world))
    return [world.position(item) for item in marks if item.place != OPERATOR]


def _least(items: list[Item], measure: Callable[[Point], float], world: World) -> list[Item]:
    """Those that are least, or too close to it to tell."""
    measures = [measure(world.position(item)) for item in items]
    pairs = zip(items, measures, strict=True)
    return [item for item, value in pairs if value < min(measures) + _CLEAR_MARGIN]
