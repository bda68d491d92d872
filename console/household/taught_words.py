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
    is_one: bool = False  # the words speak of a single thing


def in_known_words(reading: Reading, household: Household, world: World) -> Reading:
    """The same reading, if it has no taught word."""
    words, text, items, end = reading.words, "", list(reading.items), 0
    for at, meant in _taught_in(reading, household, world):
        text += reading.text[end : words.spans[at][0]] + _fitted(meant.words, words[:at])
        end = words.spans[at + meant.length - 1][1]
        items += meant.items
    if not end:
        return reading
    return replace(
        reading, text=text + reading.text[end:], said=reading.as_said, items=tuple(items)
    )


def fits_several(reading: Reading, household: Household, world: World) -> bool:
    """It says "the rotten one", and several things are rotten."""
    found = _taught_in(reading, household, world)
    return any(meant.is_one and len(meant.items) > 1 for _, meant in found)


def overlooks_a_fact(reading: Reading, household: Household, world: World) -> bool:
    """It says "my pen" where a pen is someone else's, or "a pen" where a fact sets one apart."""
    for fact in (fact for fact in household.facts if fact.label):
        kinds = {item.kind for item in world.standing_for([fact.item])}
        has_others = any(item.kind in kinds and item.whole != fact.item for item in world)
        for phrase in (p for p in reading.sentence.phrases if p.name and p.name.kinds & kinds):
            claims = any(token.text == "my" for token in phrase.tokens)
            is_any = phrase.indefinite and has_others and not phrase.piece
            if is_any or (claims and (fact.label or "").endswith("'s")):
                return True
    return False


def _taught_in(
    reading: Reading, household: Household, world: World
) -> Iterator[tuple[int, _Meant]]:
    """Each taught wording, with the number of its first word."""
    if not (household.words or household.facts) or reading.is_too_long:
        return
    words, at = reading.words, 0
    while at < len(words):
        found = _meanings(words[at:], reading, household, world)
        if meant := max(found, key=lambda each: each.length, default=None):
            yield at, meant
        at += meant.length if meant else 1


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
    yield from _with_a_clause(words, by_label, reading, world) if by_label else ()
    for label, keys in by_label.get(words.words[0], {}).items():
        if words.words[: len(label)] == label:
            yield from _labelled(
                len(label), words[len(label) :], world.standing_for(keys), reading, world
            )


def _with_a_clause(
    words: PlainWords, by_label: "_Labels", reading: Reading, world: World
) -> Iterator[_Meant]:
    """ "The apple that is rotten" and "the apple that isn't Anna's"."""
    for length in range(1, min(_LONGEST_NOUN, len(words) - 2) + 1):
        if not (name := reading.names.of(words.words[:length])):
            continue
        denies = words[length:].opening("that_is_not")
        start = length + (denies or words[length:].opening("that_is_so"))
        said = words.words[start:] if start > length else ()
        for label, keys in by_label.get(said[0], {}).items() if said else ():
            named = [item for item in world if item.kind in name.kinds]
            if said[: len(label)] == label and any(item.whole in keys for item in named):
                items = [item for item in named if (item.whole in keys) != bool(denies)]
                found = _meant(start + len(label), items, world)
                yield from (replace(meant, is_one=not name.plural) for meant in found)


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
        found = _meant(start + length, fitting, world, name.liquid if name and is_liquid else None)
        is_one = noun[:length].is_one_of("one_thing") or bool(
            name and name.named and not name.plural
        )
        yield from (replace(meant, is_one=is_one) for meant in found)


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
