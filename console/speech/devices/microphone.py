"""The microphone. It says so when it goes, and when the system puts another in its place."""

import sys

import numpy as np
import soxr
from PySide6.QtCore import QCoreApplication, QIODevice, QObject, QTimer, Signal
from PySide6.QtMultimedia import QAudioDevice, QAudioSource, QMediaDevices

from console.speech.audio import MAX_SECONDS, RATE, Samples, SpeechError
from console.speech.devices.formats import format_for

_CHECK_EVERY = 1000  # ms
_MOST_SILENT_CHECKS = 4  # after that a microphone counts as gone


def microphones() -> list[str]:
    _ = QCoreApplication.instance() or QCoreApplication([])  # Qt lists devices only inside one
    return [device.description() for device in QMediaDevices.audioInputs()]


class Microphone(QObject):
    captured = Signal(object)
    lost = Signal(str)
    swapped = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._capture: _Capture | None = None
        self._follows_default, self._silent_checks = True, 0
        self._watch = QTimer(self, interval=_CHECK_EVERY)
        self._watch.timeout.connect(self._check)

    @property
    def name(self) -> str:
        return self._capture.device.description() if self._capture else ""

    def open(self, name: str) -> None:
        """The default one, if there is none of that name. Raises SpeechError."""
        self.close()
        self._capture = _Capture(_device(name), self)
        self._follows_default, self._silent_checks = self.name != name, 0
        self._capture.stream.readyRead.connect(self.drain)
        self._watch.start()

    def close(self) -> None:
        self._watch.stop()
        capture, self._capture = self._capture, None
        if capture:
            capture.close()

    def drain(self) -> None:
        """Hands on all the sound that has come so far."""
        if self._capture and (samples := self._capture.read()) is not None:
            self._silent_checks = 0
            self.captured.emit(samples)

    def _check(self) -> None:
        """Counts checks and not time, so that a stall of the window isn't blamed on the microphone."""
        self._silent_checks += 1
        self.drain()
        if self._capture is None:
            return
        device, name = self._capture.device, self.name
        if not _is_present(device) or self._silent_checks > _MOST_SILENT_CHECKS:
            self.close()
            self.lost.emit(
                f"The microphone “{name}” has gone. Switch voice on to use another; typing still works."
            )
        elif self._follows_default and QMediaDevices.defaultAudioInput().id() != device.id():
            try:
                self.open("")
            except SpeechError as error:
                self.lost.emit(str(error))
            else:
                self.swapped.emit(f"The microphone has changed from “{name}” to “{self.name}”.")


def _device(name: str) -> QAudioDevice:
    named = (device for device in QMediaDevices.audioInputs() if device.description() == name)
    return next(filter(_is_present, named), QMediaDevices.defaultAudioInput())


def _is_present(device: QAudioDevice) -> bool:
    if device.id() not in [each.id() for each in QMediaDevices.audioInputs()]:
        return False
    if sys.platform != "linux" or device.id() == QMediaDevices.defaultAudioInput().id():
        return True
    # PulseAudio moves the recording to the default one, and Qt goes on listing the one that has gone.
    trial = QAudioSource(device, format_for(device))
    opens = trial.start() is not None
    trial.stop()
    return opens


class _Capture:
    def __init__(self, device: QAudioDevice, parent: QObject) -> None:
        if device.isNull():
            raise SpeechError(
                "There is no microphone. Plug one in and try again; typing still works."
            )
        self.device, form = device, format_for(device)
        self._channels = form.channelCount()
        self._resampler = soxr.ResampleStream(
            form.sampleRate(), RATE, 1, dtype="float32", quality="LQ"
        )
        self._source = QAudioSource(device, form, parent)
        # Qt's own thread fills this while the window is stalled. By default it holds 0.25 s.
        self._source.setBufferSize(form.bytesForDuration(MAX_SECONDS * 1_000_000))
        stream: QIODevice | None = self._source.start()
        if stream is None:
            self.close()
            raise SpeechError(
                f"The microphone “{device.description()}” can't be opened; typing still works."
            )
        self.stream = stream

    def read(self) -> Samples | None:
        if not (data := self.stream.readAll().data()):
            return None
        frames = np.frombuffer(data, "<i2").reshape(-1, self._channels)
        mono = frames.mean(axis=1, dtype=np.float32) / 32768
        return np.asarray(self._resampler.resample_chunk(mono), np.float32)

    def close(self) -> None:
        self._source.stop()
        self._source.deleteLater()
