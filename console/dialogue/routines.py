"""Finds the commands that are matched by their wording: routines, and "stop the centrifuge"."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from console.english.descriptions import things_in
from console.english.reading import Reading, read
from console.english.set_phrases import PlainWords
from robot_sim.language.program import MAX_ACTIONS, MAX_COUNT, Program, Thing, single
from robot_sim.language.reader import ProgramError, read_program
from robot_sim.language.verbs import Verb
from robot_sim.world.kinds import Trait
from robot_sim.world.routine import ANY_THING, NUMBER, SLOT, Routine, slot_type
from robot_sim.world.state import World


@dataclass(frozen=True)
class Matched:
    program: Program
    named: frozenset[str] = frozenset()  # the kinds that the words in its slots name


def routine_for(reading: Reading, world: World) -> Matched | None:
    """The routine whose wording is all that was said, courtesies apart."""
    if reading.is_asked or reading.is_too_long:
        return None
    index, order = _index(world.room.routines), reading.order
    # A wording such as "good morning" is all courtesy, and is then matched as it stands.
    routine = index.by_wording.get(str(order or reading.words))
    if not routine and len(order) > 1:  # one bare word, such as "coffee", may answer a question
        routine = index.by_gist.get(reading.gist)
    if routine:
        return Matched(read_program(routine.program))
    found = (_with_slots(reading, *each, world) for each in index.with_slots)
    return next(filter(None, found), None)


def nearest_routine(reading: Reading, world: World) -> Routine | None:
    """A routine with a wording that makes up most of what was said."""
    if reading.is_asked or reading.is_negated:
        return None
    said = _telling_words(reading.order)
    fitting = [
        (len(words), routine)
        for words, routine in _index(world.room.routines).by_words.items()
        if words <= said and 2 * len(words) >= len(said) and len(words) > 1
    ]
    return max(fitting, key=lambda found: found[0])[1] if fitting else None


def device_to_stop(reading: Reading, world: World) -> Matched | None:
    """Switching off, for "stop the centrifuge". Anything else with "stop" in it is a stop."""
    if not (start := reading.order.opening("stop_the")):
        return None
    name = reading.order[start:]
    name = name[:-1] if name[-1:].is_one_of("running") else name
    for item in world.having(Trait.DEVICE):
        kind = world.kind(item)
        if any(PlainWords.of(each).words == name.words for each in (kind.name, *kind.entry.also)):
            return Matched(single(Verb.SWITCH_OFF, Thing(item.kind)))
    return None


@dataclass(frozen=True)
class _Index:
    by_wording: Mapping[str, Routine]
    by_gist: Mapping[str, Routine]  # a gist that two routines share starts neither
    by_words: Mapping[frozenset[str], Routine]
    with_slots: tuple[tuple[re.Pattern[str], Routine], ...]


@lru_cache(maxsize=8)
def _index(routines: tuple[Routine, ...]) -> _Index:
    every = [(read(wording), routine) for routine in routines for wording in routine.spelled_out]
    fixed = [(each, routine) for each, routine in every if not SLOT.search(each.text)]
    gists: dict[str, set[Routine]] = {}
    for each, routine in fixed:
        gists.setdefault(each.gist, set()).add(routine)
    return _Index(
        {str(each.order or each.words): routine for each, routine in fixed},
        {gist: found.pop() for gist, found in gists.items() if gist and len(found) == 1},
        {_telling_words(each.order or each.words): routine for each, routine in fixed},
        tuple((_pattern(each.order), routine) for each, routine in every if SLOT.search(each.text)),
    )


def _telling_words(words: PlainWords) -> frozenset[str]:
    return frozenset(words.without("small_words").words)


def _pattern(wording: PlainWords) -> re.Pattern[str]:
    slots = ((word, SLOT.fullmatch(word)) for word in wording.words)
    return re.compile(" ".join(f"(?P<{s[1]}>.+?)" if s else re.escape(word) for word, s in slots))


def _with_slots(
    reading: Reading, pattern: re.Pattern[str], routine: Routine, world: World
) -> Matched | None:
    """Several things in one slot repeat the routine for each."""
    text = str(reading.order)
    if not (found := pattern.fullmatch(text)):
        return None
    programs, named = [routine.program], set[str]()
    for slot in found.groupdict():
        start, end = (text.count(" ", 0, at) for at in found.span(slot))
        values = _values(reading.part(reading.order[start : end + 1]), slot_type(slot), world)
        programs = [p.replace(f"{{{slot}}}", str(value)) for p in programs for value in values]
        named.update(*(world.room.members(v.head) for v in values if isinstance(v, Thing)))
    try:
        actions = tuple(action for each in programs for action in read_program(each).actions)
    except ProgramError:  # the words contradict a wrapper that the routine puts around the slot
        return None
    return Matched(Program(actions), frozenset(named)) if 0 < len(actions) <= MAX_ACTIONS else None


def _values(words: Reading, kind: str, world: World) -> list[Thing] | list[int]:
    """Nothing, unless every word is part of a value of that type."""
    if kind == NUMBER:
        number = words.sentence.tokens[0].number if len(words.sentence.tokens) == 1 else None
        return [int(number)] if number and number in range(1, MAX_COUNT + 1) else []
    things, members = things_in(words.sentence, world) or [], world.room.members
    fits = kind == ANY_THING or all(frozenset() < members(t.head) <= members(kind) for t in things)
    return things if fits else []
