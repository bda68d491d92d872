"""The conversation: for each input what was heard, what was said, and what came of it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea

from console.gate.rules import Decision, Rule
from console.review.details import details
from console.session.events import Decided, Finished
from console.window.widgets.builders import boxed, button, clear, column, label, row, set_role
from console.window.widgets.confidence_bar import ConfidenceBar
from robot_sim.world.state import World

_KEPT = 40  # turns; the log has them all
_HEADINGS = {
    Decision.EXECUTE: ("▶ Running", "good"),
    Decision.CONFIRM: ("? Asked", "warn"),
    Decision.CLARIFY: ("? Asked", "warn"),
    Decision.REFUSE: ("✕ Refused", "bad"),
    Decision.CANCEL: ("✕ Cancelled", "title"),
    Decision.ANSWER: ("● Answer", "title"),
    Decision.PAUSE: ("❚❚ Paused", "warn"),
    Decision.STOP: ("■ Stopped", "bad"),
}
_HEADINGS_BY_RULE = {
    Rule.KEPT: ("… Kept for later", "title"),
    Rule.RESUMED: ("▶ Going on", "good"),
}
_OUTCOMES = {
    "done": ("✓ Done", "good"),
    "halted": ("■ Halted", "bad"),
    "failed": ("✕ Failed", "bad"),
}


class Turn(QFrame):
    def __init__(self, decided: Decided, world: World) -> None:
        super().__init__()
        self.decided, self._world = decided, world
        self._finished: Finished | None = None
        heading = _HEADINGS_BY_RULE.get(decided.rule) or _HEADINGS[decided.decision]
        self.heading = label(*heading, wrap=False)
        self._details = label(role="quiet")
        self._details.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._details.hide()
        self.toggle = button("Details", self._show_details, "link", "Program, plan and runners-up")
        heard = label(f"“{decided.text}”" if decided.text else "", "heard")
        layout = column(row((heard, 1), self.heading), label(decided.readback))
        has_bar = decided.program and decided.steps and decided.facts
        layout.addLayout(
            row(
                (ConfidenceBar(decided.confidence, decided.threshold), 1) if has_bar else None,
                self.toggle,
            )
        )
        layout.addWidget(self._details)
        layout.setSpacing(4)
        layout.setContentsMargins(12, 8, 10, 6)
        self.setLayout(layout)
        self.setProperty("role", "panel")

    def finish(self, finished: Finished) -> None:
        self._finished = finished
        text, role = _OUTCOMES[finished.outcome]
        self.heading.setText(text)
        set_role(self.heading, role)

    def _show_details(self) -> None:
        sections = details(self.decided, self._world, self._finished)
        shown = {
            title: lines for title, lines in sections.items() if title not in ("Heard", "Said")
        }
        self._details.setText(
            "\n\n".join("\n".join([title.upper(), *lines]) for title, lines in shown.items())
        )
        self._details.setVisible(self._details.isHidden())


class Conversation(QScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Conversation")
        self._turns = column()
        self._running: Turn | None = None
        self._following = True
        self.setWidget(boxed(column(None, self._turns)))
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        bar = self.verticalScrollBar()
        bar.rangeChanged.connect(
            lambda _, end: bar.setValue(end if self._following else bar.value())
        )
        bar.actionTriggered.connect(lambda _: setattr(self, "_following", False))

    def begin(self, world: World, examples: tuple[str, ...], say: Callable[[str], None]) -> None:
        clear(self._turns)
        self._running = None
        hint = "Tell the robot what to do, in your own words." + " For example:" * bool(examples)
        layout = column(label(world.room.name, "readback"), label(hint))
        for example in examples[:5]:
            layout.addLayout(
                row(
                    button(example[:44].replace("&", "&&"), partial(say, example), "link"),
                    None,
                )
            )
        self._turns.addWidget(boxed(layout, "panel", 12))

    def add(self, decided: Decided, world: World) -> None:
        turn = Turn(decided, world)
        starts = decided.decision is Decision.EXECUTE and decided.rule is not Rule.RESUMED
        self._running = turn if starts else self._running
        self._turns.addWidget(turn)
        self._following = True
        if self._running and self._turns.indexOf(self._running) < self._turns.count() - _KEPT:
            self._running = None
        clear(self._turns, keep=_KEPT)

    def finish(self, finished: Finished) -> None:
        if self._running:
            self._running.finish(finished)
        self._running = None
