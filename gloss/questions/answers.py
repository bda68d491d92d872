"""Answers a query: a yes, a no or a count where one is sure, and then what is so."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from gloss.inventory import inventory
from gloss.phrases import number_word
from gloss.questions import history, room
from gloss.questions.evaluation import Evaluator, Found, joined
from gloss.questions.facts import facts, none_that, sentences, state_of, stated, there_is
from gloss.questions.programs import query_of
from gloss.questions.properties import Truth, can_hold, is_running_tap, place_fact
from gloss.questions.query import (
    NO_TEST,
    At,
    Claim,
    Did,
    Form,
    Has,
    Joined,
    Not,
    Quantifier,
    Query,
    There,
    Things,
    leaves,
    unknowns,
)
from robot_sim.language.program import Program
from robot_sim.world.kinds import Trait
from robot_sim.world.naming import capitalised, listed, the
from robot_sim.world.state import Item, World

CANNOT_TELL = "I can't tell that."
_FEW = 3  # things that are worth a sentence each, though they aren't what was looked for


@dataclass(frozen=True)
class Finding:
    words: str
    about: tuple[str, ...] = ()  # the ids of what it tells of
    truth: Truth = None  # of what a "whether" asks
    places: tuple[str, ...] = ()  # where it looked
    count: int | None = None  # the answer to a "how many" about one sort of thing, if it is sure


def answer_program(program: Program, world: World) -> Finding:
    return answer(query_of(program, world), Evaluator(world))


def answer(query: Query, here: Evaluator) -> Finding:
    """Raises ImpossibleError or AmbiguousError for a pronoun that is unclear."""
    if query.form in _OF_THE_ROOM:
        held = here.world.held if query.form is Form.HOLDING else None
        return Finding(_OF_THE_ROOM[query.form](here), (held.id,) if held else ())
    found = [here.judge(claim) for claim in query.claims]
    truth = joined((each.truth for each in found), either=query.either)
    found.sort(key=lambda each: each.truth is not truth)  # what decides comes first
    parts = [_absent(here, each) or _WORDING[query.form](here, each) for each in found]
    words = " ".join(dict.fromkeys(parts))
    about = tuple(dict.fromkeys(item.id for each in found for item in _spoken_of(each)))
    places = tuple(item.id for each in found for at in _places(each) for item in here.items(at))
    is_whether = query.form is Form.WHETHER
    if not (is_whether and truth is not None) and (doubt := _doubt(query, found)):
        return Finding(f"{doubt} {words}".strip(), about, None, places)
    if is_whether and truth is not None and not _could_mislead(query, found):
        count, least = found[0].count or 0, found[0].claim.things.least
        is_short = len(found) == 1 and 0 < count < least and not words.startswith(("There", "I "))
        verdict = "Yes" if truth else "No"
        words = (
            f"No, only {number_word(count)}. {words}"
            if is_short
            else _after_verdict(verdict, words)
        )
    elif query.form is Form.HOW_MANY and not _could_mislead(query, found):
        total = _total(found)
        sure = found[0].count if total and len(found) == 1 else None
        return Finding(f"{total} {words}".strip(), about, None, places, sure)
    return Finding(words, about, truth if is_whether else None, places)


def _is_open(found: Found) -> bool:
    return found.claim.things.quantifier is Quantifier.SOME


def _told_of(found: Found) -> list[Item]:
    return found.passed if _is_open(found) else found.items


def _spoken_of(found: Found) -> list[Item]:
    """After "no, the egg is on the counter", "it" is that egg."""
    is_named = found.claim.things.kinds and len(found.items) <= _FEW
    return _told_of(found) or (found.items if is_named else [])


def _places(found: Found) -> list[Things]:
    return [leaf.place for leaf in leaves(found.claim.whole_test) if isinstance(leaf, At)]


def _after_verdict(verdict: str, words: str) -> str:
    is_partly = verdict == "No" and words.startswith("I ") and not words.startswith("I haven't")
    if is_partly or words.startswith(("There ", "No", "In ", "On ")):
        return f"{verdict}. {words}"
    return f"{verdict}, {words if words.startswith('I ') else words[:1].lower() + words[1:]}"


def _doubt(query: Query, found: Sequence[Found]) -> str:
    """What it can't tell, if anything."""
    if query.form is Form.BEYOND:
        return CANNOT_TELL
    for each in found:
        if each.claim.things.unknown:
            return f"I can't tell for sure, but I know of no “{each.claim.things.noun}” here."
        if each.unsure and each.claim.test != There():
            words = next((u.words for u in unknowns(each.claim.whole_test)), "")
            return f"I can't tell what is “{words}”." if words else CANNOT_TELL
    return ""


