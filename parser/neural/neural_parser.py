"""The trained parser: text and context in, calibrated candidates out."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from parser.calibration.calibrator import Calibrator, evidence, read_calibrator
from parser.lexicon import with_members
from parser.meaning import Candidate, Context, Meaning, NoProgram, Parse, Reason
from parser.neural.decoding import Decoder, Hypothesis
from parser.neural.features import Features
from parser.neural.grammar import from_tokens, word_of
from parser.neural.grounding import Grounding
from parser.neural.inference import Encoding, Inference
from parser.neural.weights import read_model
from parser.plain import without_descriptions
from robot_sim.language.canonical import canonical
from robot_sim.language.program import Program

_MOST_PIECES = 200


class NeuralParser:
    def __init__(self, folder: Path, calibrator: Calibrator | None = None) -> None:
        """`calibrator` takes the place of the folder's own."""
        weights, self._featuriser = read_model(folder)
        self._network = Inference(weights, self._featuriser.shape)
        self.lexicon = self._featuriser.lexicon
        self._calibrator = calibrator or read_calibrator(folder)

    @cached_property
    def trained_kinds(self) -> frozenset[str]:
        return frozenset(self._featuriser.shape.kinds)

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
        return self._decoder(text, self._featuriser(text, context), context)

    def _decoder(self, text: str, features: Features, context: Context) -> Decoder:
        encoding = self._network.encode(features)
        index = self._featuriser.index
        index = index | {kind: index[slot] for kind, slot in features.slots.items()}
        grounding = Grounding(text, features.mentions, context)
        return Decoder(self._network, encoding, index, grounding, features.counts)

    def parse_uncalibrated(self, text: str, context: Context) -> Parse:
        return self._read(text, context)[0]

    def _read(self, text: str, context: Context) -> tuple[Parse, list[Candidate]]:
        """The beam search, which alone gives the best reading and its confidence; and runners-up."""
        features = self._featuriser(text, context)
        # Cutting it short could drop a "not".
        if len(features.pieces) > min(_MOST_PIECES, self._featuriser.shape.positions):
            return Parse((Candidate(NoProgram(Reason.BEYOND), 1.0),)), []
        decoder = self._decoder(text, features, context)
        unknown = _unknown_word(text, features, decoder.encoding)
        mentions = tuple(with_members(mention, context) for mention in features.mentions)
        raw = Parse(_candidates(decoder.search(), unknown), mentions)
        found = _candidates(decoder.sample(text), unknown) if context.sampling else raw.candidates
        return raw, [each for each in found if each.meaning != raw.best.meaning]


def _candidates(hypotheses: list[Hypothesis], unknown: str | None) -> tuple[Candidate, ...]:
    """Sequences that mean the same pool their probability."""
    merged: dict[Meaning, Candidate] = {}
    for hypothesis in hypotheses:
        meaning = _meaning(hypothesis)
        if meaning == NoProgram(Reason.UNKNOWN_THING):
            meaning = NoProgram(Reason.UNKNOWN_THING, unknown)
        scored = tuple(zip(map(word_of, hypothesis.tokens), hypothesis.confidences, strict=True))
        twin = merged.get(meaning, Candidate(meaning, 0.0, scored))
        merged[meaning] = replace(twin, confidence=twin.confidence + hypothesis.probability)
    return _ranked(list(merged.values()))


def _meaning(hypothesis: Hypothesis) -> Meaning:
    meaning = from_tokens(hypothesis.tokens)
    return canonical(meaning) if isinstance(meaning, Program) else meaning


def _ranked(candidates: list[Candidate]) -> tuple[Candidate, ...]:
    """The likeliest candidate of each pool gets the confidence of the whole pool.

    The reasons for "no program" form one pool. So do programs that differ only in a colour, a
    source or a landmark, which the gate checks against the words and the room by itself.
    """
    pools: defaultdict[Meaning | None, list[Candidate]] = defaultdict(list)
    for candidate in sorted(candidates, key=lambda c: -c.confidence):
        pools[_pool_key(candidate.meaning)].append(candidate)
    ranked = []
    for key, (first, *rest) in pools.items():
        ranked.append(replace(first, confidence=first.confidence + sum(c.confidence for c in rest)))
        ranked += rest if key else []
    return tuple(sorted(ranked, key=lambda c: -c.confidence))


def _pool_key(meaning: Meaning) -> Meaning | None:
    if isinstance(meaning, NoProgram):
        return None
    return without_descriptions(meaning) if isinstance(meaning, Program) else meaning


def _unknown_word(text: str, features: Features, encoding: Encoding) -> str | None:
    """The run of words that the network marks most strongly."""
    scores = dict(zip(features.spans[1:-1], encoding.unknown[1:-1].tolist(), strict=True))
    spans = list(scores)
    if not spans:
        return None
    first = last = max(range(len(spans)), key=lambda n: scores[spans[n]])
    while first > 0 and scores[spans[first - 1]] > 0:
        first -= 1
    while last + 1 < len(spans) and scores[spans[last + 1]] > 0:
        last += 1
    return text[spans[first][0] : spans[last][1]]
