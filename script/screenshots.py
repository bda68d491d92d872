"""Takes a picture of each step of a demo, on a clock of its own, so that nothing is waited for.

xvfb-run -s "-screen 0 1920x1080x24" python script/screenshots.py OUT
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QApplication

from console.configuration import Setup
from console.demo.script import TOUR, Demo, read_demo
from console.session.state import State
from console.window.controller import Controller
from console.window.operator.main_window import MainWindow
from console.window.operator.menus import build_menus
from console.window.operator.tour import Tour
from console.window.preferences import Preferences
from console.window.review.chart_view import ChartView
from console.window.widgets import theme

TICK = 0.1  # seconds on the player's clock


def wait(condition: Callable[[], object], seconds: float = 120) -> None:
    end = time.monotonic() + seconds
    while not condition() and time.monotonic() < end:
        QApplication.processEvents()
        time.sleep(0.002)


class Player:
    """The real window and the real session. Time passes only in `tick`."""

    def __init__(self, demo: Demo, setup: Setup, log: Path, preferences: Preferences) -> None:
        self.now, self._demo = 0.0, demo
        self.controller = Controller(setup, log, lambda: self.now)
        self.window = MainWindow(self.controller, preferences)
        build_menus(self.window)
        self.tour = Tour(demo, self.window)
        self.window.start()
        self.window.show()
        wait(lambda: self.controller.session)
        wait(lambda: self.window.view.view_3d or preferences.view == "map")

    def say_next(self) -> None:
        """An interruption comes by itself, once the robot has gone far enough."""
        position = self.tour.position
        self.tour.next()
        while self.tour.position == position:
            self.tick()
        wait(lambda: not self.tour.busy)

    def is_moving(self) -> bool:
        """False also just before an interruption."""
        following = self._demo.steps[self.tour.position : self.tour.position + 1]
        interrupted = following and following[0].after is not None
        return self.controller.state is State.MOVING and not interrupted

    def tick(self, seconds: float = TICK) -> None:
        self.now += seconds
        self.controller.tick()
        self.tour.poll()

    def picture(self) -> QPixmap:
        """The camera first goes where it is aimed."""
        wait(lambda: False, 0.1)  # for the layout
        view = self.tour.review.page.playback.view if self.tour.review else self.window.view
        wait(lambda: view.view_3d or self.window.preferences.view == "map")
        for chart in self.window.findChildren(ChartView):
            wait(lambda chart=chart: chart.figure or not chart.isVisible())
        view.settle()
        QApplication.processEvents()
        return self.window.grab()


@contextmanager
def playing(demo: Demo, setup: Setup, preferences: Preferences) -> Iterator[Player]:
    theme.apply(preferences.theme)
    with tempfile.TemporaryDirectory() as scratch:
        player = Player(demo, setup, Path(scratch, "tour.sqlite"), preferences)
        try:
            yield player
        finally:
            player.window.close()


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--demo", type=Path, default=TOUR)
    parser.add_argument("--model", type=Path, default=Setup().model)
    parser.add_argument("--threshold", type=float)
    return parser


def begin(given: argparse.Namespace) -> tuple[Demo, Setup]:
    QApplication([]).setStyle("Fusion")
    demo = read_demo(given.demo)
    return demo, Setup(demo.scene, None, given.threshold, given.model, "presenter")


def photograph(player: Player, steps: int, prefix: Path, only: list[int] | None) -> None:
    for number in range(max(only or [steps]) + 1):
        if number:
            player.say_next()
        while player.is_moving():
            if view_3d := player.window.view.view_3d:
                view_3d.arrive()
            player.tick()
        if not only or number in only:
            player.picture().save(f"{prefix}-{number:02}.png")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--themes", nargs="+", default=["light", "dark"])
    parser.add_argument("--heights", nargs="+", type=int, default=[720, 1080])
    parser.add_argument("--steps", nargs="+", type=int)
    parser.add_argument("--view", default="3D", choices=["3D", "map"])
    given = parser.parse_args()
    given.out.mkdir(parents=True, exist_ok=True)
    demo, setup = begin(given)
    for height in given.heights:
        for look in given.themes:
            size = height * 16 // 9, height
            preferences = Preferences(size=size, theme=look, view=given.view, muted=True)
            with playing(demo, setup, preferences) as player:
                photograph(player, len(demo.steps), given.out / f"{look}-{height}", given.steps)


if __name__ == "__main__":
    main()
