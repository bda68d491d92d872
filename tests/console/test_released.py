"""All that a release stored still opens, and what it offered is still there.

Each release's files are in `shared/released`, in or above the checkout. `stored/surface-1.json` was
written by the first release.
"""

import csv
import inspect
import json
import shutil
import tomllib
from contextlib import closing
from pathlib import Path

import pytest
import typer

from console import api
from console.cli.app import app
from console.demo.script import read_demo
from console.gate.policy import load_policy
from console.log.format import body_of
from console.review.integrity import check_integrity
from console.review.replaying import differences
from console.review.review import Review
from console.window.preferences import Preferences, load_preferences
from parser.corpus.rows import line_of, read_corpus
from robot_sim.world.scene_loader import load_scene
from tests.harness.doubles import write_log

STORED = Path(__file__).parents[1] / "stored"
SURFACE = json.loads((STORED / "surface-1.json").read_text())
_EVERY_RELEASE = {
    "log.sqlite", "log.sqlite.verdicts.jsonl", "policy.toml", "demo.toml", "corpus.jsonl",
}  # fmt: skip
FILES = {
    "36d6c08": _EVERY_RELEASE | {"ward.toml"},
    "fdffa82": _EVERY_RELEASE
    | {"shed.toml", "log.sqlite.verdicts.head", "log.sqlite.verdicts.lock"},
}


@pytest.fixture(params=FILES)
def released(request, tmp_path):
    """A copy that can be written to."""
    release = request.param
    for parent in STORED.parents:
        if (folder := parent / "shared" / "released" / release).is_dir():
            (copy := tmp_path / release).mkdir()
            for file in folder.iterdir():
                shutil.copyfile(file, copy / file.name)
            return copy
    return pytest.skip(f"there is no folder shared/released/{release} in or above this checkout")


def lines(path, without=()):
    rows = map(json.loads, path.read_text().splitlines())
    return [{key: value for key, value in row.items() if key not in without} for row in rows]


def holds(new, old):
    """Whether `new` has all that `old` has, at any depth."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_every_released_file_is_tested(released):
    assert {file.name for file in released.iterdir()} == FILES[released.name]


def test_the_released_log_and_verdicts_open_whole_and_replay(released, cli, tmp_path):
    stored = lines(released / "log.sqlite.verdicts.jsonl", without=("previous", "digest"))
    with closing(Review([released])) as review:
        [log] = review.logs
        assert review.problems(check_integrity(review.logs)) == []
        for record in log.records():
            assert holds(json.loads(body_of(log.event(record))), json.loads(record.body))
        assert list(differences(log)) == []
        verdicts = [verdict.model_dump(mode="json") for verdict in review.verdicts.by_row.values()]
        assert holds(verdicts, stored)
    assert cli("export", released, "--format", "corpus", "--out", tmp_path / "again.jsonl")[0] == 0
    assert holds(lines(tmp_path / "again.jsonl"), lines(released / "corpus.jsonl"))


def test_the_released_log_and_verdicts_take_more_and_the_old_verdicts_join_the_chain(released):
    path, verdicts = released / "log.sqlite", released / "log.sqlite.verdicts.jsonl"
    write_log(path, "(where egg)")
    with closing(Review([path])) as review:
        review.verdicts.add(len(review.timeline) - 1, right=True, reviewer="reviewer-2")
        assert check_integrity(review.logs).problems == []
        verdicts.write_text(verdicts.read_text().replace('"right":false', '"right":true'))
        assert check_integrity(review.logs).problems


def test_the_released_scene_policy_corpus_and_demo_open_whole(released, cli):
    path = released / tomllib.loads((released / "demo.toml").read_text())["scene"]
    kinds = tomllib.loads(path.read_text())["kinds"]
    assert load_scene(str(path)).world.room.own_kinds.keys() == kinds.keys()
    policy = load_policy(released / "policy.toml").model_dump(mode="json")
    assert holds(policy, tomllib.loads((released / "policy.toml").read_text()))
    rows = [json.loads(line_of(row)) for row in read_corpus(released / "corpus.jsonl")]
    assert holds(rows, lines(released / "corpus.jsonl", without=["chain"]))
    assert len(read_demo(released / "demo.toml").steps) == 3
    assert cli("demo", released / "demo.toml", "--check")[0] == 0


def test_released_settings_open_whole(tmp_path):
    Preferences().save()
    [path] = (tmp_path / "config").rglob("preferences.json")
    shutil.copyfile(STORED / "preferences-1.json", path)
    stored = json.loads(path.read_text())
    del stored["threshold_model"]  # a threshold no longer lapses with the model
    assert holds(load_preferences().model_dump(mode="json"), stored)


def test_the_api_keeps_its_names_and_the_order_of_its_parameters():
    assert set(SURFACE["api"]) <= set(api.__all__)
    for name, old in SURFACE["parameters"].items():
        parameters = inspect.signature(getattr(api, name)).parameters
        assert list(parameters)[: len(old)] == old
        assert all(p.default is not p.empty for p in list(parameters.values())[len(old) :])
    for name, old in SURFACE["attributes"].items():
        declared = getattr(api, name)
        assert set(old) <= {*dir(declared), *declared.__annotations__}
    assert {"submit", "subscribe", "state"} <= set(dir(api.Session))


@pytest.mark.parametrize("name", SURFACE["options"])
def test_each_command_keeps_its_options(name):
    command = typer.main.get_command(app)
    for word in name.split():
        command = command.commands[word]
    assert set(SURFACE["options"][name]) <= {o for each in command.params for o in each.opts}


def test_json_and_csv_keep_their_fields(cli, tmp_path):
    log, gate = tmp_path / "log.sqlite", ("--threshold", 0)
    commands = {
        "run": ("run", "--log", log, *gate),
        "parse": ("parse", *gate),
        "verify": ("verify", log),
        "replay": ("replay", log),
        "what if": ("replay", log, "--threshold", 1),
        "record": ("replay", log, "--record", 3),
    }
    for name, old in SURFACE["json"].items():
        printed = json.loads(cli(*commands[name], "--json", stdin="slice the tomato")[1])
        assert {key: type(printed[key]).__name__ for key in old} == old, name
    cli("export", log)
    heading = next(csv.reader((tmp_path / "log.csv").read_text("utf-8-sig").splitlines()))
    assert heading[: len(SURFACE["csv"])] == SURFACE["csv"]
