"""The Review view's ways to write a policy that holds the wrong runs, and to try one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu

from console.configuration import shipped_parser
from console.outputs import remove_drafts
from console.review.fixing import trying
from console.review.review import Review
from console.window.review.export_actions import ExportActions
from console.window.review.task_bar import TaskBar
from console.window.widgets.builders import action
from console.window.widgets.dialogs import ask_path, ask_where_to_save

_NOTHING_TO_FIX = "No run is marked wrong, so there is nothing to fix."


class PolicyActions(QObject):
    """The policy that was last tried or written is the one that the next fix and the report build on."""

    tried = Signal(object)

    def __init__(self, exports: ExportActions, bar: TaskBar, review: Callable[[], Review]) -> None:
        super().__init__(bar)
        self._exports, self._bar, self._review = exports, bar, review

    def fill(self, menu: QMenu) -> None:
        action(menu, "Fi&x the wrong runs…", self.ask_fix)
        action(menu, "Try a &policy…", self._ask_policy)

    def ask_fix(self) -> None:
        if not self._exports.is_free():
            return
        if not self._review().wrong_runs():
            self._bar.tell(_NOTHING_TO_FIX, "warn")
            return
        name = self._exports.policy or f"{self._review().stem}-policy.toml"
        dialog = ask_where_to_save(self._bar.window(), "Write the policy", self.fix, ".toml")
        dialog.selectFile(str(name))

    def withdraw_nothing_to_fix(self) -> None:
        if self._bar.label.text() == _NOTHING_TO_FIX and self._review().wrong_runs():
            self._bar.cancel()

    def fix(self, out: Path) -> None:
        work = partial(trying.fix, self._review().paths, self._exports.policy, out, shipped_parser)
        self._bar.run(work, partial(self._done, "Wrote"), partial(remove_drafts, out))

    def try_policy(self, policy: Path, threshold: float | None = None) -> None:
        work = partial(trying.try_policy, self._review().paths, policy, threshold, shipped_parser)
        self._bar.run(work, partial(self._done, "Tried"))

    def _ask_policy(self) -> None:
        if self._exports.is_free():
            dialog = ask_path(self._bar.window(), "Try a policy", self.try_policy)
            dialog.setNameFilters(["Policies (*.toml)", "All files (*)"])

    def _done(self, verb: str, tried: trying.Tried) -> None:
        self._exports.policy = tried.path
        self._bar.tell(f"{verb} {tried.path}.", "good" if tried.holds_all else "warn")
        self.tried.emit(tried)
