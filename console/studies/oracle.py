"""`eval annotation`: what an oracle adds by answering for the tokens that the parser doubts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from console.studies.metrics import Figures, share
from console.studies.trials import Case
from parser.meaning import NoProgram
from parser.neural.decoding import Hypothesis
from parser.neural.grammar import MAX_TOKENS, to_tokens
from parser.neural.neural_parser import NeuralParser

TOP = 5


@dataclass(frozen=True)
class _Step:
    confidence: float
    rank: int  # of the gold token; 0 if it is the likeliest


def annotation_study(cases: Iterable[Case], parser: NeuralParser) -> dict[str, Figures]:
    """A wrong token that goes unasked ends its sentence, which then counts as wrong."""
    sentences = [
        list(_steps(case, parser))
        for case in cases
        if case.meant and not isinstance(case.meant, NoProgram)
    ]
    table: dict[str, Figures] = {}
    for threshold in (*(n / 10 for n in range(10)), 0.95, 0.99, 1.0):
        right, decoded, asked = [], 0, list[bool]()
        for steps in sentences:
            slip = next(
                (n for n, s in enumerate(steps) if s.rank and s.confidence >= threshold), None
            )
            reached = steps if slip is None else steps[: slip + 1]
            right.append(slip is None)
            decoded += len(reached)
            asked += [step.rank < TOP for step in reached if step.confidence < threshold]
        table[str(threshold)] = {
            "exact_match": share(right),
            "tokens_asked": len(asked) / decoded if decoded else None,
            "gold_in_top_five": share(asked),
        }
    return table


def _steps(case: Case, parser: NeuralParser) -> Iterator[_Step]:
    assert case.meant
    decoder, hypothesis = parser.decoder(case.text, case.context), Hypothesis()
    for gold in to_tokens(case.meant)[:MAX_TOKENS]:
        options = decoder.options(hypothesis)
        tokens = [token for token, _ in options]
        yield _Step(options[0][1], tokens.index(gold) if gold in tokens else len(tokens))
        if gold not in tokens:
            return
        hypothesis = hypothesis.extended(gold, 1.0)
