"""Sentences that say what is so of some things, in the respects that were asked about."""

from collections.abc import Callable, Sequence
from typing import assert_never

from gloss.inventory import MOST, by_place, grouped
from gloss.phrases import number_word
from gloss.questions.evaluation import Evaluator
from gloss.questions.properties import PROPERTIES, own_state, place_fact, property_of
from gloss.questions.query import (
    Among,
    At,
    Claim,
    Did,
    Has,
    Holds,
    Joined,
    Not,
    Placed,
    Quantifier,
    Test,
    There,
    Things,
    Unknown,
    all_of,
    conjuncts,
    leaves,
)
from gloss.questions.record import deed_verb
from robot_sim.planning.positions import WORDS
from robot_sim.world.kinds import Trait
from robot_sim.world.naming import capitalised, indefinite, listed, name_of, plural_name, the
from robot_sim.world.own_action import state_words
from robot_sim.world.state import Item, World

_PLURALS = {"is": "are", "has": "have", "doesn't": "don't"}


def sentences(parts: Sequence[str]) -> str:
    more = ["There are more."] * (len(parts) > MOST)
    return " ".join([*map(capitalised, parts[:MOST]), *more])


def facts(room: Evaluator, items: Sequence[Item], claim: Claim) -> str:
    """ "The stove and the sink are off. One candle is lit." """
    return stated(room.world, items, lambda item: _fact(room, item, claim), claim.things.liquid)


def stated(
    world: World, items: Sequence[Item], fact: Callable[[Item], str], liquid: str | None = None
) -> str:
    parts = []
    for words, group in grouped(items, fact).items():
        subjects = [
            _subject(world, g) for g in grouped(group, lambda i: name_of(world, i)).values()
        ]
        is_said = liquid and liquid in f"{subjects[0][0]} {words}"
        if liquid and not is_said and all(item.liquid == liquid for item in group):
            subjects = [(f"{name} with the {liquid}", plural) for name, plural in subjects]
        names = [name for name, _ in subjects]
        names[MOST:] = ["others"] * (len(names) > MOST)
        plural = len(subjects) > 1 or subjects[0][1]
        parts.append(f"{listed(names)} {_plural(words) if plural else words}.")
    return sentences(parts)


def there_is(world: World, items: Sequence[Item], *, colored: bool = False) -> str:
    words = by_place(world, items, colored=colored)
    return f"There {'is' if words.startswith(('a ', 'an ')) else 'are'} {words}."


def state_of(world: World, item: Item) -> str:
    """All that is worth saying of a thing when nothing in particular is asked."""
    kind = world.kind(item)
    telling = {
        "on": Trait.DEVICE in kind,
        "open": kind.opens,
        "hot": item.warmth,
        "cooked": item.cooked and not item.warmth,
        "dirty": item.dirty or item.clean,
        "broken": item.broken or item.soaked,
        "empty": item.liquid or (item.rect and kind.holds_things and not kind.opens),
    }
    found = [PROPERTIES[key].fact(world, item) for key, tells in telling.items() if tells]
    found += [f"is {state_words(state)}" for state in item.own_states]
    return _together([*found, *([] if item.rect else [place_fact(world, item)])] or ["is here"])


def none_that(room: Evaluator, claim: Claim) -> str:
    """ "There is no egg in the bowl", "Nothing here is broken"."""
    things, tests = claim.things, conjuncts(claim.whole_test)
    others = [t for t in tests if isinstance(t, Not) and isinstance(t.test, Among)]
    places = [t for t in tests if isinstance(t, At | Placed)]
    rest = [t for t in tests if t not in (*others, *places)]
    noun = "slice" if things.slices and not things.noun else things.noun or "such thing"
    subject = "no " + "other " * bool(others) + noun
    if things.is_anything and not (things.slices or things.unknown):
        subject = "nothing" + " else" * bool(others)
    where = " ".join(say_test(room, test) for test in places) or "here"
    is_plural = any(k.is_plural and k.name == noun for k in room.world.room.kinds.values())
    be = "are" if is_plural else "is"
    if not rest:
        return f"There {be} {subject} {where}."
    return capitalised(f"{subject} {where} {be} {say_test(room, all_of(*rest))}.")


