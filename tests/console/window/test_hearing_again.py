"""The window's turns while the second model is at work, with that model held back by the test."""

import threading
from types import SimpleNamespace

import numpy as np
import pytest

from console.configuration import Setup
from console.english.utterance import Hearing, Source, Utterance
from console.speech.recognition import fetching
from console.speech.speech_events import Recording
from console.speech.turns import Turn
from console.window.voice import voice_control


def spoken(text):
    return Utterance(text, Source.VOICE, Hearing("test", ((text, 1.0),)))


@pytest.fixture
def desk(open_desk):
    desk = open_desk(Setup(threshold=1.0))
    voice, let_go = desk.window.voice, threading.Event()

    def hear_again(recording):
        let_go.wait(60)
        return spoken(recording.hearing.text)

    def say(event):
        voice.input.heard.emit(event, voice._situation())

    def finish():
        let_go.set()
        desk.qtbot.waitUntil(lambda: not voice.input.again.busy)

    voice.input._listener = SimpleNamespace(hear_again=hear_again)
    voice.input._run = lambda _: None
    desk.say, desk.finish = lambda text: say(spoken(text)), finish
    desk.mumble = lambda text: say(
        Recording(np.zeros(1), 1, Turn(voice._situation()), spoken(text).hearing)
    )
    yield desk
    let_go.set()


def texts(desk):
    return [event.text for event in desk.events if event.type == "decided"]


def test_the_window_shows_that_it_is_working_and_then_asks(desk):
    desk.mumble("slice the tomato")
    assert "once more" in desk.window.banner.aside
    desk.finish()
    desk.until("waiting")
    assert "once more" not in desk.window.banner.aside


def test_a_stop_does_not_wait_for_it(desk):
    desk.mumble("open the fridge")
    desk.say("stop")
    assert desk.controller.state == "stopped"
    desk.finish()
    assert texts(desk) == ["stop"]


@pytest.mark.parametrize("typed", [False, True])
def test_a_command_that_was_taken_back_meanwhile_is_dropped_with_a_word(desk, typed):
    desk.mumble("open the fridge")
    desk.controller.say("cancel") if typed else desk.say("cancel")
    desk.finish()
    assert (texts(desk), "I dropped" in desk.window.banner.aside) == (["cancel"], True)


def test_a_stop_that_only_the_second_hearing_finds_is_never_dropped(desk):
    desk.mumble("stop")
    desk.controller.say("hello")
    desk.finish()
    assert desk.controller.state == "stopped"


@pytest.mark.parametrize(
    ("words", "counts"),
    [("don't slice the potato", True), ("don't slice it, open the fridge", False)],
)
def test_a_prohibition_is_not_overtaken(desk, words, counts):
    desk.mumble(words)
    desk.say("cancel")
    desk.finish()
    desk.until("ready", "waiting")
    assert (words in texts(desk)) is counts


def test_a_clear_command_waits_its_turn_behind_a_doubtful_one(desk):
    desk.mumble("hello")
    desk.say("slice the tomato")
    assert texts(desk) == []
    desk.finish()
    desk.until("waiting")
    assert texts(desk) == ["hello", "slice the tomato"]


def test_a_command_for_one_scene_does_not_run_in_the_next(desk):
    desk.mumble("open the fridge")
    desk.controller.set_scene(desk.controller.scene)
    desk.finish()
    desk.until("ready", "waiting")
    assert (texts(desk), "I dropped" in desk.window.banner.aside) == ([], True)


def test_a_moving_robot_pauses_while_the_models_load_again(desk, monkeypatch, tmp_path):
    monkeypatch.setattr(voice_control, "find_model", lambda: tmp_path)
    monkeypatch.setattr(desk.window.voice.input, "open", lambda *_: None)
    desk.controller.change_policy(threshold=0.5)
    desk.controller.say("put the fork in the fridge")
    desk.until("moving")
    desk.window.voice.switch_on()
    assert desk.controller.state == "paused"


@pytest.mark.parametrize("switched_off", [False, True])
def test_a_download_that_ends_leaves_voice_as_the_person_wants_it(desk, monkeypatch, switched_off):
    bar, voice, opened = desk.window.voice_bar, desk.window.voice, []
    monkeypatch.setattr(fetching, "fetch_models", lambda *_: None)
    monkeypatch.setattr(voice, "switch_on", lambda: opened.append(True))
    bar.fetch.click()
    if switched_off:
        bar.toggle.click()
    desk.qtbot.waitUntil(lambda: not bar.progress.isVisible())
    assert bool(opened) is not switched_off
