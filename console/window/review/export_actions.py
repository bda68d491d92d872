"""The Review view's ways to hand its work on: the report, the exports and a certificate."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QMenu

from console.outputs import Protected, remove_drafts, writing
from console.review.exports.exporting import default_name
from console.review.review import Review
from console.window.review import tasks
from console.window.review.certify_dialog import CertifyDialog
from console.window.review.task_bar import TaskBar
from console.window.widgets.builders import action
from console.window.widgets.dialogs import ask_where_to_save, message
from parser.calibration.certificate import CERTIFICATE_FILE, Certificate, write_certificate
from robot_sim.files import InputError

_EXPORTS = {
    "csv": "A &table (CSV)…",
    "jsonl": "Every &record (JSON Lines)…",
    "mcap": "For a robotics &viewer (MCAP)…",
    "sqlite": "A &copy with its verdicts…",
    "corpus": "&All verdicts as a corpus…",
    "sample": "The random &sample as a corpus…",
}


class ExportActions:
    def __init__(self, review: Callable[[], Review], bar: TaskBar) -> None:
        self._review, self._bar = review, bar
        self.policy: Path | None = None  # the one that the report checks the wrong runs against

    def fill(self, menu: QMenu) -> None:
        action(menu, "Write the &report…", self.ask_report, "Ctrl+P")
        exports = menu.addMenu("&Export")
        for form, text in _EXPORTS.items():
            action(exports, text, partial(self._ask_export, form))
        action(menu, "Certify a &threshold…", self._ask_bound)

    def ask_report(self) -> None:
        name = Path(f"{self._review().stem}.html")
        self._ask_where("Write the report", name, partial(self.write, "report"))

    def write(self, form: str, out: Path) -> None:
        work = partial(tasks.write, self._review().paths, form, out, policy=self.policy)
        self._bar.run(work, partial(self._written, form), partial(remove_drafts, out))

    def certify(self, model: Path, bound: tuple[float, float]) -> None:
        self._bar.run(
            partial(tasks.certify_sample, self._review().paths, model, bound), self._certified
        )

    def _ask_export(self, form: str) -> None:
        name = default_name(self._review(), "corpus" if form == "sample" else form)
        self._ask_where("Export", name, partial(self.write, form))

    def _ask_bound(self) -> None:
        if self.is_free():
            CertifyDialog(self._bar.window(), self.certify).show()

    def _ask_where(self, title: str, name: Path, then: Callable[[Path], object]) -> None:
        if self.is_free():
            ask_where_to_save(self._bar.window(), title, then, name.suffix).selectFile(str(name))

    def is_free(self) -> bool:
        if self._bar.busy:
            self._bar.label.setText("Wait for this to end, or cancel it.")
        return not self._bar.busy

    def _written(self, form: str, written: tasks.Written) -> None:
        url = QUrl.fromLocalFile(written.path.resolve())
        then = ("Open it", partial(QDesktopServices.openUrl, url)) if form == "report" else None
        text = " ".join((f"Wrote {written.path}.", *written.warnings[:3]))
        self._bar.tell(text, "warn" if written.warnings else "good", then)

    def _certified(self, result: tasks.Certified) -> None:
        def ask(certificate: Certificate) -> None:
            save = partial(self._save, certificate)
            self._ask_where("Save it in the model's folder", Path(CERTIFICATE_FILE), save)

        then = result.certificate and ("Save the certificate…", partial(ask, result.certificate))
        self._bar.tell(result.lines[0], "good" if then else "warn", then or None)
        box = message(self._bar.window(), "The certificate", "\n\n".join(result.lines))
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setModal(False)  # the console's stop button must stay in reach
        box.show()

    def _save(self, certificate: Certificate, out: Path) -> None:
        try:
            with writing(out, allow=Protected.CERTIFICATE) as draft:
                write_certificate(draft, certificate)
        except InputError as error:
            self._bar.label.setText(f"Not saved: {error}")
            return
        self._bar.tell(f"Wrote {out}.")
