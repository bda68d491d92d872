"""A program as an English order, made by rule so that it can't invent anything."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from gloss.phrases import is_operator, is_wildcard, kind_of, noun_phrase, number_word, preposition
from robot_sim.language.program import PRONOUNS, Action, Condition, Program, Relation, Thing
from robot_sim.language.verbs import MADE_BY, MAKES, State, Verb
from robot_sim.planning.positions import WORDS
from robot_sim.planning.treatments import can_fill, is_kettle
from robot_sim.world.groups import members
from robot_sim.world.kinds import Kinds, Trait
from robot_sim.world.naming import CONDITION_WORDS, listed

_WITH_IT = {
    "pick up {0}": "pick {0} up",
    "bring {you} {0}": "bring {0} to {you}",
    "switch on {0}": "switch {0} on",
    "switch off {0}": "switch {0} off",
    "put back {0}": "put {0} back",
    "put away {0}": "put {0} away",
    "throw away {0}": "throw {0} away",
}
_ROBOT = {"you": "you", "i_am": "I am", "i": "I"}
_OPERATOR = {"you": "me", "i_am": "you are", "i": "you"}
Made = Collection[tuple[str, State]]


def say(
    program: Program,
    kinds: Kinds,
    made: Made = (),
    *,
    as_operator: bool = False,
    subjects: Mapping[int, str] | None = None,
) -> str:
    """In lower case, with no full stop. States in `made` become verbs: "slice the tomato and...".

    `subjects` has other words for the first argument, by the number of the action.
    """
    voice = _OPERATOR if as_operator else _ROBOT
    if len(program.actions) == 1 and not subjects and _is_made(program.actions[0], made):
        return _step_by_step(program.actions[0], kinds, voice)
    runs: list[tuple[Action, list[str]]] = []
    for number, action in enumerate(program.actions):
        subject = (subjects or {}).get(number)
        names = [subject or noun_phrase(arg, kinds, voice["you"]) for arg in action.args[:1]]
        if (
            runs
            and not subject
            and _is_one_list(runs[-1][0], action, kinds)
            and names[0] not in runs[-1][1]
        ):
            runs[-1][1].extend(names)
        else:
            runs.append((action, names))
    return ", then ".join(_clause(action, kinds, voice, listed(names)) for action, names in runs)


def _is_one_list(first: Action, second: Action, kinds: Kinds) -> bool:
    """The same is done to two things that a few words name: "put the fork and the spoon away"."""
    things = (*first.args[:1], *second.args[:1])
    return (
        first.verb not in (Verb.GO, Verb.PICK)
        and replace(first, args=first.args[1:]) == replace(second, args=second.args[1:])
        and template(first, kinds) == template(second, kinds)
        and all(thing.head in kinds and len([*thing.parts()]) == 1 for thing in things)
    )


def template(action: Action, kinds: Kinds) -> str:  # noqa: C901, PLR0911 - one case for each wording
    """The verb's own, or the one that people use for such a thing."""
    if not action.args:
        return action.verb.record.wording
    thing, last = kind_of(action.args[0].head, kinds), kind_of(action.args[-1].head, kinds)
    means = action.means and kind_of(action.means.head, kinds)
    keeps_some = (
        thing.entry.servings > 1
        or thing.key not in kinds
        or (can_fill(thing) and not thing.portable)
    )
    match action.verb:
        case Verb.GO if is_operator(action.args[0].head, kinds):
            return "come to {0}"
        case Verb.PUT if action.args[1] == Thing("garbage_can"):
            return "throw away {0}"
        case Verb.SWITCH_ON | Verb.SWITCH_OFF if Trait.FLAME in thing:
            return "light {0}" if action.verb is Verb.SWITCH_ON else "blow out {0}"
        case Verb.HEAT if means and Trait.SLOTS in means:
            return "toast {0}"
        case Verb.HEAT if is_kettle(thing) or (means and Trait.BOILER in means):
            return "boil {0}"
        case Verb.HEAT if means and Trait.OVENPROOF in means and Trait.FOOD in thing:
            return "fry {0}"
        case Verb.WASH if _is_furniture(action.args[0], kinds):
            return "wipe {0}"
        case Verb.FILL if not action.means:
            return "fill {0} with water" if thing.holds_things or thing.portable else "water {0}"
        case Verb.POUR if keeps_some and (last.portable or not last.holds_things):
            return "pour from {0} {in}to {1}"
        case _:
            return action.verb.record.wording


