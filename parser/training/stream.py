"""The seeded stream of training batches. Any chunk can be rebuilt alone, which makes resuming exact."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

import torch

from parser.corpus.generator import Example, generate
from parser.corpus.rows import GOAL, STEP, UNRELATED, WALK, Row
from parser.corpus.variation import Varier
from parser.meaning import NoProgram
from parser.neural.features import Batch, Features, Featuriser, collate
from parser.neural.grammar import MAX_TOKENS, to_tokens
from parser.training.examples import example_from

BATCH_SIZE = 32
BATCHES_PER_CHUNK = 40
IGNORED = -100
GENERATED = "generated"
FULL_MIX = {GENERATED: 0.57, GOAL: 0.21, STEP: 0.16, WALK: 0.01, UNRELATED: 0.03, "user": 0.02}


@dataclass(frozen=True)
class Lesson:
    batch: Batch
    targets: torch.Tensor
    unknown: torch.Tensor


class Stream:
    def __init__(
        self, rows: Sequence[Row], featuriser: Featuriser, mix: Mapping[str, float], seed: int
    ) -> None:
        self._featuriser, self._seed = featuriser, seed
        self._varier = Varier(featuriser.lexicon, "train")
        self._rows: dict[str, list[Row]] = defaultdict(list)
        for row in Random(seed).sample(list(rows), len(rows)):
            self._rows[row.group if row.group and row.group in mix else "user"].append(row)
        self._commands = [r.text for g in (GOAL, STEP) for r in self._rows[g] if len(r.text) < 60]
        shares = {g: share for g, share in mix.items() if g == GENERATED or self._rows[g]}
        size = BATCH_SIZE * BATCHES_PER_CHUNK / sum(shares.values())
        self._counts = {group: round(share * size) for group, share in shares.items()}

    def chunk(self, number: int) -> list[Lesson]:
        rng = Random(f"{self._seed}/{number}")
        rows = []
        for group, count in self._counts.items():
            for position in range(number * count, (number + 1) * count):
                if example := self._example(group, position, rng):
                    features = self._featuriser(example.text, example.context)
                    tokens = [features.slots.get(t, t) for t in to_tokens(example.meaning)]
                    if len(tokens) <= MAX_TOKENS and all(
                        t in self._featuriser.index for t in tokens
                    ):
                        rows.append(
                            (features, [self._featuriser.index[t] for t in tokens], example)
                        )
        # Sentences of like length share a batch, so that little time goes on padding.
        rows.sort(key=lambda row: len(row[0].pieces) + rng.random())
        edges = [len(rows) * n // BATCHES_PER_CHUNK for n in range(BATCHES_PER_CHUNK + 1)]
        lessons = [_lesson(rows[start:stop]) for start, stop in pairwise(edges)]
        rng.shuffle(lessons)
        return lessons

    def _example(self, group: str, position: int, rng: Random) -> Example | None:
        if group == GENERATED:
            return self._varier.vary(generate(rng, "train", commands=self._commands), rng)
        row = self._rows[group][position % len(self._rows[group])]
        example = example_from(row, self._featuriser.lexicon, rng)
        return example and self._varier.vary(example, rng, rate=0.3)


def _lesson(rows: Sequence[tuple[Features, list[int], Example]]) -> Lesson:
    batch = collate([features for features, _, _ in rows])
    targets = torch.full((len(rows), max(len(tokens) for _, tokens, _ in rows)), IGNORED)
    unknown = torch.zeros(batch.pieces.shape)
    for number, (features, tokens, example) in enumerate(rows):
        targets[number, : len(tokens)] = torch.tensor(tokens)
        word = example.meaning.word if isinstance(example.meaning, NoProgram) else None
        if word and (start := example.text.find(word)) >= 0:
            inside = [start <= begin < start + len(word) for begin, _ in features.spans]
            unknown[number, : len(inside)] = torch.tensor(inside)
    return Lesson(batch, targets, unknown)
