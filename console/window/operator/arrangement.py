"""Where the parts of the console stand: for an operator, and for an audience."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame, QLayout, QWidget

from console.window.widgets.builders import boxed, column, row, set_role

_SIDE, _SIDE_WITH_CAPTION = 25, 28  # ems
_CAPTION = 12  # ems high
_WIDEST_SIDE = 0.42  # of the window


class Arrangement(QFrame):
    def __init__(
        self,
        banner: QWidget,
        notices: Sequence[QWidget],
        room: QLayout,
        side: tuple[QWidget, QWidget],
        below: tuple[QWidget, QLayout],
    ) -> None:
        """`side` is the conversation and the card, which take turns beside the room.

        `below` is the stage and the controls, which nothing covers.
        """
        super().__init__()
        self._banner, (self._conversation, card) = banner, side
        self._caption: QWidget | None = None
        self._cover: QWidget | None = None
        self._side = column((self._conversation, 1), (card, 1))
        self._side_box = boxed(self._side)
        stage, controls = below
        self._live = boxed(column((row((room, 1), self._side_box), 1), stage))
        self._rows = column(banner, *notices, (self._live, 1), controls, margins=(10, 4, 10, 10))
        self.setLayout(self._rows)

    @property
    def has_caption(self) -> bool:
        return self._caption is not None

    def fit(self) -> None:
        """The side column is as wide as its text needs, and the room has the rest."""
        ems = _SIDE_WITH_CAPTION if self.has_caption else _SIDE
        em = self._conversation.fontInfo().pixelSize()
        self._side_box.setFixedWidth(min(ems * em, round(_WIDEST_SIDE * self.window().width())))
        if self._caption:  # so that its buttons stay under the pointer from step to step
            least = min(_CAPTION * em, self.window().height() // 4)
            self._caption.setMinimumHeight(0 if self._side_box.isHidden() else least)

    def add_to_side(self, panel: QWidget) -> None:
        self._side.addWidget(panel)

    def add_caption(self, caption: QWidget) -> None:
        """Beside the room, with the banner below it, so that the room keeps its height."""
        self._caption = caption
        self._rows.removeWidget(self._banner)
        self._side.insertWidget(0, self._banner)
        self._side.insertWidget(0, caption)
        set_role(self._side_box, "audience")
        self.fit()

    def cover(self, view: QWidget | None, *, wide: bool = False) -> None:
        """Puts a view in the place of the room, its side and the stage, or with None takes it away.

        With `wide` the room stays, and has the side's width too.
        """
        assert self._caption
        if self._cover:
            self._rows.removeWidget(self._cover)
        self._cover, is_on_top = view, wide or view is not None
        self._live.setVisible(view is None)
        self._side_box.setHidden(is_on_top)
        for layout in (self._rows, self._side):
            layout.removeWidget(self._caption)
        (self._rows if is_on_top else self._side).insertWidget(0, self._caption)
        self._caption.show()
        self.fit()
        if view:
            self._rows.insertWidget(self._rows.indexOf(self._live), view, 1)
            view.show()