def _could_mislead(query: Query, found: Sequence[Found]) -> bool:
    """As a yes does to "is it not on?", to "on or off?", and to "are there two?" of three."""

    def misleads(each: Found) -> bool:
        things, test = each.claim.things, each.claim.test
        if test == Did("empty") and (each.truth is False or any(i.liquid for i in each.passed)):
            return True  # some was poured, or things were taken out one by one
        if _is_open(each):
            is_more = things.plural and things.most is None and 1 < things.least < (each.count or 0)
            return (things.loose and query.form is Form.WHETHER) or is_more
        is_choice = isinstance(test, Joined) and test.either and bool(each.truth)
        return is_choice or (isinstance(test, Not))

    return query.facts_only or any(map(misleads, found))


def _total(found: Sequence[Found]) -> str:
    countable = (each for each in found if not (each.claim.things.liquid and each.passed))
    counts = [each.count for each in countable if each.count is not None]
    keys = [item.id for each in found for item in each.passed]
    if len(counts) < len(found) or len(set(keys)) < len(keys):
        return ""
    sliced = {
        item.slice_of
        for each in found
        for item in each.passed
        if item.slice_of and each.count != len(each.passed)
    }
    cut = f", counting {number_word(len(sliced))} in slices" * bool(sliced)
    return f"{capitalised(number_word(sum(counts)))}{cut}." if sum(counts) else "None."


def _absent(here: Evaluator, found: Found) -> str:
    """For "the" things that aren't there."""
    things = found.claim.things
    missing = (
        [place for place in _places(found) if not here.items(place)] if _is_open(found) else []
    )
    if things.unknown:
        return ""
    if not (missing or found.items or _is_open(found)):
        missing = [things]
    if not missing:
        return ""
    akin = here.items(replace(missing[0], tests=())) if not missing[0].is_anything else []
    words = none_that(here, Claim(missing[0]))
    return f"{words} {there_is(here.world, akin, colored=True)}" if akin else words


def _what_is_so(here: Evaluator, found: Found) -> str:
    claim, things = found.claim, found.claim.things
    if things.unknown:
        return ""
    if did := history.deed_asked(claim):
        return history.what_was_done(here, found, did)
    if not _is_open(found):
        failed = [item for item in found.items if item not in found.passed]
        is_many = len(found.items) > _FEW and found.truth is False
        items = [*found.passed, *failed] if found.truth is not False else [*failed, *found.passed]
        return facts(here, failed if is_many else items, claim)
    asked = Claim(things, claim.whole_test)
    if found.passed:
        if things.liquid:
            return _how_much(here, found)
        is_placed = all(isinstance(leaf, At) for leaf in leaves(asked.test))
        is_plain = is_placed and not any(item.rect for item in found.passed if things.is_anything)
        return there_is(here.world, found.passed) if is_plain else facts(here, found.passed, asked)
    if found.unsure:
        is_few = len(found.unsure) <= _FEW and not things.is_anything
        return facts(here, found.unsure, asked) if is_few else ""
    return _why_none(here, found)


def _why_none(here: Evaluator, found: Found) -> str:
    claim, world = found.claim, here.world
    alike = [] if claim.things.is_anything else here.items(replace(claim.things, tests=()))
    if alike and all(map(world.is_discarded, alike)):
        return stated(world, alike, lambda _: "has been thrown away", claim.things.liquid)
    asked = Claim(claim.things, claim.whole_test)
    if not alike and not claim.things.is_anything:
        return none_that(here, Claim(replace(claim.things, tests=())))
    instead = facts(here, found.items, asked) if alike and len(found.items) <= _FEW else ""
    thrown = here.judge(Claim(claim.things, Joined((claim.test, Has("discarded"))))).passed
    aside = ", apart from what is thrown away." if thrown else "."
    return f"{none_that(here, claim).removesuffix('.')}{aside} {instead}".strip()


