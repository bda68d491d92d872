"""Speaks what the console says, and knows for how long its own voice may be in the air."""

import time

from PySide6.QtCore import QObject, Signal

from console.speech.audio import Samples, SpeechError
from console.speech.devices import Speaker, has_speaker
from console.speech.synthesis import Manner, Synthesiser, sayable
from console.window.preferences import Preferences
from console.window.widgets.worker import Worker

ECHO = 0.35  # seconds for which a sound may still reach the microphone


class Talker(QObject):
    problem = Signal(str)
    finished = Signal()

    def __init__(self, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self.voices: list[tuple[str, str]] = []
        self.talking = False
        self._preferences = preferences
        self._synthesiser, self._speaker, self._worker = Synthesiser(), Speaker(self), Worker(self)
        self._words, self._turn, self._quiet_since, self._complained = "", 0, 0.0, False
        self._speaker.finished.connect(self.cut)

    @property
    def own_words(self) -> str | None:
        """None once the console's voice has died away."""
        return self._words if self.talking or time.monotonic() < self._quiet_since + ECHO else None

    def warm_up(self) -> None:
        if has_speaker():
            self._worker.run(self._synthesiser.voices, self.voices.extend, self._fail)

    def say(self, text: str) -> None:
        self.cut()
        # Even when muted, what was being said as the question came is no answer to it.
        self._words, self._quiet_since, turn = sayable(text), time.monotonic(), self._turn
        if self._preferences.muted:
            return
        if not has_speaker():
            self._fail(SpeechError("There is no speaker, so I won't speak. All is still shown."))
            return
        self.talking, manner = True, Manner(self._preferences.voice, self._preferences.rate)
        self._worker.run(
            lambda: self._synthesiser.speak(text, manner) if turn == self._turn else None,
            lambda sound: self._play(sound, turn),
            self._fail,
        )

    def cut(self) -> None:
        self._turn += 1
        self._speaker.cut()
        if self.talking:
            self.talking, self._quiet_since = False, time.monotonic()
            self.finished.emit()

    def close(self) -> None:
        self.cut()
        self._worker.close()
        self._synthesiser.close()

    def _play(self, sound: tuple[Samples, int] | None, turn: int) -> None:
        if sound and turn == self._turn:
            try:
                self._speaker.play(*sound)
                self._complained = False
            except SpeechError as error:
                self._fail(error)

    def _fail(self, error: Exception) -> None:
        self.cut()
        if not self._complained:
            self._complained = True
            self.problem.emit(str(error))
