"""The real program in its window, with voice and 3D. Needs a display, PulseAudio and `.cache`.

It starts `didyoumean` as a user would, and watches from inside its event loop.
"""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import psutil

from benchmarks.timing import show
from tests.harness.sound_server import sound_server, speak_into_microphone

_ROOT = Path(__file__).parents[1]
_BETWEEN_PARSES = 0.2  # seconds
Script = Iterator[Callable[[], object]]  # each yield waits until its condition holds


def pause(seconds: float) -> Callable[[], bool]:
    end = time.monotonic() + seconds
    return lambda: time.monotonic() > end


def age() -> float:
    """Of this process, by the kernel's clock."""
    started = int(Path("/proc/self/stat").read_text().rpartition(")")[2].split()[19])
    return time.clock_gettime(time.CLOCK_BOOTTIME) - started / os.sysconf("SC_CLK_TCK")


def starting(window: Any, before: float) -> Script:
    yield lambda: window.windowHandle().isExposed()
    show("the window is visible", age() - before, "s", "1.5")
    yield lambda: window.controller.session
    show("ready for a command", age() - before, "s", "6")
    yield lambda: window.view.view_3d
    show("3D is shown", age() - before, "s")


def idling(window: Any, timer: Any) -> Script:
    yield pause(2)
    yield lambda: not window.view.view_3d.frames.busy
    timer.setInterval(5000)
    began, used = time.monotonic(), time.process_time()
    yield pause(4.5)
    show(
        "an idle window", 100 * (time.process_time() - used) / (time.monotonic() - began), "%", "5"
    )
    timer.setInterval(2)


def moving(window: Any) -> Script:
    """The longest wait between two turns of the event loop is the longest that a click could wait."""
    controller, view = window.controller, window.view.view_3d
    view.setFixedSize(960, 540)
    widths, paint = {}, view.paintEvent  # of each frame that was shown

    def painted(event: object) -> None:
        widths[view.frames.shown] = view.frames.image.width()
        paint(event)

    view.paintEvent = painted
    controller.say("put the knife in the drawer and then wash the plate")
    yield lambda: controller.state == "moving"
    gaps, last, end, parse_is_due = [], time.monotonic(), pause(6), pause(0)
    widths.clear()
    while not end():
        if parse_is_due():
            parse_is_due = pause(_BETWEEN_PARSES)
            controller._worker.run(controller_parse(controller), lambda _: None, print)
        yield lambda: True
        gaps.append(time.monotonic() - last)
        last = time.monotonic()
    show("frames a second at 960x540, while parsing and speaking", len(widths) / 6, "", "24")
    show("the mean width at which they were rendered", statistics.mean(widths.values()), "px")
    window.stop.click()
    handling = time.monotonic() - last
    gaps.sort()
    show(
        "the stop button: 95th percentile of waits, plus handling",
        1000 * (gaps[len(gaps) * 95 // 100] + handling),
        "ms",
        "50",
    )
    show("the stop button: longest wait, plus handling", 1000 * (gaps[-1] + handling), "ms", "50")
    controller.say("reset")


def controller_parse(controller: Any) -> Callable[[], object]:
    from parser.context import context_of

    return lambda: controller.setup.parser.parse("slice the tomato", context_of(controller.world))


def speaking(window: Any) -> Script:
    import numpy as np

    from console.speech.audio import RATE, read_clip

    def say(name: str) -> float:
        """Starts a clip, and gives the time at which its speech will end."""
        clip = _ROOT / "tests" / "clips" / f"{name}.flac"
        loud = np.abs(read_clip(clip))
        length = np.flatnonzero(loud > 0.02 * loud.max())[-1] / RATE
        speak_into_microphone(clip)
        return time.monotonic() + length

    controller, talker = window.controller, window.voice.output
    window.voice.switch_on()
    yield lambda: window.voice.on
    readbacks, halts, stops = [], [], []
    for _ in range(5):
        yield lambda: not talker.talking
        yield pause(2)
        end = say("slice_the_tomato")
        yield lambda: talker.speaker._output
        readbacks.append(time.monotonic() - end)
        controller.set_scene(controller.scene)
        controller.say("put the knife in the drawer and then wash the plate")
        yield pause(1.5)
        end = say("stop")
        yield lambda: controller.state != "moving"  # a voice pauses it before the word is known
        halts.append(time.monotonic() - end)
        yield lambda: controller.state == "stopped"
        stops.append(time.monotonic() - end)
        controller.say("reset")
    show("end of speech to the readback, slowest of 5", max(readbacks), "s", "1")
    show("end of a spoken stop to the halt, slowest of 5", max(halts), "s", "0.4")
    show("and to the latched stop, slowest of 5", max(stops), "s")
    family = [psutil.Process(), *(p for p in psutil.Process().children() if "python" in p.name())]
    show("memory with voice and 3D", sum(p.memory_info().rss for p in family) / 2**30, "GB", "1.2")


def main(folder: str) -> None:
    os.environ.update(XDG_CONFIG_HOME=folder, XDG_DATA_HOME=folder)
    before = age()  # the benchmark's own set-up; starting Python is 0.02 s of it
    from console.cli.app import main as didyoumean
    from console.window import launch

    run = launch._run

    def watched(app: Any, window: Any) -> int:
        from PySide6.QtCore import QTimer

        def whole() -> Script:
            yield from starting(window, before)
            yield from idling(window, timer)
            yield from moving(window)
            yield from speaking(window)
            window.close()
            yield lambda: False

        def advance() -> None:
            if waiting[0]():
                waiting[0] = next(script)

        window.preferences.speech_model, window.preferences.open_microphone = (
            _ROOT / ".cache" / "vosk",
            True,
        )
        timer, script, waiting = QTimer(interval=2), whole(), [lambda: True]
        timer.timeout.connect(advance)
        timer.start()
        return run(app, window)

    launch._run, sys.argv = watched, ["didyoumean", "--threshold", "1"]
    didyoumean()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sound_server():
        main(scratch)
