import html
import multiprocessing
import re
from contextlib import closing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QColor
from PySide6.QtWidgets import QFileDialog, QLineEdit

from console.review.integrity import check_integrity
from console.review.progress import unwatched
from console.review.review import Review
from console.window.preferences import Preferences
from console.window.review import tasks
from console.window.review.review_window import ReviewWindow
from console.window.widgets import theme
from parser.calibration.digest import SHIPPED_MODEL
from robot_sim.files import InputError
from tests.harness.doubles import write_log
from tests.harness.sample_logs import WRONG_RUNS, write_week


@pytest.fixture
def open_review(qtbot):
    windows = []

    def open_(paths, *, checked=False):
        theme.apply("light")
        windows.append(ReviewWindow(paths, Preferences(view="map")))
        if not checked:
            windows[-1].integrity.abandon()  # it would start a process
        windows[-1].show()
        return windows[-1]

    yield open_
    for window in windows:
        window.close()
        window.deleteLater()
    assert not multiprocessing.active_children(), "a process outlived its window"


def choose(window, entry, path):
    next(each for each in window.findChildren(QAction) if each.text() == entry).trigger()
    dialog = next(each for each in window.findChildren(QFileDialog) if each.isVisible())
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()


def shown(window):
    return [entry.text for entry in window.review.timeline.entries(window.page.model.rows)]


def test_from_three_operators_logs_to_a_report_that_opens_with_the_wrong_run(
    open_review, qtbot, tmp_path
):
    *two, third = write_week(tmp_path)
    window = open_review(two)
    choose(window, "&Add logs…", third)
    qtbot.waitUntil(lambda: window.windowTitle() == "Review: 3 logs")
    page, verdict = window.page, window.page.verdict
    page.filters.sample.setChecked(True)
    for text in shown(window):
        assert text in page.details.toPlainText()
        if text == WRONG_RUNS[0]:
            verdict.meant.setCurrentIndex(0)
            verdict.severity.setCurrentText("critical")
            qtbot.keyClicks(verdict.note, "It was the last tomato.")
        qtbot.mouseClick(
            verdict.wrong if text in WRONG_RUNS else verdict.right, Qt.MouseButton.LeftButton
        )
    assert page.progress.text() == "Judged 10 of 10 commands; 2 wrong. Sample: 10 of 10."
    page.filters.verdict.setCurrentText("wrong")
    assert sorted(shown(window)) == sorted(WRONG_RUNS)
    page.what_if.control.slider.setValue(990)
    assert page.what_if.summary.text().startswith(
        "0.99 would have held both wrong runs, for 3 more"
    )

    choose(window, "Write the &report…", tmp_path / "week")
    assert window.tasks.busy
    qtbot.waitUntil(lambda: not window.tasks.busy, timeout=120_000)
    assert window.tasks.label.text() == f"Wrote {tmp_path / 'week.html'}."
    report = html.unescape((tmp_path / "week.html").read_text("utf-8"))
    opening, first, _ = re.split('<section class="finding"', report)
    assert "2 wrong runs" in opening
    assert re.search(r"“throw away the potato”</a>\s+led to throwing away the tomato", opening)
    for part in ("critical", "It was the last tomato.", "(put potato garbage_can)", "image/png"):
        assert part in first
    for log in check_integrity(window.review.logs).logs:
        assert (log.records.head in report, log.verdicts.head in report) == (True, True)


def test_a_reviewer_replays_asks_what_if_and_says_what_was_meant_in_words(
    open_review, qtbot, tmp_path, parser
):
    lines = ("(slice tomato) @0.96", "(slice egg) @0.9", "no", "<i>hello</i>")
    write_log(tmp_path / "log.sqlite", *lines)
    window = open_review(tmp_path / "log.sqlite")
    page, verdict = window.page, window.page.verdict
    vars(verdict._setup)["parser"] = parser  # loaded once for all the tests
    page.playback.speed.setCurrentIndex(page.playback.speed.count() - 1)
    page.playback.play.click()
    qtbot.waitUntil(lambda: "<i>hello</i>" in page.details.toPlainText(), timeout=30_000)
    page.what_if.control.slider.setValue(500)
    page.filters.differing.setChecked(True)
    assert shown(window) == [lines[1]]
    verdict.program.setText("(heat")
    verdict.wrong.click()
    assert "Not saved" in verdict.status.text()
    verdict.program.setText("heat the egg")
    verdict.wrong.click()
    qtbot.waitUntil(lambda: "(heat egg)" in verdict.program.text(), timeout=30_000)
    assert window.review.verdicts.by_row == {}
    verdict.wrong.click()
    assert window.review.verdicts.by_row[1].correction == "(heat egg)"
    assert (window.show_record(window.review.timeline[2].seq), window.show_record(1)) == (
        True,
        False,
    )
    assert re.search(r"Answers\s+record \d+: “Slice the egg", page.details.toPlainText())


