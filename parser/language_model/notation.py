"""How the model writes a program: the grammar's tokens as words, with no brackets.

`(do (open fridge) (give (cold egg)))` is written `open fridge then give cold egg`.
"""

from collections.abc import Iterator, Sequence

from parser.meaning import NoProgram, Reason
from parser.neural import grammar
from parser.neural.grammar import END, KIND, START, Stack
from robot_sim.language.canonical import canonical
from robot_sim.language.program import NO_KIND, Program
from robot_sim.language.reader import ProgramError, read_program
from robot_sim.language.verbs import Verb
from robot_sim.world.groups import group_names
from robot_sim.world.state import World

NONE = "none"
_NO_PROGRAM = Reason.NOT_A_COMMAND.value
_VERBS = frozenset(map(str, Verb))
_DESCRIBED_BY_IS = grammar.part_of(Verb.IS, 1)


def heads_of(world: World) -> tuple[str, ...]:
    """The kinds in the room, and the group words that stand for one of them."""
    kinds = {item.kind for item in world}
    groups = {group for group in group_names(world.room.kinds) if world.room.members(group) & kinds}
    return tuple(sorted(map(grammar.token_of, (kinds | groups).difference(NO_KIND))))


def allowed(stack: Stack, heads: Sequence[str]) -> Iterator[str]:
    """The tokens that may come next. The protocol has no follow-ups, and one "no program"."""
    expected = grammar.expansions(stack[0])
    if stack == START:
        yield from (*map(str, Verb), _NO_PROGRAM)
    elif stack[0].name == _DESCRIBED_BY_IS:
        yield from (token for token in expected if token == "it" or token not in (KIND, *NO_KIND))
    else:
        for token in expected:
            yield from heads if token == KIND else (token,)


def words_for(token: str, stack: Stack) -> str:
    """What is written for a token, where `stack` is open before it. The end has no words."""
    if stack == START:
        return NONE if token == _NO_PROGRAM else token
    if token == END:
        return ""
    return f" then {token}" if token in _VERBS else f" {token}"


def write(program: Program | None) -> str:
    tokens = grammar.to_tokens(program or NoProgram(Reason.NOT_A_COMMAND))
    return "".join(map(words_for, tokens, grammar.stacks_before(tokens)))


def program_text(tokens: Sequence[str]) -> str | None:
    """Of a whole sequence, in the program language. Raises ProgramError if it is past a limit."""
    meaning = grammar.from_tokens(tokens)
    return str(canonical(read_program(str(meaning)))) if isinstance(meaning, Program) else None


def can_be_written(program: Program) -> bool:
    """The grammar has `any` only for a pronoun, and a means only for some verbs."""
    tokens = grammar.to_tokens(program)
    try:
        grammar.stacks_before(tokens)
        return program_text(tokens) == str(program)
    except (LookupError, ProgramError):
        return False
