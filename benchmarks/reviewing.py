"""The reviewer's desk on long logs: opening, seeking, what if, and verifying.

    python -m benchmarks.reviewing [FOLDER]

The logs are kept in FOLDER, if one is given, for the next run.
"""

import subprocess
import sys
import tempfile
from contextlib import closing
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random

import psutil
from PySide6.QtWidgets import QApplication

from benchmarks.timing import seconds, show
from console.log.writer import LogWriter
from console.session.events import Event
from console.window.preferences import Preferences
from console.window.review.review_window import ReviewWindow
from tests.harness.doubles import Bench

LOGS, EACH = 10, 10_000
_VERIFY = """import re, sys, pathlib
from console.log.log_set import LogSet
from console.review.integrity import check_integrity
assert not check_integrity(LogSet(list(map(pathlib.Path, sys.argv[1:])))).problems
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


def write(path: Path, events: list[Event], commands: int = EACH) -> None:
    with closing(LogWriter(path)) as log:
        log._db.execute("PRAGMA synchronous = OFF")  # only to build the sample quickly
        written = 0
        for event in cycle(events):
            log.append(event)
            written += event.type == "decided"
            if written == commands:
                return


def measure(paths: list[Path], app: QApplication) -> None:
    def painted(work: partial[None]) -> float:
        return seconds(lambda: (work(), app.processEvents()))

    def open_window() -> None:
        windows.append(ReviewWindow(paths, Preferences(view="map")))
        windows[0].show()

    windows: list[ReviewWindow] = []
    commands, before = EACH * len(paths), psutil.Process().memory_info().rss
    name = f"{commands} commands, {len(paths)} of the logs"
    show(f"{name}: opening", painted(partial(open_window)), "s", "1")
    grown = psutil.Process().memory_info().rss - before
    show(f"{name}: memory added by opening", grown / 2**20, "MB", "flat")
    page = windows[0].page
    seeks = [
        painted(partial(page.table.selectRow, n)) for n in Random(0).sample(range(commands), 30)
    ]
    show(f"{name}: slowest of 30 seeks", 1000 * max(seeks), "ms", "100")
    moves = [
        painted(partial(page.what_if.try_threshold, t)) for t in (0.9, 0.5, 1.0, 0.97, 0.99, 0.0)
    ]
    show(f"{name}: slowest move of the threshold", 1000 * max(moves), "ms", "200")
    windows[0].close()
    peaks: list[bytes] = []
    command = [sys.executable, "-c", _VERIFY, *paths]
    show(
        f"{name}: verifying",
        seconds(lambda: peaks.append(subprocess.check_output(command))),
        "s",
        "linear",
    )
    show(f"{name}: memory in verifying", int(peaks[0]) / 1024, "MB", "flat")


if __name__ == "__main__":
    application, sitting = QApplication([]), one_sitting()
    with tempfile.TemporaryDirectory() as scratch:
        logs = [Path(sys.argv[1] if sys.argv[1:] else scratch, f"{n}.sqlite") for n in range(LOGS)]
        for missing in (path for path in logs if not path.exists()):
            write(missing, sitting)
        measure(logs[:1], application)
        measure(logs, application)
