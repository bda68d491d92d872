"""Beam search under the grammar.

The grammar and the grounding only limit which tokens are tried. Probabilities are never
renormalised over what is left, so doubt about a forbidden token can't turn into confidence.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import torch

from parser.grammar import END, KIND, MAX_TOKENS, START, Stack, advance, expansions
from parser.grounding import Grounding
from parser.network import Memory, Network
from robot_sim.program import MAX_ACTIONS, ROLES, Verb

BEAMS = 5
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

    def __init__(self, network: Network, memory: Memory, index: Mapping[str, int], grounding: Grounding) -> None:
        self._network, self._memory = network, memory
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

    def _grow(self, live: Sequence[Hypothesis]) -> Iterator[Hypothesis]:
        prefixes = torch.tensor([[0, *(self._index[t] for t in h.tokens)] for h in live])
        rows = self._network.decode(self._memory, prefixes)[:, -1].softmax(1).tolist()
        for hypothesis, row in zip(live, rows, strict=True):
            scored = sorted(((row[self._index[t]], t) for t in self._choices(hypothesis)), reverse=True)
            for confidence, token in scored[: BEAMS if hypothesis.tokens else None]:
                yield hypothesis.extended(token, confidence)

    def _choices(self, hypothesis: Hypothesis) -> set[str]:
        stack, verbs = hypothesis.stack, [t for t in hypothesis.tokens if t in _VERBS]
        if stack[0] == "more" and len(verbs) == MAX_ACTIONS:
            return {END}
        choices = set(expansions(stack[0]))
        if KIND not in choices:
            return choices
        verb = verbs[-1] if verbs else ""
        second = bool(verb) and len(ROLES[Verb(verb)]) == 2 and len(stack) == 2
        return (choices - {KIND}) | (self._grounding.allowed(verb, int(second)) & self._index.keys())


def _best(hypotheses: Iterable[Hypothesis]) -> list[Hypothesis]:
    return sorted(hypotheses, key=lambda h: -h.probability)[:BEAMS]
