"""The trained parser: text and context in, calibrated candidates out."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

import torch

from parser.calibration.calibrator import Calibrator, evidence
from parser.calibration.digest import CALIBRATOR_FILE
from parser.meaning import Candidate, Context, Meaning, NoProgram, Parse, Reason
from parser.neural.decoding import Decoder, Hypothesis
from parser.neural.features import Features, collate
from parser.neural.grammar import from_tokens
from parser.neural.grounding import Grounding
from parser.neural.network import Memory
from parser.neural.weights import load_model
from parser.plain import plain_program
from robot_sim.files import read_json
from robot_sim.language.canonical import canonical
from robot_sim.language.program import Program

_MOST_PIECES = 200


class NeuralParser:
    def __init__(self, folder: Path) -> None:
        self._network, self._featuriser = load_model(folder)
        self.lexicon = self._featuriser.lexicon
        self._calibrator = read_json(folder / CALIBRATOR_FILE, Calibrator)

    @cached_property
    def trained_kinds(self) -> frozenset[str]:
        return frozenset(self._featuriser.kinds)

    def parse(self, text: str, context: Context) -> Parse:
        raw, others = self._read(text, context)
        best = raw.best
        confidence = self._calibrator.confidence(evidence(text, context, raw))
        # The others share the calibrated doubt in proportion, and never overtake the best.
        scale = (1 - confidence) / max(1 - best.confidence, sum(c.confidence for c in others), 1e-9)
        others = [replace(c, confidence=min(c.confidence * scale, confidence)) for c in others]
        return Parse((replace(best, confidence=confidence), *others), raw.mentions)

    def decoder(self, text: str, context: Context) -> Decoder:
        """For decoding a token at a time, as in annotation."""
        return self._decoder(self._featuriser(text, context), context)

    @torch.inference_mode()
    def _decoder(self, features: Features, context: Context) -> Decoder:
        memory = self._network.encode(collate([features]))
        index = self._featuriser.index
        index = index | {kind: index[slot] for kind, slot in features.slots.items()}
        return Decoder(self._network, memory, index, Grounding(features.mentions, context))

    def parse_uncalibrated(self, text: str, context: Context) -> Parse:
        return self._read(text, context)[0]

    def _read(self, text: str, context: Context) -> tuple[Parse, list[Candidate]]:
        """The beam search, which alone gives the best reading and its confidence; and runners-up."""
        features = self._featuriser(text, context)
        if len(features.pieces) > _MOST_PIECES:  # cutting it short could drop a "not"
            return Parse((Candidate(NoProgram(Reason.BEYOND), 1.0),)), []
        decoder = self._decoder(features, context)
        unknown = _unknown_word(text, features, decoder.memory)
        raw = Parse(_candidates(decoder.search(), context, unknown), features.mentions)
        found = (
            _candidates(decoder.sample(text), context, unknown)
            if context.sampling
            else raw.candidates
        )
        return raw, [each for each in found if each.meaning != raw.best.meaning]


def _candidates(
    hypotheses: list[Hypothesis], context: Context, unknown: str | None
) -> tuple[Candidate, ...]:
    """Sequences that mean the same pool their probability."""
    merged: dict[Meaning, Candidate] = {}
    for hypothesis in hypotheses:
        meaning = _meaning(hypothesis, context)
        if meaning == NoProgram(Reason.UNKNOWN_THING):
            meaning = NoProgram(Reason.UNKNOWN_THING, unknown)
        scored = tuple(zip(map(str, hypothesis.tokens), hypothesis.confidences, strict=True))
        twin = merged.get(meaning, Candidate(meaning, 0.0, scored))
        merged[meaning] = replace(twin, confidence=twin.confidence + hypothesis.probability)
    return _ranked(list(merged.values()))


def _meaning(hypothesis: Hypothesis, context: Context) -> Meaning:
    meaning = from_tokens(hypothesis.tokens)
    if not isinstance(meaning, Program):
        return meaning
    return plain_program(meaning) if context.plain else canonical(meaning)


def _ranked(candidates: list[Candidate]) -> tuple[Candidate, ...]:
    """Reasons for "no program" don't compete with each other: the likeliest speaks for all."""
    refusals = [c for c in candidates if isinstance(c.meaning, NoProgram)]
    pooled = [replace(c, confidence=sum(r.confidence for r in refusals)) for c in refusals[:1]]
    rest = [c for c in candidates if c not in refusals]
    return tuple(sorted([*pooled, *rest], key=lambda c: -c.confidence))


def _unknown_word(text: str, features: Features, memory: Memory) -> str | None:
    """The run of words that the network marks most strongly."""
    scores = dict(zip(features.spans[1:-1], memory.unknown[0, 1:-1].tolist(), strict=True))
    spans = list(scores)
    if not spans:
        return None
    first = last = max(range(len(spans)), key=lambda n: scores[spans[n]])
    while first > 0 and scores[spans[first - 1]] > 0:
        first -= 1
    while last + 1 < len(spans) and scores[spans[last + 1]] > 0:
        last += 1
    return text[spans[first][0] : spans[last][1]]
