"""A scene's own names: with numbers and dots, in the plural, or with a stop word in them."""

from pathlib import Path

import pytest

from console.dialogue.choices import reply_for
from console.english.clashes import stop_clashes
from console.english.reading import read
from gloss.questions.facts import there_is
from robot_sim.world.kinds import Kind, KindEntry
from robot_sim.world.scene_loader import load_scene
from tests.harness.doubles import Bench, LiteralParser

_SCENE = """
format = 1
name = "Shed"
size = [6, 4]
robot = [2.5, 2]
operator = [2.5, 3.6]
fixtures = [{ kind = "desk", at = [0, 0], size = [2.4, 1] }]
things = [{ kind = "own", place = "desk" }]
[kinds.own]
"""


@pytest.fixture
def scene(tmp_path):
    def written(name, more=""):
        path = tmp_path / "shed.toml"
        path.write_text(f'{_SCENE}name = "{name}"\n{more}', encoding="utf-8")
        return str(path)

    return written


@pytest.mark.parametrize(
    "name", ["PM2.5 sensor", "vial 2", "B12 tablets", "St. John's wort", "A & B mix"]
)
def test_a_name_may_hold_a_number_or_a_dot(scene, name):
    tokens = read(f"bring me the {name}.", load_scene(scene(name)).world).sentence.tokens
    assert [token.name.named for token in tokens if token.name] == [{"own"}]
    assert not any(token.number or token.is_unknown for token in tokens)


def test_the_number_in_a_name_is_no_name_by_itself(scene):
    tokens = read("bring me 2 vials", load_scene(scene("vial 2")).world).sentence.tokens
    assert [token.text for token in tokens if token.name] == ["vials"]


@pytest.mark.parametrize(
    ("name", "plural"),
    [
        ("chips", "chips"),
        ("scissors", "scissors"),
        ("glass", "glasses"),
        ("lens", "lenses"),
        ("bag of chips", "bags of chips"),
    ],
)
def test_a_plural_stays_as_it_is(name, plural):
    kind = Kind("own", KindEntry(name=name))
    assert (kind.plural, kind.is_plural) == (plural, name == plural)


def test_one_thing_with_a_plural_name_is_spoken_of_in_the_plural(scene):
    world = load_scene(scene("chips")).world
    assert there_is(world, [world["own"]]) == "There are some chips on the desk."


@pytest.mark.parametrize(
    ("name", "more", "advice"),
    [
        ("door stop", "", 'such as name = "doorstop".'),
        ("stop watch", 'also = ["timer"]', "Call it “timer”."),
    ],
)
def test_a_name_with_a_stop_word_is_reported_and_still_stops(scene, name, more, advice):
    path = scene(name, more)
    (message,) = stop_clashes(load_scene(path).world)
    assert message.startswith(f"“{name}” can't be said")
    assert message.endswith(advice)
    assert Bench(path).say(f"bring me the {name}").decision == "stop"


def test_the_terminal_warns_of_such_a_name_and_opens_the_scene(cli, scene, tmp_path):
    parser = ("--parser", "examples.keyword_parser:KeywordParser")
    (tmp_path / "lines.txt").write_text("help\n", encoding="utf-8")
    status, _, told = cli("parse", "lines.txt", "--scene", scene("door stop"), *parser)
    assert status == 0
    assert "“door stop” can't be said" in told


def test_a_bare_number_that_is_in_another_options_name_picks_nothing(scene):
    path = Path(scene("vial 2", '[kinds.next]\nname = "vial 3"'))
    things = '"desk" }, { kind = "next", place = "desk" }]'
    path.write_text(path.read_text("utf-8").replace('"desk" }]', things), "utf-8")
    bench = Bench(str(path), parser=LiteralParser({"pick up the vial": "(pick own)"}), checked=True)
    options = bench.say("pick up the vial").options
    assert options == ("the vial 2", "the vial 3")
    assert (bench.say("2").decision, bench.world.held) == ("clarify", None)
    bench.say(reply_for(2, options))
    assert bench.world.held.kind == "next"
