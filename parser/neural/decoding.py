"""Beam search and nucleus sampling under the grammar.

The grammar and the grounding only limit which tokens are tried. Probabilities are never
renormalised over what is left, so doubt about a forbidden token can't turn into confidence.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import accumulate
from random import Random

from parser.neural.grammar import (
    KIND,
    MAX_TOKENS,
    NUMBERS,
    START,
    Slot,
    Stack,
    advance,
    expansions,
)
from parser.neural.grounding import Grounding
from parser.neural.inference import Encoding, Inference, Past
from robot_sim.language.program import MAX_ACTIONS
from robot_sim.language.verbs import Verb

BEAMS = 6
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
        self,
        network: Inference,
        encoding: Encoding,
        index: Mapping[str, int],
        grounding: Grounding,
        counts: frozenset[int],
    ) -> None:
        self._network, self.encoding = network, encoding
        self._start = network.start(encoding)
        self._index, self._grounding = index, grounding
        self._unsaid = set(NUMBERS).difference(map(str, counts))
        self._choices: dict[Slot, list[tuple[str, int]]] = {}

    def search(self) -> list[Hypothesis]:
        """Whole sequences, the likeliest first. There is always one: "no program" is one token."""
        live, whole, past = [Hypothesis()], list[Hypothesis](), self._start
        for _ in range(MAX_TOKENS):
            rows, past = self._step(live, past)
            scored = [
                (hypothesis.probability * row[column], parent, token, row[column])
                for parent, (hypothesis, row) in enumerate(zip(live, rows, strict=True))
                for token, column in self._allowed(hypothesis)
            ]
            floor = _NEGLIGIBLE * max(
                [*(h.probability for h in whole[:1]), *(s[0] for s in scored)]
            )
            grown = [
                (live[parent].extended(token, confidence), parent)
                for probability, parent, token, confidence in sorted(scored, reverse=True)
                if probability >= floor or (not live[parent].tokens and not _opens(token))
            ]
            whole = _best([*whole, *(h for h, _ in grown if not h.stack)])
            kept = [(h, parent) for h, parent in grown if h.stack][:BEAMS]
            if not kept:
                break
            live, past = [h for h, _ in kept], past.rows([parent for _, parent in kept])
        return [h for h in whole if h.probability >= _NEGLIGIBLE * whole[0].probability]

    def sample(self, seed: str) -> list[Hypothesis]:
        """Distinct sequences by nucleus sampling. The same seed gives the same ones."""
        rng, live, whole = Random(seed), [Hypothesis()] * _SAMPLES, list[Hypothesis]()
        parents, past = {live[0]: 0}, self._start  # each sequence's row in `past`
        while live and len(live[0].tokens) < MAX_TOKENS:
            distinct = list(dict.fromkeys(live))
            rows, past = self._step(distinct, past.rows([parents[h] for h in distinct]))
            nuclei = {
                h: _nucleus(self._children(h, row)) for h, row in zip(distinct, rows, strict=True)
            }
            parents = {child: n for n, h in enumerate(distinct) for child in nuclei[h]}
            drawn = [
                rng.choices(nuclei[h], [c.confidences[-1] + 1e-12 for c in nuclei[h]])[0]
                for h in live
                if nuclei[h]
            ]
            whole += [h for h in drawn if not h.stack]
            live = [h for h in drawn if h.stack]
        return sorted(dict.fromkeys(whole), key=lambda h: -h.probability)

    def options(self, hypothesis: Hypothesis) -> list[tuple[str, float]]:
        """Every token that the grammar allows next, grounded or not, the likeliest first."""
        row, shape = self._probabilities(hypothesis), self._network.shape
        tokens = self._within_limit(hypothesis, expansions(hypothesis.stack[0]).keys())
        if KIND in tokens:
            tokens = tokens - {KIND} | self._index.keys() - {*shape.structure, *shape.own_tokens}
        scored = ((t, row[self._index[t]] if t in self._index else 0.0) for t in sorted(tokens))
        return sorted(scored, key=lambda option: -option[1])

    def _step(self, live: Sequence[Hypothesis], past: Past) -> tuple[list[list[float]], Past]:
        """The next token's probabilities, from each sequence's last token and what was kept."""
        # An annotator may write a token that this model lacks.
        last = [self._index.get(h.tokens[-1], 0) if h.tokens else 0 for h in live]
        rows, past = self._network.step(self.encoding, last, [h.stack for h in live], past)
        return rows.tolist(), past

    def _probabilities(self, hypothesis: Hypothesis) -> list[float]:
        prefix = Hypothesis()
        rows, past = self._step([prefix], self._start)
        for token in hypothesis.tokens:
            prefix = prefix.extended(token, 1.0)
            rows, past = self._step([prefix], past)
        return rows[0]

    def _children(self, hypothesis: Hypothesis, row: list[float]) -> list[Hypothesis]:
        scored = nlargest(BEAMS, ((row[column], t) for t, column in self._allowed(hypothesis)))
        return [hypothesis.extended(token, confidence) for confidence, token in scored]

    def _allowed(self, hypothesis: Hypothesis) -> list[tuple[str, int]]:
        """The tokens that the grammar and the words allow next, each with its column."""
        slot = hypothesis.stack[0]
        if slot not in self._choices:
            tokens = expansions(slot).keys() - self._unsaid
            if KIND in tokens:
                tokens |= self._grounding.allowed(slot.name)
            self._choices[slot] = [(t, self._index[t]) for t in sorted(tokens & self._index.keys())]
        choices = self._choices[slot]
        if len(hypothesis.tokens) < 2 * MAX_ACTIONS:
            return choices
        tokens = self._within_limit(hypothesis, (token for token, _ in choices))
        return [choice for choice in choices if choice[0] in tokens]

    @staticmethod
    def _within_limit(hypothesis: Hypothesis, tokens: Iterable[str]) -> set[str]:
        full = sum(token in _VERBS for token in hypothesis.tokens) >= MAX_ACTIONS
        return set(tokens) - _VERBS if full else set(tokens)


def _opens(first_token: str) -> bool:
    return bool(advance(START, first_token))


def _best(hypotheses: Iterable[Hypothesis]) -> list[Hypothesis]:
    return nlargest(2 * BEAMS, hypotheses, key=lambda h: h.probability)


def _nucleus(children: list[Hypothesis]) -> list[Hypothesis]:
    """The fewest of the likeliest that hold `_NUCLEUS` of the probability."""
    masses = accumulate(child.confidences[-1] for child in children)
    return children[: next((n for n, mass in enumerate(masses, 1) if mass >= _NUCLEUS), None)]
