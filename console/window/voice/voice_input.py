"""Runs the listener on the microphone's sound, off the window's thread."""

import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QObject, Signal

from console.faults import report_fault
from console.speech.audio import Samples, SpeechError
from console.speech.devices.microphone import Microphone
from console.speech.echo.canceller import Playback
from console.speech.recognition.recogniser import load_recogniser
from console.speech.speech_events import Recording, SpeechEvent
from console.speech.turns import Situation
from console.window.voice.second_hearings import SecondHearings
from console.window.widgets.worker import Worker

if TYPE_CHECKING:
    from console.speech.listener import Listener

# macOS asks by itself when the microphone opens. Outside an application bundle Qt can't tell the
# answer, and always reports "denied".
_MACOS_ASKS = (
    "If nothing is heard, allow the terminal that started this program under "
    "Privacy & Security > Microphone."
)
_SLOW_STOP = (
    "With Whisper a voice pauses the robot at once, but “stop” is understood a second or two late."
)


class VoiceInput(QObject):
    heard = Signal(object, object)  # an event, and how things stood when its sound was captured
    level = Signal(float)
    opened = Signal(str)  # with what the person should know, if anything
    swapped = Signal(str)
    warned = Signal(str)
    failed = Signal(str)

    def __init__(self, situation: Callable[[], Situation], parent: QObject) -> None:
        super().__init__(parent)
        self.loading = False
        self._situation, self._worker = situation, Worker(self)
        self._listener: Listener | None = None
        self._keep_in: Path | None = None
        self._generation = 0  # raised at each shutting, so that late results are dropped
        self.again = SecondHearings(self)
        self.again.failed.connect(self._fail)
        self._microphone = Microphone(self)
        self._microphone.captured.connect(self._capture)
        self._microphone.swapped.connect(self._swap)
        self._microphone.lost.connect(lambda why: self._fail(SpeechError(why)))

    @property
    def on(self) -> bool:
        return self._listener is not None

    def open(self, model: Path, second: Path | None, microphone: str) -> None:
        expected, notes = self._situation().expected, list[str]()

        def load() -> "Listener":
            from console.speech.listener import Listener  # noqa: PLC0415 - imports torch
            from console.speech.loading import add_fetched_model  # noqa: PLC0415

            listener = Listener(load_recogniser(model))
            listener.warn = notes.append
            add_fetched_model(listener, second)
            listener.warm_up(expected)
            listener.warn = self.warned.emit
            return listener

        self.shut()
        self.loading, generation = True, self._generation
        self._worker.run(
            load,
            partial(self._listen, generation, microphone, notes),
            partial(self._fail_in, generation),
        )

    def shut(self) -> None:
        self._microphone.close()
        self._listener, self.loading = None, False
        self._generation += 1
        self.again.drop()
        self.level.emit(0.0)

    def close(self) -> None:
        self.shut()
        self._worker.close()
        self.again.close()

    def hear_again(self, recording: Recording) -> None:
        assert self._listener
        self.again.add(partial(self._listener.hear_again, recording), recording.turn.began)

    def keep_sound_in(self, folder: Path | None) -> None:
        self._keep_in = folder
        if self._listener:
            self._listener.keep_in = folder

    def catch_up(self) -> None:
        """Call it before things change: sound that is waiting was captured as they stand."""
        self._microphone.drain()

    def expect_echo(self, playback: Playback) -> None:
        self.catch_up()
        self._run(lambda listener: listener.echo.play(playback))

    def revise_echo(self, samples: Samples) -> None:
        self._run(lambda listener: listener.echo.revise(samples))

    def end_utterance(self) -> None:
        self._run(lambda listener: listener.end())

    def drop_utterance(self) -> None:
        self._run(lambda listener: listener.drop())

    def _listen(
        self, generation: int, microphone: str, problems: list[str], listener: "Listener"
    ) -> None:
        if generation != self._generation:
            return
        try:
            self._microphone.open(microphone)
        except SpeechError as error:
            self._fail(error)
            return
        self._listener, self.loading, listener.keep_in = listener, False, self._keep_in
        used = self._microphone.name
        notes = dict.fromkeys(problems, True) | {
            _MACOS_ASKS: sys.platform == "darwin",
            f"There is no microphone “{microphone}”, so “{used}” is used.": microphone
            not in ("", used),
            _SLOW_STOP: not listener.recogniser.streams,
        }
        self.opened.emit(" ".join(note for note, applies in notes.items() if applies))

    def _capture(self, samples: Samples) -> None:
        self.level.emit(float(np.abs(samples).max(initial=0)))
        now = self._situation()
        self._run(lambda listener: listener.hear(samples, now))

    def _swap(self, news: str) -> None:
        self._run(lambda listener: listener.start_afresh())
        self.swapped.emit(news)

    def _run(self, work: Callable[["Listener"], Iterable[SpeechEvent] | None]) -> None:
        listener, generation, then = self._listener, self._generation, self._situation()
        if listener is None:
            return

        def deliver(event: SpeechEvent) -> None:
            if generation == self._generation:
                self.heard.emit(event, then)

        def task() -> None:
            # One by one, so that a halt doesn't wait for the rest of the sound to be decoded.
            for event in (work(listener) if generation == self._generation else None) or ():
                self._worker.post(deliver, event)

        self._worker.run(task, lambda _: None, partial(self._fail_in, generation))

    def _fail_in(self, generation: int, error: Exception) -> None:
        if generation == self._generation:
            self._fail(error)

    def _fail(self, error: Exception) -> None:
        self.shut()
        known = isinstance(error, SpeechError)
        self.failed.emit(
            str(error) if known else f"Voice is off after a fault: {report_fault(error)}."
        )
