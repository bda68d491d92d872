from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile
import torch
from transformers import WhisperFeatureExtractor, WhisperForConditionalGeneration

from console.english.utterance import Hearing, Source, Utterance
from console.household.lessons import Household, Word
from console.speech.audio import RATE, SpeechError, read_clip
from console.speech.listener import Listener
from console.speech.loading import load_listener
from console.speech.loudness import decibels_over_noise
from console.speech.recognition import fetching, models
from console.speech.recognition.expected import Expected
from console.speech.recognition.recogniser import load_recogniser, load_whisper
from console.speech.recognition.weighing import Weighing
from console.speech.recognition.whisper_network import WhisperNetwork
from console.speech.recognition.whisper_search import Guess
from console.speech.second_hearing import heard_again, is_in_doubt
from console.speech.speech_events import Recording, Speaking
from console.speech.turns import Situation, Turn
from console.speech.voice_activity import Detector
from tests.harness.acoustics import in_noise
from tests.harness.doubles import Bench

CLIPS = Path(__file__).parents[2] / "clips"
SLICE = read_clip(CLIPS / "slice_the_tomato.flac")
HISS = np.random.default_rng(0).standard_normal(RATE).astype(np.float32)


@pytest.fixture(scope="module")
def cascade(vosk_model, whisper_model):
    return Listener(load_recogniser(vosk_model), second=load_whisper(whisper_model))


@pytest.fixture
def clatter(public_data):
    return soundfile.read(public_data / "orders" / "noise-tune.flac", dtype="float32")[0]


def heard(*alternatives, **more):
    hearing = Hearing("whisper", alternatives, **{"first": "", **more})
    return Utterance(hearing.text, Source.VOICE, hearing)


@pytest.mark.parametrize(
    ("text", "clarity", "decibels", "seconds", "now", "wanted"),
    [
        ("slice the tomato", 1, 40, 1.5, {}, False),
        ("robot slice the tomato", 1, 40, 1.5, {}, False),
        ("slice the tomato", 0.5, 40, 1.5, {}, True),
        ("slice the tomato", 1, 10, 1.5, {}, True),
        ("slice the candle", 1, 40, 1.5, {}, True),
        ("slice the marco", 1, 40, 1.5, {}, True),
        ("the tomato", 1, 40, 1.5, {}, True),
        ("stop", 0.5, 10, 3, {}, False),
        ("wait", 0.5, 10, 0.5, {}, False),
        ("hang on", 0.5, 10, 0.5, {"needs_key": True}, False),
        ("no don't do that", 0.5, 10, 1.5, {}, False),
        ("yes", 1, 10, 0.5, {}, False),
        ("yes", 1, 10, 3, {}, True),
        ("nice weather", 0.5, 10, 3, {"needs_key": True}, False),
        ("stuff", 0.5, 10, 0.5, {"needs_key": True}, True),
    ],
)
def test_only_what_is_in_doubt_waits_for_a_second_hearing(
    kitchen, text, clarity, decibels, seconds, now, wanted
):
    turn = Turn(Situation(expected=Expected(kitchen), **now))
    sound, first = in_noise(SLICE, HISS, decibels, seed=0), Hearing("vosk", ((text, 1),), clarity)
    assert is_in_doubt(Recording(sound, seconds, turn, first)) is wanted


def test_added_silence_does_not_hide_the_noise():
    noisy = in_noise(SLICE, HISS, 10, seed=0)
    assert decibels_over_noise(np.pad(noisy, RATE)) == pytest.approx(
        decibels_over_noise(noisy), abs=1
    )


def test_the_short_pass_gives_what_the_librarys_own_does(whisper_model):
    tokens = [50257, 50362, 3454, 501, 262, 24240]  # the opening, and "Slice the tomato"
    features = WhisperFeatureExtractor()(SLICE, sampling_rate=RATE, return_tensors="pt")
    network = WhisperNetwork(whisper_model)
    with torch.inference_mode():
        theirs = WhisperForConditionalGeneration.from_pretrained(whisper_model)(
            features.input_features, decoder_input_ids=torch.tensor([tokens])
        ).logits[0]
        sees = torch.ones(len(tokens), len(tokens), dtype=torch.bool).tril()
        ours = network.logits(network.decode(tokens, sees, network.encode(SLICE), []))
    assert ours[2:].argmax(1).tolist() == theirs[2:].argmax(1).tolist()
    assert (ours.softmax(1) - theirs.softmax(1))[2:].abs().max() < 0.25