def _is_furniture(thing: Thing, kinds: Kinds) -> bool:
    covered = members(kinds, thing.head)
    return bool(covered) and not any(kinds[key].portable for key in covered)


def destination(place: Thing, kinds: Kinds, you: str = "you") -> str:
    """ "in the fridge", "next to the bin", "on the counter, next to the sink"."""
    anywhere = is_wildcard(place.head, kinds)
    if is_operator(place.head, kinds):
        return f"with {noun_phrase(place, kinds, you)}"
    if place.relation and place.landmark and (anywhere or place.relation is not Relation.NEAREST):
        beside = f"{WORDS[place.relation]} {noun_phrase(place.landmark, kinds, you)}"
        rest = replace(place, relation=None, landmark=None)
        bare = anywhere and rest == Thing(rest.head)
        return beside if bare else f"{destination(rest, kinds, you)}, {beside}"
    if anywhere and place == Thing(place.head):
        return "down"
    return f"{preposition(place, kinds)} {noun_phrase(place, kinds, you)}"


def _clause(action: Action, kinds: Kinds, voice: dict[str, str], subject: str) -> str:
    you = voice["you"]
    words, slots = template(action, kinds), dict(voice)
    phrases = [
        subject,
        *(noun_phrase(arg, kinds, you) for arg in action.args[1:] if "{1}" in words),
    ]
    if subject in ("it", "them", "a slice", "everything"):
        words = _WITH_IT.get(words, words)
    if "{in}" in words:
        last = action.args[-1]
        vessel = action.verb is Verb.POUR and Trait.VESSEL in kind_of(last.head, kinds)
        slots["in"] = "in" if vessel else preposition(last, kinds)
    if action.verb is Verb.PUT:
        slots["destination"] = destination(action.args[1], kinds, you)
    if action.verb is Verb.IS:
        slots["claim"] = _claim(action.args[0], action.args[1], kinds, you)
    text = words.format(*phrases, **slots)
    if action.pieces:
        text += f" into {number_word(action.pieces)} pieces"
    return text + _means(action, kinds, you)


def _means(action: Action, kinds: Kinds, you: str) -> str:
    if not (means := action.means):
        return ""
    name = noun_phrase(means, kinds, you)
    if action.verb is Verb.FILL:
        drink = kind_of(means.head, kinds).entry.dispenses
        return f" with {drink} from {name}" if drink else f" out of {name}"
    if action.verb not in MAKES and not action.verb.is_own:
        return f", using {name}"
    if action.verb in (Verb.HEAT, Verb.CHILL) or not kind_of(means.head, kinds).portable:
        return f" {preposition(means, kinds)} {name}"
    return f", using {name}" if action.args[0].containing else f" with {name}"


def _claim(thing: Thing, claim: Thing, kinds: Kinds, you: str) -> str:
    words = [*filter(None, [claim.color]), *(str(s) for s in State if s in claim.states)]
    words += [CONDITION_WORDS[c] for c in Condition if c in claim.conditions]
    if claim.containing:
        words.append(f"holding {noun_phrase(claim.containing, kinds, you)}")
    if claim.source:
        words.append(destination(claim.source, kinds, you))
    if claim.relation:
        mark = f" {noun_phrase(claim.landmark, kinds, you)}" if claim.landmark else ""
        words.append(WORDS[claim.relation] + mark)
    several = (thing.every and not is_wildcard(thing.head, kinds)) or thing.count > 1
    plural = several or thing.head == "them" or kind_of(thing.head, kinds).is_plural
    return f"{'are' if plural else 'is'} {listed(words) or 'here'}"


def _is_made(action: Action, made: Made) -> bool:
    if not action.args or Program((action,)).is_question:
        return False
    thing = action.args[0]
    single = not (thing.every or thing.count > 1 or thing.containing or thing.head in PRONOUNS)
    return (
        single and bool(thing.states) and all((thing.head, state) in made for state in thing.states)
    )


def _step_by_step(action: Action, kinds: Kinds, voice: dict[str, str]) -> str:
    thing = action.args[0]
    subject, clauses = noun_phrase(replace(thing, states=frozenset()), kinds, voice["you"]), []
    for state in reversed(State):
        if state in thing.states:
            clauses.append(MADE_BY[state].record.wording.format(subject))
            subject = "a slice" if state is State.SLICED else "it"
    return listed([*clauses, _clause(action, kinds, voice, subject)])
