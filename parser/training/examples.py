"""Turns corpus rows into training examples whose labels say what the words say."""

import re
from dataclasses import replace
from random import Random

from parser.context import context_of
from parser.corpus.example import Example, as_said
from parser.corpus.fillers import random_room
from parser.corpus.relabelling import relabelled
from parser.corpus.rows import UNRELATED, Row
from parser.lexicon import Lexicon
from parser.meaning import Context, NoProgram, Reason
from parser.neural.grounding import Grounding
from parser.plain import plain_program
from robot_sim.language.program import Program
from robot_sim.world.kinds import KindEntry, shipped_groups, shipped_kinds, with_own

# To an assistant these are unrelated speech, but this robot can answer them.
_ANSWERABLE = re.compile(
    r"\b(find|where|locate|lost|misplaced|seen|look)\b.*phone|phone.*\b(find|where)"
)


def example_from(row: Row, lexicon: Lexicon, rng: Random) -> Example | None:
    """None for a public row whose words don't bear its label out."""
    context = context_for(row, rng)
    if row.program is None:
        if row.group == UNRELATED and _ANSWERABLE.search(row.text):
            return None
        return Example(row.text, NoProgram(Reason.NOT_A_COMMAND), context, row.group or "user")
    if not row.is_alfreds:
        return as_said(Example(row.text, row.program, context, "user"), lexicon)
    mentions = lexicon.mentions(row.text, context)
    program = relabelled(row, row.program, mentions, context)
    if not program or not Grounding(row.text, mentions, context).covers(program):
        return None
    # What the robot holds must not be needed to understand the words.
    context = replace(context, holding=None) if rng.random() < 0.5 else context
    return Example(row.text, program, context, str(row.group))


def is_borne_out(row: Row, lexicon: Lexicon) -> bool:
    """The words say all that the label does, by rules that know nothing of the model."""
    example = example_from(row, lexicon, Random(0))
    if not example or not row.program or not isinstance(example.meaning, Program):
        return False
    label = as_said(replace(example, meaning=row.program), lexicon).meaning
    return isinstance(label, Program) and plain_program(example.meaning) == plain_program(label)


def context_for(row: Row, rng: Random) -> Context:
    """The row's own world or room, or else a random one that has what its program needs."""
    if row.world:
        return context_of(row.world)
    if row.room is not None:
        return row.plain_context()
    heads = row.program.kinds() if row.program else set()
    own = sorted(heads.difference(shipped_kinds(), shipped_groups()))
    return random_room(rng, heads, with_own(dict.fromkeys(own, KindEntry())) if own else None)
