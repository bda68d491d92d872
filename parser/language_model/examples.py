"""Chooses the labelled sentences that are most like the one to be parsed."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from parser.corpus.talk import talk_lines
from parser.language_model import notation
from parser.meaning import NoProgram
from robot_sim.language.program import Program


@dataclass(frozen=True)
class Example:
    text: str
    answer: str


def shipped_examples() -> tuple[Example, ...]:
    """The lines of the conversations that the shipped parser is trained on, less the follow-ups."""
    answers = {}
    for line in talk_lines("train"):
        if isinstance(line.meaning, NoProgram):
            answers[line.text] = notation.write(None)
        elif isinstance(line.meaning, Program) and notation.can_be_written(line.meaning):
            answers[line.text] = notation.write(line.meaning)
    return tuple(Example(text, answer) for text, answer in answers.items())


class ExampleIndex:
    """Ranks by the cosine of words and pairs of words, each weighted by how rare it is."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self._terms = {example: _terms(example.text) for example in examples}
        counts = Counter(term for terms in self._terms.values() for term in terms)
        self._weights = {term: math.log(1 + len(examples) / n) ** 2 for term, n in counts.items()}
        self._lengths = {e: math.sqrt(self._weight(terms)) or 1 for e, terms in self._terms.items()}

    def nearest(self, text: str, count: int) -> list[Example]:
        """The nearest comes last, so that it stands beside the sentence in a prompt."""
        terms = _terms(text)

        def similarity(example: Example) -> float:
            return self._weight(terms & self._terms[example]) / self._lengths[example]

        return sorted(self._terms, key=similarity)[-count:]

    def _weight(self, terms: frozenset[str]) -> float:
        return math.fsum(self._weights[term] for term in terms)  # the same in any order


def _terms(text: str) -> frozenset[str]:
    words = re.findall(r"[\w']+", text.lower().replace("\u2019", "'"))
    return frozenset((*words, *map(" ".join, pairwise(words))))
