"""The console's voice and a person's in one microphone, in simulated rooms."""

from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from console.dialogue.hearing import understand_hearing
from console.english.utterance import Utterance
from console.speech.audio import RATE, read_clip
from console.speech.echo.canceller import EchoCanceller
from console.speech.listener import Listener
from console.speech.recognition.recogniser import load_recogniser
from console.speech.speech_events import Speaking
from console.speech.synthesis import Synthesiser, VoiceSettings, playback_of
from console.speech.tones import Tone, sound_of
from console.speech.turns import Situation, Unheeded
from parser.context import context_of
from tests.harness.acoustics import Room, saying, talk_over
from tests.harness.doubles import spoken

CLIPS = Path(__file__).parents[2] / "clips"
ROOMS = [Room(delay=0.03), Room(delay=0.4, reverberation=0.4, drift=40, seed=1)]
WORDS = "Yes. Go ahead, and slice the tomato on the counter? That can't be undone."


@pytest.fixture(scope="module")
def question():
    with closing(Synthesiser()) as synthesiser:
        return playback_of(
            WORDS, synthesiser.speak(WORDS, VoiceSettings()), Tone.QUESTION, asks=True
        )


@pytest.fixture(scope="module")
def loaded(vosk_model):
    return Listener(load_recogniser(vosk_model))


@pytest.fixture
def listener(loaded):
    """It has never heard the room, so each test is a first sentence."""
    loaded.echo = EchoCanceller()
    return loaded


def heard_over(listener, room, playback, clip=None):
    person = None if clip is None else saying(read_clip(clip), at=1.5)
    return [event for _, event in talk_over(listener, room, playback, person)]


@pytest.mark.parametrize("room", [*ROOMS, *(Room(delay=0.2, slips=2, seed=n) for n in range(3))])
def test_the_consoles_own_voice_does_nothing(listener, question, room):
    heard = heard_over(listener, room, question)
    assert [event for event in heard if isinstance(event, Utterance | Speaking | Unheeded)] == []


@pytest.mark.parametrize("room", ROOMS)
def test_a_stop_is_heard_over_the_first_sentence(listener, question, room):
    heard = heard_over(listener, room, question, CLIPS / "stop.flac")
    assert Speaking(now=True) in heard
    assert [event.text for event in heard if isinstance(event, Utterance)] == ["stop"]


def test_a_correction_over_a_readback_counts_but_is_never_sure(listener, question, parser, kitchen):
    heard = heard_over(listener, ROOMS[0], question, CLIPS / "no_the_green_one.flac")
    (correction,) = (event for event in heard if isinstance(event, Utterance))
    assert correction.text.endswith("green one")
    understood = understand_hearing(parser, spoken(correction.hearing), context_of(kitchen))
    assert understood.parse.best.confidence <= 0.5


def test_a_yes_over_a_readback_is_too_early(listener, question, public_data):
    heard = heard_over(listener, ROOMS[0], question, min((public_data / "speech").glob("yes_*")))
    assert [event for event in heard if isinstance(event, Utterance | Unheeded)] == [Unheeded.EARLY]


@pytest.mark.parametrize("room", ROOMS)
def test_the_blip_that_is_played_past_the_canceller_is_no_voice(loaded, room):
    blip = 3 * room.echo_of(np.pad(sound_of(Tone.LISTENING), RATE))
    assert list(Listener(loaded.recogniser).hear(blip, Situation(moving=True))) == []


@pytest.mark.parametrize("room", ROOMS)
def test_the_falling_tone_before_a_sentence_does_nothing(loaded, room):
    words = "Paused. Say carry on or cancel, or give me a new command."
    with closing(Synthesiser()) as synthesiser:
        halt = playback_of(words, synthesiser.speak(words, VoiceSettings()), Tone.HALT, asks=False)
    heard = heard_over(Listener(loaded.recogniser), room, halt)
    assert [event for event in heard if isinstance(event, Utterance | Speaking | Unheeded)] == []
