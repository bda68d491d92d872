import pytest

from console.household.lessons import MAX_LESSONS, Word
from console.household.store import HouseholdStore
from robot_sim.files import InputError
from robot_sim.world.scene_loader import load_scene
from tests.harness.doubles import Bench

BY_HAND = """\
# Ours, since the spring.
format = 1

[[rules]]  # they were a present
then = "forbid"
loss = "Discarded"
thing = "key_chain"

# The next one is for the dog's sake.
[[rules]]
then = "ask"
step = "drop"
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "household.toml"


def test_lessons_for_good_outlast_the_session_and_others_do_not(path):
    Bench(household=path).say(
        "never cut the bread", "don't cut the tomato", "call the mug Bob", "yes"
    )
    bench = Bench(household=path)
    assert [lesson.type for lesson in bench.session.household.lessons] == ["rule", "word"]
    assert bench.say("(slice bread)").rule == "taught"
    assert bench.say("(slice tomato)").decision == "execute"
    assert path.stat().st_mode & 0o077 == 0


def test_comments_stay_through_learning_and_forgetting(path):
    path.write_text(BY_HAND)
    Bench(household=path).say("never cut the bread", "forget the rule about the keys", "yes")
    text = path.read_text()
    assert "key_chain" not in text
    assert "bread" in text
    assert "# Ours, since the spring." in text
    assert "# The next one is for the dog's sake." in text


@pytest.mark.parametrize(
    ("good", "bad", "named"),
    [
        ('"ask"', '"ask', "line 11"),
        ('"drop"', '"juggle"', "line 10"),
        ("key_chain", "key_chian", "line 4"),
        ("format = 1", "format = 2", "line 2"),
    ],
)
def test_a_damaged_file_is_refused_with_its_line_and_never_overwritten(path, good, bad, named):
    path.write_text(BY_HAND)
    bench, damaged = Bench(household=path), BY_HAND.replace(good, bad)
    path.write_text(damaged)
    for line in ("never cut the bread", "(pick egg)"):
        event = bench.say(line)
        assert (event.decision, named in event.readback) == ("refuse", True)
    assert path.read_text() == damaged
    with pytest.raises(InputError, match=named):
        Bench(household=path)


def test_two_consoles_lose_no_lesson_and_keep_each_others_rules(path):
    one, other = Bench(household=path), Bench(household=path)
    assert one.say("(slice tomato) @0.5").decision == "confirm"
    other.say("never cut the tomato")
    assert one.say("yes").decision == "refuse"
    one.say("never cut the bread")
    assert len(Bench(household=path).session.household.rules) == 2
    assert other.say("(slice bread)").rule == "taught"


def test_a_lesson_that_cannot_be_stored_or_logged_is_not_acknowledged(path):
    bench = Bench(household=path)
    bench.log.full = True
    assert bench.say("never cut the bread").decision == "refuse"
    bench.log.full = False
    path.with_name("household.toml.lock").unlink(missing_ok=True)
    path.with_name("household.toml.lock").mkdir()
    assert bench.say("never cut the tomato").decision == "refuse"
    assert bench.session.household.lessons == ()


def test_it_refuses_past_the_limit():
    store = HouseholdStore(None, load_scene("kitchen").world)
    store.change(tuple(Word(word=f"w{n}", means="the mug") for n in range(MAX_LESSONS)))
    with pytest.raises(InputError, match=f"at most {MAX_LESSONS}"):
        store.change((Word(word="more", means="the mug"),))


def test_a_damaged_file_leaves_no_heater_on(path):
    bench = Bench(household=path)
    bench.say("(switch_on stove)", "yes")
    assert bench.world["stove"].on
    path.write_text("not toml")
    bench.clock.now += 3600
    bench.session.tick()
    assert not bench.world["stove"].on
