"""Reads the lines of a file or of standard input."""

import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import Empty, Queue

from console.annotation.tables import read_column
from parser.corpus.rows import MAX_CORPUS_BYTES
from robot_sim.files import InputError, form_of, read_text

_TICK = 0.02  # seconds


def is_standard_input(file: Path | None) -> bool:
    return file is None or str(file) == "-"


def read_lines(file: Path | None) -> Iterator[str]:
    """Those that aren't empty."""
    if file and not is_standard_input(file):
        return _stripped(iter(_lines_of(file)))
    if sys.stdin is None or sys.stdin.closed:
        raise InputError("standard input is closed; name a file with one utterance a line")
    return _stripped(iter(sys.stdin))


def as_typed(lines: Iterator[str]) -> Iterator[str | None]:
    """Gives None now and then while no line comes, so that the robot and the timers go on."""
    typed: Queue[str] = Queue(maxsize=1)  # so that an endless pipe fills no memory

    def read() -> None:
        with suppress(OSError):  # a terminal that has gone is an end of the input
            for line in lines:
                typed.put(line)
        typed.put("")

    threading.Thread(target=read, daemon=True).start()
    while True:
        try:
            line = typed.get(timeout=_TICK)
        except Empty:
            yield None
            continue
        if not line:
            return
        yield line


def _lines_of(file: Path) -> list[str]:
    match form_of(file):
        case "text":
            return read_text(file, MAX_CORPUS_BYTES).split("\n")
        case "table":
            return [" ".join(cell.split()) for cell in read_column(file)]
        case _:
            raise InputError(f"{file}: give text with one utterance a line, or a CSV file")


def _stripped(lines: Iterator[str]) -> Iterator[str]:
    return (text for line in lines if (text := line.strip()))
