"""Speaks what the console says, and gives way to a person."""

import time
from contextlib import suppress

from PySide6.QtCore import QObject, Signal

from console.faults import report_fault
from console.speech.audio import SpeechError
from console.speech.devices.speaker import NO_SPEAKER, Speaker, has_speaker
from console.speech.echo.canceller import Playback
from console.speech.synthesis import Synthesiser, VoiceSettings, playback_of
from console.speech.tones import LOWERED, Tone, sound_of
from console.window.preferences import Preferences
from console.window.widgets.worker import Worker

_LEAST_READING_TIME = 0.35  # seconds in which nobody can have read a question that is only shown


class VoiceOutput(QObject):
    problem = Signal(str)
    changed = Signal()
    finished = Signal()  # it has said all, and wasn't cut short

    def __init__(self, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self.voices: list[tuple[str, str]] = []
        self.talking = False
        self.speaker = Speaker(self)
        self._beeper = Speaker(self)  # for tones, whose echo needs no cancelling
        self._preferences = preferences
        self._synthesiser, self._worker = Synthesiser(), Worker(self)
        self._generation = 0  # raised at each cut, so that a sentence that comes late isn't played
        self._complained = False
        self._asked_at: float | None = None
        self.speaker.finished.connect(self._finish)
        self.speaker.failed.connect(self._fail)

    @property
    def asking(self) -> bool:
        return self.talking and self._asked_at is not None

    @property
    def question_unread(self) -> bool:
        """A question has been put, and no word of it can have reached the person."""
        if self._asked_at is None:
            return False
        preparing = self.talking and not self.speaker.sounding
        return preparing or time.monotonic() < self._asked_at + _LEAST_READING_TIME

    def warm_up(self) -> None:
        if has_speaker():
            self._worker.run(self._synthesiser.voices, self.voices.extend, self._fail)

    def say(self, text: str, tone: Tone | None = None, *, asks: bool = False) -> None:
        self.cut()
        self._asked_at, generation = time.monotonic() if asks else None, self._generation
        if self._preferences.muted:
            return
        if not has_speaker():
            self._fail(SpeechError(NO_SPEAKER))
            return
        self.talking = True
        settings = VoiceSettings(self._preferences.voice, self._preferences.rate)
        tone = tone if self._preferences.tones else None

        def synthesise() -> Playback | None:
            if generation != self._generation:
                return None
            return playback_of(text, self._synthesiser.speak(text, settings), tone, asks=asks)

        self._worker.run(synthesise, lambda playback: self._play(playback, generation), self._fail)
        self.changed.emit()

    def beep(self, tone: Tone) -> None:
        if self._preferences.tones and not self._preferences.muted:
            with suppress(SpeechError):  # the next sentence reports it
                self._beeper.play(Playback("", sound_of(tone)))

    def give_way(self, *, to_person: bool) -> None:
        self.speaker.set_level(LOWERED if to_person else 1.0)

    def cut(self) -> None:
        self._generation += 1
        self.speaker.cut()
        if self.talking:
            self.talking = False
            self.changed.emit()

    def close(self) -> None:
        self.cut()
        self._beeper.cut()
        self._worker.close()
        self._synthesiser.close()

    def _play(self, playback: Playback | None, generation: int) -> None:
        if playback and generation == self._generation:
            try:
                self.speaker.play(playback)
            except SpeechError as error:
                self._fail(error)

    def _finish(self) -> None:
        self._complained = False
        self.cut()
        self.finished.emit()

    def _fail(self, error: Exception) -> None:
        self.cut()
        if not self._complained:
            self._complained = True
            self.problem.emit(report_fault(error, SpeechError))
