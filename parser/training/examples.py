"""Turns corpus rows into training examples whose labels say what the words say."""

import re
from dataclasses import replace
from random import Random

from parser import cues
from parser.corpus.fillers import Fillers
from parser.corpus.generator import Example
from parser.corpus.rows import GOAL, STEP, WALK, Row
from parser.lexicon import Lexicon
from parser.meaning import Context, Mention, NoProgram, Reason
from parser.neural.grounding import Grounding
from robot_sim.language.program import MAKES, Program, Thing, Verb, single
from robot_sim.world.kinds import KindEntry, shipped_kinds, with_own

_TWO = r"\b(two|2|both|pair|couple|another|second|twice)\b"
_BESIDE = r"\b(next to|beside|by|near|left|right|front|behind|between|corner|edge)\b"
_AWAY = r"\b(throw|toss|discard|dispos|recycl|rid\b|can\b)"
_TAKEN_BACK = r"\b(tak|remov|pick|grab|retriev|out|back|get|pull|wait)"


def example_from(row: Row, lexicon: Lexicon, rng: Random) -> Example | None:
    """None for an ALFRED row whose words don't bear its label out."""
    context = context_for(row, rng)
    if row.program is None:
        return Example(row.text, NoProgram(Reason.NOT_A_COMMAND), context, row.group or "user")
    if row.group not in (GOAL, STEP, WALK):
        return Example(row.text, row.program, context, "user")
    program = _as_worded(row, row.program, lexicon.mentions(row.text, context), context)
    return Example(row.text, program, context, row.group) if program else None


def is_borne_out(row: Row, lexicon: Lexicon) -> bool:
    """The words say all that the label does, by rules that know nothing of the model."""
    example = example_from(row, lexicon, Random(0))
    return example is not None and example.meaning == row.program


def context_for(row: Row, rng: Random) -> Context:
    """The row's own room, or else a random one that has what its program needs."""
    if row.room is not None:
        return row.plain_context()
    kinds = row.program.kinds() if row.program else set()
    own = kinds.difference(shipped_kinds())
    context = Fillers(rng).context(kinds - own)
    if not own:
        return context
    return replace(
        context, room=context.room | own, kinds=with_own(dict.fromkeys(own, KindEntry()))
    )


def _as_worded(
    row: Row, label: Program, mentions: tuple[Mention, ...], context: Context
) -> Program | None:
    """ALFRED's labels say what the robot was seen to do, which is sometimes more than was asked."""
    text = row.text.lower()
    verb, (thing, *places) = label.actions[0].verb, label.actions[0].args
    naming = [m for m in mentions if thing.head in m.kinds]
    if verb is Verb.GO:
        carrying = row.holding and any(row.holding.head in m.kinds for m in mentions)
        return (
            None if carrying or re.search(r"\b(carry|bring|take|open|pick|put)\b", text) else label
        )
    if not naming and row.holding and thing.head == row.holding.head and re.search(r"\bit\b", text):
        thing = Thing("it")
    if thing.count == 2 and not re.search(_TWO, text):
        if not naming or not naming[0].plural:
            return None
        if cues.is_definite(text, naming[0]):
            thing = replace(thing, count=1, every=True)
    if not _action_is_said(row, label, mentions):
        return None
    program = single(verb, thing, *places)
    said = all(cues.signals(text, state) for part in program.parts() for state in part.states)
    unsaid = naming and cues.states_of(text, naming[0]) - thing.states - {MAKES.get(verb)}
    if not _states_are_said(text, thing):
        return None
    return program if said and not unsaid and Grounding(mentions, context).covers(program) else None


def _action_is_said(row: Row, label: Program, mentions: tuple[Mention, ...]) -> bool:
    text, verb, place = row.text.lower(), label.actions[0].verb, label.actions[0].args[-1].head
    if verb is not Verb.PUT:
        return verb not in MAKES or _asks_for(verb, text)
    if row.group == STEP and re.search(r"\b(and|then) (pick|take|grab|get|remove)", text):
        return False  # two actions under the label of one
    named = any(place in mention.kinds for mention in mentions)
    return named or re.search(_AWAY if place == "garbage_can" else _BESIDE, text) is not None


def _asks_for(verb: Verb, text: str) -> bool:
    """ "Put the egg in the microwave" must stay a put, whatever the robot went on to do."""
    merely_put = re.match(r"(open|put|place|set)\b", text) and not re.search(_TAKEN_BACK, text)
    return not merely_put or cues.signals(_without_appliances(text), MAKES[verb]) or " on" in text


def _states_are_said(text: str, thing: Thing) -> bool:
    """The fridge as a destination doesn't say "cold", but the fridge on the way does."""
    head, _, last = text.rstrip(". ").rpartition(" ")
    return all(cues.signals(f"{head} {_without_appliances(last)}", s) for s in thing.states)


def _without_appliances(text: str) -> str:
    return re.sub(r"\b(microwave|fridge|refrigerator|freezer)\b", "", text)
