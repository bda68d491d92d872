"""Kills a console at a random moment, and checks the log that it leaves."""

import multiprocessing
import time
from contextlib import closing
from itertools import cycle
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random

from console.log.reader import LogReader
from console.log.verifying import verify
from console.log.writer import LogWriter
from console.review.replaying import differences
from console.review.timeline.reading import read_timeline
from tests.harness.doubles import Bench


def _console(path: Path, acknowledge: Connection) -> None:
    bench = Bench(log=LogWriter(path))
    bench.session.subscribe(lambda _: acknowledge.send(bench.log.head))
    for line in cycle(("(put tomato fridge)", "(wash plate) @0.1", "yes", "undo", "undo")):
        bench.say(line)


def kill_once(path: Path, seed: int) -> bool:
    """True if it cut a plan off. Fails if anything that was acknowledged is missing."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__])
    heads, theirs = context.Pipe(duplex=False)
    console = context.Process(target=_console, args=(path, theirs))
    console.start()
    rng = Random(seed)
    for _ in range(rng.randint(1, 30)):  # by records, so that a slow machine gets as far
        head = heads.recv()
    time.sleep(rng.uniform(0, 0.002))
    console.kill()
    console.join()
    while heads.poll():
        head = heads.recv()
    with closing(LogReader(path)) as log:
        verified = verify(log, [head])
        assert (verified.problem, verified.found) == (None, (head,))
        assert list(differences(log)) == []
        last = read_timeline(log)[-1]
        unfinished = last.decision == "execute" and all(
            r.type != "finished" for r in log.records(last.seq)
        )
    assert (last.outcome == "interrupted") == unfinished
    return unfinished
