"""The meaning of a question that is given as a program."""

from dataclasses import replace

from gloss.phrases import kind_of
from gloss.questions.properties import own_state
from gloss.questions.query import (
    ANY_THING,
    Among,
    At,
    Claim,
    Form,
    Has,
    Holds,
    Not,
    Placed,
    Quantifier,
    Query,
    Test,
    Things,
    all_of,
)
from robot_sim.language.program import PRONOUNS, Condition, Program, Thing
from robot_sim.language.verbs import State, Verb
from robot_sim.planning.selection import is_floor, is_operator, is_wildcard
from robot_sim.world.state import World

FORMS = {
    Verb.WHERE: Form.WHERE,
    Verb.CONTENTS: Form.CONTENTS,
    Verb.HOLDING: Form.HOLDING,
    Verb.IS: Form.WHETHER,
    Verb.EXISTS: Form.WHETHER,
    Verb.HOW_MANY: Form.HOW_MANY,
    Verb.WHICH: Form.WHICH,
    Verb.WHERE_ROBOT: Form.WHERE_ROBOT,
    Verb.LAST_ACTION: Form.LAST_RUN,
}
# Any other state or condition is the property of its own name.
_TESTS: dict[State | Condition, Test] = {
    State.HOT: Has("heated"),
    Condition.FULL: Has("filled"),
    Condition.OPENED: Has("open"),
    Condition.TURNED_ON: Has("on"),
    Condition.TURNED_OFF: Has("off"),
}


def query_of(program: Program, world: World) -> Query:
    """Its pronouns must be settled already."""
    verb, args = program.actions[0].verb, program.actions[0].args
    form = FORMS.get(verb, Form.BEYOND)
    if not args:
        return Query(form)
    if is_operator(world, args[0]):
        with_you = Query(Form.WHICH, (Claim(ANY_THING, Has("with_you")),))
        return with_you if verb is Verb.CONTENTS else Query(Form.WHERE_OPERATOR)
    if is_floor(world, args[0]):
        on_the_floor = Query(Form.WHICH, (Claim(ANY_THING, Has("on_the_floor")),))
        return on_the_floor if verb is Verb.CONTENTS else Query(Form.BEYOND)
    things = _things(args[0], world)
    if verb in (Verb.EXISTS, Verb.HOW_MANY, Verb.WHICH):
        # "Is there one in the drawer?" is about any of the kind.
        is_any = verb is Verb.EXISTS or args[0].source or len(things.ids or ()) == 1
        ids = None if is_any and things.kinds and verb is not Verb.WHICH else things.ids
        things = replace(things, quantifier=Quantifier.SOME, ids=ids)
    test = all_of(*_tests(args[1], world)) if verb is Verb.IS else all_of()
    return Query(form, (Claim(things, test),))


def _things(thing: Thing, world: World) -> Things:
    is_vague = thing.head in PRONOUNS or is_wildcard(world, thing)
    slices = State.SLICED in thing.states
    noun = "" if is_vague else kind_of(thing.head, world.room.kinds).name + " slice" * slices
    return Things(
        None if is_vague else world.room.members(thing.head),
        ids=thing.ids,
        tests=_tests(replace(thing, states=thing.states - {State.SLICED}), world),
        quantifier=Quantifier.ALL if thing.every or thing.count > 1 else Quantifier.THE,
        least=thing.count,
        drinks=thing.head == "drink",
        slices=slices,
        noun=noun,
    )


def _tests(thing: Thing, world: World) -> tuple[Test, ...]:
    tests: list[Test] = [Has(thing.color)] if thing.color else []
    qualities: list[State | Condition] = [*sorted(thing.states), *sorted(thing.conditions)]
    tests += [_TESTS.get(each, Has(str(each))) for each in qualities]
    tests += [own_state(word, world) for word in sorted(thing.own_states)]
    if inside := thing.containing:
        tests.append(Holds(replace(_things(inside, world), quantifier=Quantifier.SOME)))
    if source := thing.source:
        tests.append(_at(source, world))
    if thing.relation:
        mark = thing.landmark
        is_thing = mark and not is_operator(world, mark)
        tests.append(Placed(thing.relation, _things(mark, world) if mark and is_thing else None))
    tests += [Not(Among(_things(spared, world))) for spared in thing.excepting]
    return tuple(tests)


def _at(source: Thing, world: World) -> Test:
    if is_floor(world, source):
        return Has("on_the_floor")
    return Has("with_you") if is_operator(world, source) else At(_things(source, world))
