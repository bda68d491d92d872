"""What `against.py` runs with each checkout's code. It uses only what every release has."""

import json
import os
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

_PLAN = "put the knife in the drawer and then wash the plate"
_BETWEEN_PARSES, _WATCHED = 0.2, 12  # seconds
_VIEW = (960, 540)
Script = Iterator[Callable[[], object]]  # each yield waits until its condition holds


def decision() -> None:
    """For each line, the seconds of parsing, planning, the gate, the readback and the write to disk."""
    from console.configuration import Setup
    from console.log.writer import LogWriter
    from console.session.job import Job
    from console.session.session import Session, Utterance

    setup, log = Setup(threshold=0.9), LogWriter(Path(os.environ["XDG_DATA_HOME"], "log"))
    for line in sys.stdin:
        session = Session(setup.stage.world, setup.policy, setup.parts(log))
        began, used = time.perf_counter(), time.process_time()
        if isinstance(job := session.hear(Utterance(line.strip())), Job):
            session.conclude(job, job.run())
        print(json.dumps([time.perf_counter() - began, time.process_time() - used]), flush=True)


def starting(window: Any, began: float, figures: dict[str, float]) -> Script:
    controller = window.controller
    yield lambda: window.windowHandle().isExposed()
    figures["the window is visible, s"] = time.monotonic() - began
    yield lambda: controller.session
    figures["ready for a command, s"] = time.monotonic() - began
    figures["ready for a command, s of the processor"] = time.process_time()
    controller.say("slice the tomato")
    yield lambda: controller.state == "waiting"
    figures["a command given then is read back, s"] = time.monotonic() - began
    yield lambda: _view_3d(window) and _view_3d(window).frames.image
    figures["3D is shown, s"] = time.monotonic() - began
    controller.say("no")


def moving(window: Any, figures: dict[str, float]) -> Script:
    from parser.context import context_of

    controller, view = window.controller, _view_3d(window)
    view.setFixedSize(*_VIEW)
    yield lambda: not view.frames.busy and not view.camera.gliding
    frames, paint = {}, view.paintEvent  # of each that was shown: its shot and its width

    def painted(event: object) -> None:
        frames[view.frames.shown] = view.frames.shown.picture.shot, view.frames.image.width()
        paint(event)

    def parse() -> None:
        controller.setup.parser.parse("slice the tomato", context_of(controller.world))

    view.paintEvent = painted
    controller.say(_PLAN)
    yield lambda: controller.state == "moving"
    frames.clear()
    began = time.monotonic()
    while (now := time.monotonic()) < began + _WATCHED and controller.state == "moving":
        controller._worker.run(parse, lambda _: None, print)
        yield lambda now=now: time.monotonic() > now + _BETWEEN_PARSES
    shown = list(frames.values())
    figures["frames a second at 960x540, while parsing and speaking"] = len(shown) / (now - began)
    for name, is_still in (("glides", False), ("is still", True)):
        widths = [b[1] for a, b in pairwise(shown) if (a[0] == b[0]) == is_still]
        figures[f"their mean width while the camera {name}, px"] = statistics.mean(widths or [0])


def _view_3d(window: Any) -> Any:
    shown = window.view.currentWidget()
    return shown if hasattr(shown, "frames") else None


def window(began: float) -> None:
    """Starts `didyoumean` as a user would, and watches from inside its event loop."""
    figures: dict[str, float] = {}
    from console.cli.app import main as didyoumean
    from console.window import launch

    run = launch._run

    def watched(app: Any, window: Any, *others: Any) -> int:
        from PySide6.QtCore import QTimer

        def whole() -> Script:
            yield from starting(window, began, figures)
            yield from moving(window, figures)
            print(json.dumps(figures), flush=True)
            window.close()
            yield lambda: False

        def advance() -> None:
            if waiting[0]():
                waiting[0] = next(script)

        timer, script, waiting = QTimer(interval=10), whole(), [lambda: True]
        timer.timeout.connect(advance)
        timer.start()
        return run(app, window, *others)

    launch._run, sys.argv = watched, ["didyoumean", "--threshold", "1"]
    didyoumean()


if __name__ == "__main__":
    if sys.argv[1] == "window":
        window(float(sys.argv[2]))
    else:
        decision()
