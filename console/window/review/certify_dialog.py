"""Asks for the bound to certify, and for the model."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFormLayout,
    QLineEdit,
    QWidget,
)

from console.window.widgets.builders import button, label, named, row
from console.window.widgets.dialogs import ask_folder
from parser.calibration.digest import SHIPPED_MODEL

_EXPLANATION = (
    "The model reads the judged commands of the random sample again, each in its own room. "
    "The result is the lowest threshold that keeps the risk within this bound, if there is one."
)


class CertifyDialog(QDialog):
    """`then` is given the model's folder, and the risk and confidence as shares."""

    def __init__(
        self, parent: QWidget, then: Callable[[Path, tuple[float, float]], object]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Certify a threshold")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(520)
        self.risk = named(
            QDoubleSpinBox(decimals=1), "Risk", minimum=0.1, maximum=50.0, value=2.0, suffix="%"
        )
        self.confidence = named(
            QDoubleSpinBox(decimals=1),
            "Confidence",
            minimum=50.0,
            maximum=99.9,
            value=95.0,
            suffix="%",
        )
        self.model = named(QLineEdit(), "The model's folder", placeholderText="The shipped model")
        choices = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(choices.Ok | choices.Cancel)
        buttons.button(choices.Ok).setText("Certify")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        browse = button("Choose…", self._browse, name="Choose the model's folder")
        browse.setAutoDefault(False)
        form = QFormLayout(self)
        form.addRow(label(_EXPLANATION))
        form.addRow("&Risk of at most", self.risk)
        form.addRow("With &confidence", self.confidence)
        form.addRow("Model", row((self.model, 1), browse))
        form.addRow(buttons)
        self.accepted.connect(lambda: then(self._folder(), self._bound()))

    def _folder(self) -> Path:
        return Path(self.model.text().strip() or SHIPPED_MODEL)

    def _bound(self) -> tuple[float, float]:
        return round(self.risk.value() / 100, 3), round(self.confidence.value() / 100, 3)

    def _browse(self) -> None:
        ask_folder(self, "Choose a model", lambda path: self.model.setText(str(path)))
