"""The conversation: for each input what was heard, what was said, and what came of it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy

from console.gate.rules import Decision, Rule
from console.review.details import details
from console.session.events import Decided, Finished
from console.window.widgets.builders import (
    boxed,
    button,
    clear,
    column,
    label,
    named,
    row,
    set_text,
)
from console.window.widgets.sentence import Sentence
from robot_sim.world.state import World

_KEPT = 40  # turns; the log has them all
_MOST_EXAMPLES, _LONGEST_EXAMPLE = 8, 44
_HEADINGS: dict[Decision | Rule | str, tuple[str, str]] = {
    Decision.EXECUTE: ("▶ Running", "tag-accent"),
    Decision.CONFIRM: ("? Asked", "tag-warn"),
    Decision.CLARIFY: ("? Asked", "tag-warn"),
    Decision.REFUSE: ("✕ Refused", "tag-bad"),
    Decision.CANCEL: ("✕ Cancelled", "tag-quiet"),
    Decision.ANSWER: ("Answer", "tag-quiet"),
    Decision.PAUSE: ("❚❚ Paused", "tag-warn"),
    Decision.STOP: ("■ Stopped", "tag-bad"),
    Rule.KEPT: ("Kept for later", "tag-quiet"),
    Rule.RESUMED: ("▶ Going on", "tag-accent"),
    Rule.RESET: ("Reset", "tag-quiet"),
    "done": ("✓ Done", "tag-good"),
    "halted": ("■ Halted", "tag-bad"),
    "failed": ("✕ Failed", "tag-bad"),
}
_TIPS = (
    "Say “hang on” to pause the robot, and “undo” to take a command back.",
    "Bold words were used; struck-out ones were not.",
    "F7 shows how each command is weighed.",
)
_ACCIDENT = ("⚠ Lost, unasked", "tag-bad")


class TurnRow(QFrame):
    def __init__(self, decided: Decided, world: World) -> None:
        super().__init__()
        self.decided, self._world = decided, world
        self._finished: Finished | None = None
        self.heading = label(*_heading(decided), wrap=False)
        self.heard = Sentence(decided.text, decided.words)
        self._details = label(role="quiet")
        self._details.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._details.hide()
        self.toggle = button("Details", self._show_details, "link", "Program, plan and runners-up")
        top = row((self.heard, 1), self.toggle, self.heading)
        for beside in (self.toggle, self.heading):
            top.setAlignment(beside, Qt.AlignmentFlag.AlignTop)
        said = label(decided.readback, "said")
        self.setLayout(column(top, said, self._details, spacing=4, margins=(0, 8, 0, 8)))

    def finish(self, finished: Finished) -> None:
        self._finished = finished
        unasked = self.decided.rule is Rule.UNGATED and finished.losses
        set_text(self.heading, *(_ACCIDENT if unasked else _HEADINGS[finished.outcome]))

    def _show_details(self) -> None:
        sections = details(self.decided, self._world, self._finished)
        shown = {
            title: lines for title, lines in sections.items() if title not in ("Heard", "Said")
        }
        self._details.setText(
            "\n\n".join("\n".join([title.upper(), *lines]) for title, lines in shown.items())
        )
        self._details.setVisible(self._details.isHidden())


class Conversation(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._turns = column(spacing=0)
        self._running: list[TurnRow] = []  # the one that started the plan, and any that resumed it
        self._following = self._brief = False
        area = named(QScrollArea(widgetResizable=True), "Conversation")
        area.setWidget(boxed(column(self._turns, None, margins=(12, 4, 10, 0))))
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(area, margins=(1, 4, 1, 4)))
        bar = area.verticalScrollBar()
        bar.rangeChanged.connect(
            lambda _, end: bar.setValue(end if self._following else bar.value())
        )
        bar.actionTriggered.connect(lambda _: setattr(self, "_following", False))

    @property
    def turns(self) -> list[TurnRow]:
        items = map(self._turns.itemAt, range(self._turns.count()))
        return [turn for item in items if item and isinstance(turn := item.widget(), TurnRow)]

    def set_brief(self, *, brief: bool) -> None:
        """Beside the stage, which leaves no room for tips."""
        self._brief = brief

    def begin(self, world: World, examples: tuple[str, ...], say: Callable[[str], None]) -> None:
        clear(self._turns)
        self._running, self._following = [], False
        hint = "Tell the robot what to do" + (", for example:" if examples else ".")
        heading = label(world.room.name, "readback"), label(hint, "heard")
        layout = column(*heading, spacing=5, margins=(0, 6, 0, 10))
        for example in examples[:_MOST_EXAMPLES]:
            short = example[:_LONGEST_EXAMPLE] + "…" * (len(example) > _LONGEST_EXAMPLE)
            offer = button(short.replace("&", "&&"), partial(say, example), "example", example)
            offer.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            layout.addWidget(offer)
        if not self._brief:
            layout.addSpacing(10)
            for line in (label("Good to know", "title"), *(label(tip, "heard") for tip in _TIPS)):
                layout.addWidget(line)
        self._turns.addWidget(boxed(layout))

    def add(self, decided: Decided, world: World) -> None:
        last = next(reversed(self.turns), None)
        if last and _only_paused_for(last.decided, decided):
            self._turns.removeWidget(last)
            last.hide()
            last.deleteLater()
        if last is None and self._brief:  # beside the stage there is no room for the welcome
            clear(self._turns)
        turn = TurnRow(decided, world)
        if decided.decision is Decision.EXECUTE:
            self._running = [*self._running, turn] if decided.rule is Rule.RESUMED else [turn]
        turn.setProperty("role", "turn" if self._turns.count() else "")
        self._turns.addWidget(turn)
        self._following = True
        clear(self._turns, keep=_KEPT)
        self._running = [each for each in self._running if self._turns.indexOf(each) >= 0]

    def finish(self, finished: Finished) -> None:
        for turn in self._running:
            turn.finish(finished)
        self._running = []


def _heading(decided: Decided) -> tuple[str, str]:
    if decided.learnt or decided.forgotten:
        return ("✓ Learnt", "tag-good") if decided.learnt else ("Forgotten", "tag-quiet")
    return _HEADINGS.get(decided.rule, _HEADINGS[decided.decision])


def _only_paused_for(pause: Decided, decided: Decided) -> bool:
    """Words pause the robot before they are judged. They are shown once, with their judgement."""
    return pause.rule is Rule.PAUSE and bool(decided.text) and pause.text in ("", decided.text)
