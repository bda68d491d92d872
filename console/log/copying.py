"""Copies a log into one file. The copy of a log that is not whole says so for good."""

import sqlite3
from contextlib import closing
from pathlib import Path

from console.log.format import MARKS, SCHEMA
from console.log.reader import LogReader


def copy_log(log: LogReader, out: Path, problem: str | None) -> None:
    """Raises sqlite3.Error."""
    if not problem:
        log.copy_to(out)
        return
    with closing(sqlite3.connect(out)) as copy, copy:
        for statement in (*SCHEMA, MARKS):
            copy.execute(statement)
        copy.executemany("INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?)", log.records())
        copy.execute("INSERT INTO marks VALUES ('damage', ?)", (problem,))
