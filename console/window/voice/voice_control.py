"""Joins voice input and output to the session, and takes turns with the person."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from console.dialogue.naming import is_grave
from console.english.said import Said
from console.english.utterance import Source, Utterance
from console.gate.rules import Decision
from console.session.events import Checkpoint, Decided, Event, Finished
from console.session.state import State
from console.speech.recognition.expected import Expected
from console.speech.recognition.models import find_model, find_second_model, is_model
from console.speech.speech_events import Partial, Recording, Speaking, SpeechEvent
from console.speech.tones import Tone
from console.speech.turns import Situation, Unheeded, halts, is_overtaken
from console.window.controller import Controller
from console.window.preferences import Preferences
from console.window.voice.listening import (
    HEARING_AGAIN,
    HINTS,
    LOADING,
    OFF,
    Listening,
    listening_for,
)
from console.window.voice.second_hearings import Heard
from console.window.voice.voice_input import VoiceInput
from console.window.voice.voice_output import VoiceOutput
from gloss.stakes import Stakes

_TAIL = 250  # ms of sound still taken after push-to-talk is let go
_HINT_SHOWN = 5000  # ms
_UNDER_WAY = (State.MOVING, State.PAUSED, State.THINKING)
_TONES = {
    Decision.CONFIRM: Tone.QUESTION,
    Decision.CLARIFY: Tone.QUESTION,
    Decision.STOP: Tone.HALT,
    Decision.PAUSE: Tone.HALT,
}
_ASK_AGAIN = "That came too early. What is your answer?"


class Voice(QObject):
    changed = Signal()
    problem = Signal(str)
    needs_model = Signal()

    def __init__(self, controller: Controller, preferences: Preferences) -> None:
        super().__init__(controller)
        self.controller, self.preferences = controller, preferences
        self.output, self.input = VoiceOutput(preferences, self), VoiceInput(self._situation, self)
        self._held = self._choosing = self._answered_early = self._may_pause = False
        self._decisions = 0
        self._speech_began: Situation | None = None  # None unless a person is speaking
        self._words = self._hint = ""
        self._unsaid = ""  # what the console will say when the person has finished
        self._release = QTimer(self, singleShot=True, interval=_TAIL)
        self._hint_timer = QTimer(self, singleShot=True, interval=_HINT_SHOWN)
        self._connect()

    @property
    def on(self) -> bool:
        return self.input.on

    @property
    def loading(self) -> bool:
        return self.input.loading

    @property
    def listening(self) -> Listening:
        if not self.on:
            return LOADING if self.loading else OFF
        state, asking = self.controller.state, self.output.asking
        if self.input.again.busy and not self._words:
            return HEARING_AGAIN
        usual = listening_for(state, self._situation(), self._words, asking=asking)
        return replace(usual, status=self._hint) if self._hint else usual

    @property
    def model(self) -> Path | None:
        chosen = self.preferences.speech_model
        return chosen if chosen and is_model(chosen) else find_model()

    def switch_on(self) -> None:
        if (folder := self.model) is None:
            self.needs_model.emit()
            return
        self._stop_hearing(was_on=self.on)
        second = find_second_model() if self.preferences.hears_again else None
        self.input.open(folder, second, self.preferences.microphone)
        self.follow_preferences()

    def switch_off(self) -> None:
        self.input.shut()
        self._held, self._words, self._hint = False, "", ""
        self._on_speech_end()
        self.changed.emit()

    def follow_preferences(self) -> None:
        keep = self.preferences.keep_audio
        self.input.keep_sound_in(self.controller.log.audio_folder if keep else None)
        self.changed.emit()

    def hold(self) -> None:
        self._release.stop()
        self.input.catch_up()
        self.output.cut()
        if self.on and not self._held:
            self._held = True
            self.output.beep(Tone.LISTENING)
        self._show_hint("")

    def release(self) -> None:
        if self._held:
            self._release.start()

    def abandon(self) -> None:
        """Half a sentence is no command: what was heard of it so far is dropped."""
        if self._held:
            self.input.drop_utterance()
            self._held = False
        self.changed.emit()

    def close(self) -> None:
        self._unsaid = ""
        self.input.close()
        self.output.close()

    def _connect(self) -> None:
        self._release.timeout.connect(self._let_go)
        self._hint_timer.timeout.connect(lambda: self._show_hint(""))
        self.input.heard.connect(self._on_heard)
        self.input.again.heard.connect(self._on_heard_again)
        self.input.opened.connect(self._on_opened)
        self.input.swapped.connect(self._announce)
        self.input.warned.connect(self.problem)
        self.input.failed.connect(self._on_failed)
        self.output.speaker.starting.connect(self.input.expect_echo)
        self.output.speaker.revised.connect(self.input.revise_echo)
        self.output.problem.connect(self.problem)
        self.output.changed.connect(self.changed)
        self.output.finished.connect(self._on_said)
        self.controller.event_happened.connect(self._on_event)
        self.controller.changed.connect(self._hold_timeout)
        self.controller.changed.connect(self._pause_if_spoken_to)

    def _situation(self) -> Situation:
        state, preferences = self.controller.state, self.preferences
        expected = self._held or state is State.WAITING
        return Situation(
            held=self._held,
            needs_key=not (self._held or preferences.open_microphone),
            needs_wake_word=preferences.wake_word and not expected,
            moving=state in _UNDER_WAY,
            unread=self.output.question_unread,
            choosing=self._choosing and state is State.WAITING,
            decisions=self._decisions,
            expected=Expected(self.controller.world, self.controller.household),
        )

    def _let_go(self) -> None:
        self.input.catch_up()
        self._held = False
        self.input.end_utterance()
        self.changed.emit()

    def _on_heard(self, event: SpeechEvent, then: Situation) -> None:
        match event:
            case Speaking(now=True):
                self._on_speech_start(then)
            case Speaking():
                self._on_speech_end()
            case Partial(text) if text != self._words:
                self._words = text
                self._show_hint("" if text else self._hint)
            case Unheeded():
                self._on_unheeded(event)
            case Recording():
                self.input.hear_again(event)
                self.changed.emit()
            case Utterance() if self.input.again.busy and not halts(Said.of(event)):
                self.input.again.add(lambda: event, self._speech_began or then)
            case Utterance():
                self.input.again.overtake()
                self._on_utterance(event, self._speech_began or then)

    def _on_heard_again(self, heard: Heard, began: Situation) -> None:
        if isinstance(heard, Utterance):
            self._on_utterance(heard, began)
        elif heard:
            self._on_unheeded(heard)
        self._say_the_unsaid()
        self.changed.emit()

    def _on_speech_start(self, then: Situation) -> None:
        self._speech_began = then
        addressed = not (then.needs_key or then.needs_wake_word)
        self._may_pause = addressed or self.preferences.any_speech_pauses
        self.output.give_way(to_person=True)
        self._pause_if_spoken_to()

    def _pause_if_spoken_to(self) -> None:
        """Once for each utterance, also where the robot sets off while it is being spoken."""
        is_unsettled = self._may_pause and (self._speech_began or self.input.again.busy)
        if is_unsettled and self.controller.state is State.MOVING:
            self._may_pause = False
            self.controller.interrupt(Source.VOICE)

    def _on_speech_end(self) -> None:
        self._speech_began = None
        self.output.give_way(to_person=False)
        self._say_the_unsaid()

    def _say_the_unsaid(self) -> None:
        if self._unsaid and not (self._speech_began or self.input.again.busy):
            unsaid, self._unsaid = self._unsaid, ""
            self.output.say(unsaid)

    def _on_utterance(self, utterance: Utterance, began: Situation) -> None:
        waiting = self.controller.state is State.WAITING
        if began.decisions != self._decisions and is_overtaken(utterance, waiting=waiting):
            self._on_unheeded(Unheeded.EARLY)
            return
        self._unsaid = ""
        self._may_pause &= self._speech_began not in (None, began) or self.input.again.busy
        if not self.controller.hear(utterance):
            self._show_hint("The model isn't loaded yet. Say it again when it is")

    def _on_unheeded(self, why: Unheeded) -> None:
        self._show_hint(HINTS[why])
        if why is Unheeded.EARLY and self.controller.state is State.WAITING:
            self._answered_early = True
            if not self.output.talking:
                self._on_said()

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Decided):
            self._on_decided(event)
        elif isinstance(event, Finished) and event.problem:
            self.output.say(event.problem, Tone.HALT)
        elif isinstance(event, Checkpoint) and event.new_scene:
            self.input.again.overtake()

    def _on_decided(self, decided: Decided) -> None:
        self.input.catch_up()
        if decided.source in (Source.KEYBOARD, Source.BUTTON):
            self.input.again.overtake()
        self._answered_early, self._unsaid, self._hint = False, "", ""
        if decided.decision is Decision.PAUSE and self._speech_began and not decided.text:
            self.output.cut()
            self._unsaid = decided.readback
            return
        self._decisions += 1
        if decided.decision in (Decision.CONFIRM, Decision.CLARIFY):
            stakes = Stakes.of(decided.losses, decided.hazards, self.controller.world)
            self._choosing = bool(decided.options or decided.to_name) or is_grave(stakes)
        asks = self.controller.state is State.WAITING
        self.output.say(decided.readback, _TONES.get(decided.decision), asks=asks)

    def _on_said(self) -> None:
        self._restart_timeout()
        early, self._answered_early = self._answered_early, False
        if early and self.controller.state is State.WAITING:
            self._show_hint("That came too early. Please answer now")
            self.output.say(_ASK_AGAIN)

    def _on_opened(self, note: str) -> None:
        self.output.beep(Tone.LISTENING)
        self.problem.emit(note)
        self.changed.emit()

    def _on_failed(self, why: str) -> None:
        self._stop_hearing(was_on=True)
        self._announce(why)

    def _stop_hearing(self, *, was_on: bool) -> None:
        """A robot that can't hear "stop" doesn't go on as if it could."""
        self.switch_off()
        if was_on and self.controller.state is State.MOVING:
            self.controller.interrupt(Source.CONSOLE)

    def _announce(self, news: str) -> None:
        """Aloud too, since a person who speaks to the robot may not be looking at the screen."""
        self.problem.emit(news)
        if not self.output.asking:
            self.output.say(news)

    def _show_hint(self, hint: str) -> None:
        self._hint = hint
        self._hint_timer.start() if hint else self._hint_timer.stop()
        self.changed.emit()

    def _hold_timeout(self) -> None:
        """The time-out starts when the readback ends."""
        if self.output.talking:
            self._restart_timeout()

    def _restart_timeout(self) -> None:
        if self.controller.session:
            self.controller.session.restart_timeout()
