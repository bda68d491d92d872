import json
import shutil
from pathlib import Path

from typer.testing import CliRunner

from console.cli.app import app
from console.dialogue.hearing import spoken_confidence
from console.speech.listener import Listener
from parser.calibration.calibrator import Calibrator

SLICE = Path(__file__).parents[2] / "clips" / "slice_the_tomato.flac"


def test_a_study_is_repeated_from_kept_hearings_without_a_recogniser(
    vosk_model, tmp_path, monkeypatch
):
    shutil.copy(SLICE, tmp_path)
    rows = [
        {"text": "slice the tomato", "program": program, "audio": SLICE.name}
        for program in ("(slice tomato)", "(slice bread)")
    ]
    (tmp_path / "clips.jsonl").write_text("\n".join(map(json.dumps, rows)))
    monkeypatch.chdir(tmp_path)

    def study(*options):
        command = ["eval", "speech", "clips.jsonl", "--hearings", "heard.jsonl", "--json", *options]
        return json.loads(CliRunner().invoke(app, command, catch_exceptions=False).stdout)

    first = study("--speech-model", str(vosk_model))
    monkeypatch.delattr(Listener, "hear_whole")
    second = study("--fit", "fitted.json")
    assert first["speech"]["all"]["exact_match"] == 0.5
    assert second["speech"] == first["speech"]
    assert second["spoken_thresholds"]["0.9"]["cleared"] == 0  # half of the labels disagree
    assert "odds" in json.loads(Path("fitted.json").read_text())["weights"]


def test_speech_is_never_surer_than_the_same_words_typed():
    assert (
        spoken_confidence({"spoken": 1, "typed_odds": 0}, Calibrator(weights={"spoken": 9})) == 0.5
    )
