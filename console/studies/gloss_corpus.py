"""The sentences from which the neural paraphrase learns."""

import re
from collections.abc import Iterator, Sequence
from random import Random

from parser.corpus.generator import generate
from parser.corpus.rows import Row
from parser.lexicon import Lexicon
from parser.training.examples import example_from
from robot_sim.language.program import Program

_GENERATED = 30_000
# A readback is an order turned into a question, so it must open with a verb.
_ORDER = re.compile(
    r"(put|place|move|set|pick|take|grab|bring|fetch|hand|give|throw|toss|drop|slice|cut|chop|heat|cook|warm"
    r"|microwave|chill|cool|wash|rinse|clean|pour|empty|open|close|shut"
    r"|turn (on|off)|switch|look|examine|go to)\b",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r"\b(left|right|front|next|behind|near|beside|corner|edge|i|you|please|stop)\b", re.IGNORECASE
)


def gloss_sentences(
    rows: Sequence[Row], lexicon: Lexicon, seed: int
) -> Iterator[tuple[Program, str]]:
    """People's sentences that bear out their labels, and generated ones for the forms they lack."""
    rng = Random(seed)
    people = (example_from(row, lexicon, rng) for row in rows if row.program)
    generated = (generate(rng, "train", "commands") for _ in range(min(_GENERATED, len(rows))))
    for example in (*people, *generated):
        if example and isinstance(example.meaning, Program):
            mentions = lexicon.mentions(example.text, example.context)
            on_topic = all(mention.kinds & example.meaning.kinds() for mention in mentions)
            if on_topic and _ORDER.match(example.text) and not _ASIDE.search(example.text):
                yield example.meaning, example.text
