"""10,000 mixed inputs through one session with the real parser and log: promises and memory."""

import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

import psutil

from benchmarks.timing import show
from console.configuration import Setup
from console.log.format import body_of
from console.log.reader import LogReader
from console.log.verifying import verify
from console.log.writer import LogWriter
from console.review.replaying import differences
from console.session.events import Event
from console.testing.doubles import Bench
from console.testing.promises import CLEAR_YES, Watcher
from parser.corpus.rows import read_corpus

INPUTS = 10_000
_OTHERS = (
    "no",
    "maybe",
    "undo",
    "no, the green one",
    "2",
    "cancel",
    "yes but",
    "stop",
    "reset",
    "reset",
    "reset",
)


def main(path: Path) -> None:
    folder = Path(__file__).parents[1] / "tests" / "sentences"
    texts = [
        row.text
        for name in ("commands", "commands", "must_not_act")
        for row in read_corpus(folder / f"dev_{name}.jsonl")
    ]
    rng, bench = Random(0), Bench(timed=True, parser=Setup().parser, log=LogWriter(path))

    def is_logged(event: Event) -> bool:
        with closing(LogReader(path)) as log:
            return log._value("SELECT body FROM records ORDER BY seq DESC LIMIT 1") == body_of(
                event
            )

    watcher = Watcher(bench.session, bench.clock, is_logged)
    for number in range(1, INPUTS + 1):
        waiting = bench.session.state == "waiting" and rng.random() < 0.5
        bench.say(rng.choice(CLEAR_YES if waiting else _OTHERS if rng.random() < 0.4 else texts))
        bench.wait(rng.choice((0, 1, 15, 15, 15, 31)))
        watcher.check()
        if number % 60 == 0:
            bench.session.set_scene(bench.start)
        if number % 2000 == 0:
            show(
                f"memory after {number} inputs, with no promise broken",
                psutil.Process().memory_info().rss / 2**20,
                "MB",
                "flat",
            )
    bench.session.close()
    bench.log.close()
    with closing(LogReader(path)) as log:
        print(verify(log), f"Differences in replay: {len(list(differences(log)))}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch, "log.sqlite"))
