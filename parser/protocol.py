"""The least that someone else's parser needs, and its adapter to the console's richer protocol."""

from collections.abc import Sequence
from numbers import Real
from typing import Protocol

from parser.meaning import Candidate, Context, NoProgram, Parse, Reason
from robot_sim.language.reader import ProgramError, read_program
from robot_sim.world.state import World

_MOST_READINGS = 10


class Parser(Protocol):
    def parse(self, text: str, world: World) -> Sequence[tuple[str | None, float]]:
        """Programs as text, or None for no program, with confidences, the best first."""


class ParserError(Exception):
    """The parser failed, or its answer isn't what the protocol asks for."""


class ExternalParser:
    """Trusts nothing that the parser gives: each program is read, and each confidence checked."""

    trained_kinds = None

    def __init__(self, parser: Parser) -> None:
        self._parser = parser

    def parse(self, text: str, context: Context) -> Parse:
        world = context.world
        assert world
        try:  # the parser gets a copy, since a dictionary can be changed
            readings = list(self._parser.parse(text, world.changed(())))[:_MOST_READINGS]
        except ParserError:
            raise
        except Exception as error:
            raise ParserError("the parser failed") from error
        candidates: list[Candidate] = []
        for number, (program, confidence) in enumerate(readings):
            if not isinstance(confidence, Real) or not 0 <= float(confidence) <= 1:
                raise ParserError(f"the parser's confidence {confidence!r} isn't from 0 to 1")
            try:
                meaning = (
                    NoProgram(Reason.NOT_A_COMMAND)
                    if program is None
                    else read_program(program, world.room.verbs)
                )
            except ProgramError as error:
                if number == 0:  # a runner-up never takes the place of a best reading
                    raise ParserError(f"the parser's program can't be read: {error}") from error
            else:
                candidates.append(Candidate(meaning, float(confidence)))
        return Parse(tuple(candidates) or (Candidate(NoProgram(Reason.NOT_A_COMMAND), 1.0),))
