"""Puts known words in the place of taught ones, so that any parser follows them with no training."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from console.english.reading import Reading
from console.english.set_phrases import PlainWords
from console.english.vocabulary import Tag, phrases, synonyms
from console.household.lessons import Fact, Household, Word
from robot_sim.world.kinds import pluralise
from robot_sim.world.naming import listed, name_of
from robot_sim.world.state import Item, World

_LONGEST_NOUN = 3  # words
_BEFORE_A_NOUN = (Tag.DEFINITE, Tag.INDEFINITE, Tag.EVERY, Tag.BOTH, Tag.NUMBERS, Tag.OTHER)
_DESCRIBING = (Tag.COLOR, Tag.STATE, Tag.CONDITION, Tag.LOOK)


@dataclass(frozen=True)
class _Meant:
    length: int  # of the taught words
    words: str
    items: tuple[str, ...] = ()  # where the words alone don't tell which


def in_known_words(reading: Reading, household: Household, world: World) -> Reading:
    """The same reading, if it has no taught word."""
    if not (household.words or household.facts) or reading.is_too_long:
        return reading
    words, text, items = reading.words, "", list(reading.items)
    at = end = 0
    while at < len(words):
        meant = max(
            _meanings(words[at:], reading, household, world), key=lambda m: m.length, default=None
        )
        if meant is None:
            at += 1
            continue
        text += reading.text[end : words.spans[at][0]] + _fitted(meant.words, words[:at])
        at, end, items = (
            at + meant.length,
            words.spans[at + meant.length - 1][1],
            [*items, *meant.items],
        )
    if not end:
        return reading
    return replace(
        reading, text=text + reading.text[end:], said=reading.as_said, items=tuple(items)
    )


def claims_anothers(reading: Reading, household: Household, world: World) -> bool:
    """It says "my watch", where a watch is known to be someone else's."""
    theirs = [fact.item for fact in household.facts if (fact.label or "").endswith("'s")]
    kinds = {item.kind for item in world.standing_for(theirs)}
    return bool(kinds) and any(
        phrase.name and phrase.name.kinds & kinds and any(t.text == "my" for t in phrase.tokens)
        for phrase in reading.sentence.phrases
    )


def _meanings(
    words: PlainWords, reading: Reading, household: Household, world: World
) -> Iterator[_Meant]:
    by_word, by_label = _index(household.words, household.facts)
    for form, is_plural, word in by_word.get(words.words[0], ()):
        if words.words[: len(form)] == form:
            means = pluralise(word.means) if is_plural else word.means
            yield _Meant(len(form), means, tuple(filter(None, [word.item])))
    start = words.opening("whatever_is") if by_label else 0
    for label, keys in (
        by_label.get(words.words[start], {}).items() if 0 < start < len(words) else ()
    ):
        if words.words[start : start + len(label)] == label:
            yield from _meant(start + len(label), world.standing_for(keys), world)
    for label, keys in by_label.get(words.words[0], {}).items():
        if words.words[: len(label)] == label:
            yield from _labelled(
                len(label), words[len(label) :], world.standing_for(keys), reading, world
            )


def _labelled(
    start: int, noun: PlainWords, items: Sequence[Item], reading: Reading, world: World
) -> Iterator[_Meant]:
    """ "The rotten apple", "the rotten one" and "Dave's things"."""
    for length in range(1, min(_LONGEST_NOUN, len(noun)) + 1):
        name = reading.names.of(noun.words[:length])
        is_any = noun[:length].is_one_of("any_noun")
        fitting = [
            i
            for i in items
            if is_any
            or (name and (i.kind in name.kinds or (name.liquid and name.liquid == i.liquid)))
        ]
        is_liquid = name and name.liquid and all(item.liquid == name.liquid for item in fitting)
        yield from _meant(
            start + length, fitting, world, name.liquid if name and is_liquid else None
        )


def _meant(
    length: int, items: Sequence[Item], world: World, liquid: str | None = None
) -> Iterator[_Meant]:
    items = [item for item in items if not world.is_discarded(item)] or items
    wholes = {item.whole: replace(item, slice_of=None) for item in items}
    names = list(dict.fromkeys(liquid or name_of(world, item) for item in wholes.values()))
    if len(names) == 1 < len(wholes) and not liquid:
        names = [pluralise(names[0])]
    if names:
        yield _Meant(length, listed([f"the {each}" for each in names]), tuple(wholes))


def _fitted(means: str, before: PlainWords) -> str:
    """ "Bring me Bob" needs an article, and "bring me a spud" has one."""
    last = before.words[-1] if before else ""
    has_one = last.isdigit() or any(last in phrases(tag) for tag in (*_BEFORE_A_NOUN, *_DESCRIBING))
    is_verb = len(before) == 1 and last in ("clean", "warm", "cool", "empty", "open", "cut", "shut")
    return means.removeprefix("the ") if has_one and not is_verb else means


def forms_of(word: Word) -> tuple[str, ...]:
    """In plain words: the word itself, and then its plurals."""
    bare = str(PlainWords.of(word.word).after("definite"))
    has_plurals = word.means.startswith("the ") and not word.item
    plurals = (pluralise(bare), f"{bare}s") if has_plurals else ()
    return tuple(dict.fromkeys((bare, *plurals))) if bare else ()


_Forms = Mapping[str, list[tuple[tuple[str, ...], bool, Word]]]
_Labels = Mapping[str, Mapping[tuple[str, ...], list[str]]]


@lru_cache(maxsize=4)
def _index(words: tuple[Word, ...], facts: tuple[Fact, ...]) -> tuple[_Forms, _Labels]:
    """Each by its first word."""
    forms: dict[str, list[tuple[tuple[str, ...], bool, Word]]] = {}
    for word in words:
        for number, form in enumerate(forms_of(word)):
            forms.setdefault(form.split()[0], []).append((tuple(form.split()), number > 0, word))
    labels: dict[str, dict[tuple[str, ...], list[str]]] = {}
    for fact in facts:
        for label in synonyms(str(PlainWords.of(fact.label or "").after("definite"))):
            if said := tuple(label.split()):
                labels.setdefault(said[0], {}).setdefault(said, []).append(fact.item)
    return forms, labels
