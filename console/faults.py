"""Exceptions that nobody foresaw: the user gets plain words, and a log gets the traceback."""

import traceback
from datetime import UTC, datetime

import platformdirs

from robot_sim.files import InputError, append_line

_LONGEST = 4000  # characters


def traceback_of(error: BaseException) -> str:
    return "".join(traceback.format_exception(error)).strip()[-_LONGEST:]


def report_fault(error: BaseException, *foreseen: type[Exception]) -> str:
    """The words to show for an exception outside any session.

    An InputError, or one of `foreseen`, has its own. Any other's traceback is kept in a file.
    """
    if isinstance(error, (InputError, *foreseen)):
        return str(error)
    path = platformdirs.user_data_path("didyoumean", appauthor=False) / "faults.log"
    entry = f"{datetime.now(UTC).isoformat(timespec='seconds')} {traceback_of(error)}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        append_line(path, entry.encode(errors="replace").decode())
    except OSError:
        return f"something went wrong, and the details can't be written to {path}"
    return f"something went wrong; the details are in {path}"
