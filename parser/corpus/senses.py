"""Gives words the senses that they have in a household, whatever the source of the sentence.

A word of two senses gets each as its label, at a guessed rate, so that the model learns to doubt it.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from parser.corpus.example import Example
from parser.lexicon import Lexicon
from parser.meaning import Context, Meaning, Mention, NoProgram, Reason
from robot_sim.language.program import ANYWHERE, FLOOR, Action, Program, Thing
from robot_sim.language.verbs import Verb
from robot_sim.world.groups import members
from robot_sim.world.kinds import Trait

_BIN, _SINK = Thing("garbage_can"), Thing("sink")
# How often each word means the bin, where nothing else in the sentence says so.
_PLACES = {"basket": 0.25, "bucket": 0.2, "container": 0.15, "recycl": 0.65, "can": 0.6}
_VERBS = {"toss": 0.65, "chuck": 0.75, "dump": 0.55, "ditch": 0.75, "lose": 0.55}
_LOOSE_VERB = re.compile(rf"\b({'|'.join(_VERBS)})\b")
_SURELY_THE_BIN = re.compile(
    r"\b(away|out(?! of)|(?<!recycling )(?<!recycle )bin|binn\w+|trash\w*|garbage|rubbish|dustbin"
    r"|waste\w*|rid|discard\w*|dispos\w+|junk|scrap)\b"
)
_SPOILT = re.compile(
    r"\b(rotten|mou?ldy|stale|expired|wilted|ruined|broken|useless|bad|smells|gone \w+|past it"
    r"|(no|any) good|(doesn't|don't) (work|need|want))\b"
)
_SEASONINGS = ("salt", "pepper", "black pepper")
_LETTING_FALL = re.compile(r"\b(drop|throw|toss|chuck|fling|lob|sling)\b(?!.*\boff\b)")


def household_sense(example: Example, lexicon: Lexicon, rng: Random) -> Example:
    """The example, labelled with one thing that a household may mean by its words."""
    meaning, text = example.meaning, example.text.lower()
    if not isinstance(meaning, Program) or meaning.is_question:
        return example
    mentions = lexicon.mentions(example.text, example.context)
    actions = (_literally(a, text, mentions, example.context, rng) for a in meaning.actions)
    program = Program(tuple(actions))
    return replace(example, meaning=_other_sense(program, example, mentions, rng) or program)


def has_two_senses(text: str, mentions: Sequence[Mention]) -> bool:
    """Only a word that may mean something else speaks of the bin."""
    text = text.lower()
    return not _SURELY_THE_BIN.search(text) and bool(_LOOSE_VERB.search(text) or _near(mentions))


def _near(mentions: Sequence[Mention]) -> Mention | None:
    return next((m for m in reversed(mentions) if _BIN.head in m.near), None)


def _literally(
    action: Action, text: str, mentions: Sequence[Mention], context: Context, rng: Random
) -> Action:
    """Contents are not their container, and what is thrown on the floor falls."""
    if action.verb is not Verb.PUT:
        return action
    thing, place = action.args
    if place == Thing(FLOOR) and _LETTING_FALL.search(text):
        return Action(Verb.DROP, (thing,))
    words = {text[m.start : m.end] for m in mentions if thing.head in m.kinds}
    liquid = bool(words) and words <= {*context.liquids, "wine"}
    if not liquid and not (words and words <= set(_SEASONINGS)):
        return action
    kinds = [context.kinds[key] for key in members(context.kinds, place.head)]
    if kinds and not place.relation and all(k.portable and Trait.VESSEL in k for k in kinds):
        return replace(action, verb=Verb.POUR)
    # "The wine" is also a name for its bottle.
    if liquid and place == _BIN and (words != {"wine"} or rng.random() < 0.6):
        named = any(_BIN.head in mention.kinds and mention.start for mention in mentions)
        return Action(Verb.POUR, (thing, _BIN if named else _SINK))
    return action


def _other_sense(
    program: Program, example: Example, mentions: Sequence[Mention], rng: Random
) -> Meaning | None:
    text = example.text.lower()
    if not any(_bins(a) for a in program.actions) or not has_two_senses(text, mentions):
        return None
    luck = rng.random() * (0.65 if _SPOILT.search(text) else 1)
    if near := _near(mentions):
        word = example.text[near.start : near.end]
        rate = next((rate for stem, rate in _PLACES.items() if stem in word.lower()), 1)
        return NoProgram(Reason.UNKNOWN_THING, word) if luck > rate else None
    verb = _LOOSE_VERB.findall(text)[-1]
    if verb == "toss" and "lettuce" in program.kinds() and not _SPOILT.search(text):
        return NoProgram(Reason.BEYOND) if luck > 0.35 else None
    if luck <= _VERBS[verb]:
        return None
    return Program(tuple(_harmless(a, verb) if _bins(a) else a for a in program.actions))


def _bins(action: Action) -> bool:
    return action.verb is Verb.PUT and action.args[1].head == _BIN.head


def _harmless(action: Action, verb: str) -> Action:
    """To toss or chuck a thing may be to pass it, and to dump or lose it may be to set it aside."""
    thing = action.args[0]
    if verb in ("toss", "chuck"):
        return Action(Verb.GIVE, (thing,))
    return Action(Verb.PUT, (thing, Thing(ANYWHERE)))
