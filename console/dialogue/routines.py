"""Finds the commands that are matched by their wording: routines, and "stop the centrifuge"."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from console.english.descriptions import things_in
from console.english.frames import fitting
from console.english.reading import Reading, read
from console.english.set_phrases import PlainWords
from console.english.vocabulary import LooseVerb
from console.household.lessons import TaughtRoutine
from robot_sim.language.program import MAX_ACTIONS, MAX_COUNT, Program, Thing, single
from robot_sim.language.reader import ProgramError, read_program
from robot_sim.language.verbs import Verb
from robot_sim.world.kinds import Trait
from robot_sim.world.routine import ANY_THING, NUMBER, SLOT, Routine, slot_type
from robot_sim.world.state import World

Values = list[Thing] | list[int]
_Taught = Mapping[str, TaughtRoutine]
_LONGEST_SLOT = 20  # words


def routine_for(
    reading: Reading, world: World, taught: tuple[TaughtRoutine, ...] = ()
) -> Program | None:
    """The routine whose wording is all that was said, courtesies apart.

    A taught wording comes before the scene's, and a mere variant of a taught one after them.
    """
    if reading.is_asked or reading.is_too_long:
        return None
    if not taught:
        return _of_the_scene(reading, world)
    exact, variants = _taught(taught)
    found = exact.get(str(reading.order or reading.words))
    if not found and (program := _of_the_scene(reading, world)):
        return program
    found = found or next(filter(None, map(variants.get, _variants(reading))), None)
    return read_program(found.program, world.room.verbs) if found else None


@lru_cache(maxsize=4)
def _taught(routines: tuple[TaughtRoutine, ...]) -> tuple[_Taught, _Taught]:
    said = [(read(routine.say), routine) for routine in routines]
    exact = {str(each.order or each.words): routine for each, routine in said}
    return exact, {variant: routine for each, routine in said for variant in _variants(each)}


def _variants(reading: Reading) -> list[str]:
    """ "Snack time", "it's snack time" and "time for my snack" have one in common."""
    cores = (slots["say"] for slots in fitting(reading, "taught_variants"))
    return [] if reading.is_negated else [reading.gist, *(str(core.words) for core in cores)]


def _of_the_scene(reading: Reading, world: World) -> Program | None:
    index, order = _index(world.room.routines), reading.order
    # A wording such as "good morning" is all courtesy, and is then matched as it stands.
    routine = index.by_wording.get(str(order or reading.words))
    if not routine and len(order) > 1:  # one bare word, such as "coffee", may answer a question
        routine = index.by_gist.get(reading.gist)
    if routine:
        return read_program(routine.program, world.room.verbs)
    filled = (
        _filled_in(routine.program, slots, world)
        for wording, routine in index.with_slots
        for slots in _slots(wording, order, reading, world)
    )
    return next(filter(None, filled), None)


def nearest_routine(reading: Reading, world: World) -> Routine | None:
    """A routine with a wording that makes up most of what was said."""
    if reading.is_asked or reading.is_negated or reading.is_hedged:
        return None
    if any(LooseVerb.DISCARD in request.acts for request in reading.sentence.requests):
        return None  # "get rid of the coffee stain" is no "get a coffee"
    if any(sign.isdigit() for sign in reading.text):
        return None  # no routine keeps "at 6pm"
    said = _telling_words(reading.order)
    fitting = [
        (len(words), routine)
        for words, routine in _index(world.room.routines).by_words.items()
        if words <= said and 2 * len(words) >= len(said) and len(words) > 1
    ]
    return max(fitting, key=lambda found: found[0])[1] if fitting else None


def device_to_stop(reading: Reading, world: World) -> Program | None:
    """Switching off, for "stop the centrifuge". Anything else with "stop" in it is a stop."""
    if not (start := reading.order.opening("stop_the")):
        return None
    name = reading.order[start:]
    name = name[:-1] if name[-1:].is_one_of("running") else name
    for item in world.having(Trait.DEVICE):
        kind = world.kind(item)
        if any(PlainWords.of(each).words == name.words for each in (kind.name, *kind.entry.also)):
            return single(Verb.SWITCH_OFF, Thing(item.kind))
    return None


@dataclass(frozen=True)
class _Index:
    by_wording: Mapping[str, Routine]
    by_gist: Mapping[str, Routine]  # a gist that two routines share starts neither
    by_words: Mapping[frozenset[str], Routine]
    with_slots: tuple[tuple[tuple[str, ...], Routine], ...]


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
        {_telling_words(each.order or each.words): routine for each, routine in fixed[::-1]},
        tuple((each.order.words, routine) for each, routine in every if SLOT.search(each.text)),
    )


def _telling_words(words: PlainWords) -> frozenset[str]:
    return frozenset(words.without("small_words").words)


def _slots(
    wording: tuple[str, ...], words: PlainWords, reading: Reading, world: World
) -> Iterator[dict[str, Values]]:
    """Each way in which `words` fit the wording, as the values of its slots."""
    if not (wording and words):
        yield from () if wording or words else ({},)
    elif not (slot := SLOT.fullmatch(wording[0])):
        if wording[0] == words.words[0]:
            yield from _slots(wording[1:], words[1:], reading, world)
    else:
        for end in range(1, min(len(words), _LONGEST_SLOT) + 1):
            for rest in _slots(wording[1:], words[end:], reading, world):
                if values := _values(reading.part(words[:end]), slot_type(slot[1]), world):
                    yield {slot[0]: values} | rest


def _filled_in(program: str, slots: Mapping[str, Values], world: World) -> Program | None:
    """Several things in one slot repeat the routine for each."""
    programs = [program]
    for slot, values in slots.items():
        programs = [each.replace(slot, str(value)) for each in programs for value in values]
    try:
        actions = tuple(
            a for each in programs for a in read_program(each, world.room.verbs).actions
        )
    except ProgramError:  # the words contradict a wrapper that the routine puts around the slot
        return None
    return Program(actions) if len(actions) <= MAX_ACTIONS else None


def _values(words: Reading, kind: str, world: World) -> Values:
    """Nothing, unless every word is part of a value of that type."""
    if kind == NUMBER:
        number = words.sentence.tokens[0].number if len(words.sentence.tokens) == 1 else None
        return [int(number)] if number and number in range(1, MAX_COUNT + 1) else []
    things, members = things_in(words.sentence, world) or [], world.room.members
    fits = kind == ANY_THING or all(frozenset() < members(t.head) <= members(kind) for t in things)
    return things if fits else []
