"""What `against.py` runs with each checkout's code. It uses only what every release has."""

import json
import math
import os
import statistics
import subprocess
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

_PLAN = "put the knife in the drawer and then wash the plate"
_BETWEEN_PARSES, _WATCHED, _PATIENCE = 0.2, 12, 5  # seconds
_TICK = 10  # milliseconds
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


def pause(seconds: float) -> Callable[[], bool]:
    end = time.monotonic() + seconds
    return lambda: time.monotonic() > end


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
    began, turns, parse_is_due = time.monotonic(), [], pause(0)
    while (now := time.monotonic()) < began + _WATCHED and controller.state == "moving":
        turns.append(now)
        if parse_is_due():
            parse_is_due = pause(_BETWEEN_PARSES)
            controller._worker.run(parse, lambda _: None, print)
        yield lambda: True
    shown = list(frames.values())
    window.stop.click()  # the longest wait between two turns is the longest that a click could wait
    waits = sorted(time.monotonic() - now + b - a for a, b in pairwise(turns))
    figures["the stop button, 95th percentile, ms"] = 1000 * waits[len(waits) * 95 // 100]
    figures["frames a second at 960x540, while parsing and speaking"] = len(shown) / (now - began)
    for name, is_still in (("glides", False), ("is still", True)):
        widths = [b[1] for a, b in pairwise(shown) if (a[0] == b[0]) == is_still]
        figures[f"their mean width while the camera {name}, px"] = statistics.mean(widths or [0])


def idling(window: Any, timer: Any, figures: dict[str, float]) -> Script:
    yield pause(3)
    yield lambda: not _view_3d(window).frames.busy
    timer.setInterval(3000)
    began, used = time.monotonic(), time.process_time()
    yield pause(2.5)
    figures["idle, % of a core"] = 100 * (time.process_time() - used) / (time.monotonic() - began)
    timer.setInterval(_TICK)


def speaking(window: Any, clips: dict[str, tuple[str, float]], figures: dict[str, float]) -> Script:
    """Each clip is given with the second at which its speech ends."""
    import psutil

    def say(name: str) -> float:
        subprocess.Popen(["paplay", "--latency-msec=20", "-d", "feed", clips[name][0]])
        return time.monotonic() + clips[name][1]

    controller, talker, times = window.controller, window.voice.output, {}
    start_afresh = (
        getattr(controller, "set_scene", None) or controller.set_stage
    )  # as fdffa82 has it
    window.preferences.open_microphone = True
    window.voice.switch_on()
    yield lambda: window.voice.on
    for name in list(clips) * 3:
        controller.say("reset")
        start_afresh(controller.setup.stage)
        yield pause(1)
        yield lambda: not talker.talking
        if is_stop := "stop" in name:
            controller.say(_PLAN)
            yield pause(1)
            yield lambda: not talker.talking
        yield pause(1.5)
        end, missed = say(name), pause(clips[name][1] + _PATIENCE)
        done = (
            (lambda: controller.state == "stopped") if is_stop else lambda: talker.speaker._output
        )
        yield lambda done=done, missed=missed: done() or missed()
        times.setdefault(name, []).append(time.monotonic() - end if done() else math.inf)
    figures |= {f"{name}, s": statistics.median(each) for name, each in times.items()}
    family = [psutil.Process(), *(p for p in psutil.Process().children() if "python" in p.name())]
    figures["memory with voice and 3D, GB"] = sum(p.memory_info().rss for p in family) / 1e9


def _view_3d(window: Any) -> Any:
    shown = window.view.currentWidget()
    return shown if hasattr(shown, "frames") else None


def window(began: float, clips: dict[str, tuple[str, float]]) -> None:
    """Starts `didyoumean` as a user would, and watches from inside its event loop."""
    figures: dict[str, float] = {}
    from console.cli.app import main as didyoumean
    from console.window import launch

    run = launch._run

    def watched(app: Any, window: Any, *others: Any) -> int:
        from PySide6.QtCore import QTimer

        def whole() -> Script:
            yield from starting(window, began, {} if clips else figures)
            if clips:
                yield from speaking(window, clips, figures)
            else:
                yield from idling(window, timer, figures)
                yield from moving(window, figures)
            print(json.dumps(figures), flush=True)
            window.close()
            yield lambda: False

        def advance() -> None:
            try:
                if waiting[0]():
                    waiting[0] = next(script)
            except Exception:  # noqa: BLE001 - Qt would go on for ever
                traceback.print_exc()
                os._exit(1)

        timer, script, waiting = QTimer(interval=_TICK), whole(), [lambda: True]
        timer.timeout.connect(advance)
        timer.start()
        return run(app, window, *others)

    launch._run, sys.argv = watched, ["didyoumean", "--threshold", "1"]
    didyoumean()


if __name__ == "__main__":
    if sys.argv[1] == "window":
        window(float(sys.argv[2]), json.loads(sys.argv[3]))
    else:
        decision()
