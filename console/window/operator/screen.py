"""Where the parts of the console stand: for an operator, and for an audience."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame, QWidget

from console.window.widgets.builders import boxed, column, row, set_role
from console.window.widgets.rim import Rim

if TYPE_CHECKING:
    from console.window.operator.main_window import MainWindow

_SIDE, _SIDE_WITH_CAPTION = 25, 28  # ems
_CAPTION = 12  # ems high
_WIDEST_SIDE = 0.42  # of the window


class Screen(QFrame):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__()
        self._window = window
        self._caption: QWidget | None = None
        self._cover: QWidget | None = None
        self.threshold_row = boxed(row((window.threshold, 2), (window.guarantee, 3)))
        self._side = column((window.conversation, 1), window.card)
        self._side_box = boxed(self._side)
        room = column(window.warning, (window.view, 1), self.threshold_row)
        controls = row(
            (window.line, 1),
            window.voice_bar,
            window.undo,
            window.carry_on,
            window.cancel,
            window.reset,
            window.stop,
        )
        self._live = boxed(column((row((room, 1), self._side_box), 1), window.strip, controls))
        self._rows = column(window.banner, window.default_notice, window.notice, (self._live, 1))
        self.rim = Rim(window.view)
        self._rows.setContentsMargins(10, 4, 10, 10)
        self.setLayout(self._rows)

    @property
    def has_caption(self) -> bool:
        return self._caption is not None

    def fit(self) -> None:
        """The side column is as wide as its text needs, and the room has the rest."""
        ems = _SIDE_WITH_CAPTION if self.has_caption else _SIDE
        em = self._window.conversation.fontInfo().pixelSize()
        self._side_box.setFixedWidth(min(ems * em, round(_WIDEST_SIDE * self._window.width())))
        if self._caption:  # so that its buttons stay under the pointer from step to step
            least = min(_CAPTION * em, self._window.height() // 4)
            self._caption.setMinimumHeight(0 if self._cover else least)

    def add_caption(self, caption: QWidget) -> None:
        """Beside the room, with the banner below it, so that the room keeps its height."""
        self._caption = caption
        self._rows.removeWidget(self._window.banner)
        self._side.insertWidget(0, self._window.banner)
        self._side.insertWidget(0, caption)
        self._side.setStretchFactor(self._window.card, 1)  # it takes the conversation's place
        set_role(self._side_box, "audience")
        self._window.card.is_tall = True
        self.threshold_row.hide()
        self.fit()

    def cover(self, view: QWidget | None) -> None:
        """Puts a view in the place of all but the caption, or with None takes it away."""
        assert self._caption
        if self._cover:
            self._rows.removeWidget(self._cover)
        self._cover = view
        self._live.setVisible(view is None)
        for layout in (self._rows, self._side):
            layout.removeWidget(self._caption)
        (self._rows if view else self._side).insertWidget(0, self._caption)
        self._caption.show()
        self.fit()
        if view:
            self._rows.addWidget(view, 1)
            view.show()
        else:
            self._window.line.setFocus()
