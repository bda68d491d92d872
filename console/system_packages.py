"""Tells which system libraries are missing on Linux, and which packages have them."""

import ctypes
import sys

import assets

PACKAGE_LIST = assets.ROOT / "system_packages.txt"


def packages_by_library(part: str) -> dict[str, str]:
    rows = (line.split() for line in PACKAGE_LIST.read_text("utf-8").splitlines())
    return {library: row[1] for row in rows if row[:1] == [part] for library in row[2:]}


def missing_libraries(part: str) -> str:
    """Says what a part of the console lacks, and how to install it. Empty if it lacks nothing."""
    needed = packages_by_library(part) if sys.platform == "linux" else {}
    missing = {library: package for library, package in needed.items() if _is_missing(library)}
    if not missing:
        return ""
    packages = " ".join(dict.fromkeys(missing.values()))
    return f"This system lacks {', '.join(missing)}. On Debian or Ubuntu, run: sudo apt install {packages}"


def _is_missing(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError as error:  # it may instead name another library, which this one needs
        return str(error).startswith(library)
    return False
