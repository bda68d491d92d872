import shutil

import pytest

import assets
from console.demo.recorder import Recorder
from console.demo.rehearsal import mismatch, rehearse
from console.demo.script import read_demo, write_demo
from console.english.utterance import Source
from console.session.events import Checkpoint
from robot_sim.files import InputError
from robot_sim.world.scene_loader import load_scene
from tests.harness.doubles import Bench

LONG = "(put tomato fridge)"


def recorded(*doings):
    """A doing is a line, seconds to wait, or something to do to the session."""
    bench = Bench(timed=True)
    recorder = Recorder(bench.session.policy)
    recorder.follow(Checkpoint(bench.world, new_scene=True))
    bench.session.subscribe(recorder.follow)
    for doing in doings:
        if callable(doing):
            doing(bench.session)
        else:
            bench.say(doing) if isinstance(doing, str) else bench.wait(doing)
    return bench, recorder


def gate_off(session):
    session.set_policy(session.policy.changed(mode="accept"))


def afresh(session):
    session.set_scene(load_scene("kitchen").world)


@pytest.mark.parametrize(
    ("doings", "steps"),
    [
        (["(slice tomato) @0.7", "yes", 30, 'say "hi"\\ \x7f é'], 3),
        ([LONG, 1, "hang on", "carry on", 30], 3),
        ([LONG, 1, "(where egg)", 1, "stop", "reset", LONG, 30], 5),
        ([LONG, 1, "and then (pick egg)", 25, "(put egg counter)", 30], 3),
        ([LONG, 1, lambda session: session.interrupt(Source.VOICE), "hang on", "cancel"], 3),
        (["(slice tomato) @0.7", 31, "yes"], 3),
        ([gate_off, "(drop mug)", 30, afresh, "(slice egg) @0.5", 30], 2),
        ([LONG, 1, afresh, "reset", "(pick egg)", 30], 4),
    ],
)
def test_what_was_done_plays_again_from_its_file(tmp_path, doings, steps):
    bench, recorder = recorded(*doings)
    write_demo(recorder.demo("Mine", "kitchen"), tmp_path / "mine.toml")
    demo, again = read_demo(tmp_path / "mine.toml"), Bench()
    problems = [mismatch(*pair) for pair in rehearse(demo.steps, again.session, again.start)]
    assert problems == [None] * steps
    assert again.world.items == bench.world.items


@pytest.mark.parametrize("default", [0.5, 1.0])
def test_a_demo_plays_the_same_where_the_default_threshold_is_another(default):
    _, recorder = recorded("(slice tomato) @0.99", 30, "(slice egg) @0.7", "yes", 30)
    steps, again = recorder.demo("Mine", "kitchen").steps, Bench()
    again.session.set_policy(again.session.policy.changed(threshold=default))
    assert [step.expect for step in steps] == ["execute", "confirm", "execute"]
    assert [mismatch(*pair) for pair in rehearse(steps, again.session, again.start)] == [None] * 3


def test_another_scene_starts_another_demo():
    _, recorder = recorded("(where egg)", lambda s: s.set_scene(load_scene("lab").world))
    with pytest.raises(InputError, match="nothing to save"):
        recorder.demo("Mine", "lab")


def test_a_scene_file_is_found_from_the_demo(tmp_path):
    (tmp_path / "demos").mkdir()
    scene = shutil.copy(assets.ROOT / "scenes" / "kitchen.toml", tmp_path / "own.toml")
    path = tmp_path / "demos" / "mine.toml"
    write_demo(recorded("(where egg)")[1].demo("Mine", str(scene)), path)
    assert 'scene = "../own.toml"' in path.read_text()
    assert load_scene(read_demo(path).scene).world.room.name == "Kitchen"


def test_a_file_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(InputError, match="missing"):
        write_demo(recorded("(where egg)")[1].demo("Mine", "kitchen"), tmp_path / "missing" / "d")
