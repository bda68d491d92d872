"""The real window and session, told what a listener would report. No sound is involved."""

import pytest

from console.configuration import Setup
from console.english.utterance import Hearing, Source, Utterance
from console.speech.speech_events import Speaking
from console.speech.turns import Unheeded
from console.window.voice.voice_input import VoiceInput

ERRAND = "put the knife in the drawer and then wash the plate"


@pytest.fixture
def desk(open_desk, monkeypatch):
    monkeypatch.setattr(VoiceInput, "on", True)
    desk = open_desk(Setup(threshold=1.0), open_microphone=True, speed=0.25)
    desk.said = []
    monkeypatch.setattr(
        desk.window.voice.output, "say", lambda text, *_, **__: desk.said.append(text)
    )
    return desk


def report(desk, *events):
    voice = desk.window.voice
    for event in events:
        is_text = isinstance(event, str)
        heard = (
            Utterance(event, Source.VOICE, Hearing("test", ((event, 1.0),))) if is_text else event
        )
        voice.input.heard.emit(heard, voice._situation())


def test_a_voice_pauses_the_robot_before_its_words_are_known(desk):
    desk.type(ERRAND, "moving")
    desk.said.clear()
    report(desk, Speaking(now=True))
    assert (desk.controller.state, desk.last.source, desk.said) == ("paused", "voice", [])
    report(desk, Speaking(now=False))
    assert desk.said == [desk.last.readback]
    assert "carry on" in desk.window.banner.aside
    report(desk, Speaking(now=True), "carry on", Speaking(now=False))
    assert desk.controller.state == "moving"


@pytest.mark.parametrize(("any_speech_pauses", "state"), [(True, "paused"), (False, "moving")])
def test_speech_without_the_key_pauses_unless_that_is_switched_off(desk, any_speech_pauses, state):
    preferences = desk.window.preferences
    preferences.open_microphone, preferences.any_speech_pauses = False, any_speech_pauses
    desk.type(ERRAND, "moving")
    report(desk, Speaking(now=True), Unheeded.NO_KEY, Speaking(now=False))
    assert (desk.controller.state, "Hold F2" in desk.window.banner.aside) == (state, True)


def test_a_yes_that_began_before_the_question_is_too_early_and_the_next_counts(desk):
    report(desk, Speaking(now=True))
    desk.type("slice the tomato", "waiting")
    report(desk, "yes", Speaking(now=False))
    assert desk.controller.state == "waiting"
    assert ("too early" in desk.said[-1], "too early" in desk.window.banner.aside) == (True, True)
    report(desk, Speaking(now=True), "yes", Speaking(now=False))
    desk.until("moving")


def test_a_robot_that_can_no_longer_hear_pauses_and_says_so(desk):
    desk.type(ERRAND, "moving")
    desk.window.voice.input.failed.emit("The microphone has gone.")
    assert desk.controller.state == "paused"
    assert desk.said[-1] == desk.window.notice.text() == "The microphone has gone."
