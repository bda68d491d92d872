"""The speaker. It tells exactly what it plays, so that the echo of it can be cancelled."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QIODevice, QObject, QTimer, Signal
from PySide6.QtMultimedia import QAudioSink, QMediaDevices

from console.speech.audio import RATE, Samples, SpeechError, pcm, resampled
from console.speech.devices.formats import format_for
from console.speech.echo.canceller import Playback
from console.speech.tones import HANDED_OVER, at_level

NO_SPEAKER = "There is no speaker, so I won't speak. All is still shown."
_FEED_EVERY = 15  # ms
_MOST_IDLE_FEEDS = 4000 // _FEED_EVERY  # a device that takes nothing for longer counts as gone
_SYSTEM_DELAY = 300  # ms for which the system may still play what it has taken


def has_speaker() -> bool:
    return not QMediaDevices.defaultAudioOutput().isNull()


class Speaker(QObject):
    starting = Signal(object)  # the playback, again and again until the device takes some of it
    revised = Signal(object)  # all its samples, after a change of level
    finished = Signal()
    failed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._output: _Output | None = None
        self._feeder = QTimer(self, interval=_FEED_EVERY)
        self._feeder.timeout.connect(self._feed)

    @property
    def sounding(self) -> bool:
        return self._output is not None and self._output.begun

    def play(self, playback: Playback) -> None:
        """Raises SpeechError."""
        self.cut()
        self._output = _Output(playback, self)
        self.starting.emit(playback)
        self._feeder.start()

    def set_level(self, level: float) -> None:
        """It takes hold after what the device already has."""
        if self._output:
            self.revised.emit(self._output.set_level(level))

    def cut(self) -> None:
        self.set_level(0)
        self._close_output()

    def _close_output(self) -> None:
        self._feeder.stop()
        output, self._output = self._output, None
        if output:
            output.close()

    def _feed(self) -> None:
        output = self._output
        assert output
        if output.is_empty and output.has_more:
            # The window stalled and the device ran dry, so the rest comes with a delay of its own.
            self.revised.emit(output.playing[: output.position])
            output.start_on_the_rest()
            self.starting.emit(output.playback)
            self.revised.emit(output.playing)
        output.feed()
        if output.is_empty:
            self._close_output()
            self.finished.emit()
        elif output.idle_feeds > _MOST_IDLE_FEEDS:
            self._close_output()
            self.failed.emit(SpeechError("The speaker takes no sound. All is still shown."))
        elif not output.begun:
            self.starting.emit(output.playback)


class _Output:
    """One playback on the default device."""

    def __init__(self, playback: Playback, parent: QObject) -> None:
        device = QMediaDevices.defaultAudioOutput()
        if device.isNull():
            raise SpeechError(NO_SPEAKER)
        self.playback, self.playing = playback, playback.samples
        self.begun, self.idle_feeds = False, 0
        self._form, self._written = format_for(device), 0
        self._data = self._encoded()
        self._sink = QAudioSink(device, self._form, parent)
        self._sink.setBufferSize(self._form.bytesForDuration(1_000_000 * HANDED_OVER // RATE))
        stream: QIODevice | None = self._sink.start()
        if stream is None:
            self._sink.deleteLater()
            raise SpeechError("The speaker can't be opened. All is still shown.")
        self._stream = stream
        self._write()

    @property
    def position(self) -> int:
        """The samples that the device has been given."""
        return self._form.framesForBytes(self._written) * RATE // self._form.sampleRate()

    @property
    def is_empty(self) -> bool:
        return self._sink.bytesFree() >= self._sink.bufferSize()

    @property
    def has_more(self) -> bool:
        return self._written < len(self._data)

    def start_on_the_rest(self) -> None:
        played = self.position
        self.playback = replace(self.playback, samples=self.playback.samples[played:])
        self.playing, self._written = self.playing[played:], 0
        self._data = self._encoded()

    def feed(self) -> None:
        taken = self._sink.bytesFree() > self._free
        self.begun |= taken
        self.idle_feeds = 0 if taken else self.idle_feeds + 1
        self._write()

    def set_level(self, level: float) -> Samples:
        self.playing = at_level(self.playing, self.playback.samples, self.position, level)
        self._data = self._encoded()
        return self.playing

    def close(self) -> None:
        """What the device has is played to its end, since that is what the canceller expects."""
        self.feed()
        if not self.begun:
            self._sink.reset()
        QTimer.singleShot(
            1000 * HANDED_OVER // RATE + _SYSTEM_DELAY, self._sink, self._sink.deleteLater
        )

    def _write(self) -> None:
        free = self._sink.bytesFree()
        piece = self._data[self._written : self._written + free]
        written = max(self._stream.write(piece), 0) if piece else 0
        self._written, self._free = self._written + written, free - written

    def _encoded(self) -> bytes:
        samples = resampled(self.playing, RATE, self._form.sampleRate())
        return pcm(np.repeat(samples, self._form.channelCount()))
