"""The view in which a file of commands is labelled, from the keyboard alone."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QMainWindow

from console.annotation.labelling import Annotation
from console.window.widgets.builders import boxed, button, column, label, named, progress_bar, row
from console.window.widgets.percent import percent
from robot_sim.world.kinds import key_of

_SHOWN = 5
_HELP = (
    "Enter takes the marked token, or saves a whole program. ↑ ↓ or F1 to F5 pick. "
    "Type to find any other token. Backspace takes one back. Page Down skips."
)
_WHOLE = "No token is in doubt. If the readback is right, press Enter; if not, Backspace."
_MEANINGS = {
    "<end>": "nothing more", "negated": "no program: told not to", "not_command": "no program: not a command",
    "using": "the means comes next", "pieces": "the number of slices comes next",
    "from": "the thing, then where it is", "with": "the container, then what is in it",
    "except": "the things, then the one to leave", "anywhere": "no place was named",
    "unknown_thing": "no program: an unknown thing", "beyond": "no program: beyond the language",
}  # fmt: skip


class AnnotationWindow(QMainWindow):
    def __init__(self, annotation: Annotation) -> None:
        super().__init__()
        self._annotation = annotation
        self._offered: list[str] = []
        self.command, self.readback = label(role="readback"), label(role="readback")
        self.tokens, self.status = label(role="caption"), label(role="quiet")
        self._progress = progress_bar("Progress")
        self.line = named(QLineEdit(), "Token", role="command")
        self.options = named(QListWidget(), "Likeliest tokens")
        self.line.installEventFilter(self)
        self.line.textChanged.connect(lambda _: self._list())
        self.options.setStyleSheet("font-size: 18px")
        self.options.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.options.itemClicked.connect(lambda _: self._enter())
        parts = (("Command", self.command), ("Tokens", self.tokens), ("Readback", self.readback))
        titled = (each for title, part in parts for each in (label(title.upper(), "quiet"), part))
        panel = boxed(column(*titled, margins=(16,) * 4), "panel")
        acts = {"Back": self._back, "Skip": self._skip, "Enter": self._enter}
        self._controls = boxed(row((self.line, 1), *map(button, acts, acts.values())))
        rows = self.status, self._progress, panel, (self.options, 1), self._controls
        self.setCentralWidget(boxed(column(*rows, label(_HELP, "quiet"), margins=(14,) * 4)))
        self.setWindowTitle(f"Annotate: {annotation.out.name}")
        self.resize(900, 600)
        self._refresh()

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() is not QEvent.Type.KeyPress:
            return False
        key = event.key()
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.options.setCurrentRow(
                (self.options.currentRow() + (1 if key == Qt.Key.Key_Down else -1))
                % max(self.options.count(), 1)
            )
        elif 0 <= key - Qt.Key.Key_F1 < len(self._offered):
            self.options.setCurrentRow(key - Qt.Key.Key_F1)
            self._enter()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.isAutoRepeat():
            self._enter()
        elif key == Qt.Key.Key_Backspace and not self.line.text():
            self._back()
        elif key == Qt.Key.Key_PageDown:
            self._skip()
        else:
            return False
        return True

    def _enter(self) -> None:
        try:
            if self._annotation.whole:
                self._annotation.save()
            elif self._offered:
                self._annotation.choose(self._offered[self.options.currentRow()])
        except OSError as error:
            self.status.setText(f"Not saved: {error}")
            return
        self._refresh()

    def _back(self) -> None:
        self._annotation.back()
        self._refresh()

    def _skip(self) -> None:
        self._annotation.skip()
        self._refresh()

    def _refresh(self) -> None:
        annotation = self._annotation
        done = annotation.total - len(annotation.left)
        self._progress.setValue(round(100 * done / annotation.total))
        self.status.setText(
            f"{done} of {annotation.total} done. Labels are saved in {annotation.out}"
        )
        self._controls.setEnabled(bool(annotation.left))
        if annotation.left:
            self.command.setText(f"“{annotation.left[0].text}”")
            self.tokens.setText("  ".join((*annotation.tokens, "✓" if annotation.whole else "▢")))
            self.readback.setText(annotation.readback())
        else:
            self.command.setText("All done. You can close the window.")
            self.tokens.clear()
            self.readback.clear()
        self.line.setPlaceholderText(
            "Enter saves this label" if annotation.whole else "Pick a token, or type one"
        )
        self.line.clear()
        self.line.setFocus()
        self._list()

    def _list(self) -> None:
        typed = key_of(self.line.text())
        allowed = self._annotation.options() if self._annotation.left else []
        fitting = [option for option in allowed if typed in option[0]]
        fitting.sort(key=lambda option: (option[0] != typed, not option[0].startswith(typed)))
        options = fitting[:_SHOWN]
        self._offered = [token for token, _ in options]
        self.options.clear()
        for number, (token, confidence) in enumerate(options, 1):
            self.options.addItem(
                f"F{number}   {token}   {percent(confidence)}   {_MEANINGS.get(token, '')}"
            )
        self.options.setCurrentRow(0)
        if self._annotation.left and self._annotation.whole:
            self.options.addItem(_WHOLE)
            self.options.item(0).setFlags(Qt.ItemFlag.NoItemFlags)
