"""A demo's caption, with its chapter, its progress and the presenter's controls."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from console.window.widgets.builders import button, column, label, progress_bar, row, set_role

Act = Callable[[], object]


class CaptionPanel(QFrame):
    def __init__(self, *, restart: Act, back: Act, autoplay: Act, onwards: Act) -> None:
        super().__init__()
        self.setProperty("role", "narration")
        self.text, self._chapter = label(role="caption"), label(role="chapter")
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._count = label(role="quiet", wrap=False)
        self._progress = progress_bar("Progress of the demo")
        self.autoplay = button("Autoplay", autoplay, "small", "Autoplay (F6)")
        self.autoplay.setCheckable(True)
        controls = (
            button("Restart", restart, "small", "Restart (F5)"),
            self.autoplay,
            button("Back", back, "small", "Back (Page Up)"),
            button("Next", onwards, "small", "Next (Page Down)"),
        )
        for control in controls:
            control.setToolTip(control.accessibleName())
        header = row((self._chapter, 1), self._count)
        footer = row((self._progress, 1), *controls, spacing=5)
        self.setLayout(column(header, (self.text, 1), footer, spacing=4, margins=(14, 10, 12, 8)))

    def set_large(self, *, large: bool) -> None:
        set_role(self.text, "motto" if large else "caption")

    def show_step(self, chapter: str, caption: str, number: int, total: int) -> None:
        self._chapter.setText(chapter)
        self.text.setText(caption)
        self._count.setText(f"{number} of {total}" * bool(number))
        self._progress.setRange(0, total)
        self._progress.setValue(number)
