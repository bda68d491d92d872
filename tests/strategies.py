from hypothesis import strategies as st

from robot_sim.language.program import (
    MAX_COUNT,
    PRONOUNS,
    QUESTIONS,
    ROLES,
    Action,
    Program,
    Role,
    State,
    Thing,
    Verb,
)
from robot_sim.world.kinds import COLORS, shipped_kinds

_heads = st.sampled_from([*shipped_kinds(), *PRONOUNS])
_colors = st.none() | st.sampled_from(COLORS)
places = st.builds(Thing, _heads, _colors)


@st.composite
def things(draw, depth=2):
    inner = (
        st.none() | things(depth - 1).filter(lambda thing: not thing.excepting)
        if depth
        else st.none()
    )
    states = draw(
        st.frozensets(st.sampled_from(State)).filter(lambda s: not {State.HOT, State.COLD} <= s)
    )
    every, count = draw(
        st.sampled_from([(False, 1), (False, 1), (True, 1), (False, 2), (False, MAX_COUNT)])
    )
    return Thing(
        draw(_heads),
        draw(_colors),
        states,
        draw(inner),
        draw(st.none() | places),
        every,
        count,
        draw(inner),
    )


def _actions(verbs):
    def arguments(verb):
        return st.tuples(*(things() if role is Role.THING else places for role in ROLES[verb]))

    return st.sampled_from(sorted(verbs - {Verb.IS})).flatmap(
        lambda verb: st.builds(Action, st.just(verb), arguments(verb))
    )


programs = (
    st.lists(_actions(set(Verb) - QUESTIONS), min_size=1, max_size=3)
    | st.lists(_actions(QUESTIONS), min_size=1, max_size=1)
).map(lambda actions: Program(tuple(actions)))
