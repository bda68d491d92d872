"""Checks that a window can open. Qt itself aborts the process when it can't."""

import os
import subprocess
import sys

from robot_sim.files import InputError

PACKAGES = (
    "libdbus-1-3 libegl1 libfontconfig1 libgl1 libpulse0 libxcb-cursor0 libxcb-icccm4 "
    "libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0"
)
_PROBE = "from PySide6 import QtGui, QtMultimedia; QtGui.QGuiApplication([])"


def check_display() -> None:
    """Raises InputError with what to do."""
    if sys.platform in (
        "win32",
        "darwin",
    ):  # they always have a display, and Qt brings its libraries
        return
    if not any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")):
        raise InputError(
            "there is no display for a window. Use a desktop session, or `didyoumean run` in this terminal"
        )
    probe = subprocess.run(
        [sys.executable, "-c", _PROBE],
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    if probe.returncode and "could not connect to display" in probe.stderr:
        raise InputError(
            f"can't reach the display {os.environ.get('DISPLAY')}. Check DISPLAY, or use `didyoumean run`"
        )
    if probe.returncode:
        cause = next(
            (line for line in probe.stderr.splitlines() if "Error" in line or "qt." in line),
            "Qt can't start",
        )
        raise InputError(
            f"the window can't open ({cause}). On Debian or Ubuntu, run: sudo apt install {PACKAGES}"
        )
