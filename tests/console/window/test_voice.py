"""The real window, through PulseAudio, with real Vosk and pyttsx3."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import Qt

from console.configuration import Setup
from console.speech.devices import microphones
from console.testing.sound_server import pactl, speak_into_microphone

CLIPS = Path(__file__).parents[2] / "clips"
SLICE = CLIPS / "slice_the_tomato.flac"


@pytest.fixture
def desk(open_desk, qtbot, vosk_model, has_sound, skip_unless):
    skip_unless(has_sound, "PulseAudio isn't installed")
    desk = open_desk(
        Setup(threshold=1.0), muted=False, open_microphone=True, speech_model=vosk_model
    )
    with qtbot.waitSignal(
        desk.window.voice.level, timeout=40_000, check_params_cb=lambda _: desk.window.voice.on
    ):
        desk.window.voice_bar.toggle.click()
    return desk


def speak(desk, clip):
    player = speak_into_microphone(clip)
    desk.qtbot.waitUntil(lambda: player.poll() is not None, timeout=20_000)


def wait_for_silence(desk):
    desk.qtbot.waitUntil(lambda: desk.window.voice.talker.own_words is None, timeout=30_000)
    desk.qtbot.wait(500)


@pytest.mark.parametrize("word", ["yes", "no"])
def test_a_spoken_command_is_read_back_aloud_and_a_persons_reply_settles_it(
    desk, public_data, tmp_path, word
):
    with (tmp_path / "speaker.raw").open("wb") as file:
        recorder = subprocess.Popen(
            ["parec", "-d", "speaker.monitor", "--format=s16le", "--latency-msec=30"], stdout=file
        )
    speak(desk, SLICE)
    desk.until("waiting")
    wait_for_silence(desk)
    recorder.kill()
    recorder.wait()
    assert (np.abs(np.fromfile(tmp_path / "speaker.raw", "<i2")) > 1000).sum() > 20_000
    assert desk.controller.session.seconds_left > 28.5  # it runs from the end of the readback
    speak(desk, min((public_data / "speech").glob(f"{word}_*.wav")))
    desk.qtbot.waitUntil(
        lambda: desk.last.reply == word and desk.controller.state == "ready", timeout=20_000
    )
    assert ("tomato/1" in desk.controller.world.items) == (word == "yes")


def test_with_the_speaker_looped_into_the_microphone_nothing_is_confirmed(desk):
    loop = pactl(
        "load-module", "module-loopback", "source=speaker.monitor", "sink=feed", "latency_msec=30"
    )
    loudest = []
    desk.window.voice.level.connect(loudest.append)
    try:
        desk.type("switch on the stove and drop the pot on the plate")
        wait_for_silence(desk)
        desk.type("slice the tomato", "waiting")
        for words in ("Yes.", "Yes, go ahead."):
            wait_for_silence(desk)
            desk.window.voice.talker.say(words)
        wait_for_silence(desk)
        desk.qtbot.wait(1000)
    finally:
        pactl("unload-module", loop)
    assert max(loudest) > 0.2
    assert (
        desk.controller.state,
        [e.text for e in desk.events if e.type == "decided" and e.source == "voice"],
    ) == ("waiting", [])


def test_a_spoken_stop_halts_the_robot_while_the_console_talks(desk):
    desk.window.preferences.speed = 0.5
    desk.type("put the knife in the drawer and then wash the plate", "moving")
    speak(desk, CLIPS / "stop.flac")
    desk.until("stopped")
    assert (desk.last.source, desk.controller.world["knife"].place) == ("voice", "counter")


def test_push_to_talk_hears_only_while_the_key_is_down(desk, qtbot):
    desk.window.preferences.open_microphone = False
    speak(desk, SLICE)
    qtbot.wait(1200)
    assert desk.controller.state == "ready"
    qtbot.keyPress(desk.window.line, Qt.Key.Key_F2)
    speak(desk, SLICE)
    qtbot.keyRelease(desk.window.line, Qt.Key.Key_F2)
    desk.until("waiting")
    assert desk.last.program == "(slice tomato)"


def test_a_microphone_that_goes_dead_gets_a_message_and_typing_goes_on(desk, qtbot):
    pactl("suspend-source", "microphone", "1")
    try:
        qtbot.waitUntil(lambda: "has gone" in desk.window.notice.text(), timeout=15_000)
    finally:
        pactl("suspend-source", "microphone", "0")
    desk.type("pick up the egg")
    assert desk.controller.world.held.id == "egg"


def test_a_microphone_that_is_pulled_out_gets_a_message(desk, qtbot):
    plugged = pactl(
        "load-module",
        "module-remap-source",
        "master=feed.monitor",
        "source_name=usb",
        "source_properties=device.description=Headset",
    )
    try:
        pactl("set-default-source", "usb")
        qtbot.waitUntil(lambda: "Headset" in microphones(), timeout=5_000)
        desk.window.preferences.microphone = "Headset"
        desk.window.voice.switch_on()
        qtbot.waitUntil(lambda: desk.window.voice.on, timeout=40_000)
    finally:
        pactl("unload-module", plugged)
        pactl("set-default-source", "microphone")
    qtbot.waitUntil(lambda: "“Headset” has gone" in desk.window.notice.text(), timeout=15_000)
    assert not desk.window.voice.on


def test_with_no_model_one_click_is_offered(open_desk):
    desk = open_desk()
    desk.window.voice_bar.toggle.click()
    assert (
        desk.window.voice_bar.fetch.isVisible(),
        "speech model" in desk.window.notice.text(),
    ) == (True, True)
