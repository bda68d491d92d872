"""The reviewer's desk on long logs: opening, seeking, what if, and verifying."""

import subprocess
import sys
import tempfile
from contextlib import closing
from functools import partial
from itertools import count
from pathlib import Path
from random import Random

from PySide6.QtWidgets import QApplication

from benchmarks.timing import seconds, show
from console.log.writer import LogWriter
from console.session.events import Event
from console.testing.doubles import Bench
from console.window.preferences import Preferences
from console.window.review.review_window import ReviewWindow

_VERIFY = """import re, sys, pathlib
from console.log.reader import LogReader
from console.log.verifying import verify
assert not verify(LogReader(pathlib.Path(sys.argv[1]))).problem
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])"""


def one_sitting() -> list[Event]:
    rng, bench = Random(0), Bench()
    for _ in range(20):
        for line in (
            "(slice tomato)",
            "(put egg sink)",
            "(heat potato)",
            "(where egg)",
            "(pour mug sink)",
            "(give fork)",
        ):
            if bench.say(f"{line} @{1 - 0.5 * rng.betavariate(0.6, 5):.4f}").decision == "confirm":
                bench.say(rng.choice(("yes", "yes", "no")))
        bench.session.set_scene(bench.start)
    return list(bench.log.events)


def write(path: Path, commands: int) -> None:
    events, written = one_sitting(), count(1)
    with closing(LogWriter(path)) as log:
        log._db.execute("PRAGMA synchronous = OFF")  # only to build the sample quickly
        while True:
            for event in events:
                log.append(event)
                if event.type == "decided" and next(written) == commands:
                    return


def measure(path: Path, commands: int, app: QApplication) -> None:
    def painted(work: partial[None]) -> float:
        return seconds(lambda: (work(), app.processEvents()))

    windows: list[ReviewWindow] = []
    opening = seconds(
        lambda: (
            windows.append(ReviewWindow(path, Preferences(view="map"))),
            windows[0].show(),
            app.processEvents(),
        )
    )
    show(f"{commands} commands: opening", opening, "s", "1")
    seeks = [
        painted(partial(windows[0].table.selectRow, n))
        for n in Random(0).sample(range(commands), 30)
    ]
    show(f"{commands} commands: slowest of 30 seeks", 1000 * max(seeks), "ms", "100")
    moves = [
        painted(partial(windows[0].what_if.try_threshold, t))
        for t in (0.9, 0.5, 1.0, 0.97, 0.99, 0.0)
    ]
    show(f"{commands} commands: slowest move of the threshold", 1000 * max(moves), "ms", "200")
    windows[0].close()
    peaks: list[bytes] = []
    show(
        f"{commands} commands: verifying",
        seconds(
            lambda: peaks.append(subprocess.check_output([sys.executable, "-c", _VERIFY, path]))
        ),
        "s",
        "linear",
    )
    show(f"{commands} commands: memory in verifying", int(peaks[0]) / 1024, "MB", "flat")


if __name__ == "__main__":
    application = QApplication([])
    for size in (10_000, 100_000):
        with tempfile.TemporaryDirectory() as scratch:
            log_path = Path(sys.argv[1] if sys.argv[1:] else scratch, f"{size}.sqlite")
            if not log_path.exists():
                write(log_path, size)
            measure(log_path, size, application)
