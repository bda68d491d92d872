"""Reads the answer to "which one?". Like a yes, a choice says nothing else."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from console.english.grammar.phrases import Link
from console.english.grammar.sentence import Sentence
from console.english.reading import Reading
from console.english.set_phrases import PlainWords
from console.english.tokens import Token
from console.english.vocabulary import Tag, vocabulary
from console.gate.outcomes import ChooseThing
from robot_sim.planning.selection import preferring
from robot_sim.world.geometry import Point
from robot_sim.world.naming import conditions, settings
from robot_sim.world.state import OPERATOR, Item, World

_CLEAR_MARGIN = 0.1  # metres by which one must be nearer, or further left, than the next
_SAYING_NOTHING = ("one", "thats", "that is", "which is")
_AFTER_CONTENTS = ("in", "on", "it", "inside")  # as in "with tea in it"


@dataclass(frozen=True)
class Choice:
    numbers: tuple[int, ...]  # counted from 0
    sure: bool = True  # the words name the option, rather than leave it open or rule others out


def chosen_number(reading: Reading, options: int) -> int | None:
    """Counted from 0."""
    return None if reading.has_question_mark else _number(_core(reading.words), options)


def chosen_reading(reading: Reading, orders: Sequence[str]) -> int | None:
    """By its number, or by words that only one of the orders has, in their sequence."""
    if (number := chosen_number(reading, len(orders))) is not None or reading.has_question_mark:
        return number
    said = _core(reading.words).without("unsaid_in_a_choice")
    fitting = [n for n, order in enumerate(orders) if _echoes(said, PlainWords.of(order))]
    is_plain = not (reading.reply or reading.words.has("wanting"))
    return fitting[0] if len(fitting) == 1 and is_plain else None


def _number(core: PlainWords, options: int) -> int | None:
    words = core.after("before_a_number")
    words = words[:-1] if len(words) == 2 and words[1:].is_one_of("after_a_number") else words
    if len(words) != 1 or core.words[:2] == ("the", "one"):
        return None
    word = str(words).removeprefix("#")
    by_place = {"last": options} | ({"former": 1, "latter": 2} if options == 2 else {})
    number = (
        by_place.get(word) or vocabulary().ordinals.get(word) or vocabulary().cardinals.get(word)
    )
    return number - 1 if number and number <= options else None


def is_in_another_name(reading: Reading, options: Sequence[str]) -> bool:
    """A bare "2" is both the first and the second of "vial 2" and "vial 3"."""
    word = str(_core(reading.words))
    place = vocabulary().cardinals.get(word)
    named = [n for n, option in enumerate(options, 1) if str(place) in option.split()]
    return bool(named) and place not in named


def reply_for(number: int, options: Sequence[str]) -> str:
    """The words that pick an option by its place, counted from 1."""
    is_a_name = any(str(number) in option.split() for option in options)
    return f"option {number}" if is_a_name else str(number)


def read_choice(reading: Reading, question: ChooseThing, world: World) -> Choice | None:
    """None unless the words pick among the options, and say nothing else."""
    choice = _choice(reading, [world[key] for key in question.items], question.options, world)
    return replace(choice, sure=False) if choice and reading.words.has("wanting") else choice


def named_among(reading: Reading, keys: Sequence[str], world: World) -> list[Item]:
    """Those of which every word is true, if they are all of one kind."""
    if not (words := _core(reading.words)):
        return []
    sentence = reading.part(words).sentence
    kinds = {key for token in sentence.tokens if token.name for key in token.name.named}
    named = _described(sentence, [world[key] for key in keys], world)
    named = preferring(named, lambda item: item.kind in kinds)  # a pot is called a pan only loosely
    return named if len({item.kind for item in named}) == 1 else []


def _choice(
    reading: Reading, items: list[Item], options: Sequence[str], world: World
) -> Choice | None:
    if not (words := _core(reading.words)):
        return None
    if (number := _number(words, len(items))) is not None:
        may_be_a_count = str(words).isalpha() and str(words) in vocabulary().cardinals
        may_be_a_name = any(str(words) in option.split() for option in options)  # of "vial 2"
        return Choice((number,), sure=not (may_be_a_count or may_be_a_name))
    if words.is_one_of("any_option"):
        return Choice((0,), sure=False)
    if words.is_one_of("all_options") and (len(items) == 2 or "both" not in words):
        return Choice(tuple(range(len(items))), sure=False)
    ruled_out = words.words[0] == "not" and len(words) > 1
    said = words[ruled_out:]
    wordings = [_core(PlainWords.of(option)) for option in options]
    echoed = [i for i, wording in zip(items, wordings, strict=True) if _echoes(said, wording)]
    exact = [i for i, wording in zip(items, wordings, strict=True) if _bare(said) == _bare(wording)]
    fitting = exact or (echoed if said.has("placing") else [])
    if len(fitting) != 1:
        fitting = _described(reading.part(said).sentence, items, world)
    if ruled_out and fitting:
        fitting = [item for item in items if item not in fitting]
    # "Right" may be mere assent, and "the plate" is true of "the dirty plate" too.
    sure = not ruled_out and str(words) != "right" and not (exact and echoed[1:])
    return Choice((items.index(fitting[0]),), sure) if len(fitting) == 1 else None


def _bare(words: PlainWords) -> list[str]:
    return [word for word in words.words if word != "the"]


def _echoes(said: PlainWords, option: PlainWords) -> bool:
    """Its words are among those of the option, in their order."""
    rest = iter(option.words)
    return all(word in rest for word in _bare(said) if word != "one")


def _core(words: PlainWords) -> PlainWords:
    # "Right" is a side here, and no lead-in.
    bare = words.without_ends("polite") if "right" in words else None
    return (bare or words.without_ends("polite", "lead_in")).after("choosing")


def _described(sentence: Sentence, items: list[Item], world: World) -> list[Item]:
    """Those of which every word is true. There may be one link, such as "in the bowl"."""
    link = next((link for request in sentence.requests for link in request.links), None)
    linked = link.tokens if link else []
    tokens = [token for token in sentence.tokens if token not in linked and Tag.COMMA not in token]
    if link and link.relation == "with":
        tokens = [t for t in tokens if t.start < link.token.start or t.text not in _AFTER_CONTENTS]
    sides = {token.tags[Tag.SIDE] for token in tokens if Tag.SIDE in token}
    items = [i for i in items if _is_called(i, [t for t in tokens if Tag.SIDE not in t], world)]
    if link:
        items = _linked(link, items, world)
    if "nearest" in sides or any(token.text in ("nearer", "closer") for token in tokens):
        items = _least(items, lambda point: math.dist(point, world.room.operator), world)
    for side, sign in (("leftmost", 1), ("rightmost", -1)):
        if side in sides:
            items = _least(items, lambda point, sign=sign: sign * point[0], world)  # type: ignore[misc]
    return [] if sides >= {"leftmost", "rightmost"} else items


def _linked(link: Link, items: list[Item], world: World) -> list[Item]:
    phrase = link.phrase
    name = [token for token in phrase.tokens if token.text != "some"]
    named = [item for item in world if name and _is_called(item, name, world)]
    match link.relation:
        case "in" | "on" | "from":
            return [item for item in items if any(h in named for h in world.holders(item))]
        case "with" if phrase.pronoun == "me":
            return [item for item in items if world.base(item).place == OPERATOR]
        case "with" if phrase.pronoun == "you":  # in the robot's hand, or an echo of its own words
            held = [item for item in items if item == world.held]
            return held or [item for item in items if world.base(item).place == OPERATOR]
        case "with":
            liquid = phrase.liquid if phrase.is_bare else None
            return [
                item
                for item in items
                if (liquid and item.liquid == liquid) or {*world.contents(item.id)} & {*named}
            ]
        case "next_to" | "nearest":
            marks = [world.position(i) for i in named if i not in items and i.place != OPERATOR]
            marks = {"me": [world.room.operator], "you": [world.robot]}.get(phrase.pronoun, marks)
            return (
                _least(items, lambda p: min(math.dist(p, m) for m in marks), world) if marks else []
            )
        case _:
            return []


def _is_called(item: Item, tokens: Sequence[Token], world: World) -> bool:
    kind = world.kind(item)
    names = PlainWords.of(" ".join((kind.name, *kind.entry.also, *kind.groups)).replace("_", " "))
    true = {item.color, *conditions(item), *names.words, *(item.liquid or "").split()}
    true |= {*PlainWords.of(" ".join(settings(world, item))).words}
    true |= {"sliced", "slice", "slices"} if item.slice_of else {"whole"}
    true |= {"full" if item.liquid or world.contents(item.id) else "empty", "nearer", "closer"}
    telling = (
        token
        for token in tokens[bool(tokens) and tokens[0].text in ("the", "my") :]
        if token.text not in _SAYING_NOTHING
    )
    texts = (token.tags.get(Tag.COLOR, token.text) for token in telling)
    return all({*(PlainWords.of(text).words or [text])} <= true for text in texts)


def _least(items: list[Item], measure: Callable[[Point], float], world: World) -> list[Item]:
    """Those that are least, or too close to it to tell."""
    measures = [measure(world.position(item)) for item in items]
    pairs = zip(items, measures, strict=True)
    return [item for item, value in pairs if value < min(measures) + _CLEAR_MARGIN]