def _which(here: Evaluator, found: Found) -> str:
    """ "What fruit is there?" gets the colours too."""
    is_bare = found.claim.whole_test == NO_TEST and not found.claim.things.liquid
    if is_bare and found.passed:
        return there_is(here.world, found.passed, colored=not found.claim.things.is_anything)
    return _what_is_so(here, found)


def _how_much(here: Evaluator, found: Found) -> str:
    world, liquid = here.world, found.claim.things.liquid
    if not (liquid and found.passed):
        return _what_is_so(here, found)

    def amount(item: Item) -> str:
        if item.rect and not item.liquid:
            return "is running"
        if world.kind(item).entry.servings == 1:
            return f"has {liquid} in it"
        return f"has {number_word(item.servings)} cup{'s' * (item.servings > 1)} of {liquid} in it"

    return stated(world, found.passed, amount)


def _where(here: Evaluator, found: Found) -> str:
    world = here.world
    if not (items := _told_of(found) or found.unsure):
        return _why_none(here, found)
    if not _is_open(found) and not found.claim.things.is_anything:  # the bin is a place too
        items = here.items(found.claim.things)

    def place(item: Item) -> str:
        if item.rect:
            return f"is {room.side_of_room(world, item.rect.centre)}"
        return place_fact(world, item)

    return stated(world, items, place, found.claim.things.liquid)


def _contents(here: Evaluator, found: Found) -> str:
    world, parts = here.world, []
    for holder in found.items:
        kind = world.kind(holder)
        liquid = "running water" if is_running_tap(world, holder) else holder.liquid
        words = [*filter(None, [liquid]), *inventory(world, world.all_contents(holder.id))]
        where = f"{'in' if Trait.VESSEL in kind else kind.preposition} {the(world, holder)}"
        if not can_hold(kind):
            parts.append(f"I can't tell what is in or on {the(world, holder)}.")
        else:
            parts.append(f"{where}: {listed(words)}." if words else f"there is nothing {where}.")
    return sentences(parts)


def _color(here: Evaluator, found: Found) -> str:
    return stated(here.world, _told_of(found), lambda item: f"is {item.color}")


def _state(here: Evaluator, found: Found) -> str:
    return stated(here.world, _told_of(found), lambda item: state_of(here.world, item))


def _where_put(here: Evaluator, found: Found) -> str:
    things = found.claim.things
    deeds = here.deeds(Did("move"), things, found.items)
    last = {deed.item.id: deed for deed in deeds}
    is_put = [here.world.items.get(key) for key, deed in last.items() if deed.verb != "pick"]
    if last and all(is_put) and len(is_put) == len(last) and not things.liquid:
        return history.told(list(last.values()), here.world)
    unmoved = "I haven't moved anything like that. " * (not deeds and here.record.is_whole)
    return unmoved + _where(here, found)


def _why_done(here: Evaluator, found: Found) -> str:
    return history.why_done(here, found, history.deed_asked(found.claim) or Did("touch"))


_WORDING: dict[Form, Callable[[Evaluator, Found], str]] = {
    Form.WHETHER: _what_is_so,
    Form.WHICH: _which,
    Form.HOW_MANY: _what_is_so,
    Form.HOW_MUCH: _how_much,
    Form.WHERE: _where,
    Form.CONTENTS: _contents,
    Form.COLOR: _color,
    Form.STATE: _state,
    Form.WHERE_PUT: _where_put,
    Form.WHY_DONE: _why_done,
    Form.BEYOND: _state,
}
_OF_THE_ROOM: dict[Form, Callable[[Evaluator], str]] = {
    Form.HOLDING: lambda here: room.holding(here.world),
    Form.WHERE_ROBOT: lambda here: room.where_robot(here.world),
    Form.WHERE_OPERATOR: lambda here: (
        f"You are {room.side_of_room(here.world, here.world.room.operator)}."
    ),
    Form.ROOM: lambda here: room.everything(here.world),
    Form.STATUS: lambda here: room.status(here.world),
    Form.LAST_RUN: lambda here: history.last_run(here.record, here.world),
    Form.ALL_RUNS: lambda here: history.all_runs(here.record, here.world),
}
