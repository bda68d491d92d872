import pytest

from console.dialogue.routines import routine_for
from console.english.reading import read
from robot_sim.files import InputError
from robot_sim.world.scene import scene_path
from robot_sim.world.scene_loader import load_scene


@pytest.mark.parametrize(
    ("text", "wording"),
    [
        ("I fancy a coffee", "make a coffee"),
        ("how about a nice cup of coffee?", "make a coffee"),
        ("could you rustle up some breakfast", "make breakfast"),
        ("tidy the kitchen up a bit", "tidy up"),
        ("clear our table", "clear the table"),
        ("I am so thirsty", "get me a glass of water"),
    ],
)
def test_another_way_of_wishing_for_it_starts_a_routine(kitchen, text, wording):
    assert routine_for(read(text), kitchen) == routine_for(read(wording), kitchen) is not None


@pytest.mark.parametrize(
    "text",
    [
        "I want the toast", "bring me some toast", "coffee", "I have coffee", "do we have coffee",
        "I don't want coffee", "wash me", "clean me", "I'd like an egg", "make toast tomorrow",
    ],
)  # fmt: skip
def test_words_that_only_resemble_a_wording_do_not(kitchen, text):
    assert routine_for(read(text), kitchen) is None


@pytest.fixture
def kitchen_with(tmp_path):
    def load(say, program):
        routine = f"\n[[routines]]\nsay = {say!r}\nprogram = {program!r}\n"
        (tmp_path / "own.toml").write_text(scene_path("kitchen").read_text() + routine)
        return load_scene(str(tmp_path / "own.toml")).world

    return load


@pytest.mark.parametrize(
    ("text", "program"),
    [
        ("prep the red apple", "(do (wash (color red apple)) (put it plate))"),
        ("could you plate up an egg please?", "(do (wash (any egg)) (put it plate))"),
        ("plate the apples", "(do (wash (all apple)) (put it plate))"),
        ("prep the egg in the fridge", "(do (wash (from egg fridge)) (put it plate))"),
        ("prep the egg and the potato", "(do (wash egg) (put it plate) (wash potato) (put it plate))"),
        ("prep the knife", None),
        ("prep the old potato", None),
        ("prep the potato tomorrow", None),
        ("prep the egg but not the potato", None),
        ("prep the egg and bin it", None),
        ("don't prep the egg", None),
    ],
)  # fmt: skip
def test_a_slot_takes_only_things_of_its_type_and_drops_no_word(kitchen_with, text, program):
    world = kitchen_with("(prep|plate [up]) {food}", "(do (wash {food}) (put it plate))")
    found = routine_for(read(text, world), world)
    assert (found and str(found)) == program


def test_a_number_and_two_things_each_fill_their_own_slot(kitchen_with):
    program = "(do (pieces {number} (slice {thing})) (put it {thing_2}))"
    world = kitchen_with("portion {thing} {number} ways for {thing_2}", program)
    found = routine_for(read("portion the bread four ways for the bowl", world), world)
    assert str(found) == "(do (pieces 4 (slice bread)) (put it bowl))"


def test_a_plain_wording_is_meant_as_it_stands(kitchen_with):
    world = kitchen_with(["snack (small) :]"], "(give egg)")
    assert str(routine_for(read("snack (small) :]"), world)) == "(give egg)"
    assert routine_for(read("snack small"), world) is None


@pytest.mark.parametrize(
    ("say", "program", "problem"),
    [
        ("(snack|nibble time", "(give egg)", "is missing"),
        ("[snack]", "(give egg)", "neither optional nor a slot"),
        ("snack on {food}", "(give egg)", "the program's slots"),
        ("snack on {dragon}", "(give {dragon})", "no 'dragon'"),
        ("snack " + "[a|b|c] " * 30, "(give egg)", "the limit is 500"),
        ("(make|buy) toast", "(give egg)", "also starts"),
    ],
)
def test_a_faulty_template_is_refused_by_its_field(kitchen_with, say, program, problem):
    with pytest.raises(InputError, match=rf"routines\[12\].*{problem}"):
        kitchen_with(say, program)
