import csv
import hashlib
import http.server
import re
import threading
import zipfile
from functools import partial
from pathlib import Path

import numpy as np
import pytest
import soundfile

from console.dialogue.hearing import understand_hearing
from console.english.utterance import Hearing, Utterance
from console.household.lessons import Household, Word
from console.speech.audio import RATE, SpeechError, read_clip, resampled
from console.speech.clips import ClipReader
from console.speech.listener import Listener
from console.speech.recognition import fetching, models
from console.speech.recognition.expected import Expected
from console.speech.recognition.recogniser import load_recogniser
from console.speech.synthesis import sayable
from console.speech.turns import Situation
from parser.context import context_of
from tests.harness.doubles import Bench, LiteralParser, spoken

CLIPS = Path(__file__).parents[2] / "clips"
SLICE = CLIPS / "slice_the_tomato.flac"


@pytest.fixture(scope="module")
def listener(vosk_model):
    return Listener(load_recogniser(vosk_model))


def streamed(listener, name, *situations):
    """The clip in as many equal parts as there are situations, and then a pause."""
    parts = [
        *np.array_split(read_clip(CLIPS / f"{name}.flac"), len(situations)),
        np.zeros(2 * RATE, np.float32),
    ]
    heard = [
        each
        for part, now in zip(parts, (*situations, Situation()), strict=True)
        for each in listener.hear(part, now)
    ]
    return [each.text for each in heard if isinstance(each, Utterance)]


@pytest.mark.parametrize(
    ("suffix", "rate", "channels"),
    [("wav", 44100, 2), ("flac", 8000, 1), ("ogg", 48000, 2), ("mp3", 22050, 1)],
)
def test_a_clip_of_any_form_is_heard(listener, parser, tmp_path, suffix, rate, channels):
    soundfile.write(
        tmp_path / f"a.{suffix}",
        np.tile(resampled(read_clip(SLICE), RATE, rate)[:, None], channels),
        rate,
    )
    heard = listener.hear_whole(read_clip(tmp_path / f"a.{suffix}"))
    assert Bench(parser=parser).say(heard).program == "(slice tomato)"


def test_a_long_broken_or_missing_clip_is_refused_with_the_reason(tmp_path):
    soundfile.write(tmp_path / "long.wav", np.zeros(31 * RATE), RATE)
    (tmp_path / "broken.wav").write_text("not sound")
    clips = ClipReader(None, tmp_path)
    for name, reason in (
        ("long.wav", "limit is 30 s"),
        ("broken.wav", "can be read"),
        ("gone.wav", "no clip"),
        (str(SLICE), "doctor --fetch"),
    ):
        decided = Bench().say(clips.read(name))
        assert (decided.decision, reason in decided.readback) == ("refuse", True)


