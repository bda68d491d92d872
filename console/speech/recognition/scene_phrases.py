"""Phrases with a scene's own words, for a recogniser whose language has only the shipped ones."""

import re
from functools import lru_cache

from robot_sim.world.kinds import Kind
from robot_sim.world.own_action import THING_SLOT, OwnAction
from robot_sim.world.state import Room

_MOST_NAMES, _MOST_WORDINGS = 6, 12  # for one action, so that they don't crowd out other commands
_WEIGHT = 3  # a decoder learns only from how often one word follows another


def scene_phrases(room: Room) -> tuple[str, ...]:
    return _phrases(room.actions, tuple(room.kinds.values()))


@lru_cache(maxsize=8)
def _phrases(actions: tuple[OwnAction, ...], kinds: tuple[Kind, ...]) -> tuple[str, ...]:
    phrases = [f"take the {name}" for k in kinds if k.own for name in (*k.names, k.plural)]
    for action in actions:
        names = [kind.name for kind in kinds if kind.key in action.kinds][:_MOST_NAMES]
        for wording in action.spelled_out[:_MOST_WORDINGS]:
            orders = [wording.replace(THING_SLOT, t) for t in ("it", *(f"the {n}" for n in names))]
            phrases += [*orders, f"can you {orders[0]}", f"please {orders[0]} and {orders[-1]}"]
        for state in action.words:
            phrases += [f"is it {state}", *(f"is the {name} {state}" for name in names)]
            phrases += [f"take the {state} {name}" for name in names]
    return tuple(" ".join(re.findall(r"[a-z']+", phrase.lower())) for phrase in phrases) * _WEIGHT
