"""Phrases with a scene's own and taught words, for a recogniser whose language has only the shipped ones."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import cycle, islice

from console.household.lessons import Fact, Household, Lesson, TaughtRoutine, Word
from robot_sim.world.kinds import Kind
from robot_sim.world.own_action import THING_SLOT, OwnAction
from robot_sim.world.state import Room

# A decoder learns only from how often a phrase comes. A shipped verb comes a thousand times or so.
_OF_A_VERB, _OF_A_STATE, _OF_A_NAME, _OF_A_LESSON = 1000, 200, 60, 120
_MOST = 8000  # in all, so that they don't crowd out the other commands


def scene_phrases(room: Room, household: Household | None = None) -> tuple[str, ...]:
    taught = household.lessons if household else ()
    orders = tuple(filter(None, (_orders_with(lesson) for lesson in taught)))
    return _phrases(room.actions, tuple(room.kinds.values()), orders)


def _orders_with(lesson: Lesson) -> tuple[str, ...]:
    match lesson:
        case Word():
            noun = lesson.word.removeprefix("the ")
            if not lesson.means.startswith("the "):
                return f"{noun} the", f"can you {noun} it"
            return (
                f"take the {noun}",
                f"bring me {noun}",
                f"bring me a {noun}",
                f"put the {noun} in the",
            )
        case Fact(label=str(label)):
            return f"take the {label} one", f"bring me {label}"
        case TaughtRoutine():
            return lesson.say, f"{lesson.say} please"
    return ()


@lru_cache(maxsize=8)
def _phrases(
    actions: tuple[OwnAction, ...], kinds: tuple[Kind, ...], taught: tuple[tuple[str, ...], ...]
) -> tuple[str, ...]:
    phrases = [phrase for each in taught for phrase in _repeated(each, _OF_A_LESSON)]
    for kind in (kind for kind in kinds if kind.own):
        phrases += _repeated((f"take the {n}" for n in (*kind.names, kind.plural)), _OF_A_NAME)
    for action in actions:
        names = [kind.name for kind in kinds if kind.key in action.kinds]
        things = ["it", *(f"the {name}" for name in names)]
        for wordings in (action.spelled_out[:1], action.spelled_out):
            orders = (w.replace(THING_SLOT, thing) for thing in things for w in wordings)
            polite = (
                opening + order for order in orders for opening in ("", "", "can you ", "and ")
            )
            phrases += _repeated(polite, _OF_A_VERB // 2)
        asked = (f"is {thing} {action.result}" for thing in things)
        described = (f"take the {action.result} {name}" for name in names)
        phrases += [*_repeated(asked, _OF_A_STATE), *_repeated(described, _OF_A_NAME)]
    kept = min(len(phrases), _MOST)
    return tuple(phrases[number * len(phrases) // kept] for number in range(kept))


def _repeated(phrases: Iterable[str], total: int) -> list[str]:
    plain = (" ".join(re.findall(r"[a-z']+", phrase.lower())) for phrase in phrases)
    return list(islice(cycle(plain), total))
