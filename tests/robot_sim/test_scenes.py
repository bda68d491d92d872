import pytest

import assets
from robot_sim.files import InputError
from robot_sim.world.kinds import shipped_kinds
from robot_sim.world.scene_loader import load_scene

SCENE = """
name = "Shed"
size = [4, 4]
robot = [2, 2]
operator = [2, 3.6]
fixtures = [{ kind = "desk", at = [0, 0], size = [2, 1] }]
things = [{ kind = "mug", place = "desk", color = "red" }]
"""


def load(tmp_path, text):
    (tmp_path / "shed.toml").write_bytes(text.encode())
    return load_scene(str(tmp_path / "shed.toml")).world


def test_four_rooms_hold_every_kind_and_each_has_an_icon():
    rooms = ("kitchen", "living_room", "bedroom", "bathroom")
    assert {item.kind for room in rooms for item in load_scene(room).world} == set(shipped_kinds())
    assert all((assets.ROOT / "icons" / f"{key}.svg").exists() for key in shipped_kinds())


def test_a_scene_saved_on_windows_in_another_letter_case_reads_the_same(tmp_path):
    untidy = "\ufeff" + SCENE.replace('"mug"', '"Mug"').replace('"red"', '"RED "').replace(
        "\n", "\r\n"
    )
    assert load(tmp_path, untidy) == load(tmp_path, SCENE)


@pytest.mark.parametrize(
    "name", ["Mum\u2019s kitchen", "R&D lab", "Ward 3 (east)", "Café \U0001f468\u200d\U0001f373"]
)
def test_a_scene_may_have_any_ordinary_name(tmp_path, name):
    assert load(tmp_path, SCENE.replace("Shed", name)).room.name == name


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"mug"', '"mugg"', r"things\[1\].kind.*Did you mean mug"),
        ('"red"', '"plaid"', r"things\[1\].color.*'green'"),
        ('place = "desk"', 'place = "moon"', r"things\[1\].place.*use desk"),
        ('place = "desk"', 'place = "mug"', "circle"),
        ("color =", "colour =", r"colour: unknown field; use kind"),
        ("[0, 0]", "[3, 0]", r"fixtures\[1\].at: outside"),
        ("[2, 2]", "[1, 1]", "robot: needs"),
        ('color = "red"', "count = 5000", "less than or equal to 1000"),
        ("name", "format = 99\nname", "newer"),
        ("name =", "name", "not valid TOML"),
        ('"Shed"', "[" * 2000, "nested too deeply"),
        ('"Shed"', '"..."', "name: .*a letter or a digit"),
        ('"Shed"', f'"Shed"\n#{"x" * 10**6}', "larger than the limit"),
        ('color = "red"', 'home = "attic"', r"things\[1\].home.*use desk"),
        ('color = "red"', "at = [3, 3]", r"things\[1\].at: outside desk"),
        (
            '"Shed"',
            '"Shed"\nroutines = [{ say = "tea", program = "(give mugg)" }]',
            r"routines\[1\].program.*Did you mean mug",
        ),
        (
            '"Shed"',
            '"Shed"\nroutines = [{ say = "tea", program = "(where mug)" }]',
            "this is a question",
        ),
        ('"Shed"', '"Shed"\nkinds.all = {}', "kinds.all: this word is part of"),
        ('"Shed"', '"Shed"\nkinds.jar = { traits = ["shiny"] }', "kinds.jar.traits.*'fixture'"),
    ],
    ids=lambda value: value[:30],
)
def test_a_broken_scene_gets_the_file_the_field_and_the_choices(tmp_path, old, new, message):
    with pytest.raises(InputError, match=f"shed.toml: .*{message}"):
        load(tmp_path, SCENE.replace(old, new, 1))
