"""The controls for voice: on and off, push-to-talk, the level meter, the menu, and getting a model."""

from concurrent.futures import CancelledError
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from console.faults import report_fault
from console.speech.audio import SpeechError
from console.speech.devices.microphone import microphones
from console.speech.recognition.models import is_model, what_is_missing
from console.window.voice.voice_control import Voice
from console.window.widgets.builders import action, button, column, progress_bar, row
from console.window.widgets.dialogs import ask_folder
from console.window.widgets.menus import preference_choices, switch
from console.window.widgets.worker import Worker

_SWITCHES = {
    "&Wake word: “robot, …”": "wake_word",
    "&Any voice pauses the robot": "any_speech_pauses",
    "&Keep what is spoken, beside the log": "keep_audio",
}
_RATES = {130: "Slow", 175: "Normal", 220: "Fast", 280: "Very fast"}


class VoiceBar(QWidget):
    def __init__(self, voice: Voice, window: QMainWindow) -> None:
        super().__init__()
        self._voice, self._preferences, self.worker = voice, voice.preferences, Worker(self)
        self._offering = self._fetching = False
        self.toggle = button("Voice on", self._toggle, name="Switch voice on or off")
        self.talk = button("Hold to talk (F2)", lambda: None)
        self.fetch = button("Download", self._fetch, name="Download the speech models")
        self.pick = button(
            "Choose a folder…", self._pick_folder, name="Choose a speech model's folder"
        )
        self.meter = progress_bar("Microphone level")
        self.meter.setMinimumWidth(40)
        self.progress = progress_bar("Download")
        buttons = row(self.talk, self.fetch, self.pick, self.toggle)
        self.setLayout(column(None, buttons, self.meter, self.progress, None))
        self.talk.pressed.connect(voice.hold)
        self.talk.released.connect(voice.release)
        voice.input.level.connect(
            lambda level: self.meter.setValue(round(100 * min(level, 1) ** 0.5))
        )
        voice.changed.connect(self._refresh)
        voice.needs_model.connect(self._offer_models)
        voice.input.opened.connect(self._offer_models)
        window.installEventFilter(self)
        self._refresh()

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.key() == Qt.Key.Key_F2
            and not event.isAutoRepeat()
        ):
            if event.type() is QEvent.Type.KeyPress:
                self._voice.hold()
            elif event.type() is QEvent.Type.KeyRelease:
                self._voice.release()
        elif event.type() is QEvent.Type.WindowDeactivate:  # the key's release would never arrive
            self._voice.abandon()
        return False

    def fill_menu(self, menu: QMenu) -> None:
        voice, preferences = self._voice, self._preferences
        action(menu, "Switch &voice on or off", self._toggle, "Ctrl+M")
        switch(menu, "&Open microphone", preferences, "open_microphone", voice.abandon)
        for text, name in _SWITCHES.items():
            switch(menu, text, preferences, name, voice.follow_preferences)
        switch(menu, "&Hear again when unsure", preferences, "hears_again", self._reload)
        devices = menu.addMenu("M&icrophone")
        devices.aboutToShow.connect(
            lambda: self._list(devices, "microphone", {name: name for name in microphones()})
        )
        action(menu, "Choose a speech model's &folder…", self._pick_folder)
        menu.addSeparator()
        switch(menu, "&Mute", preferences, "muted", voice.output.cut)
        switch(menu, "&Tones", preferences, "tones", voice.follow_preferences)
        action(menu, "&Cut the speech short", voice.output.cut, "Ctrl+.")
        voices = menu.addMenu("&Speaking voice")
        voices.aboutToShow.connect(lambda: self._list(voices, "voice", dict(voice.output.voices)))
        preference_choices(menu.addMenu("Speaking &rate"), _RATES, preferences, "rate")

    def _list(self, menu: QMenu, name: str, options: dict[str, str]) -> None:
        def choose(value: str) -> None:
            setattr(self._preferences, name, value)
            if name == "microphone":
                self._reload()

        menu.clear()
        for value, text in ({"": "Default"} | options).items():
            entry = action(menu, text.replace("&", "&&"), partial(choose, value))
            entry.setCheckable(True)
            entry.setChecked(value == getattr(self._preferences, name))

    def _reload(self) -> None:
        if self._voice.on:
            self._voice.switch_on()

    def _toggle(self) -> None:
        self._voice.switch_off() if self._voice.on or self._voice.loading else self._voice.switch_on()

    def _refresh(self) -> None:
        voice = self._voice
        self.toggle.setText(
            "Loading…" if voice.loading else "Switch voice off" if voice.on else "Switch voice on"
        )
        self.talk.setVisible(voice.on and not self._preferences.open_microphone)
        self.meter.setVisible(voice.on)
        self.progress.setVisible(self._fetching)
        self.fetch.setVisible(self._offering and not self._fetching)
        self.pick.setVisible(self._offering and not self._fetching and not voice.on)

    def _offer_models(self, note: str = "") -> None:
        voice, missing = self._voice, what_is_missing(self._voice.model)
        self._offering = bool(missing) and (self._preferences.hears_again or not voice.on)
        if self._offering:
            offer = f"“Download” fetches {missing}, once. No sound ever leaves this computer."
            voice.problem.emit(f"{note} {offer}".strip())
        self._refresh()

    def _pick_folder(self) -> None:
        ask_folder(self, "A Vosk or Whisper model's folder", self._use)

    def _use(self, folder: Path) -> None:
        if not is_model(folder):
            self._voice.problem.emit(f"{folder} holds neither a Vosk model nor a Whisper one.")
            return
        self._preferences.speech_model, self._offering = folder, False
        self._voice.switch_on()

    def _fetch(self) -> None:
        from console.speech.recognition.fetching import fetch_models  # noqa: PLC0415 - slow to import

        def show(progress: tuple[str, int, int]) -> None:
            what, done, total = progress
            self.progress.setValue(round(100 * done / max(total, done, 1)))
            self._voice.problem.emit(f"{what}: {done / 1e6:.0f} of {total / 1e6:.0f} MB")

        def report(what: str, done: int, total: int) -> None:
            if self.worker.closed:
                raise CancelledError  # a SpeechError would start the other download
            self.worker.post(show, (what, done, total))

        def ended(problem: str) -> None:
            self._fetching, self._offering = False, bool(problem)
            is_switched_off = was_on and not (self._voice.on or self._voice.loading)
            if not (problem or is_switched_off):
                self._voice.switch_on()
            self._voice.problem.emit(problem)
            self._refresh()

        first, was_on, self._fetching = self._voice.model, self._voice.on, True
        self._voice.problem.emit(f"Fetching {what_is_missing(first)}…")
        self.progress.setValue(0)
        self._refresh()
        self.worker.run(
            lambda: fetch_models(report, first),
            lambda _: ended(""),
            lambda error: ended(report_fault(error, SpeechError)),
        )
