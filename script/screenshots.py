"""Takes a picture of each step of the tour, light and dark, at two sizes. One is the README's.

xvfb-run -s "-screen 0 1920x1080x24" python script/screenshots.py OUT
"""

import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QApplication

from console.configuration import Setup
from console.demo.script import TOUR, read_demo
from console.window.operator.controller import Controller
from console.window.operator.main_window import MainWindow
from console.window.operator.tour import Tour
from console.window.preferences import Preferences
from console.window.review.review_window import ReviewWindow
from console.window.widgets import theme

README_PICTURE = "light-1280-02.png"


def wait(condition: Callable[[], object], seconds: float = 60) -> None:
    end = time.monotonic() + seconds
    while not condition() and time.monotonic() < end:
        QApplication.processEvents()
        time.sleep(0.002)


def photograph(out: Path, log: Path, look: str, size: tuple[int, int]) -> None:
    theme.apply(look, large=size[0] > 1280)
    demo = read_demo(TOUR)
    window = MainWindow(
        Controller(Setup(operator="presenter"), log), Preferences(size=size, speed=4, muted=True)
    )
    tour = Tour(demo, window)
    window.start()
    window.show()
    wait(lambda: window.controller.session and window.view.solid)
    for number, following in enumerate((*demo.steps[1:], None), 1):
        tour.next()
        wait(lambda: not tour.busy)
        if not (following and following.after):
            wait(lambda: window.controller.state != "moving")
            wait(lambda: False, 0.8)
        review = window.findChild(ReviewWindow)
        if review:
            wait(lambda view=review.page.playback.view: view.solid, 10)
        (review or window).grab().save(str(out / f"{look}-{size[0]}-{number:02}.png"))
    window.close()


if __name__ == "__main__":
    folder, app = Path(sys.argv[1]), QApplication([])
    folder.mkdir(parents=True, exist_ok=True)
    app.setStyle("Fusion")
    for each_size in ((1280, 720), (1920, 1080)):
        for each_look in ("light", "dark"):
            with tempfile.TemporaryDirectory() as scratch:
                photograph(folder, Path(scratch, "demo.sqlite"), each_look, each_size)
    shutil.copy(folder / README_PICTURE, Path(__file__).parents[1] / "docs" / "window.png")
