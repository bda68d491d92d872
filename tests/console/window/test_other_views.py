import pytest
from PySide6.QtCore import Qt

from console.annotation.labelling import Annotation
from console.annotation.sources import read_commands
from console.window.annotation.annotation_window import AnnotationWindow
from parser.corpus.rows import Row, read_corpus
from robot_sim.files import InputError
from tests.harness.doubles import write_log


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
