"""Checks that a window can open. Qt itself aborts the process when it can't."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from console.system_packages import missing_libraries
from robot_sim.files import InputError

_PROBE = "from PySide6 import QtGui, QtMultimedia; QtGui.QGuiApplication([])"


@contextmanager
def checking_display() -> Iterator[None]:
    """Tries Qt in another process. Meanwhile it may be imported here, but not started.

    Raises InputError with what to do.
    """
    if sys.platform in ("win32", "darwin"):  # they have a display, and Qt brings its libraries
        yield
        return
    if not any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")):
        raise InputError(
            "there is no display for a window. Use a desktop session, or `didyoumean run` in this terminal"
        )
    probe = subprocess.Popen(
        [sys.executable, "-P", "-c", _PROBE], stderr=subprocess.PIPE, text=True, errors="replace"
    )
    try:
        yield
    finally:  # if importing Qt failed here too, the advice replaces that error
        complaint = probe.communicate()[1]
        if probe.returncode:
            raise InputError(_advice(complaint))


def _advice(complaint: str) -> str:
    if "could not connect to display" in complaint:
        return f"can't reach the display {os.environ.get('DISPLAY')}. Check DISPLAY, or use `didyoumean run`"
    cause = next(
        (line for line in complaint.splitlines() if "Error" in line or "qt." in line),
        "Qt can't start",
    )
    return f"the window can't open. {missing_libraries('window') or cause}"
