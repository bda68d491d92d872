"""A slider and a number for a threshold, kept in step, and the notice about its default."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QSlider, QWidget

from console.window.widgets.builders import button, label, named, row


class ThresholdControl(QWidget):
    moved = Signal(float)  # also in the middle of a drag
    settled = Signal(float)

    def __init__(self, title: str) -> None:
        super().__init__()
        self.slider = named(
            QSlider(Qt.Orientation.Horizontal), title, maximum=1000, pageStep=10, minimumWidth=90
        )
        self.number = named(
            QDoubleSpinBox(decimals=3, maximum=1, singleStep=0.005),
            f"{title}, as a number",
            keyboardTracking=False,
        )
        self.setLayout(row(label(title, "title", wrap=False), (self.slider, 1), self.number))
        self.slider.valueChanged.connect(lambda value: self._change(value / 1000))
        self.slider.sliderReleased.connect(lambda: self.settled.emit(self.number.value()))
        self.number.valueChanged.connect(self._change)

    def set_value(self, threshold: float) -> None:
        with QSignalBlocker(self.slider), QSignalBlocker(self.number):
            self.slider.setValue(round(threshold * 1000))
            self.number.setValue(threshold)

    def _change(self, threshold: float) -> None:
        self.set_value(threshold)
        self.moved.emit(threshold)
        if not self.slider.isSliderDown():
            self.settled.emit(threshold)


class DefaultNotice(QWidget):
    """Tells someone whose console used to ask about every loss that it has a threshold."""

    ask_always = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.text = label(
            "A command that can't be undone now runs without asking when the console is confident "
            "of it. A threshold of 1 asks always.",
            "notice",
        )
        self.always = button("Ask always", self._choose_to_be_asked)
        self.dismiss = button("Got it", self.hide)
        self.setLayout(row((self.text, 1), self.always, self.dismiss))
        self.hide()

    def _choose_to_be_asked(self) -> None:
        self.hide()
        self.ask_always.emit()
