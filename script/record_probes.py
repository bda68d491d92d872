"""Takes the probes in tests/semantics again, and writes the digest to which certificates are bound.

Any change of a result makes every certificate lapse. So does `--generate`, which makes new probes.
"""

import argparse
import json
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from console.configuration import Setup
from console.studies.trials import generated_case
from parser.calibration.digest import BEHAVIOUR
from parser.corpus.generator import generate
from parser.corpus.rows import read_corpus
from parser.meaning import Context, DetailedParser, Parse
from robot_sim.language.program import Program
from tests.harness.corruptions import corrupted
from tests.harness.probes import (
    PROBES,
    Probe,
    changes,
    decisions,
    digest_of,
    read_probes,
    taken,
    write_probes,
)

_SENTENCES = PROBES.parents[1] / "sentences"
_GENERATED, _DECODED = 700, 150


class _Recorder:
    """Notes what the parser gives, so that a probe needs no arithmetic."""

    def __init__(self, parser: DetailedParser) -> None:
        self._parser, self.trained_kinds = parser, parser.trained_kinds
        self.parses: dict[str, str] = {}

    def parse(self, text: str, context: Context) -> Parse:
        parse = self._parser.parse(text, context)
        self.parses[text] = f"{parse.best.meaning} @{parse.best.confidence:.3f}"
        return parse


def sentences(rng: Random) -> Iterator[tuple[Probe, Program]]:
    """Labelled ones in the kitchen, and generated ones in plain rooms."""
    for name in ("dev_commands", "test_commands"):
        for row in read_corpus(_SENTENCES / f"{name}.jsonl"):
            if row.program:
                yield Probe("kitchen", [row.text], {}, []), row.program
    for _ in range(_GENERATED):
        case = generated_case(generate(rng, "train"))
        if isinstance(case.meant, Program) and not case.world.room.own_kinds:
            yield Probe(sorted({item.kind for item in case.world}), [case.text], {}, []), case.meant


def generated(setup: Setup) -> Iterator[Probe]:
    rng = Random(0)
    singles = list(sentences(rng))
    for probe, meant in singles:
        wrong = [] if meant.is_question else [p for _, p in corrupted(rng, meant, probe.world)]
        for program in (meant, *rng.sample(wrong, min(2, len(wrong)))):
            sure = rng.choices((0.99, 0.8, 0.3), (8, 1, 1))[0]
            yield replace(probe, parses={probe.lines[0]: f"{program} @{sure}"})
    yield from (replace(probe, parses=None) for probe, _ in rng.sample(singles, _DECODED))
    for name in ("dev_conversations", "test_conversations"):
        for row in map(json.loads, (_SENTENCES / f"{name}.jsonl").read_bytes().splitlines()):
            recorder = _Recorder(setup.parser)
            probe = Probe(row["scene"], [line["text"] for line in row["lines"]], {}, [])
            decisions(probe, recorder)
            yield replace(probe, parses=recorder.parses)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--generate", action="store_true")
    setup, anew = Setup(), arguments.parse_args().generate
    before = list(generated(setup)) if anew else read_probes()
    now = [taken(probe, setup) for probe in before]
    if not anew:
        print("\n".join(changes(before, now)) or "No result has changed.")
    write_probes(now)
    BEHAVIOUR.write_text(digest_of(now) + "\n", "utf-8")
    print(f"Recorded {sum(len(probe.lines) for probe in now)} lines in {len(now)} probes.")


if __name__ == "__main__":
    main()
