"""The map of a logged moment as a picture, for the report. It needs no display."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from console.review.replaying import Moment

_WIDTH, _TALLEST = 1000, 900  # pixels

# Qt is imported late: a report with no wrong run needs none, and a library of its may be missing.


def room_painter(warn: Callable[[str], object]) -> Callable[[Moment], bytes | None]:
    """Where Qt can't be loaded, it warns once and gives no pictures."""

    @cache
    def ready() -> bool:
        try:
            _application()
        except ImportError as error:
            warn(f"The report has no pictures, since Qt can't be loaded: {error}")
            return False
        return True

    return lambda moment: _paint(moment) if ready() else None


@cache
def _application() -> object:
    from PySide6.QtWidgets import QApplication

    # On Windows, Qt's offscreen platform finds no fonts.
    platform = [] if sys.platform == "win32" else ["-platform", "offscreen"]
    return QApplication.instance() or QApplication(["didyoumean", *platform])


def _paint(moment: Moment) -> bytes | None:
    from PySide6.QtCore import QBuffer
    from PySide6.QtGui import QColor, QPalette

    from console.window.widgets import theme
    from console.window.world.map_view import MapView
    from console.window.world.marks import marks_for

    if not (moment.world and moment.decided):
        return None
    view, room, picture = MapView(moment.world), moment.world.room, QBuffer()
    view.setPalette(QPalette(QColor(theme.current().panel), QColor(theme.current().panel)))
    view.resize(_WIDTH, min(round(_WIDTH * room.depth / room.width) + 12, _TALLEST))
    view.display(moment.world, replace(marks_for(moment.decided), alone=True))
    view.grab().save(picture, "PNG")
    return bytes(picture.data().data())
