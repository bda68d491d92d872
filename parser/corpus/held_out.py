"""Generated sentences from phrasings and nouns that training never sees."""

from dataclasses import replace
from random import Random

from parser.corpus.example import Example, as_said, kinds_of
from parser.corpus.generator import generate
from parser.corpus.variation import Varier
from parser.lexicon import Lexicon
from robot_sim.world.kinds import shipped_groups, shipped_kinds

OWN_KINDS = "own kinds"


def held_out(lexicon: Lexicon, split: str, size: int) -> list[Example]:
    """`size` varied sentences, then a tenth as many plain commands about a scene's own kinds."""
    rng, varier = Random(split), Varier(lexicon, split)
    examples = [varier.vary(generate(rng, split), rng) for _ in range(size)]
    while len(examples) < size * 1.1:
        example = varier.own(generate(rng, split, "commands"), rng)
        if kinds_of(example.meaning).difference(shipped_kinds(), shipped_groups()):
            examples.append(replace(example, group=OWN_KINDS))
    return [as_said(example, lexicon) for example in examples]
