"""Makes a window's type grow with the window."""

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QMainWindow

from console.window.widgets import theme

_USUAL_WIDTH, _USUAL_HEIGHT = 1280, 720
_SETTLING = 80  # ms, since a new style sheet is too slow for every step of a drag
_CAUSES = (QEvent.Type.Resize, QEvent.Type.StyleChange, QEvent.Type.PaletteChange)


class Zoom(QObject):
    """At a `share` of 1 the type grows in proportion, for an audience; at 0 it doesn't grow."""

    changed = Signal(int)  # the size of the type, in pixels

    def __init__(self, window: QMainWindow, share: float = 0.5) -> None:
        super().__init__(window)
        self._window, self.share = window, share
        self._applied: tuple[theme.Theme, int] | None = None
        self._timer = QTimer(self, singleShot=True, interval=_SETTLING)
        self._timer.timeout.connect(self.apply)
        window.installEventFilter(self)

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if event.type() in _CAUSES:
            self._timer.start()
        elif event.type() is QEvent.Type.Show:
            self.apply()
        return False

    def apply(self) -> None:
        window = self._window
        scale = min(window.width() / _USUAL_WIDTH, window.height() / _USUAL_HEIGHT)
        size = theme.type_size(1 + self.share * (scale - 1))
        contents = window.centralWidget()
        if contents and self._applied != (theme.current(), size):
            self._applied = theme.current(), size
            # On the contents alone, so that dialogs and other windows keep their own size.
            contents.setStyleSheet(theme.style_sheet(size))
            self.changed.emit(size)
