"""A program as an English order, made by rule so that it can't invent anything."""

from collections.abc import Collection
from dataclasses import replace

from gloss.phrases import noun_phrase, preposition
from robot_sim.language.program import MAKES, PRONOUNS, Action, Program, State, Thing, Verb
from robot_sim.world.kinds import Kinds
from robot_sim.world.naming import listed

TEMPLATES = {
    Verb.GO: "go to {0}",
    Verb.PICK: "pick up {0}",
    Verb.PUT: "put {0} {in} {1}",
    Verb.GIVE: "bring {you} {0}",
    Verb.DROP: "drop {0} on the floor",
    Verb.SLICE: "slice {0}",
    Verb.HEAT: "heat {0}",
    Verb.CHILL: "chill {0}",
    Verb.WASH: "wash {0}",
    Verb.POUR: "empty {0} {in}to {1}",
    Verb.OPEN: "open {0}",
    Verb.CLOSE: "close {0}",
    Verb.SWITCH_ON: "switch on {0}",
    Verb.SWITCH_OFF: "switch off {0}",
    Verb.EXAMINE: "look at {0} under {1}",
    Verb.WHERE: "tell {you} where to find {0}",
    Verb.CONTENTS: "tell {you} what is {in} {0}",
    Verb.HOLDING: "tell {you} what {i_am} holding",
    Verb.PUT_BACK: "put {0} back",
    Verb.PUT_AWAY: "put {0} away",
    Verb.FILL: "fill {0}",
    Verb.IS: "tell {you} whether {0} is {1}",
    Verb.EXISTS: "tell {you} whether there is {0}",
    Verb.HOW_MANY: "count {0}",
    Verb.WHICH: "describe {0}",
    Verb.WHERE_ROBOT: "tell {you} where {i_am}",
    Verb.LAST_ACTION: "tell {you} what was done last",
    Verb.WHY: "tell {you} why",
}
_WITH_IT = {
    Verb.PICK: "pick {0} up",
    Verb.GIVE: "bring {0} to {you}",
}
_ROBOT, _OPERATOR = {"you": "you", "i_am": "I am"}, {"you": "me", "i_am": "you are"}
_MAKERS = {state: verb for verb, state in MAKES.items()}
Made = Collection[tuple[str, State]]


def say(program: Program, kinds: Kinds, made: Made = (), *, as_operator: bool = False) -> str:
    """In lower case, with no full stop. States in `made` become verbs: "slice the tomato and..."."""
    voice = _OPERATOR if as_operator else _ROBOT
    if len(program.actions) == 1 and _is_made(program.actions[0], made):
        return _step_by_step(program.actions[0], kinds, voice)
    return ", then ".join(_clause(action, kinds, voice) for action in program.actions)


def _clause(action: Action, kinds: Kinds, voice: dict[str, str], subject: str | None = None) -> str:
    phrases = [noun_phrase(arg, kinds) for arg in action.args]
    template = TEMPLATES[action.verb]
    if action.verb is Verb.PUT and action.args[1] == Thing("garbage_can"):
        template = (
            "throw {0} away" if (subject or phrases[0]) in ("it", "them") else "throw away {0}"
        )
    if subject:
        template, phrases[0] = _WITH_IT.get(action.verb, template), subject
    where = preposition(action.args[-1], kinds) if action.args else ""
    return template.format(*phrases, **voice, **{"in": where})


def _is_made(action: Action, made: Made) -> bool:
    if not action.args or action.verb is Verb.WHERE:
        return False
    thing = action.args[0]
    single = not (thing.every or thing.count > 1 or thing.containing or thing.head in PRONOUNS)
    return (
        single and bool(thing.states) and all((thing.head, state) in made for state in thing.states)
    )


def _step_by_step(action: Action, kinds: Kinds, voice: dict[str, str]) -> str:
    thing = action.args[0]
    subject, clauses = noun_phrase(replace(thing, states=frozenset()), kinds), []
    for state in reversed(State):
        if state in thing.states:
            clauses.append(TEMPLATES[_MAKERS[state]].format(subject))
            subject = "a slice" if state is State.SLICED else "it"
    return listed([*clauses, _clause(action, kinds, voice, subject)])
