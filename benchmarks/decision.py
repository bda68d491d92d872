"""Text to decision, beside five-beam t5-small writing as many tokens as each program has."""

import sys
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from benchmarks.timing import p95, seconds, show
from console.configuration import Setup
from console.english.utterance import Utterance
from console.log.writer import LogWriter
from console.session.job import Job
from console.session.session import Session
from parser.corpus.rows import read_corpus
from parser.neural.grammar import to_tokens

_DEFAULT = Path(__file__).parents[1] / "tests" / "sentences" / "test_commands.jsonl"


def decide(session: Session, text: str) -> None:
    """Parsing, planning, the gate, the readback and the write to disk; no motion."""
    if isinstance(job := session.hear(Utterance(text)), Job):
        session.conclude(job, job.run())


def main() -> None:
    rows = [
        row for row in read_corpus(Path(sys.argv[1]) if sys.argv[1:] else _DEFAULT) if row.program
    ]
    rows, setup = Random(0).sample(rows, min(len(rows), 100)), Setup()
    tokenizer = AutoTokenizer.from_pretrained("google-t5/t5-small")
    t5 = AutoModelForSeq2SeqLM.from_pretrained("google-t5/t5-small").eval()
    ours, content, written = [], [], []
    with tempfile.TemporaryDirectory() as folder, closing(LogWriter(Path(folder, "log"))) as log:
        for row in rows:
            session = Session(setup.stage.world, setup.policy, setup.parts(log))
            ours.append(seconds(partial(decide, session, row.text)))
    for row in rows:
        inputs = tokenizer(row.text, return_tensors="pt")
        for times, length in (
            (content, len(to_tokens(row.program))),
            (written, len(tokenizer(str(row.program)).input_ids)),
        ):
            with torch.inference_mode():
                times.append(
                    seconds(
                        partial(
                            t5.generate,
                            **inputs,
                            num_beams=5,
                            min_new_tokens=length,
                            max_new_tokens=length,
                        )
                    )
                )
    show("text to decision, median", 1000 * np.median(ours), "ms")
    show("text to decision, 95th percentile", 1000 * p95(ours), "ms", "50")
    show(
        "faster than t5-small with our count of content tokens", p95(content) / p95(ours), "x", "5"
    )
    show(
        "faster than t5-small writing the program in its own tokens",
        p95(written) / p95(ours),
        "x",
        "5",
    )


if __name__ == "__main__":
    main()
