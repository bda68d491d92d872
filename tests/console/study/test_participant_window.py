from itertools import count

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QPushButton

from console.window.study import participant_window, prompt_panel
from console.window.study.participant_window import ParticipantWindow


@pytest.fixture
def open_window(lab, qtbot, monkeypatch):
    for module in (participant_window, prompt_panel):
        monkeypatch.setattr(module, "ARMING", 1)

    def open_():
        window = ParticipantWindow(lab.sitting(), count(0, 1.5).__next__)
        qtbot.addWidget(window)
        window.show()
        return window

    return open_


def press(qtbot, window, *names):
    """The first button on screen that starts with one of the names, once it can be pressed."""

    def found():
        live = [b for b in window.findChildren(QPushButton) if b.isVisible() and b.isEnabled()]
        return [b for name in names for b in live if b.accessibleName().startswith(name)]

    qtbot.waitUntil(lambda: bool(found()))
    qtbot.mouseClick(found()[0], Qt.MouseButton.LeftButton)


def go_on_accepting(qtbot, window, until):
    while not until():
        yes = window.panel.yes.accessibleName()
        press(qtbot, window, "I agree", "Go on", "Start", "Say it", yes, "1:", "Next")


def test_a_participant_goes_from_consent_to_the_end_and_sees_no_confidence(lab, qtbot, open_window):
    window, seen = open_window(), set()

    def has_finished():
        seen.update(label.text() for label in window.findChildren(QLabel) if label.isVisible())
        return window.heading.text() == "You have finished"

    assert window.passage.textFormat() is Qt.TextFormat.PlainText
    go_on_accepting(qtbot, window, has_finished)
    (participant,) = lab.results.participants()
    assert participant.finished
    assert {(answer.picked, answer.seconds) for answer in participant.answers} == {(1, 1.5)}
    assert {answer.text for answer in participant.answers} | {participant.consent.text} <= seen
    assert any(text.startswith("Not quite") for text in seen)
    assert not any(sign in text for text in seen for sign in ("%", "63", "64"))


def test_declining_records_nothing(lab, qtbot, open_window):
    window = open_window()
    press(qtbot, window, "I don't agree")
    assert not window.isVisible()
    assert not lab.results.folder.exists()


def test_a_participant_resumes_and_rewrites(lab, qtbot, open_window):
    lab.simulate(1, steps=3)
    window = open_window()
    go_on_accepting(qtbot, window, window.panel.line.isVisible)
    qtbot.waitUntil(window.panel.line.isEnabled)
    for text in ("  ", "chop it"):
        qtbot.keyClicks(window.panel.line, text)
        qtbot.keyClick(window.panel.line, Qt.Key.Key_Return)
    *before, last = lab.results.participants()[0].answers
    assert (len(before), last.rewritten, last.picked, last.resumed) == (3, "chop it", None, True)


def test_a_double_click_gives_no_answer(lab, qtbot, open_window):
    window = open_window()
    window.panel._arming.setInterval(60_000)
    go_on_accepting(qtbot, window, window.panel.isVisible)
    qtbot.mouseClick(window.panel.yes, Qt.MouseButton.LeftButton)
    assert lab.results.participants()[0].answers == ()


def test_an_answer_that_cannot_be_saved_can_be_given_again(lab, qtbot, open_window, tmp_path):
    window, path = open_window(), lab.results.file_of("p1")
    go_on_accepting(qtbot, window, window.panel.isVisible)
    path.rename(tmp_path / "away")
    press(qtbot, window, "No")
    assert window.problem.isVisible()
    (tmp_path / "away").rename(path)
    press(qtbot, window, "No")
    assert not window.problem.isVisible()
    assert len(lab.results.participants()[0].answers) == 1
