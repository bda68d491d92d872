import pytest
from PySide6.QtWidgets import QLabel, QPushButton

from console.configuration import Setup
from console.speech.recognition.scene_phrases import scene_phrases
from console.window.world.labels import labels_for
from robot_sim.world.scene_loader import load_scene

RULE = "never throw away my keys"


@pytest.fixture
def kitchen_file(tmp_path):
    folder = tmp_path / "data" / "didyoumean" / "households"
    folder.mkdir(parents=True)
    return folder / "kitchen.toml"


def shown(desk, kind):
    desk.qtbot.wait(20)
    return [each for each in desk.window.taught.findChildren(kind) if each.isVisible()]


def ruled(desk):
    showing = desk.window.view.map.showing
    labels = labels_for(showing.world, showing.marks, every=False)
    return [label.text for label in labels if label.emphasis == "ruled"]


def test_a_rule_is_listed_marked_kept_for_its_scene_and_removed(open_desk, kitchen_file):
    desk = open_desk(Setup(operator="<b>ann"), keeps_lessons=True)
    desk.type(RULE)
    _, rule, source = (each.text() for each in shown(desk, QLabel))
    assert rule == "Never throw away the keys"
    assert source.startswith("For good, given by <b>ann on ")
    assert ruled(desk) == ["keys"]
    desk.controller.set_scene(load_scene("lab"))
    assert not desk.window.taught.isVisible()
    desk.controller.set_scene(load_scene("kitchen"))
    shown(desk, QPushButton)[0].click()
    assert not desk.controller.household.lessons
    assert not ruled(desk)
    assert "keys" not in kitchen_file.read_text()


def test_a_double_click_forgets_one_rule_and_a_demo_keeps_none(open_desk, kitchen_file):
    desk = open_desk()
    desk.type(RULE)
    desk.type("never cut the tomato")
    desk.type("ask me before you cut anything")
    for _ in range(2):
        shown(desk, QPushButton)[0].click()
    assert len(desk.controller.household.lessons) == 2
    assert not kitchen_file.exists()


def test_a_damaged_household_holds_its_scene_until_it_is_mended(open_desk, kitchen_file):
    damaged = 'format = 1\n\n[[rules]]\nthen = "frobid"\nloss = "cut"\n'
    kitchen_file.write_text(damaged)
    desk = open_desk(wait=False, keeps_lessons=True)
    desk.qtbot.waitUntil(lambda: desk.controller.failed, timeout=60_000)
    assert "kitchen.toml, line 3" in desk.window.notice.text()
    desk.controller.set_scene(load_scene("lab"))
    assert (desk.controller.state, desk.window.notice.text()) == ("ready", "")
    desk.controller.set_scene(load_scene("kitchen"))
    assert (desk.controller.scene.name, kitchen_file.read_text()) == ("lab", damaged)
    assert "line 3" in desk.window.notice.text()
    kitchen_file.write_text(damaged.replace("frobid", "forbid"))
    desk.controller.set_scene(load_scene("kitchen"))
    assert len(desk.controller.household.rules) == 1


def test_a_timer_counts_down_and_fires_at_rest_unless_it_is_cancelled(open_desk):
    desk = open_desk()
    desk.type("open the fridge in five minutes")
    desk.type("open the drawer in ten minutes")
    shown(desk, QPushButton)[1].click()
    desk.skipped += 200
    desk.qtbot.waitUntil(lambda: shown(desk, QLabel)[0].text().startswith("1:"))
    desk.skipped += 500
    desk.qtbot.waitUntil(lambda: desk.controller.world["fridge"].open, timeout=60_000)
    desk.until("ready")
    assert not desk.controller.world["drawer"].open
    assert not desk.window.taught.isVisible()


def test_a_word_is_read_back_on_the_card_and_then_expected_by_the_recogniser(open_desk):
    desk = open_desk()
    desk.type("when I say spud I mean the potato")
    assert "when I say spud" in desk.window.card.heard.text()
    assert desk.window.card.isVisible()
    assert "spud" in desk.window.card.readback.text()
    desk.type("yes")
    assert "take the spud" in scene_phrases(desk.controller.world.room, desk.controller.household)