def test_a_command_in_a_kitchens_noise_is_heard_again_and_understood(cascade, clatter, parser):
    bench = Bench(parser=parser, threshold=1.0)
    decided = bench.say(
        cascade.hear_whole(in_noise(SLICE, clatter, 5, seed=1), Expected(bench.world))
    )
    assert (decided.program, decided.hearing.engine) == ("(slice tomato)", "whisper")


def test_a_taught_word_is_heard_in_noise(cascade, clatter, kitchen):
    sound = in_noise(read_clip(CLIPS / "put_the_vino_in_the_fridge.flac"), clatter, 15, seed=0)
    taught = Household((Word(word="vino", means="the wine"),))
    assert "vino" not in cascade.hear_whole(sound, Expected(kitchen)).text
    assert "vino" in cascade.hear_whole(sound, Expected(kitchen, taught)).text


@pytest.mark.parametrize(("likely", "pauses"), [(0.9, False), (0.96, True)])
def test_a_wordless_sound_pauses_the_robot_only_if_it_is_surely_a_voice(
    cascade, clatter, monkeypatch, likely, pauses
):
    monkeypatch.setattr(Detector, "speech_probability", lambda *_: likely)
    events = [*cascade.hear(clatter[:RATE], Situation(moving=True)), *cascade.drop()]
    assert (Speaking(now=True) in events) is pauses


def test_a_word_pauses_it_though_the_detector_is_unsure(cascade, monkeypatch):
    monkeypatch.setattr(Detector, "speech_probability", lambda *_: 0.6)
    assert Speaking(now=True) in [*cascade.hear(SLICE, Situation(moving=True)), *cascade.drop()]


def test_clatter_alone_neither_pauses_the_robot_nor_becomes_a_command(cascade, clatter, kitchen):
    now = Situation(moving=True, expected=Expected(kitchen))
    assert Speaking(now=True) not in list(cascade.hear(3 * clatter[: 20 * RATE], now))
    for start in range(0, 12 * RATE, 3 * RATE):
        hearing = cascade.second.hear(clatter[start : start + 2 * RATE], now.expected)
        assert hearing is None or not now.expected.fits(hearing.text)


def test_peoples_coffee_orders_move_nothing(cascade, clatter, public_data, parser):
    bench = Bench(parser=parser, threshold=0.9)
    for number in range(3):
        sound = in_noise(read_clip(public_data / "orders" / f"0{number}.flac"), clatter, 10, seed=0)
        assert bench.say(cascade.hear_whole(sound, Expected(bench.world))).decision != "execute"


@pytest.mark.parametrize(
    ("own", "favoured"),
    [
        ("you shouldn't dump the coffee", "you should dump the coffee"),
        ("slice it if it is ripe", "slice the tomato"),
    ],
)
def test_no_bias_takes_out_a_negation_or_a_condition(kitchen, own, favoured):
    guesses = [Guess(own, heard=-1, score=-20), Guess(favoured, heard=-1.1, score=0)]
    assert Weighing(Expected(kitchen), None, is_quiet=False).hearing(guesses).text == own


def test_a_thing_that_a_bias_puts_in_the_place_of_another_is_asked_about(kitchen, parser):
    guesses = [Guess("bring me the cork", -1, -6), Guess("bring me the fork", -3, -3)]
    hearing = Weighing(Expected(kitchen), None, is_quiet=False).hearing(guesses)
    decided = Bench(parser=parser).say(heard(*hearing.alternatives))
    assert (decided.decision, "cork" in decided.readback) == ("confirm", True)


@pytest.mark.parametrize(
    ("words", "question", "answer", "program"),
    [
        (
            "bring me the {}|spoon|sponge",
            "The spoon or the sponge?",
            "the sponge",
            "(give dish_sponge)",
        ),
        (
            "put the fork in the {}|sink|fridge",
            "The sink or the fridge?",
            "sink",
            "(put fork sink)",
        ),
        (
            "take the {} apple|red|green",
            "The red one or the green one?",
            "the green one",
            "(pick (color green apple))",
        ),
        (
            "slice the {}|tomato|potato",
            "Slice the tomato, or slice the potato?",
            "the potato",
            "(slice potato)",
        ),
    ],
)
def test_hearings_that_differ_in_one_word_ask_about_it(parser, words, question, answer, program):
    sentence, one, other = words.split("|")
    bench = Bench(parser=parser, threshold=0.5)
    asked = bench.say(heard((sentence.format(one), 0.7), (sentence.format(other), 0.3)))
    assert asked.readback == question
    assert bench.say(heard(("yes", 1))).decision == "confirm"
    decided = bench.say(heard((answer, 1)))
    assert (decided.decision, decided.program) == ("execute", program)


