"""Sentences that training never sees: listed ones, and those of held-out phrasings and nouns."""

from dataclasses import replace
from functools import cache
from random import Random

import assets
from parser.corpus.example import Example, as_said, kinds_of
from parser.corpus.generator import generate
from parser.corpus.variation import Varier
from parser.lexicon import Lexicon
from parser.seen import normalised
from robot_sim.world.kinds import shipped_groups, shipped_kinds

OWN_KINDS = "own kinds"


def is_kept_out(text: str) -> bool:
    return normalised(text) in _kept_out()


@cache
def _kept_out() -> frozenset[str]:
    lines = (assets.ROOT / "kept_out.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(normalised(line) for line in lines if not line.startswith("#"))


def held_out(lexicon: Lexicon, split: str, size: int) -> list[Example]:
    """`size` varied sentences, then a tenth as many plain commands about a scene's own kinds."""
    rng, varier = Random(split), Varier(lexicon, split)
    examples = [varier.vary(generate(rng, split), rng) for _ in range(size)]
    while len(examples) < size * 1.1:
        example = varier.own(generate(rng, split, "commands"), rng)
        if kinds_of(example.meaning).difference(shipped_kinds(), shipped_groups()):
            examples.append(replace(example, group=OWN_KINDS))
    return [as_said(example, lexicon) for example in examples]
