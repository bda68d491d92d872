"""Beam search and nucleus sampling under the grammar.

The grammar and the grounding only limit which tokens are tried. Probabilities are never
renormalised over what is left, so doubt about a forbidden token can't turn into confidence.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from random import Random

import torch

from parser.neural.grammar import (
    END,
    KIND,
    MAX_TOKENS,
    OWN_SLOTS,
    START,
    STRUCTURE,
    Stack,
    advance,
    expansions,
)
from parser.neural.grounding import Grounding
from parser.neural.network import Memory, Network
from robot_sim.language.program import MAX_ACTIONS, ROLES, Verb

BEAMS = 5
_SAMPLES, _NUCLEUS = 40, 0.97
_NEGLIGIBLE = 0.002  # of the best sequence's probability
_VERBS = frozenset(Verb)


@dataclass(frozen=True)
class Hypothesis:
    tokens: tuple[str, ...] = ()
    confidences: tuple[float, ...] = ()
    probability: float = 1.0
    stack: Stack = START

    def extended(self, token: str, confidence: float) -> "Hypothesis":
        return Hypothesis(
            (*self.tokens, token),
            (*self.confidences, confidence),
            self.probability * confidence,
            advance(self.stack, token),
        )


class Decoder:
    """Decodes one sentence. `index` gives the network's output column for each token and kind."""

    def __init__(
        self, network: Network, memory: Memory, index: Mapping[str, int], grounding: Grounding
    ) -> None:
        self._network, self.memory = network, memory
        self._index, self._grounding = index, grounding

    def search(self) -> list[Hypothesis]:
        """Whole sequences, the likeliest first. There is always one: "no program" is one token."""
        live, whole = [Hypothesis()], list[Hypothesis]()
        for _ in range(MAX_TOKENS):
            grown = list(self._grow(live))
            whole = _best([*whole, *(h for h in grown if not h.stack)])
            live = _best(h for h in grown if h.stack)
            floor = _NEGLIGIBLE * max(h.probability for h in (*whole, *live))
            live = [h for h in live if h.probability >= floor]
            if not live:
                break
        return [h for h in whole if h.probability >= _NEGLIGIBLE * whole[0].probability]

    def sample(self, seed: str) -> list[Hypothesis]:
        """Distinct sequences by nucleus sampling. The same seed gives the same ones."""
        rng, live, whole = Random(seed), [Hypothesis()] * _SAMPLES, list[Hypothesis]()
        while live and len(live[0].tokens) < MAX_TOKENS:
            distinct = list(dict.fromkeys(live))
            nuclei = {
                h: _nucleus(self._children(h, row))
                for h, row in zip(distinct, self._probabilities(distinct), strict=True)
            }
            drawn = [
                rng.choices(nuclei[h], [c.confidences[-1] + 1e-12 for c in nuclei[h]])[0]
                for h in live
            ]
            whole += [h for h in drawn if not h.stack]
            live = [h for h in drawn if h.stack]
        return sorted(dict.fromkeys(whole), key=lambda h: -h.probability)

    def options(self, hypothesis: Hypothesis) -> list[tuple[str, float]]:
        """Every token that the grammar allows next, grounded or not, the likeliest first."""
        row = self._probabilities([hypothesis])[0]
        tokens = self._choices(hypothesis)
        if KIND in expansions(hypothesis.stack[0]):
            tokens |= self._index.keys() - {*STRUCTURE, *OWN_SLOTS}
        return sorted(
            ((str(t), row[self._index[t]]) for t in tokens), key=lambda scored: -scored[1]
        )

    def _probabilities(self, hypotheses: Sequence[Hypothesis]) -> list[list[float]]:
        prefixes = torch.tensor([[0, *(self._index[t] for t in h.tokens)] for h in hypotheses])
        with torch.inference_mode():
            return self._network.decode(self.memory, prefixes)[:, -1].softmax(1).tolist()

    def _grow(self, live: Sequence[Hypothesis]) -> Iterator[Hypothesis]:
        for hypothesis, row in zip(live, self._probabilities(live), strict=True):
            yield from self._children(hypothesis, row)

    def _children(self, hypothesis: Hypothesis, row: list[float]) -> list[Hypothesis]:
        scored = sorted(((row[self._index[t]], t) for t in self._choices(hypothesis)), reverse=True)
        return [
            hypothesis.extended(t, confidence)
            for confidence, t in scored[: BEAMS if hypothesis.tokens else None]
        ]

    def _choices(self, hypothesis: Hypothesis) -> set[str]:
        stack, verbs = hypothesis.stack, [t for t in hypothesis.tokens if t in _VERBS]
        if stack[0] == "more" and len(verbs) == MAX_ACTIONS:
            return {END}
        choices = set(expansions(stack[0]))
        if KIND not in choices:
            return choices
        verb = verbs[-1] if verbs else ""
        second = bool(verb) and len(ROLES[Verb(verb)]) == 2 and len(stack) == 2
        return (choices - {KIND}) | (
            self._grounding.allowed(verb, int(second)) & self._index.keys()
        )


def _best(hypotheses: Iterable[Hypothesis]) -> list[Hypothesis]:
    return sorted(hypotheses, key=lambda h: -h.probability)[:BEAMS]


def _nucleus(children: list[Hypothesis]) -> list[Hypothesis]:
    """The fewest of the likeliest that hold `_NUCLEUS` of the probability."""
    masses = accumulate(child.confidences[-1] for child in children)
    return children[: next((n for n, mass in enumerate(masses, 1) if mass >= _NUCLEUS), None)]
