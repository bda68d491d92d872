from dataclasses import replace

from hypothesis import strategies as st

from robot_sim.language.program import (
    ANYTHING,
    ANYWHERE,
    MAX_COUNT,
    ME,
    PRONOUNS,
    Action,
    Condition,
    Program,
    Relation,
    Thing,
)
from robot_sim.language.verbs import Role, State, Verb
from robot_sim.world.kinds import COLORS, shipped_groups, shipped_kinds

_heads = st.sampled_from([*shipped_kinds(), *shipped_groups(), *PRONOUNS, ANYTHING])
_colors = st.none() | st.sampled_from(COLORS)
_plain = st.builds(Thing, _heads, _colors)
_states = st.frozensets(st.sampled_from(State)).filter(lambda s: not {State.HOT, State.COLD} <= s)
_numbers = st.sampled_from(
    [{}, {}, {"whichever": True}, {"every": True}, {"count": 2}, {"count": MAX_COUNT}]
)


@st.composite
def _placed(draw, things):
    thing, relation = draw(things), draw(st.none() | st.sampled_from(Relation))
    landmark = draw(_plain | st.just(Thing(ME))) if relation and relation.has_landmark else None
    return replace(thing, relation=relation, landmark=landmark)


def _things(inner):
    described = st.builds(
        Thing,
        _heads,
        _colors,
        _states,
        containing=inner,
        source=st.none() | _plain,
        excepting=st.lists(inner, max_size=3).map(lambda each: tuple(filter(None, each))),
        conditions=st.frozensets(st.sampled_from(Condition), max_size=2),
    )
    return _placed(st.builds(lambda thing, number: replace(thing, **number), described, _numbers))


things = _things(st.none() | _things(st.none()))
places = _placed(_plain | st.just(Thing(ANYWHERE))) | st.just(Thing(ME))
_claims = _placed(
    st.builds(
        Thing,
        st.just("it"),
        _colors,
        _states,
        source=st.none() | _plain,
        conditions=st.frozensets(st.sampled_from(Condition), max_size=2),
    )
)


@st.composite
def _actions(draw, verbs):
    verb = draw(st.sampled_from(sorted(verbs)))
    args = [draw(things if role is Role.THING else places) for role in verb.roles]
    if verb is Verb.IS:
        args[1] = draw(_claims)
    means = None if verb.is_question else draw(st.none() | _plain)
    pieces = draw(st.none() | st.integers(2, MAX_COUNT)) if verb is Verb.SLICE else None
    return Action(verb, tuple(args), means, pieces)


programs = (
    st.lists(_actions({verb for verb in Verb if not verb.is_question}), min_size=1, max_size=3)
    | st.lists(_actions({verb for verb in Verb if verb.is_question}), min_size=1, max_size=1)
).map(lambda actions: Program(tuple(actions)))
