"""The microphone and the speaker, through QtMultimedia."""

import numpy as np
import soxr
from PySide6.QtCore import QBuffer, QCoreApplication, QIODevice, QObject, QTimer, Signal
from PySide6.QtMultimedia import QAudioDevice, QAudioFormat, QAudioSink, QAudioSource, QMediaDevices

from console.speech.audio import RATE, Samples, SpeechError, pcm, resampled

_DEAD = 4000  # ms without a buffer, after which a microphone counts as gone
_OUTPUT_BUFFER = 0.1  # seconds


def microphones() -> list[str]:
    _ = QCoreApplication.instance() or QCoreApplication([])  # Qt lists devices only inside one
    return [device.description() for device in QMediaDevices.audioInputs()]


def has_speaker() -> bool:
    return not QMediaDevices.defaultAudioOutput().isNull()


def _format(device: QAudioDevice) -> QAudioFormat:
    """At the device's own rate: some refuse 16 kHz."""
    wanted = device.preferredFormat()
    wanted.setSampleFormat(QAudioFormat.SampleFormat.Int16)
    return wanted


class Microphone(QObject):
    captured = Signal(object)
    lost = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._source: QAudioSource | None = None
        self._name = ""
        self._watchdog = QTimer(self, singleShot=True, interval=_DEAD)
        self._watchdog.timeout.connect(self._lose)
        self._devices = QMediaDevices(self)
        self._devices.audioInputsChanged.connect(
            lambda: self._source and self._name not in microphones() and self._lose()
        )

    def open(self, name: str) -> None:
        """The default one, if there is none of that name. Raises SpeechError."""
        self.close()
        device = next(
            (d for d in QMediaDevices.audioInputs() if d.description() == name),
            QMediaDevices.defaultAudioInput(),
        )
        if device.isNull():
            raise SpeechError(
                "There is no microphone. Plug one in and try again; typing still works."
            )
        form = _format(device)
        source = self._source = QAudioSource(device, form, self)
        stream: QIODevice | None = source.start()
        if stream is None:
            self.close()
            raise SpeechError(
                f"The microphone “{device.description()}” can't be opened; typing still works."
            )
        self._name = device.description()
        resampler = soxr.ResampleStream(form.sampleRate(), RATE, 1, dtype="float32", quality="LQ")
        stream.readyRead.connect(lambda: self._read(stream, form.channelCount(), resampler))
        self._watchdog.start()

    def close(self) -> None:
        self._watchdog.stop()
        source, self._source = self._source, None
        if source:
            source.stop()
            source.deleteLater()

    def _read(self, stream: QIODevice, channels: int, resampler: soxr.ResampleStream) -> None:
        if data := stream.readAll().data():
            self._watchdog.start()
            frames = (
                np.frombuffer(data, "<i2").reshape(-1, channels).mean(axis=1, dtype=np.float32)
                / 32768
            )
            self.captured.emit(resampler.resample_chunk(frames))

    def _lose(self) -> None:
        self.close()
        self.lost.emit(
            f"The microphone “{self._name}” has gone. Switch voice on to use another; typing still works."
        )


class Speaker(QObject):
    finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._sink: QAudioSink | None = None
        self._waited = 0
        self._watch = QTimer(self, interval=30)
        self._watch.timeout.connect(self._check)

    def play(self, samples: Samples, rate: int) -> None:
        """Raises SpeechError."""
        self.cut()
        device = QMediaDevices.defaultAudioOutput()
        if device.isNull():
            raise SpeechError("There is no speaker, so I won't speak. All is still shown.")
        form = _format(device)
        self._sink = QAudioSink(device, form, self)
        self._sink.setBufferSize(form.bytesForDuration(round(_OUTPUT_BUFFER * 1e6)))
        sound = QBuffer(self._sink)
        sound.setData(
            pcm(np.repeat(resampled(samples, rate, form.sampleRate()), form.channelCount()))
        )
        sound.open(QIODevice.OpenModeFlag.ReadOnly)
        self._waited = -round(1000 * len(samples) / rate)
        self._sink.start(sound)
        self._watch.start()

    def cut(self) -> None:
        self._watch.stop()
        sink, self._sink = self._sink, None
        if sink:
            sink.reset()
            sink.deleteLater()

    def _check(self) -> None:
        """Not before the sound's own length has passed, and not for ever if the device stalls."""
        self._waited += self._watch.interval()
        playing = self._sink is not None and self._sink.state().name == "ActiveState"
        if self._waited > (_DEAD if playing else 1000 * _OUTPUT_BUFFER):
            self.cut()
            self.finished.emit()
