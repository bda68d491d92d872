"""Rebuilds `assets/word_pairs.json`, from the parser's training sentences alone.

    python script/count_word_pairs.py corpus

Many generated sentences and all of CLINC's ask for no action, so not all speech is pulled to an order.
"""

import json
import sys
from pathlib import Path
from random import Random

from console.speech.recognition.word_pairs import WORD_PAIRS, count_pairs
from parser.corpus.generator import generate
from parser.corpus.rows import GOAL, read_corpus
from parser.corpus.talk import say, talk_lines


def sentences(corpus: Path) -> list[str]:
    rng, people = Random(0), read_corpus(corpus / "alfred-train.jsonl")
    return [
        *(generate(rng, "train").text for _ in range(20_000)),
        *(
            say(line, rng, swapping).text
            for line in talk_lines("train")
            for swapping in (0, 0.7, 0.7)
        ),
        *rng.sample([row.text for row in people if row.group == GOAL], 8_000),
        *rng.sample([row.text for row in people if row.group != GOAL], 12_000),
        *rng.sample([row.text for row in read_corpus(corpus / "clinc-train.jsonl")], 3_000),
    ]


if __name__ == "__main__":
    counts = count_pairs(sentences(Path(sys.argv[1])))
    WORD_PAIRS.write_text(json.dumps(counts, sort_keys=True, separators=(",", ":")), "utf-8")
