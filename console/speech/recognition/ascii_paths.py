"""On Windows, Vosk can open a model only by a path that is ASCII."""

import ctypes
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from console.speech.audio import SpeechError

_LONGEST_PATH = 32_768


@contextmanager
def openable(folder: Path) -> Iterator[Path]:
    """The folder by its own name, or by its short name, or else a copy that lasts for the block."""
    if str(folder).isascii() or not _on_windows():
        yield folder
    elif (short := _short_name(folder)) and short.isascii():
        yield Path(short)
    else:
        with tempfile.TemporaryDirectory(dir=_ascii_scratch_folder()) as scratch:
            yield shutil.copytree(folder, Path(scratch, "model"))


def _on_windows() -> bool:
    return sys.platform == "win32"


def _short_name(folder: Path) -> str:
    """Empty if Windows has none. Where a drive keeps no short names, it gives the long one."""
    name = ctypes.create_unicode_buffer(_LONGEST_PATH)
    ctypes.windll.kernel32.GetShortPathNameW(str(folder), name, _LONGEST_PATH)  # type: ignore[attr-defined,unused-ignore]
    return name.value


def _ascii_scratch_folder() -> str:
    """The usual one lies in the user's home, whose name is mostly what isn't ASCII."""
    for folder in (tempfile.gettempdir(), os.environ.get("PUBLIC"), os.environ.get("PROGRAMDATA")):
        if folder and folder.isascii() and os.access(folder, os.W_OK):
            return folder
    raise SpeechError("move it to a folder whose path has only English letters")
