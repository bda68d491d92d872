import pytest
from PySide6.QtCore import Qt

from console.annotation.labelling import Annotation
from console.annotation.sources import read_commands
from console.demo.script import TOUR, Demo, read_demo
from console.testing.doubles import write_log
from console.window.annotation.annotation_window import AnnotationWindow
from console.window.operator.tour import Tour
from console.window.review.review_window import ReviewWindow
from parser.corpus.rows import Row, read_corpus
from robot_sim.files import InputError


def test_annotation_works_from_the_keyboard_saves_as_it_goes_and_resumes(
    qtbot, tmp_path, parser, kitchen
):
    def annotation():
        return Annotation(
            [Row(text=text) for text in ("slice the tomato", "wash the plate", "hello")],
            tmp_path / "out.jsonl",
            parser,
            kitchen,
            0.9,
        )

    window = AnnotationWindow(annotation())
    qtbot.addWidget(window)
    window.show()
    assert window.readback.text() == "Slice the tomato."
    qtbot.keyClick(window.line, Qt.Key.Key_Return)
    for _ in range(2):
        qtbot.keyClick(window.line, Qt.Key.Key_Backspace)
    assert window.options.count() == 5
    qtbot.keyClicks(window.line, "wine b")
    qtbot.keyClick(window.line, Qt.Key.Key_Return)
    while "wash the plate" in window.command.text():
        qtbot.keyClick(window.line, Qt.Key.Key_Return)
    assert [str(row.program) for row in read_corpus(tmp_path / "out.jsonl")] == [
        "(slice tomato)",
        "(wash wine_bottle)",
    ]
    assert [row.text for row in annotation().left] == ["hello"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "wash the mug\r\n\r\nthe egg, please\r\n"),
        ("a.csv", 'id,text\n1,wash the mug\n2,"the egg, please"\n'),
        (
            "a.CSV",
            "\ufeffMy commands;\r\n;\r\nID; Command \r\n1;wash the mug\r\n;\r\n2;the egg, please\r\n",
        ),
        ("a.csv", "text\nwash the mug\nthe egg, please\n"),
        ("a.jsonl", '{"text": "wash the mug"}\n{"text": "the egg, please"}'),
    ],
)
def test_commands_read_the_same_however_they_were_saved(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    assert [row.text for row in read_commands(tmp_path / name)] == [
        "wash the mug",
        "the egg, please",
    ]


def test_a_table_with_no_known_heading_is_not_guessed_at(tmp_path):
    (tmp_path / "a.csv").write_text("a,b\nwash the mug,slice the egg\n")
    with pytest.raises(InputError, match="no column is headed"):
        read_commands(tmp_path / "a.csv")


def test_a_logs_rejected_commands_can_be_labelled(tmp_path):
    write_log(tmp_path / "log.sqlite", "(pick egg)", "(slice bread) @0.5", "no", "mumble")
    assert [(row.text, row.holding.head) for row in read_commands(tmp_path / "log.sqlite")] == [
        ("(slice bread) @0.5", "egg"),
        ("mumble", "egg"),
    ]


def test_the_tour_plays_in_the_window_and_goes_back_and_restarts(open_desk, qtbot):
    desk, demo = open_desk(), read_demo(TOUR)
    tour = Tour(demo, desk.window)
    while tour.position < len(demo.steps):
        tour.next()
        qtbot.waitUntil(lambda: not tour.busy, timeout=30_000)
        assert desk.window.notice.text() == ""
    played = [
        event.decision
        for event in desk.events
        if event.type == "decided" and event.source == "demo"
    ]
    assert played == [step.expect for step in demo.steps if step.say]
    assert desk.window.findChild(ReviewWindow).isVisible()
    tour.back()
    assert tour.caption.text() == demo.steps[-2].caption
    tour.restart()
    desk.type("pick up the egg")
    assert (tour.position, desk.controller.policy.mode, desk.controller.world.held.id) == (
        0,
        "chosen",
        "egg",
    )


def test_the_scripts_yes_never_confirms_the_presenters_own_command(open_desk, qtbot):
    steps = [
        {"caption": "", "say": say, "expect": expect}
        for say, expect in (("slice the bread", "confirm"), ("yes", "execute"))
    ]
    desk = open_desk()
    tour = Tour(Demo(steps=steps), desk.window)
    tour.next()
    desk.until("waiting")
    desk.type("drop the phone", "waiting")
    tour.next()
    qtbot.waitUntil(lambda: desk.last.decision == "execute")
    assert desk.last.program == "(slice bread)"