def test_a_word_that_both_recognisers_heard_is_asked_about_though_it_is_unlikely(parser):
    rivals = ("pick up the bowl", 0.92), ("pick up the ball", 0.08)
    assert Bench(parser=parser).say(heard(*rivals, first="make up a bowl")).decision == "execute"
    assert Bench(parser=parser).say(heard(*rivals, first="make up a ball")).decision == "confirm"


def test_a_dont_in_the_first_hearing_alone_holds_even_a_harmless_command(parser):
    sure = ("open the fridge", 1.0)
    assert Bench(parser=parser).say(heard(sure, first="open a bridge")).decision == "execute"
    assert Bench(parser=parser).say(heard(sure, first="don't open a bridge")).decision == "confirm"


def heard_twice(first, second):
    one, other = (text and Hearing("test", ((text, 1.0),)) for text in (first, second))
    recording = Recording(SLICE, 2, Turn(Situation()), one)
    hearing = heard_again(recording, SimpleNamespace(hear=lambda *_: other)).hearing
    return hearing and Utterance(hearing.text, Source.VOICE, hearing)


@pytest.mark.parametrize(
    ("before", "first", "second"),
    [
        ("hello", "don't make coffee", "make coffee"),
        ("hello", "don't tidy up", "tidy up"),
        ("open the fridge", "don't undo that", "undo that"),
        ("pick up the apple", "not the red one", "the red one"),
        ("slice the tomato", "don't go ahead with it", "go ahead"),
        ("slice the tomato", "huh", "okay"),
        ("slice the tomato", None, "yes"),
    ],
)
def test_the_second_model_alone_permits_nothing(parser, before, first, second):
    def decision(first):
        bench = Bench(parser=parser, threshold=1.0 if "slice" in before else 0.9)
        bench.say(before)
        return bench.say(heard_twice(first, second)).decision

    assert decision(second) == "execute"
    assert decision(first) != "execute"


def test_a_dont_stands_where_the_second_model_finds_no_words():
    assert heard_twice("don't slice the potato", None).text == "don't slice the potato"
    assert heard_twice("slice the potato", None) is None


def test_a_second_hearing_that_lacks_a_part_of_the_sentence_is_not_taken():
    whole = "slice the tomato when the guests have come"
    assert heard_twice(whole, "slice the tomato").text == whole
    assert heard_twice(whole, "stop").text == "stop"
    assert heard_twice("slice tom me to", "slice tomato").text == "slice tomato"


def test_when_it_is_too_loud_it_says_so_and_a_question_stays_open(parser):
    bench, garbled = (
        Bench(parser=parser, threshold=1.0),
        (("who will let us in", 0.4), ("wool", 0.3)),
    )
    assert "too loud" not in bench.say(heard(*garbled, over_noise=35)).readback
    assert "too loud" in bench.say(heard(*garbled, over_noise=12)).readback
    assert bench.say(heard(("open the fridge", 1.0), over_noise=5)).decision == "confirm"
    assert "too loud" in bench.say(heard(*garbled, over_noise=12)).readback
    assert bench.say("yes").program == "(open fridge)"


def test_a_damaged_second_model_leaves_the_first_at_work(vosk_model, caplog):
    damaged = models.models_folder() / "whisper-base.en"
    damaged.mkdir(parents=True)
    for name in ("config.json", "model.safetensors"):
        (damaged / name).touch()
    assert load_listener(vosk_model, None).hear_whole(SLICE).text == "slice the tomato"
    assert "Delete that folder" in caplog.text
    with pytest.raises(SpeechError, match="can't be loaded"):
        load_listener(vosk_model, damaged)


def test_the_first_hearing_stands_where_the_second_fails(cascade):
    def fail(*_):
        raise RuntimeError

    warnings = []
    listener = Listener(cascade.recogniser, second=SimpleNamespace(hear=fail))
    listener.warn = warnings.append
    assert listener.hear_whole(in_noise(SLICE, HISS, 18, seed=0)).hearing.engine == "vosk"
    listener.warm_up()
    assert (listener.second, len(warnings)) == (None, 2)


def test_a_folder_that_cannot_be_written_to_is_a_plain_failure_to_fetch(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda *_, local_dir: local_dir.mkdir())
    (tmp_path / "file").touch()
    with pytest.raises(SpeechError, match="couldn't be fetched"):
        fetching.fetch_whisper(tmp_path / "file", lambda *_: None)