def test_the_plot_fills_its_panel_follows_the_theme_and_marks_the_slider(
    open_review, qtbot, tmp_path
):
    window = open_review(write_week(tmp_path))
    chart, slider = window.page.what_if.chart, window.page.what_if.control.slider
    window.page.tabs.setCurrentWidget(chart)
    for look, colors in (("light", theme.LIGHT), ("dark", theme.DARK)):
        theme.apply(look)
        qtbot.waitUntil(
            lambda c=colors: (
                not chart._image.isNull() and chart._image.pixel(0, 0) == QColor(c.panel).rgb()
            ),
            timeout=30_000,
        )
    assert abs(chart._image.width() / chart.devicePixelRatioF() - chart.width()) <= 1
    places = []
    for value in (0, 900, 1000):
        slider.setValue(value)
        places.append(chart.marker_lines()[0].x1())
    assert 0 < places[0] < places[1] < places[2] < chart.width()


def test_a_cancelled_task_or_a_bad_file_loses_nothing(open_review, qtbot, tmp_path):
    window = open_review(write_week(tmp_path))
    (tmp_path / "out.csv").write_text("earlier")
    window.export_actions.write("csv", tmp_path / "out.csv")
    window.tasks.dismiss.click()
    assert (multiprocessing.active_children(), window.tasks.isVisible()) == ([], False)
    choose(window, "&Open logs…", tmp_path / "out.csv")
    qtbot.waitUntil(lambda: "not a DidYouMean log" in window.tasks.label.text())
    assert [path.read_text() for path in tmp_path.glob("out*")] == ["earlier"]
    assert window.show_record(3, log=2)


def test_the_review_view_says_that_a_log_was_altered(open_review, qtbot, tmp_path):
    path = tmp_path / "log.sqlite"
    write_log(path, "(slice tomato) @0.96")
    path.write_bytes(path.read_bytes().replace(b"@0.96", b"@0.99"))
    window = open_review(path, checked=True)
    qtbot.waitUntil(lambda: "NOT WHOLE: record 3" in window.integrity.label.text(), timeout=60_000)


def test_a_threshold_is_certified_only_on_a_whole_random_sample(tmp_path):
    paths = write_week(tmp_path)

    def certify():
        return tasks.certify_sample(paths, SHIPPED_MODEL, (0.02, 0.95), unwatched)

    with closing(Review(paths)) as review:
        *sample, last = review.verdicts.sample
        review.verdicts.add(last, right=True, reviewer="")
        with pytest.raises(InputError, match="Random sample"):
            certify()
        for row in sample[:-1]:
            review.verdicts.add(row, right=True, reviewer="", sampling=True)
    next(tmp_path.glob("*.verdicts.jsonl")).unlink()
    with pytest.raises(InputError, match="not whole"):
        certify()


def test_a_wrong_run_shows_its_twins_and_one_action_writes_and_proves_its_fix(
    open_review, qtbot, tmp_path
):
    lines = {"operator-1": [WRONG_RUNS[0]], "operator-2": ["slice the bread", WRONG_RUNS[0]]}
    window = open_review(write_week(tmp_path, lines))
    page = window.page
    page.verdict.wrong.click()
    page.twins.click()
    assert [(e.log, e.text) for e in window.review.timeline.entries(page.model.rows)] == [
        (1, WRONG_RUNS[0])
    ]
    choose(window, "Fi&x the wrong runs…", tmp_path / "fixed.toml")
    qtbot.waitUntil(lambda: not window.tasks.busy, timeout=60_000)
    assert "1 of 1 wrong run is held; 1 of 2 good commands now asks" in page.policy.toPlainText()
    assert (page.model.changes.changed.sum(), (tmp_path / "fixed.toml").exists()) == (2, True)


def test_review_opens_on_the_table_and_withdraws_nothing_to_fix(open_review, tmp_path):
    write_log(tmp_path / "log.sqlite", "(slice tomato) @0.96")
    window = open_review(tmp_path / "log.sqlite")
    assert window.focusWidget() is window.page.table
    window.fixing.ask_fix()
    assert (window.tasks.isHidden(), "nothing to fix" in window.tasks.label.text()) == (False, True)
    window.page.verdict.wrong.click()
    assert window.tasks.isHidden()
