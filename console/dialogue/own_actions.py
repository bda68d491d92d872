"""Parses words that may have a scene's own actions among them, with a parser that knows of none."""

import math
from dataclasses import replace
from itertools import product

from console.english.descriptions import roughly
from console.english.own_orders import (
    is_asking,
    orders_own_action,
    parts_of,
    unknown_noun,
    without_own_states,
)
from console.english.reading import Reading
from parser.meaning import Candidate, Context, DetailedParser, NoProgram, Parse, Reason
from robot_sim.language.program import MAX_ACTIONS, Program

_MOST_OF_A_PART, _MOST_JOINED = 3, 10  # candidates


def parse_with_own(parser: DetailedParser, reading: Reading, context: Context) -> Parse:
    """The parser gets only the other orders. The check then holds the whole against the words."""
    if context.world is None or not orders_own_action(reading):
        return parser.parse(without_own_states(reading), context)
    if (parts := parts_of(reading, context.world, roughly)) is None:
        if is_asking(reading) and len(reading.sentence.clauses) == 1:
            return _no_program(Reason.NOT_A_COMMAND)
        noun = unknown_noun(reading)
        return _no_program(Reason.UNKNOWN_THING if noun else Reason.BEYOND, noun)
    choices: list[list[tuple[Program, Candidate]]] = []
    for part in parts:
        if isinstance(part, Program):
            choices.append([(part, Candidate(part, 1.0))])
            continue
        parse = parser.parse(without_own_states(replace(reading, text=part)), context)
        orders = [
            (candidate.meaning, candidate)
            for candidate in parse.candidates[:_MOST_OF_A_PART]
            if isinstance(candidate.meaning, Program) and not candidate.meaning.is_question
        ]
        if not orders or orders[0][1] is not parse.best:  # all of it is done, or none
            refused = isinstance(parse.best.meaning, NoProgram)
            return Parse((parse.best,), parse.mentions) if refused else _no_program(Reason.BEYOND)
        # Runners-up are kept for only so many parts, since their number multiplies.
        choices.append(orders if math.prod(map(len, choices)) < _MOST_JOINED else orders[:1])
    best, *rivals = map(_joined, product(*choices))
    if best is None:
        return _no_program(Reason.BEYOND)
    ranked = sorted(filter(None, rivals), key=lambda candidate: -candidate.confidence)
    return Parse((best, *ranked)[:_MOST_JOINED])


def _joined(parts: tuple[tuple[Program, Candidate], ...]) -> Candidate | None:
    actions = tuple(action for program, _ in parts for action in program.actions)
    confidence = math.prod(candidate.confidence for _, candidate in parts)
    tokens = tuple(token for _, candidate in parts for token in candidate.tokens)
    return Candidate(Program(actions), confidence, tokens) if len(actions) <= MAX_ACTIONS else None


def _no_program(reason: Reason, word: str | None = None) -> Parse:
    return Parse((Candidate(NoProgram(reason, word), 1.0),))
