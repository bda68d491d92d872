"""Windows, macOS and other people's speech models, as far as Linux can show them."""

import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest
import vosk

from console.speech import synthesis
from console.speech.audio import SpeechError, read_clip
from console.speech.listener import Listener
from console.speech.recognition import ascii_paths, models
from console.speech.recognition.recogniser import load_recogniser
from console.speech.synthesis import Synthesiser, VoiceSettings
from tests.harness.doubles import spoken

CLIPS = Path(__file__).parents[2] / "clips"
SMALL = ("am/final.mdl", "graph/HCLr.fst", "graph/Gr.fst")
LARGE = ("am/final.mdl", "graph/HCLG.fst")


@pytest.mark.parametrize("driver", ["sapi5", "nsss"])
def test_every_sentence_is_spoken_in_english_by_the_systems_own_driver(monkeypatch, driver):
    mock = Path(__file__).with_name("mock_systems.py")
    monkeypatch.setattr(synthesis, "_CHILD", [sys.executable, mock, driver, synthesis._CHILD[-1]])
    with closing(Synthesiser()) as synthesiser:
        assert [key for key, _ in synthesiser.voices()] == ["zira", "hazel"]
        for words, voice in enumerate(("", "hazel", "hedda", ""), 1):
            samples, rate = synthesiser.speak("word " * words, VoiceSettings(voice))
            assert len(samples) / rate == pytest.approx(words / 10)


def test_only_english_voices_are_offered_by_espeak():
    with closing(Synthesiser()) as synthesiser:
        names = [name for _, name in synthesiser.voices()]
    assert names
    assert [name for name in names if "English" not in name] == []


def model_at(folder, files):
    for name in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("weights")
    return folder


@pytest.mark.parametrize("has_short_names", [True, False])
def test_on_windows_a_model_is_opened_by_an_ascii_path(monkeypatch, tmp_path, has_short_names):
    folder, short = model_at(tmp_path / "Zoë" / "model", SMALL), tmp_path / "ZO~1"
    short.symlink_to(folder)
    monkeypatch.setattr(ascii_paths, "_on_windows", lambda: True)
    monkeypatch.setattr(ascii_paths, "_short_name", lambda f: str(short if has_short_names else f))
    with ascii_paths.openable(folder) as path:
        assert (str(path).isascii(), (path / SMALL[0]).read_text()) == (True, "weights")
    assert path.exists() == has_short_names


def test_a_fitting_english_model_is_preferred_to_the_first_by_name():
    folder = models.models_folder()
    model_at(folder / "vosk-model-small-de-0.15", SMALL)
    assert models.find_model() is None
    for name, files in (
        ("whisper-base", ("config.json", "model.safetensors")),
        ("vosk-model-en-us-0.22", LARGE),
        ("vosk-model-small-en-in-0.4", SMALL),
        ("vosk-model-small-en-us-0.15", SMALL),
    ):
        assert model_at(folder / name, files) == models.find_model()


def test_a_model_of_another_language_is_refused(monkeypatch, vosk_model):
    monkeypatch.setattr(vosk.Model, "vosk_model_find_word", lambda _, word: -(word != "no"))
    with pytest.raises(SpeechError, match="English"):
        load_recogniser(vosk_model)


def test_a_model_that_ignores_word_lists_cannot_vouch_for_its_own_yes(monkeypatch, vosk_model):
    """The decoder is the small model's, and it hears "yes" with too little of its belief."""
    real = vosk.KaldiRecognizer

    class Deaf(real):
        def __init__(self, model, rate, words=None):
            super().__init__(model, rate)
            self.ranks = False

        def SetMaxAlternatives(self, most):  # noqa: N802 - Vosk's
            self.ranks = True

        def FinalResult(self):  # noqa: N802 - Vosk's
            ranked = '[{"text": "yes", "confidence": 9.5}, {"text": "guess", "confidence": 9}]'
            words = '{"result": [{"word": "yes", "conf": 1.0}]}'
            return f'{{"alternatives": {ranked}}}' if self.ranks else words

    monkeypatch.setattr("console.speech.recognition.vosk_engine.takes_word_lists", lambda _: False)
    stop = Listener(load_recogniser(vosk_model)).hear_whole(read_clip(CLIPS / "stop.flac"))
    assert stop.text == "stop"
    monkeypatch.setattr(vosk, "KaldiRecognizer", Deaf)
    listener = Listener(load_recogniser(vosk_model))
    assert (
        spoken(listener.hear_whole(read_clip(CLIPS / "slice_the_tomato.flac")).hearing).reply
        == "unsure"
    )


def test_a_whisper_model_in_half_precision_hears(whisper_model, tmp_path):
    from transformers import WhisperForConditionalGeneration  # noqa: PLC0415 - slow to import

    folder = tmp_path / "halbe Größe"
    shutil.copytree(whisper_model, folder, ignore=shutil.ignore_patterns("*.safetensors"))
    WhisperForConditionalGeneration.from_pretrained(whisper_model).half().save_pretrained(folder)
    heard = Listener(load_recogniser(folder)).hear_whole(read_clip(CLIPS / "stop.flac"))
    assert heard.text == "stop"
