"""What the model is told, with the parts that change least often first."""

from collections.abc import Sequence
from dataclasses import dataclass

from parser.language_model.examples import Example
from parser.language_model.notation import NONE, heads_of
from robot_sim.language.program import Condition, Relation
from robot_sim.language.verbs import State, Verb
from robot_sim.world.state import World

_ACTIONS = ", ".join(" ".join((v, *map(str.upper, v.roles))) for v in Verb if not v.is_question)
_QUESTIONS = ", ".join(" ".join((v, *map(str.upper, v.roles))) for v in Verb if v.is_question)
INSTRUCTIONS = f"""\
Translate each sentence that is said to a robot into a program. Reply with the program alone.
Actions: {_ACTIONS}.
Join actions with "then". After slice may come "pieces N", and after slice, heat, chill, wash or \
fill may come "using THING".
Questions: {_QUESTIONS}.
Before a thing may come: all, count N, leftmost, rightmost, {", ".join((*Condition, *State))}, \
color NAME.
These come before two things: except, {", ".join(r for r in Relation if r.has_landmark)}, from, \
with. "from mug shelf" is the mug on the shelf. "with bowl egg" is the bowl with the egg in it.
Reply "{NONE}" to a remark, to what must not be done, and to what no program says.
"""


@dataclass(frozen=True)
class Prompt:
    instructions: str
    room: str
    examples: Sequence[Example]
    sentence: str


def prompt_for(sentence: str, world: World, examples: Sequence[Example]) -> Prompt:
    held = f"The robot holds: {world.held.kind}\n" if world.held else ""
    room = (
        f"Things and places: it them other me anything anywhere floor {' '.join(heads_of(world))}\n"
    )
    return Prompt(INSTRUCTIONS, room + held, examples, sentence)
