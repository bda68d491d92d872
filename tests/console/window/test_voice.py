"""The real window, through PulseAudio, with real Vosk and pyttsx3."""

import time
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
import soundfile
from PySide6.QtCore import Qt

from console.configuration import Setup
from console.speech.audio import RATE, read_clip
from console.speech.devices.microphone import Microphone, microphones
from console.speech.turns import Situation
from console.window.voice import voice_control, voice_input
from tests.harness.acoustics import in_noise
from tests.harness.sound_server import pactl, speak_into_microphone

CLIPS = Path(__file__).parents[2] / "clips"
SLICE = CLIPS / "slice_the_tomato.flac"
PATIENCE = 60_000  # ms


@pytest.fixture
def sound(has_sound, skip_unless):
    skip_unless(has_sound, "PulseAudio isn't installed")


@pytest.fixture
def desk(open_desk, qtbot, vosk_model, sound):
    desk = open_desk(Setup(threshold=1.0), muted=False, speech_model=vosk_model)
    desk.controller.change_policy(timeout=600)
    voice = desk.window.voice
    with qtbot.waitSignal(voice.input.level, timeout=PATIENCE, check_params_cb=lambda _: voice.on):
        desk.window.voice_bar.toggle.click()
    return desk


@contextmanager
def module(*arguments):
    number = pactl("load-module", *arguments)
    try:
        yield
    finally:
        pactl("unload-module", number)


def speak(desk, clip):
    player = speak_into_microphone(clip)
    desk.qtbot.waitUntil(lambda: player.poll() is not None, timeout=PATIENCE)


def wait_for_silence(desk):
    desk.qtbot.waitUntil(lambda: not desk.window.voice.output.talking, timeout=PATIENCE)
    desk.qtbot.wait(1000)


def spoken(desk):
    return [e.text for e in desk.events if e.type == "decided" and e.source == "voice"]


def test_a_command_needs_the_key_and_is_confirmed_aloud(desk, qtbot, public_data):
    window = desk.window
    speak(desk, SLICE)
    qtbot.waitUntil(lambda: "I heard a voice. Hold F2" in window.banner.aside, timeout=PATIENCE)
    assert spoken(desk) == []
    qtbot.keyPress(window.line, Qt.Key.Key_F2)
    speak(desk, SLICE)
    qtbot.waitUntil(lambda: "tomato" in window.banner.aside, timeout=PATIENCE)
    qtbot.keyRelease(window.line, Qt.Key.Key_F2)
    desk.until("waiting")
    with qtbot.waitSignal(window.voice.output.finished, timeout=PATIENCE):
        window.preferences.open_microphone = True
    assert desk.controller.session.seconds_left > 598  # it runs from the end of the readback
    qtbot.wait(1000)
    speak(desk, min((public_data / "speech").glob("yes_*.wav")))
    qtbot.waitUntil(lambda: "tomato/1" in desk.controller.world.items, timeout=PATIENCE)


def test_with_the_speaker_looped_into_the_microphone_nothing_is_confirmed(desk, qtbot):
    """But a person's stop is heard over it."""
    voice, loudest = desk.window.voice, []
    desk.window.preferences.open_microphone = True
    voice.input.level.connect(loudest.append)
    with module("module-loopback", "source=speaker.monitor", "sink=feed", "adjust_time=0"):
        desk.type("slice the tomato", "waiting")
        wait_for_silence(desk)
        voice.output.say("Yes. Yes, go ahead.")
        wait_for_silence(desk)
        assert (max(loudest) > 0.2, desk.controller.state, spoken(desk)) == (True, "waiting", [])
        voice.output.say("I am putting the knife in the drawer, and then washing the plate. " * 8)
        qtbot.waitUntil(lambda: voice.output.speaker.sounding, timeout=PATIENCE)
        for _ in range(3):  # on a busy machine the loop drops sound, and a person would repeat it
            qtbot.wait(1500)
            if desk.controller.state != "stopped":
                assert voice.output.talking
                speak(desk, CLIPS / "stop.flac")
        desk.until("stopped")
    assert (desk.last.source, desk.last.decision) == ("voice", "stop")


def test_a_stall_of_the_window_loses_no_sound(qtbot, sound):
    microphone, lengths, news = Microphone(None), [], []
    microphone.lost.connect(news.append)
    with qtbot.waitSignal(microphone.captured, timeout=PATIENCE):
        microphone.open("")
    microphone.captured.connect(lambda samples: lengths.append(len(samples)))
    time.sleep(2)
    microphone.drain()
    microphone.close()
    assert (sum(lengths) > 1.5 * RATE, news) == (True, [])


def test_a_microphone_that_is_swapped_pulled_out_or_dead_is_announced(qtbot, sound):
    microphone, news = Microphone(None), []
    for signal in (microphone.lost, microphone.swapped):
        signal.connect(news.append)

    def announced(words):
        qtbot.waitUntil(lambda: bool(news), timeout=PATIENCE)
        assert words in news.pop()

    described = "source_properties=device.description=Headset"
    microphone.open("")
    with module("module-remap-source", "master=feed.monitor", "source_name=usb", described):
        qtbot.waitUntil(lambda: "Headset" in microphones(), timeout=PATIENCE)
        pactl("set-default-source", "usb")
        announced("to “Headset”")
        pactl("set-default-source", "microphone")
        announced("from “Headset”")
        microphone.open("Headset")
    announced("“Headset” has gone")
    microphone.open("Headset")
    pactl("suspend-source", "microphone", "1")
    try:
        announced("has gone")
    finally:
        pactl("suspend-source", "microphone", "0")


def test_with_no_model_one_click_is_offered(open_desk):
    desk = open_desk()
    assert desk.window.banner.aside == "Microphone off"
    desk.window.voice_bar.toggle.click()
    assert desk.window.voice_bar.fetch.isVisible()
    assert "speech model" in desk.window.notice.text()


def test_on_macos_the_microphone_is_opened_though_qt_calls_it_denied(
    qtbot, qapp, vosk_model, sound, monkeypatch
):
    monkeypatch.setattr(voice_input, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(type(qapp), "checkPermission", lambda *_: Qt.PermissionStatus.Denied)
    with closing(voice_input.VoiceInput(Situation, qapp)) as voice:
        with qtbot.waitSignal(voice.opened, timeout=PATIENCE) as opened:
            voice.open(vosk_model, None, "")
        assert voice.on
    assert opened.args[0].startswith("If nothing is heard, allow the terminal")


def test_in_a_kitchens_noise_an_open_microphone_hears_a_command_again(
    open_desk, qtbot, vosk_model, whisper_model, public_data, sound, tmp_path, monkeypatch
):
    monkeypatch.setattr(voice_control, "find_second_model", lambda: whisper_model)
    desk = open_desk(Setup(threshold=1.0), speech_model=vosk_model, open_microphone=True)
    voice = desk.window.voice
    with qtbot.waitSignal(voice.input.level, timeout=PATIENCE, check_params_cb=lambda _: voice.on):
        voice.switch_on()
    clatter = soundfile.read(public_data / "orders" / "noise-tune.flac", dtype="float32")[0]
    noisy = in_noise(read_clip(SLICE), clatter, 10, seed=1, around=3)
    soundfile.write(tmp_path / "noisy.wav", noisy, RATE)
    speak(desk, tmp_path / "noisy.wav")
    desk.until("waiting")
    assert (spoken(desk), desk.last.hearing.engine) == (["slice the tomato"], "whisper")
