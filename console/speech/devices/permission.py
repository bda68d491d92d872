"""Asks for the microphone where the system wants to be asked, as macOS does."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QMicrophonePermission, QObject, Qt

NOT_ALLOWED = (
    "The system hasn't allowed this program the microphone. If nothing is heard, allow it, or the "
    "terminal that starts it, under Privacy & Security > Microphone."
)


def ask_for_microphone(asker: QObject, then: Callable[[bool], object]) -> None:
    """Calls `then` with the answer, at once if the person has given it before."""
    app, wanted = QCoreApplication.instance(), QMicrophonePermission()
    assert app

    def answered(*_: object) -> None:
        then(app.checkPermission(wanted) == Qt.PermissionStatus.Granted)

    if app.checkPermission(wanted) == Qt.PermissionStatus.Undetermined:
        app.requestPermission(wanted, asker, answered)
    else:
        answered()
