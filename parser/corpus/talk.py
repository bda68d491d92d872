"""Reads the model-written conversations in `assets/talk`, and says their lines of other things.

A line is `words => label`. A thing is marked as `[its words|its head]`, so that it can be swapped.
"""

import re
import tomllib
from dataclasses import dataclass, replace
from functools import cache
from random import Random

import assets
from parser.corpus.example import Example, kinds_of, read_meaning, with_heads
from parser.corpus.fillers import LIQUIDS, random_room
from parser.corpus.splits import stable_fraction
from parser.meaning import Meaning, NoProgram
from robot_sim.language.program import Program
from robot_sim.language.verbs import Verb
from robot_sim.world.groups import group_names, kind_of, members
from robot_sim.world.kinds import Kind, KindEntry, Kinds, Trait, pluralise, with_own

TALK = "talk"
_HELD_BACK = 0.07
_MARK = re.compile(r"\[([^|\]]+)\|(\w+)\]")
# The words around these often lean on what they are: "boil the kettle", "run the bath".
_STAYING = {
    "garbage_can", "sink", "bathtub", "stove", "microwave", "toaster", "coffee_machine", "kettle",
    "house_plant", "watering_can", "wine_bottle", "candle", "toilet", "door", "lamp",
}  # fmt: skip
_SORTING = (Trait.SLICEABLE, Trait.DOOR, Trait.DEVICE, Trait.VESSEL, Trait.BLADE, Trait.CLEANER)
_CARRYING = {Verb.PICK, Verb.GIVE, Verb.PUT, Verb.PUT_BACK, Verb.PUT_AWAY, Verb.DROP, Verb.WHERE}


@dataclass(frozen=True)
class Line:
    marked: str
    meaning: Meaning

    @property
    def text(self) -> str:
        return _MARK.sub(r"\1", self.marked)


@cache
def talk_lines(split: str) -> tuple[Line, ...]:
    """Whole conversations are held back for `tune`."""
    lines = []
    for path in sorted((assets.ROOT / TALK).glob("*.txt")):
        for conversation in path.read_text(encoding="utf-8").split("\n\n"):
            said = [line for line in conversation.splitlines() if line and line[0] != "#"]
            if said and (stable_fraction(said[0]) < _HELD_BACK) == (split == "tune"):
                pairs = (line.rpartition(" => ") for line in said)
                lines += [Line(words, read_meaning(label)) for words, _, label in pairs]
    return tuple(lines)


@cache
def _kinds() -> Kinds:
    """The shipped kinds, and the lab's own, of which some conversations speak."""
    lab = tomllib.loads((assets.ROOT / "scenes/lab.toml").read_text(encoding="utf-8"))
    return with_own({key: KindEntry.model_validate(entry) for key, entry in lab["kinds"].items()})


def say(line: Line, rng: Random, swapping: float = 0.0) -> Example:
    """The line in a random room. Each marked thing is swapped with the chance `swapping`."""
    marks = [(mark[1].lower(), mark[2]) for mark in _MARK.finditer(line.marked)]
    taken = {head for _, head in marks} | kinds_of(line.meaning)
    swaps: dict[str, Kind] = {}
    for head in dict.fromkeys(head for _, head in marks):
        plain = all(_is_plural(words, head) is not None for words, each in marks if each == head)
        stays = head in _STAYING and rng.random() < 0.93 + (head not in kinds_of(line.meaning))
        if plain and not stays and rng.random() < swapping:
            others = [k for k in _alike(head, _is_only_carried(head, line)) if k.key not in taken]
            if others:
                swaps[head] = rng.choice(others)
                taken.add(swaps[head].key)

    def words(mark: re.Match[str]) -> str:
        if not (kind := swaps.get(mark[2])):
            return mark[1]
        name = rng.choice((kind.one, kind.one, rng.choice(kind.names)))
        if _is_plural(mark[1].lower(), mark[2]):
            return kind.plural if name in (kind.one, kind.name) else pluralise(name)
        return kind.one if name.startswith("some") else name

    meaning = with_heads(line.meaning, {head: kind.key for head, kind in swaps.items()})
    present = kinds_of(meaning) | {swaps[h].key if h in swaps else h for _, h in marks}
    lab = any(head in _kinds() and _kinds()[head].own for head in present)
    context = random_room(rng, present, _kinds() if lab else None)
    liquids = {words: frozenset({head}) for words, head in marks if words in LIQUIDS}
    unknown = meaning.word if isinstance(meaning, NoProgram) else None
    liquids = {
        name: kinds for name, kinds in {**context.liquids, **liquids}.items() if name != unknown
    }
    return Example(_MARK.sub(words, line.marked), meaning, replace(context, liquids=liquids), TALK)


def _is_plural(words: str, head: str) -> bool | None:
    """None where the words are no plain name of the head, or don't show its number."""
    kind = kind_of(head, _kinds())
    names = [name.lower() for name in kind.names if not name.startswith("some")]
    if words in names:
        return None if (head not in _kinds() and kind.one != kind.name) or kind.is_plural else False
    return True if words in (kind.plural.lower(), *map(pluralise, names)) else None


def _is_only_carried(head: str, line: Line) -> bool:
    if not isinstance(line.meaning, Program):
        return True
    return all(
        action.verb in _CARRYING
        and all(part.head != head for part in list(action.parts())[1:])
        and not (
            action.args[0].head == head and (action.args[0].states or action.args[0].containing)
        )
        for action in line.meaning.actions
        if any(part.head == head for part in action.parts())
    )


@cache
def _alike(head: str, carried: bool) -> tuple[Kind, ...]:
    """The kinds and groups that can stand where `head` does."""
    kinds = {key: kind for key, kind in _kinds().items() if not kind.own}

    def sorts(of: str) -> set[tuple[object, ...]]:
        return {
            (True,) if k.portable and carried
            else (k.portable, k.holds_things, k.preposition, *(trait in k for trait in _SORTING))
            for k in map(_kinds().__getitem__, members(_kinds(), of))
        }  # fmt: skip

    wanted = sorts(head)
    heads = (*kinds, *group_names(kinds))
    return tuple(kind_of(h, kinds) for h in heads if sorts(h) <= wanted and h != "garbage_can")
