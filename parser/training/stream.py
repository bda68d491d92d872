"""The seeded stream of training batches. Any chunk can be rebuilt alone, which makes resuming exact."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

import torch

from parser.corpus.example import Example, as_said
from parser.corpus.generator import generate
from parser.corpus.held_out import is_kept_out
from parser.corpus.joining import after_remark, can_lead, joined
from parser.corpus.rows import GOAL, STEP, UNRELATED, WALK, Row
from parser.corpus.senses import household_sense
from parser.corpus.talk import TALK, say, talk_lines
from parser.corpus.variation import Varier
from parser.meaning import Context, NoProgram, Reason
from parser.neural.features import Features, Featuriser
from parser.neural.grammar import MAX_TOKENS, stacks_before, to_tokens
from parser.neural.grounding import Grounding
from parser.neural.shape import slot_codes
from parser.seen import sentence_hash
from parser.training.examples import example_from
from parser.training.network import Batch, collate
from robot_sim.language.program import Program

BATCH_SIZE = 32
BATCHES_PER_CHUNK = 40
IGNORED = -100
GENERATED, USER = "generated", "user"
FULL_MIX = {
    GENERATED: 0.48, TALK: 0.26, GOAL: 0.12, STEP: 0.11, WALK: 0.005, UNRELATED: 0.03, USER: 0.02,
}  # fmt: skip
_JOINED = 0.07  # the share of lines that get another after them
_REMARKED = 0.07  # the share of orders and questions that get a remark before them
_MOST_PIECES = 100


@dataclass(frozen=True)
class LabelledBatch:
    inputs: Batch
    targets: torch.Tensor
    slots: torch.Tensor  # where the grammar stands before each target
    unknown: torch.Tensor


@dataclass(frozen=True)
class _Encoded:
    example: Example
    features: Features
    targets: list[int]
    slots: list[tuple[int, int, int]]


class Stream:
    def __init__(
        self, rows: Sequence[Row], featuriser: Featuriser, mix: Mapping[str, float], seed: int
    ) -> None:
        self._featuriser, self._seed = featuriser, seed
        self.seen: set[bytes] = set()  # the hash of each sentence so far
        self._varier = Varier(featuriser.lexicon, "train")
        self._rows: dict[str, list[Row]] = defaultdict(list)
        for row in Random(seed).sample(list(rows), len(rows)):
            public = row.group in (GOAL, STEP, WALK, UNRELATED) and row.group in mix
            self._rows[str(row.group) if public else USER].append(row)
        self._talk = Random(seed).sample(talk_lines("train"), len(talk_lines("train")))
        self._remarks = [
            line.text
            for line in self._talk
            if line.meaning == NoProgram(Reason.NOT_A_COMMAND)
            and can_lead(line.text)
            and not featuriser.lexicon.mentions(line.text, Context(frozenset()))
        ]
        self._commands = [r.text for g in (GOAL, STEP) for r in self._rows[g] if len(r.text) < 60]
        shares = {g: share for g, share in mix.items() if g in (GENERATED, TALK) or self._rows[g]}
        size = BATCH_SIZE * BATCHES_PER_CHUNK / sum(shares.values())
        self._counts = {group: round(share * size) for group, share in shares.items()}

    def examples(self, number: int) -> Iterator[Example]:
        """The sentences of one chunk."""
        rng = Random(f"{self._seed}/{number}")
        for group, count in self._counts.items():
            for position in range(number * count, (number + 1) * count):
                if not (example := self._example(group, position, rng)):
                    continue
                if group in (TALK, STEP) and rng.random() < _JOINED:
                    others = (self._example(group, rng.randrange(10**9), rng) for _ in range(4))
                    pairs = (joined(example, other, rng) for other in others if other)
                    example = next(filter(None, pairs), example)
                if group != USER and is_kept_out(example.text):
                    continue
                written = group in (GENERATED, TALK)
                if written and isinstance(example.meaning, Program) and rng.random() < _REMARKED:
                    example = after_remark(rng.choice(self._remarks), example, rng)
                rate = 1.0 if written else 0.3
                varied = self._varier.vary(example, rng, rate=rate)
                if group == USER or not is_kept_out(varied.text):
                    yield varied

    def chunk(self, number: int) -> list[LabelledBatch]:
        rng = Random(f"{self._seed}/{number}/order")
        rows = [row for example in self.examples(number) if (row := self._encoded(example, rng))]
        self.seen.update(sentence_hash(row.example.text) for row in rows)
        # Sentences of like length share a batch, so that little time goes on padding.
        rows.sort(key=lambda row: len(row.features.pieces) + len(row.targets) / 3 + rng.random())
        edges = [len(rows) * n // BATCHES_PER_CHUNK for n in range(BATCHES_PER_CHUNK + 1)]
        batches = [_labelled_batch(rows[start:stop]) for start, stop in pairwise(edges)]
        rng.shuffle(batches)
        return batches

    def _example(self, group: str, position: int, rng: Random) -> Example | None:
        lexicon = self._featuriser.lexicon
        if group == GENERATED:
            example = generate(rng, "train", commands=self._commands)
        elif group == TALK:
            example = say(self._talk[position % len(self._talk)], rng, swapping=0.7)
        else:
            row = self._rows[group][position % len(self._rows[group])]
            found = example_from(row, lexicon, rng)
            # Someone's own labels are taken at their word.
            return household_sense(found, lexicon, rng) if found and group != USER else found
        return household_sense(as_said(example, lexicon), lexicon, rng)

    def _encoded(self, example: Example, rng: Random) -> _Encoded | None:
        """None for what this model could never write."""
        featuriser, text, context = self._featuriser, example.text, example.context
        features = featuriser(text, context, rng.randrange(featuriser.shape.own_slots or 1))
        tokens = to_tokens(example.meaning)
        targets = [featuriser.index.get(features.slots.get(token, token)) for token in tokens]
        if None in targets or len(tokens) > MAX_TOKENS or len(features.pieces) > _MOST_PIECES:
            return None
        try:
            if not Grounding(text, features.mentions, context).covers(example.meaning):
                return None
        except LookupError:  # wrappers that exclude each other
            return None
        slots = [slot_codes(stack) for stack in stacks_before(tokens)]
        return _Encoded(example, features, [target or 0 for target in targets], slots)


def _labelled_batch(rows: Sequence[_Encoded]) -> LabelledBatch:
    batch, longest = collate([row.features for row in rows]), max(len(row.targets) for row in rows)
    targets = [row.targets + [IGNORED] * (longest - len(row.targets)) for row in rows]
    slots = [row.slots + [(0, 0, 0)] * (longest - len(row.slots)) for row in rows]
    unknown = torch.zeros(batch.pieces.shape)
    for number, row in enumerate(rows):
        meaning = row.example.meaning
        word = meaning.word if isinstance(meaning, NoProgram) else None
        if word and (start := row.example.text.find(word)) >= 0:
            inside = [start <= begin < start + len(word) for begin, _ in row.features.spans]
            unknown[number, : len(inside)] = torch.tensor(inside)
    return LabelledBatch(batch, torch.tensor(targets), torch.tensor(slots), unknown)
