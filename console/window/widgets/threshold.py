"""A slider and a number for a threshold, kept in step."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QSlider, QWidget

from console.window.widgets.builders import label, named, row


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
