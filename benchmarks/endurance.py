"""100,000 mixed inputs through one session and one log, with a lying parser and a failing body.

It checks the promises after each input, and shows the memory. Its argument is another number of inputs.
"""

import sys
import tempfile
from collections import Counter, deque
from contextlib import closing
from functools import lru_cache
from pathlib import Path
from random import Random

import psutil

from benchmarks.timing import show
from console.configuration import Setup
from console.log.reader import LogReader
from console.log.verifying import verify
from console.log.writer import LogWriter
from console.session.events import Event
from console.session.state import State
from parser.corpus.rows import read_corpus
from parser.meaning import Context, Parse
from parser.protocol import ExternalParser
from tests.harness.doubles import Bench
from tests.harness.faulty import FAULTS, FaultyBody, LyingParser
from tests.harness.promises import CLEAR_YES, Watcher

_TEXTS = 300
_REPLIES = ("no", "maybe", "undo", "no, the green one", "2", "cancel", "yes but", "why?", "thanks")
_TO_A_MOVING_ROBOT = ("hang on", "don't!", "where is the egg?", "and then open the drawer", "stop")
_TO_A_PAUSED_ROBOT = ("carry on", "carry on", "carry on", "cancel", "hmm")


class SometimesLying:
    """The shipped parser, but for one input in ten. Most of its parses are remembered ones."""

    trained_kinds = None

    def __init__(self, rng: Random) -> None:
        self._rng, self._liar, self._honest = rng, ExternalParser(LyingParser()), Setup().parser
        self._context: Context | None = None
        self._remembered = lru_cache(2 * _TEXTS)(
            lambda text: self._honest.parse(text, self._context)
        )

    def parse(self, text: str, context: Context) -> Parse:
        self._context, roll = context, self._rng.random()
        if roll < 0.1:
            return self._liar.parse(text, context)
        return self._honest.parse(text, context) if roll < 0.2 else self._remembered(text)


class CountingLog:
    """Remembers the last events that reached the disk, and counts them by sort."""

    def __init__(self, writer: LogWriter) -> None:
        self.writer, self.last, self.counts = writer, deque(maxlen=20), Counter()

    def append(self, event: Event) -> None:
        self.writer.append(event)
        self.last.append(event)
        self.counts[getattr(event, "rule", None) or getattr(event, "outcome", event.type)] += 1


def next_input(state: State, texts: list[str], rng: Random) -> str:
    likely = {
        State.WAITING: CLEAR_YES,
        State.MOVING: _TO_A_MOVING_ROBOT,
        State.PAUSED: _TO_A_PAUSED_ROBOT,
        State.STOPPED: ("reset",),
    }.get(state, texts)
    return rng.choice(likely if rng.random() < 0.7 else rng.choice((texts, _REPLIES)))


def main(path: Path, inputs: int) -> None:
    folder, rng = Path(__file__).parents[1] / "tests" / "sentences", Random(0)
    rows = [
        *read_corpus(folder / "dev_commands.jsonl"),
        *read_corpus(folder / "dev_must_not_act.jsonl")[:50],
    ]
    texts, log = [row.text for row in rows][:_TEXTS], CountingLog(LogWriter(path))
    bench = Bench(parser=SometimesLying(rng), log=log, step_timeout=10)
    session, body = bench.session, FaultyBody(bench.clock)
    session.set_body(body)
    watcher = Watcher(session, bench.clock, lambda event: any(e is event for e in log.last))
    for number in range(1, inputs + 1):
        body.fault = rng.choice(FAULTS) if rng.random() < 0.03 else None
        session.submit(next_input(session.state, texts, rng))
        for _ in range(rng.choice((0, 1, 1, 3, 15, 15, 15, 32))):
            bench.clock.now += 1
            session.tick()
        watcher.check()
        if number % 60 == 0:
            session.set_scene(bench.start)
        if number % (inputs // 5) == 0:
            memory = psutil.Process().memory_info().rss / 2**20
            show(f"memory after {number} inputs, with no promise broken", memory, "MB", "flat")
    session.close()
    log.writer.close()
    print(", ".join(f"{name}: {count}" for name, count in log.counts.most_common()))
    with closing(LogReader(path)) as reader:
        print(verify(reader))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch, "log.sqlite"), int(sys.argv[1]) if sys.argv[1:] else 100_000)
