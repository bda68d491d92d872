"""A sentence with its meaning and its room, and the text form of a meaning."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from parser.lexicon import Lexicon
from parser.meaning import Amendment, Context, Meaning, Mention, NoProgram, Reason
from robot_sim.language.canonical import canonical
from robot_sim.language.program import Program, Thing
from robot_sim.language.reader import read_program, read_thing
from robot_sim.language.verbs import Role
from robot_sim.world.groups import members


@dataclass(frozen=True)
class Example:
    text: str
    meaning: Meaning
    context: Context
    group: str


def read_meaning(text: str) -> Meaning:
    reason, _, word = text.partition(" ")
    if reason in tuple(Reason):
        return NoProgram(Reason(reason), word or None)
    if amended := re.fullmatch(r"\((?:amend_(\w+)|likewise) (.*)\)", text):
        return Amendment(Role(amended[1] or Role.THING), read_thing(amended[2]), not amended[1])
    return canonical(read_program(text))


def parts_of(meaning: Meaning) -> list[Thing]:
    match meaning:
        case Program():
            return list(meaning.parts())
        case Amendment():
            return list(meaning.thing.parts())
        case NoProgram():
            return []


def kinds_of(meaning: Meaning) -> set[str]:
    return set().union(*(part.kinds() for part in parts_of(meaning)))


def rewritten(meaning: Meaning, change: Callable[[Thing], Thing]) -> Meaning:
    match meaning:
        case Program():
            return meaning.rewrite(change)
        case Amendment():
            return replace(meaning, thing=meaning.thing.rewrite(change))
        case NoProgram():
            return meaning


def with_heads(meaning: Meaning, heads: dict[str, str]) -> Meaning:
    return rewritten(meaning, lambda thing: replace(thing, head=heads.get(thing.head, thing.head)))


def head_as_said(head: str, mentions: Sequence[Mention], context: Context) -> str:
    """What the words make of a head in this room: "the table" among three is the group `table`."""
    if any(head in mention.kinds for mention in mentions):
        return head
    meant = members(context.kinds, head)
    said = (named for mention in mentions for named in sorted(mention.named))
    return next((named for named in said if members(context.kinds, named) & meant), head)


def as_said(example: Example, lexicon: Lexicon) -> Example:
    """With each head of its meaning as `head_as_said` gives it."""
    context, heads = example.context, kinds_of(example.meaning)
    mentions = lexicon.mentions(example.text, context)
    spare = [mention for mention in mentions if not mention.kinds & heads]
    unnamed = heads.difference(*(mention.kinds for mention in mentions))
    said = {head: head_as_said(head, spare, context) for head in unnamed}
    return replace(example, meaning=with_heads(example.meaning, said))
