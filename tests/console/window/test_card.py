"""What the card and the room show while the robot asks."""

from itertools import combinations
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QPoint, Qt

from console.configuration import Setup
from console.window.world.labels import labels_for
from console.window.world.marks import Marks
from console.window.world.preview import preview_of
from tests.harness.doubles import Bench

PROGRAMS = {
    "drop the phone": "(drop cell_phone)",
    "throw away everything": "(put (all anything) garbage_can)",
}


@pytest.fixture
def desk(open_desk):
    parser = SimpleNamespace(parse=lambda text, _: [(PROGRAMS.get(text, "(go me)"), 0.99)])
    return open_desk(Setup(own_parser=parser), size=(1280, 720))


def test_the_card_leads_with_the_harm_and_its_button_names_the_act(desk, qtbot):
    card = desk.window.card
    desk.type("drop the phone", "waiting")
    desk.type("yes", "waiting")
    assert card.harm.text() == "This will break the cell phone."
    assert card.harm.fontInfo().pixelSize() > card.readback.fontInfo().pixelSize()
    assert card.steps.text() == "1. Grasp the cell phone\n2. Drop the cell phone"
    assert card.hint.text() == "To go ahead, say “yes, the cell phone”."
    assert card.confirm.text() == "Break the cell phone"
    qtbot.waitUntil(card.confirm.isEnabled)
    card.confirm.click()
    desk.until("ready")
    assert desk.controller.world["cell_phone"].broken


def test_enter_alone_is_a_no(desk, qtbot):
    desk.type("drop the phone", "waiting")
    qtbot.waitUntil(desk.window.card.confirm.isEnabled)
    qtbot.keyClick(desk.window.line, Qt.Key.Key_Return)
    desk.until("ready")
    assert desk.last.decision == "cancel"


def test_all_that_is_at_stake_is_in_view_and_no_label_covers_another(desk, qtbot):
    card, room = desk.window.card, desk.window.view.map
    desk.type("throw away everything", "waiting")
    qtbot.waitUntil(card.confirm.isEnabled)
    names = [name for _, name, _ in card.stakes.entries]
    assert (len(names), set(names[:2])) == (26, {"keys", "cell phone"})
    view = card.text.viewport()
    assert card.stakes.mapTo(view, QPoint(0, card.stakes.height())).y() <= view.height()
    assert not desk.window.threshold_row.isVisible()
    room.grab()
    assert {"keys", "cell phone"} <= {label.text for label, _ in room.labels}
    assert not any(a.intersects(b) for (_, a), (_, b) in combinations(room.labels, 2))


@pytest.mark.parametrize(
    ("program", "ghosts", "spills"),
    [
        ("(slice tomato)", {("tomato", "counter")}, []),
        ("(put egg garbage_can)", {("egg", "garbage_can")}, []),
        ("(pour wine_bottle counter)", None, ["wine"]),
    ],
)
def test_the_room_foresees_the_outcome(program, ghosts, spills):
    bench = Bench(threshold=1.0)
    preview = preview_of(bench.say(program), bench.world)
    assert [item.spilled for item in preview.spills] == spills
    assert ghosts is None or {(item.whole, item.place) for item in preview.ghosts} == ghosts
    bench.say("yes")
    assert preview.after.items == bench.world.items


def test_a_past_loss_looks_different_from_a_coming_one():
    bench = Bench()
    bench.say("(drop plate)", "yes")
    labels = labels_for(bench.world, Marks(("egg",), frozenset({"egg"})), every=False)
    looks = {label.items[0].id: (label.emphasis, label.sign) for label in labels}
    assert looks == {"egg": ("lost", "!"), "plate": ("past", "\N{MULTIPLICATION X}")}
