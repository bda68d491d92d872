"""Joins the microphone, the listener and the console's voice to the session."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from console.dialogue.inputs import read_input
from console.dialogue.replies import Reply
from console.dialogue.utterance import Utterance
from console.session.events import Decided, Event, Finished
from console.session.state import State
from console.speech.audio import Samples, SpeechError
from console.speech.devices import Microphone
from console.speech.models import find_model
from console.speech.recogniser import is_vosk, is_whisper, load_recogniser
from console.window.operator.controller import Controller
from console.window.preferences import Preferences
from console.window.voice.speaker import Talker
from console.window.widgets.worker import Worker

if TYPE_CHECKING:
    from console.speech.listener import Listener, Partial

_TAIL = 250  # ms of sound still taken after push-to-talk is let go
_SLOW_STOP = (
    "Whisper hears a spoken “stop” only after a pause, a second or two late. Esc is at once."
)


class Voice(QObject):
    changed = Signal()
    problem = Signal(str)
    level = Signal(float)
    needs_model = Signal()

    def __init__(self, controller: Controller, preferences: Preferences) -> None:
        super().__init__(controller)
        self.controller, self.preferences = controller, preferences
        self.on = self.loading = False
        self._turn = 0
        self.talker, self._worker = Talker(preferences, self), Worker(self)
        self._microphone: Microphone | None = None
        self._listener: Listener | None = None
        self._held, self._partial, self._decisions = False, "", 0
        self._release = QTimer(self, singleShot=True, interval=_TAIL)
        self._release.timeout.connect(self._let_go)
        self.talker.problem.connect(self.problem)
        self.talker.finished.connect(self._restart_timeout)
        controller.event_happened.connect(self._on_event)
        controller.changed.connect(self._hold_timeout)

    @property
    def activity(self) -> str | None:
        """The words heard so far, or None if nothing is being listened to."""
        return (
            self._partial if self.on and (self._held or self.preferences.open_microphone) else None
        )

    def switch_on(self) -> None:
        chosen = self.preferences.speech_model
        folder = chosen if chosen and (is_vosk(chosen) or is_whisper(chosen)) else find_model()
        if folder is None:
            self.needs_model.emit()
            return

        def load() -> "Listener":
            from console.speech.listener import Listener  # noqa: PLC0415 - imports torch

            return Listener(load_recogniser(folder))

        self.switch_off()
        self.loading = True
        self._worker.run(load, partial(self._listen_with, self._turn), self._fail)
        self.changed.emit()

    def switch_off(self) -> None:
        if self._microphone:
            self._microphone.close()
        self.on = self.loading = self._held = False
        self._turn += 1
        self._listener, self._partial = None, ""
        self.level.emit(0.0)
        self.changed.emit()

    def hold(self) -> None:
        self._release.stop()
        self.talker.cut()
        self._held = self.on
        self.changed.emit()

    def release(self) -> None:
        if self._held:
            self._release.start()

    def abandon(self) -> None:
        """Half a sentence is no command: what was heard of it so far is dropped."""
        if self._listener and (self._held or not self.preferences.open_microphone):
            self._worker.run(self._listener.drop, lambda _: None, self._fail)
            self._held, self._partial = False, ""
        self.changed.emit()

    def close(self) -> None:
        self.switch_off()
        self._worker.close()
        self.talker.close()

    def _listen_with(self, turn: int, listener: "Listener") -> None:
        if turn != self._turn:
            return
        if self._microphone is None:
            self._microphone = Microphone(self)
            self._microphone.captured.connect(self._capture)
            self._microphone.lost.connect(lambda why: self._fail(SpeechError(why)))
        try:
            self._microphone.open(self.preferences.microphone)
        except SpeechError as error:
            self._fail(error)
            return
        self._listener, self.on, self.loading = listener, True, False
        self.problem.emit("" if listener.recogniser.streams else _SLOW_STOP)
        self.changed.emit()

    def _capture(self, samples: Samples) -> None:
        from console.speech.listener import Situation  # noqa: PLC0415 - loaded by now

        self.level.emit(float(np.abs(samples).max(initial=0)))
        listener, preferences = self._listener, self.preferences
        if listener is None or self.activity is None:
            return
        listener.keep_in = self.controller.log.audio_folder if preferences.keep_audio else None
        needs_wake_word = (
            preferences.wake_word and not self._held and self.controller.state is not State.WAITING
        )
        now = Situation(self._held, self.talker.own_words, needs_wake_word)
        self._process(lambda: listener.hear(samples, now))

    def _let_go(self) -> None:
        self._held = False
        if self._listener:
            self._process(self._listener.end)
        self.changed.emit()

    def _process(self, work: Callable[[], Iterator["Partial | Utterance"]]) -> None:
        decisions = self._decisions
        self._worker.run(
            lambda: list(work()), lambda heard: self._deliver(heard, decisions), self._fail
        )

    def _deliver(self, heard: list["Partial | Utterance"], decisions: int) -> None:
        for each in heard if self.on else ():
            if not isinstance(each, Utterance):
                if each.text != self._partial:
                    self._partial = each.text
                    self.changed.emit()
            # A slow recogniser's "yes" must not land on a question that came after it was spoken.
            elif decisions == self._decisions or read_input(each) is Reply.STOP:
                self.controller.hear(each)

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Decided):
            self._decisions += 1
            self.talker.say(event.readback)
        elif isinstance(event, Finished) and event.problem:
            self.talker.say(event.problem)

    def _hold_timeout(self) -> None:
        """The time-out starts when the readback ends."""
        if self.talker.talking:
            self._restart_timeout()

    def _restart_timeout(self) -> None:
        if self.controller.session:
            self.controller.session.restart_timeout()

    def _fail(self, error: Exception) -> None:
        self.switch_off()
        self.problem.emit(
            str(error)
            if isinstance(error, SpeechError)
            else f"Voice is off after a fault: {error!r}"
        )