@pytest.mark.parametrize("engine", ["vosk_model", "whisper_model"])
def test_each_engine_hears_a_command_and_nothing_in_silence_or_noise(
    request, parser, tmp_path, engine
):
    clips = ClipReader(request.getfixturevalue(engine), tmp_path, keep_in=tmp_path / "kept")
    bench = Bench(parser=parser, threshold=1.0)
    decided = bench.say(clips.read(str(SLICE)))
    assert (decided.program, decided.hearing.engine) == ("(slice tomato)", engine.split("_")[0])
    kept = tmp_path / decided.hearing.audio
    assert (kept.stat().st_mode & 0o777, kept.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    noise = np.random.default_rng(0).standard_normal(3 * RATE).astype(np.float32)
    for sound in (
        0 * noise,
        0.02 * noise,
        0.3 * noise,
        np.sin(np.arange(3 * RATE, dtype=np.float32) / 6),
    ):
        assert bench.say(clips.listener.hear_whole(sound)).decision == "refuse"
    assert bench.world == bench.start


def test_real_peoples_replies(listener, public_data):
    with (public_data / "speech" / "clips.csv").open() as file:
        heard = [
            (
                row["word"],
                listener.hear_whole(read_clip(public_data / "speech" / row["file"])).hearing,
            )
            for row in csv.DictReader(file)
        ]
    taken = [(word, hearing and spoken(hearing).reply) for word, hearing in heard]
    replies = [word == reply for word, reply in taken if word in ("yes", "no", "stop")]
    assert sum(replies) / len(replies) >= 0.95
    assert [word for word, reply in taken if reply == "yes" and word != "yes"] == []


def test_a_spoken_correction_gets_through(listener):
    assert streamed(listener, "no_the_green_one", Situation()) == ["no the green one"]


@pytest.mark.parametrize("seconds", [0.3, 0.36, 0.42])
def test_words_on_both_sides_of_a_short_pause_are_one_utterance(listener, seconds):
    first, second = (
        clip[loud[0] : loud[-1]]
        for clip in map(read_clip, (SLICE, CLIPS / "no_the_green_one.flac"))
        for loud in [np.flatnonzero(np.abs(clip) > 0.01)]
    )
    sound = np.concatenate(
        [np.pad(first, (RATE, round(seconds * RATE))), np.pad(second, (0, RATE))]
    )
    heard = [each.text for each in listener.hear(sound, Situation()) if isinstance(each, Utterance)]
    assert heard == ["slice the tomato no the green one"]


def test_without_the_key_only_a_halt_counts(listener):
    keyless = Situation(needs_key=True)
    assert streamed(listener, "slice_the_tomato", keyless) == []
    assert streamed(listener, "slice_the_tomato", keyless, Situation(held=True)) == []
    assert streamed(listener, "stop", keyless) == ["stop"]


def test_a_lone_stop_is_heard_in_the_first_lull(listener):
    sound = read_clip(CLIPS / "stop.flac")
    end = np.flatnonzero(np.abs(sound) > 0.05 * np.abs(sound).max())[-1]
    heard = listener.hear(np.pad(sound, (0, RATE))[: end + RATE // 4], Situation())
    assert [each.text for each in heard if isinstance(each, Utterance)] == ["stop"]
    list(listener.drop())


def test_the_wake_word_is_needed_for_all_but_stop(listener):
    asleep = Situation(needs_wake_word=True)
    heard = [
        streamed(listener, name, asleep)
        for name in ("slice_the_tomato", "robot_slice_the_tomato", "stop")
    ]
    assert [[text.split()[-1] for text in texts] for texts in heard] == [[], ["tomato"], ["stop"]]


def test_a_stop_is_heard_though_its_sound_cannot_be_kept(whisper_model, tmp_path):
    (tmp_path / "file").touch()
    listener = Listener(load_recogniser(whisper_model), keep_in=tmp_path / "file" / "kept")
    assert streamed(listener, "stop", Situation()) == ["stop"]


def test_a_no_needs_no_wake_word(listener, monkeypatch):
    monkeypatch.setattr(listener.recogniser, "finish", lambda: Hearing("test", (("no", 1.0),)))
    assert streamed(listener, "slice_the_tomato", Situation(needs_wake_word=True)) == ["no"]


def test_a_command_that_might_have_been_heard_otherwise_is_less_sure(kitchen):
    def confidence(*alternatives):
        return understand_hearing(
            LiteralParser(), spoken(Hearing("test", alternatives)), context_of(kitchen)
        ).parse.best.confidence

    assert (
        confidence(("(slice egg)", 0.7), ("(slice  egg)", 0.3))
        > 0.9
        > confidence(("(slice egg)", 0.7), ("(slice bread)", 0.3))
    )


def test_the_console_never_says_stop():
    assert "stop" not in sayable("I don't know “Stopwatch”. Stop!").lower()
    assert "stop" not in Bench().say("stop").readback.lower()


@pytest.fixture
def serve(tmp_path):
    server = http.server.HTTPServer(
        ("127.0.0.1", 0), partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    )
    threading.Thread(target=server.serve_forever, daemon=True).start()

    def download_of(*names):
        with zipfile.ZipFile(tmp_path / "model.zip", "w") as archive:
            for name in names:
                archive.writestr(name, "weights")
        return fetching.Download(
            f"http://127.0.0.1:{server.server_port}/model.zip",
            hashlib.sha256((tmp_path / "model.zip").read_bytes()).hexdigest(),
        )

    yield download_of
    server.shutdown()
    server.server_close()


@pytest.fixture
def hub(monkeypatch):
    def fetch_whisper(folder, _):
        (folder / "whisper-base.en").mkdir(parents=True)
        for name in ("config.json", "model.safetensors"):
            (folder / "whisper-base.en" / name).touch()
        return folder / "whisper-base.en"

    monkeypatch.setattr(fetching, "fetch_whisper", fetch_whisper)


def test_both_downloads_are_named_first_and_then_found(serve, hub):
    assert re.search("Vosk.*40 MB.*Whisper.*290 MB", models.what_is_missing(None))
    progress = []
    folder = fetching.fetch_models(
        lambda _, done, total: progress.append(done / total), None, serve("small/am/final.mdl")
    )
    assert (models.find_model(), progress[-1], models.what_is_missing(folder)) == (folder, 1, "")
    assert models.find_second_model().name == "whisper-base.en"


def test_voice_is_left_with_the_first_model_where_the_second_cannot_be_had(serve, monkeypatch):
    def refuse(*_):
        raise SpeechError("The hub is down.")

    monkeypatch.setattr(fetching, "fetch_whisper", refuse)
    with pytest.raises(SpeechError, match=r"The hub is down\. Voice works without it"):
        fetching.fetch_models(lambda *_: None, None, serve("small/am/final.mdl"))
    assert models.what_is_missing(models.find_model()).startswith("Whisper")


@pytest.mark.parametrize(
    ("names", "sha256", "message"),
    [
        (["m/am/final.mdl"], "0", "checksum"),
        (["m/am/final.mdl", "../../out"], None, "safe"),
        (["m/readme"], None, "no Vosk"),
    ],
)
def test_a_bad_download_leaves_nothing(serve, tmp_path, names, sha256, message):
    download = serve(*names)
    with pytest.raises(SpeechError, match=message):
        fetching.fetch_vosk(
            fetching.Download(download.url, sha256 or download.sha256),
            tmp_path / "models",
            lambda *_: None,
        )
    assert list((tmp_path / "models").iterdir()) == []


def test_a_stalled_download_gives_up_and_leaves_nothing(stalled_server, tmp_path, monkeypatch):
    monkeypatch.setattr(fetching, "_TIMEOUT", 0.1)
    with pytest.raises(SpeechError, match=r"couldn't be fetched.*timed out"):
        fetching.fetch_vosk(fetching.Download(stalled_server, ""), tmp_path / "m", lambda *_: None)
    assert list((tmp_path / "m").iterdir()) == []


def test_whisper_alone_serves_where_vosk_cannot_be_fetched(serve, hub):
    missing = fetching.Download(f"{serve().url}.missing", "")
    assert fetching.fetch_models(lambda *_: None, None, missing) == models.find_second_model()


def test_the_words_of_a_scenes_own_actions_are_heard(vosk_model, kitchen):
    heard = ClipReader(vosk_model, CLIPS).read("is_the_potato_peeled.flac", Expected(kitchen))
    assert heard.text == "is the potato peeled"


def test_a_taught_word_is_heard_at_once(vosk_model, kitchen):
    clips, name = ClipReader(vosk_model, CLIPS), "put_the_vino_in_the_fridge.flac"
    taught = Household((Word(word="vino", means="the wine"),))
    assert "vino" not in clips.read(name, Expected(kitchen)).text
    assert "vino in the fridge" in clips.read(name, Expected(kitchen, taught)).text
