"""The Review view: a log, played back. It holds no session, so nothing in it can move the robot."""

from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QComboBox, QMainWindow, QSlider, QSplitter, QTabWidget, QWidget

from console.log.reader import LogReader
from console.review.replaying import Moment, after, moment_of
from console.review.timeline import read_timeline
from console.review.verdicts import Verdicts, random_sample
from console.review.what_if import Changes
from console.window.operator.banner import Banner
from console.window.preferences import Preferences
from console.window.review.filters import FilterBar
from console.window.review.integrity import IntegrityLine
from console.window.review.panels import DetailsPanel, PlotsPanel, VerdictPanel, WhatIfPanel
from console.window.review.table import TimelineModel, TimelineTable
from console.window.widgets.builders import action, boxed, button, column, named, row
from console.window.widgets.menus import view_menu
from console.window.world.marks import Marks, marks_for
from console.window.world.world_view import WorldView
from robot_sim.world.plain_world import plain_world

SAMPLE = 1000
_STEP, _DECISION = 450, 1400  # ms on screen at normal speed


class ReviewWindow(QMainWindow):
    def __init__(self, path: Path, preferences: Preferences, parent: QWidget | None = None) -> None:
        """Raises InputError."""
        log = LogReader(path)
        entries, verdicts = read_timeline(log), Verdicts(log)
        super().__init__(parent)
        self._log, self._entries, self._verdicts = log, entries, verdicts
        self._moment, self._shown_steps = Moment("", None, None), 0
        self.model, self.filters = TimelineModel(verdicts.by_seq), FilterBar(entries)
        self.table, self.view = TimelineTable(self.model), WorldView(plain_world(()), preferences)
        self.details, self.what_if = DetailsPanel(), WhatIfPanel(entries)
        self.verdict, self.plots, self.tabs = (
            VerdictPanel(log, verdicts),
            PlotsPanel(),
            named(QTabWidget(), "Side panel"),
        )
        self.integrity = IntegrityLine(log)
        self.play = button("▶ Play", self._toggle_play, name="Play or pause")
        self.seek = named(QSlider(Qt.Orientation.Horizontal), "Seek")
        self.speed = named(QComboBox(), "Speed")
        self._timer = QTimer(self, singleShot=True)
        self._arrange(preferences)
        self._connect()
        self._filter()
        QTimer.singleShot(50, self, self.view.choose)

    def step(self) -> bool:
        """One step of the plan, or on to the next entry. False at the end."""
        if self._shown_steps < len(self._moment.steps):
            self._shown_steps += 1
            self._show_world()
            return True
        return self._move(1)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._timer.stop()
        self.integrity.abandon()
        self.view.close_down()
        self._log.close()
        event.accept()

    def _arrange(self, preferences: Preferences) -> None:
        self.setWindowTitle(f"Review: {self._log.path.name}")
        wanted = QSize(1280, 800).expandedTo((self.parentWidget() or self).size())
        self.resize(wanted.boundedTo(self.screen().availableSize()))
        banner = Banner()
        banner.show_text(f"⟲ Replay of {self._log.path.name}. Nothing here is live", "quiet")
        for speed in (0.5, 1, 2, 4, 8):
            self.speed.addItem(f"{speed:g}\N{MULTIPLICATION SIGN}", speed)
        self.speed.setCurrentIndex(1)
        self.tabs.addTab(self.details, "This record")
        self.tabs.addTab(self.plots, "Risk and reliability")
        controls = row(
            button("◀ Back", lambda: self._move(-1)),
            self.play,
            button("Step ▶", self.step),
            self.speed,
            (self.seek, 1),
        )
        upper = row(
            (column((self.view, 1), controls), 5),
            (column((self.tabs, 1), self.verdict, self.what_if), 4),
        )
        split = QSplitter(Qt.Orientation.Vertical)
        split.addWidget(boxed(upper))
        split.addWidget(boxed(column(self.filters, (self.table, 1))))
        split.setSizes([430, 250])
        self.setCentralWidget(boxed(column(banner, self.integrity, (split, 1)), margin=10))
        file = self.menuBar().addMenu("&File")
        action(file, "&Export the verdicts as a corpus…", self.verdict.export)
        action(file, "&Close", self.close, "Ctrl+W")
        view_menu(self.menuBar().addMenu("&View"), self.view, preferences)

    def _connect(self) -> None:
        self.table.selectionModel().currentRowChanged.connect(
            lambda index, _: self._select(index.row())
        )
        self.seek.valueChanged.connect(self.table.selectRow)
        self.filters.changed.connect(self._filter)
        self.what_if.changed.connect(self._show_changes)
        self.verdict.judged.connect(self._judged)
        self.tabs.currentChanged.connect(lambda _: self._show_plots())
        self.view.swapped.connect(self._show_world)
        self.view.problem.connect(self.statusBar().showMessage)
        self._timer.timeout.connect(self._play_on)

    def _filter(self) -> None:
        pool = (
            random_sample(self._entries, SAMPLE)
            if self.filters.sample.isChecked()
            else self._entries
        )
        entries = self.filters.wanted().apply(pool)
        if self.filters.differing.isChecked():
            entries = self.model.changes.among(entries)
        self._whole_sample = self.filters.sample.isChecked() and len(entries) == len(pool)
        self.model.set_entries(entries)
        self.verdict.setEnabled(False)
        self.seek.setMaximum(max(len(entries) - 1, 0))
        self.table.selectRow(0)
        if not entries:
            self.details.setPlainText(
                "No records match." if self._entries else "This log has no commands."
            )

    def _select(self, number: int) -> None:
        if number < 0:
            return
        entry = self.model.entries[number]
        self._moment, self._shown_steps = moment_of(self._log, entry), 0
        with QSignalBlocker(self.seek):
            self.seek.setValue(number)
        self.details.display(entry, self._moment)
        self.verdict.display(entry, self._moment, sampled=self._whole_sample)
        self._show_world()

    def _show_world(self) -> None:
        if world := self._moment.world:
            for stepped in self._moment.steps[: self._shown_steps]:
                world = after(world, stepped)
            self.view.body_for(world)
            self.view.display(
                world, marks_for(self._moment.decided) if self._moment.decided else Marks()
            )

    def _move(self, rows: int) -> bool:
        number = self.table.currentIndex().row() + rows
        if inside := 0 <= number < len(self.model.entries):
            self.table.selectRow(number)
        return inside

    def _toggle_play(self) -> None:
        if self._timer.isActive():
            self._timer.stop()
            self.play.setText("▶ Play")
        else:
            self._play_on()

    def _play_on(self) -> None:
        going = self.step()
        self.play.setText("❚❚ Pause" if going else "▶ Play")
        if going:
            self._timer.start(
                round((_STEP if self._shown_steps else _DECISION) / self.speed.currentData())
            )

    def _show_changes(self, changes: Changes) -> None:
        self.model.changes = changes
        if self.filters.differing.isChecked():
            self._filter()
        self.table.viewport().update()

    def _judged(self) -> None:
        self.table.viewport().update()
        self._show_plots()
        self._move(1)

    def _show_plots(self) -> None:
        if self.tabs.currentWidget() is self.plots:
            self.plots.display(self._verdicts, self._entries)
