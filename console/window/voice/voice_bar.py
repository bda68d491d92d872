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
from console.speech.recognition.models import is_model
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
        self._offering = False
        self.toggle = button("Voice on", self._toggle, name="Switch voice on or off")
        self.talk = button("Hold to talk (F2)", lambda: None)
        self.fetch = button("Fetch a speech model", self._fetch)
        self.pick = button(
            "Choose a folder…", self._pick_folder, name="Choose a speech model's folder"
        )
        self.meter = progress_bar("Microphone level")
        self.meter.setMinimumWidth(40)
        self.setLayout(
            column(None, row(self.talk, self.fetch, self.pick, self.toggle), self.meter, None)
        )
        self.talk.pressed.connect(voice.hold)
        self.talk.released.connect(voice.release)
        voice.input.level.connect(
            lambda level: self.meter.setValue(round(100 * min(level, 1) ** 0.5))
        )
        voice.changed.connect(self._refresh)
        voice.needs_model.connect(self._offer_model)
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
            if name == "microphone" and self._voice.on:
                self._voice.switch_on()

        menu.clear()
        for value, text in ({"": "Default"} | options).items():
            entry = action(menu, text.replace("&", "&&"), partial(choose, value))
            entry.setCheckable(True)
            entry.setChecked(value == getattr(self._preferences, name))

    def _toggle(self) -> None:
        self._voice.switch_off() if self._voice.on or self._voice.loading else self._voice.switch_on()

    def _refresh(self) -> None:
        voice = self._voice
        self.toggle.setText(
            "Loading…" if voice.loading else "Switch voice off" if voice.on else "Switch voice on"
        )
        self.talk.setVisible(voice.on and not self._preferences.open_microphone)
        self._offering &= not voice.on and not voice.loading
        self.meter.setVisible(voice.on or not self.fetch.isEnabled())
        self.fetch.setVisible(self._offering)
        self.pick.setVisible(self._offering)

    def _offer_model(self) -> None:
        self._voice.problem.emit(
            "Voice needs a speech model, once: about 40 MB. After that it works offline."
        )
        self._offering = True
        self._refresh()

    def _pick_folder(self) -> None:
        ask_folder(self, "A Vosk or Whisper model's folder", self._use)

    def _use(self, folder: Path) -> None:
        self.fetch.setEnabled(True)
        if not is_model(folder):
            self._voice.problem.emit(f"{folder} holds neither a Vosk model nor a Whisper one.")
            return
        self._preferences.speech_model = folder
        self._voice.switch_on()

    def _fetch(self) -> None:
        from console.speech.recognition.fetching import fetch_model  # noqa: PLC0415 - slow to import

        def report(_: str, done: int, total: int) -> None:
            if self.worker.closed:
                raise CancelledError  # a SpeechError would start the other download
            self.worker.post(self.meter.setValue, round(100 * done / max(total, done, 1)))

        def failed(error: Exception) -> None:
            self.fetch.setEnabled(True)
            self.meter.hide()
            self._voice.problem.emit(report_fault(error, SpeechError))

        self.fetch.setEnabled(False)
        self.meter.show()
        self._voice.problem.emit("Fetching the speech model…")
        self.worker.run(lambda: fetch_model(report), self._use, failed)
