"""The card that asks for a confirmation or a choice. It is no dialog, so stop stays in reach."""

import html
import math
import re
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy

from console.dialogue.choices import reply_for
from console.dialogue.naming import how_to_confirm, needs_name
from console.english.replies import Reply
from console.gate.rules import Decision, Rule
from console.gate.wording import objected
from console.session.events import Decided
from console.window.operator.stake_list import StakeList
from console.window.widgets import theme
from console.window.widgets.builders import (
    boxed,
    button,
    clear,
    column,
    label,
    named,
    progress_bar,
    row,
    set_role,
    set_text,
)
from console.window.widgets.scrolled import Scrolled
from console.window.widgets.sentence import Sentence
from gloss.readback import MOST_WORDS
from gloss.stakes import LONGEST_ACT, Stakes
from gloss.steps import say_steps
from robot_sim.world.naming import capitalised
from robot_sim.world.state import World
from robot_sim.world.steps import Drive

ARMING = (
    600  # ms before the buttons work, so that a click meant for something else can't land on one
)
_LONGEST_COUNT = 120  # seconds; a longer wait isn't counted down until then


class Card(QFrame):
    replied = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        named(self, "Question", role="card")
        self._asked: Decided | None = None
        self._rest = ""  # of the question, after its harm
        self._hint = ""
        self.heard, self.harm, self.readback = Sentence(), label(role="harm"), label()
        self.readback.setTextFormat(Qt.TextFormat.RichText)
        self._heard_row = boxed(column(self.heard))
        self.note, self.hint = label(role="warn"), label(role="quiet")
        self.stakes, self.steps = StakeList(), label(role="quiet")
        self._countdown = progress_bar("Time left")
        self._seconds = label(role="quiet", wrap=False)
        self._time_left = boxed(row((self._countdown, 1), self._seconds))
        self.cancel = button("No", self._turn_down, "safe")
        self.confirm = button("Yes, do it", lambda: self.replied.emit("yes"), "answer")
        for each in (self.cancel, self.confirm):  # a long name must not widen the card
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._option_rows = column(spacing=4)
        self.options = boxed(self._option_rows)
        self._arming = QTimer(self, singleShot=True, interval=ARMING)
        self._arming.timeout.connect(lambda: self._arm(armed=True))
        self.lists = boxed(column(self.stakes, self.steps, spacing=6))
        parts = self.harm, self.readback, self.note, self.options, self.lists
        self.text = Scrolled(boxed(column(self._heard_row, *parts, None, spacing=6)))
        below = self.hint, self.confirm, self.cancel, self._time_left
        self.setLayout(column((self.text, 1), *below, spacing=6, margins=(12, 10, 12, 8)))
        self.hide()

    def set_brief(self, *, brief: bool) -> None:
        """Beside the stage, which has the words already."""
        self._heard_row.setVisible(not brief)

    def ask(self, decided: Decided, world: World, *, by_name: bool) -> None:
        """A question that is put again stays as it is, with a note of what was said first."""
        asked = self._asked
        if asked and asked.question == decided.question:
            note = decided.readback.removesuffix(asked.readback).strip()
            is_news = note != self._hint and len(note.split()) <= MOST_WORDS
            set_text(self.note, note * is_news)
            set_role(self.hint, "warn" if note == self._hint else "quiet")
        else:
            self._asked = decided
            self._put(decided, world, by_name=by_name)
        self.setAccessibleDescription(decided.readback)
        self.text.verticalScrollBar().setValue(0)
        self._arm(armed=False)
        self._arming.start()
        self.show()

    def take_the_default(self) -> None:
        """It is the safe choice. A second press of the key that gave the command doesn't count."""
        if self.isVisible() and not self._arming.isActive():
            self._turn_down()

    def count_down(self, left: float, timeout: float) -> None:
        self._time_left.setVisible(left <= _LONGEST_COUNT)
        self._countdown.setValue(round(100 * left / min(timeout, _LONGEST_COUNT)))
        self._seconds.setText(f"{math.ceil(round(left, 3))} s left")

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.StyleChange and (asked := getattr(self, "_asked", None)):
            self.readback.setText(_marked(self._rest, asked.doubt))
        super().changeEvent(event)

    def _put(self, decided: Decided, world: World, *, by_name: bool) -> None:
        is_lesson = decided.rule is Rule.LESSON
        if (
            is_lesson
            or decided.facts
            or (decided.candidates and decided.decision is Decision.CLARIFY)
        ):
            self.heard.set_words(decided.text, decided.words)
            if decided.reply is Reply.NO and not decided.words:
                self.heard.set_note("My second guess:")
        # With options, each has its own plan, and tells its own harm.
        is_one_plan = not decided.options
        stakes = Stakes.of(decided.losses, decided.hazards, world) if is_one_plan else Stakes()
        stakes = replace(stakes, to_name=tuple(world.standing_for(decided.to_name * is_one_plan)))
        harm, self._rest = _split(decided, stakes)
        set_text(self.harm, harm)
        set_text(self.readback, _marked(self._rest, decided.doubt), "rest" if harm else "spoken")
        reason = objected(decided.objections) * is_one_plan
        set_text(self.note, "" if reason.partition(". ")[0] in decided.readback else reason)
        self.stakes.set_stakes(stakes, world)
        set_text(self.steps, _numbered_steps(decided, world) if is_one_plan else "")
        self._hint = how_to_confirm(stakes, world) if needs_name(stakes, by_name=by_name) else ""
        set_text(self.hint, self._hint, "quiet")
        self._offer(decided.options, stakes.act(world))
        if stakes.to_name:  # the button's yes would name nothing
            self.confirm.hide()
        if is_lesson:  # the robot does nothing on this yes
            self.confirm.setText("Yes")

    def _offer(self, options: tuple[str, ...], act: str) -> None:
        clear(self._option_rows)
        for number, option in enumerate(options, 1):
            choose = partial(self.replied.emit, reply_for(number, options))
            pick = button(str(number), choose, "answer", f"{number}: {option}")
            self._option_rows.addWidget(boxed(row(pick, (label(option), 1))))
        self.options.setVisible(bool(options))
        self.confirm.setVisible(not options)
        shown = act if len(act) <= LONGEST_ACT else f"{act[: LONGEST_ACT - 1]}…"
        self.confirm.setText(shown.replace("&", "&&") or "Yes, do it")
        self.confirm.setAccessibleName(act or "Confirm")
        set_role(self.confirm, "harmful" if act else "answer")
        self.cancel.setText("None of these" if options else "No")

    def _turn_down(self) -> None:
        self.replied.emit("cancel" if self._asked and self._asked.options else "no")

    def _arm(self, *, armed: bool) -> None:
        self.confirm.setEnabled(armed)
        self.options.setEnabled(armed)


def _split(decided: Decided, stakes: Stakes) -> tuple[str, str]:
    """The harm, which is a question's first sentence, and the rest."""
    if decided.decision is Decision.CONFIRM and decided.options:
        return "", "Which did you mean?"
    if not (stakes.harms or stakes.dangers):
        return "", decided.readback
    harm, *rest = re.split(r"(?<=[.?]) ", decided.readback, maxsplit=1)
    return harm, "".join(rest)


def _numbered_steps(decided: Decided, world: World) -> str:
    """Driving is left to the route in the room, unless it is all that the plan does."""
    said = list(zip(decided.steps, say_steps(decided.steps, world), strict=True))
    lines = [line for step, line in said if not isinstance(step, Drive)] or [x for _, x in said]
    return "\n".join(f"{number}. {capitalised(line)}" for number, line in enumerate(lines, 1))


def _marked(text: str, word: str | None) -> str:
    found = re.search(rf"\b{re.escape(word)}\w*", text, re.IGNORECASE) if word else None
    if found is None:
        return html.escape(text)
    before, marked, after = map(html.escape, (text[: found.start()], found[0], text[found.end() :]))
    return f'{before}<u style="color: {theme.current().warn}">{marked}</u>{after}'