def say_test(room: Evaluator, test: Test) -> str:  # noqa: C901, PLR0911 - one case for each test
    """As it would follow "is"."""
    match test:
        case Has():
            return property_of(test).words
        case At():
            kinds = [room.world.kind(item) for item in room.items(test.place)]
            on = test.on_top or (kinds and kinds[0].preposition == "on" and kinds[0].holds_things)
            return f"{'on' if on else 'in'} {say_things(room, test.place)}"
        case There():
            return "there"
        case Holds():
            return f"holding {say_things(room, test.things)}"
        case Placed():
            mark = say_things(room, test.landmark) if test.landmark else "you"
            return WORDS[test.relation] + f" {mark}" * test.relation.has_landmark
        case Among():
            return say_things(room, test.things)
        case Did():
            return f"one that I {deed_verb(test.verb).past}"
        case Unknown():
            return test.words or "like that"
        case Not():
            return f"not {say_test(room, test.test)}"
        case Joined():
            words = [say_test(room, part) for part in test.tests]
            return listed(words, "or" if test.either else "and")
        case _:
            assert_never(test)


def say_things(room: Evaluator, things: Things) -> str:
    if things.liquid:
        return things.liquid
    if things.quantifier is Quantifier.SOME or not (items := room.items(things)):
        if things.is_anything and not things.tests:
            return "anything"
        is_plain = things.noun and not things.tests and (things.least, things.most) == (1, None)
        return indefinite(things.noun) if is_plain else "anything like that"
    return listed(list(dict.fromkeys(the(room.world, item) for item in items))[:MOST], "or")


def _subject(world: World, group: list[Item]) -> tuple[str, bool]:
    """The words for items of one name, and whether they are plural."""
    first, name = group[0], name_of(world, group[0])
    namesakes = [i for i in world if i.kind == first.kind and name_of(world, i) == name]
    is_all = len(namesakes) == len(group)
    if is_all and first.slice_of and len({item.slice_of for item in group}) == 1:
        whole = name.removesuffix(" slice")
        if not any(name_of(world, item) == whole for item in world if item.kind == first.kind):
            return f"the {whole}", False
    if len(group) == 1:
        one = f"one {name_of(world, first, counted=True)}"
        return (the(world, first), world.kind(first).is_plural) if is_all else (one, False)
    number = number_word(len(group))
    if is_all:
        number = "both" if len(group) == 2 else f"all {number}"
    return f"{number} {plural_name(world, first)}", True


def _plural(fact: str) -> str:
    words = " ".join(_PLURALS.get(word, word) for word in fact.split())
    return words.replace(" in it", " in them").replace(" on it", " on them")


def _fact(room: Evaluator, item: Item, claim: Claim) -> str:
    found = [_respect(room, item, leaf) for leaf in leaves(claim.test)]
    return _together([*filter(None, found)]) or state_of(room.world, item)


def _respect(room: Evaluator, item: Item, test: Test) -> str:
    world = room.world
    match test:
        case Has():
            return property_of(test).fact(world, item)
        case Did() if about := deed_verb(test.verb).about:
            asked = PROPERTIES[about]
            return asked.fact(world, item) if asked.suits(world.kind(item)) else ""
        case Did() if own := [a for a in world.room.actions if a.done == test.verb]:
            return property_of(own_state(own[0].state, world)).fact(world, item)
        case Holds():
            return PROPERTIES["empty"].fact(world, item)
        case Placed():
            is_so = room.judge(Claim(Things(ids=frozenset({item.id})), test)).truth
            return f"is {'' if is_so else 'not '}{say_test(room, test)}"
        case Unknown() | Among():
            return ""
        case Did() | At() if item.rect:  # furniture never moves
            return ""
        case _:
            return place_fact(world, item)


def _together(found: Sequence[str]) -> str:
    """ "is hot and dirty, and has tea in it" comes from three facts."""
    found = sorted(dict.fromkeys(found), key=lambda fact: not fact.startswith("is "))
    states = [fact.removeprefix("is ") for fact in found if fact.startswith("is ")]
    return listed([f"is {listed(states)}"] * bool(states) + found[len(states) :])
