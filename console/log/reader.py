"""Reads a log without ever changing it: read-only files, live ones and damaged ones too."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from console.log.format import APPLICATION_ID, VERSION, Record
from console.session.events import Event
from robot_sim.files import InputError

_GIVE_UP = 5000  # unreadable records in a row, after which the rest is taken to be gone


class LogReader:
    """Raises InputError for a file that is no log. `damage` says if a part could not be read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.damage: str | None = None
        if not path.is_file():
            raise InputError(f"{path}: no such file")
        try:
            self._db = sqlite3.connect(
                f"{_uri(path)}?{_mode(path)}", uri=True, check_same_thread=False
            )
        except (OSError, sqlite3.Error) as error:
            raise InputError(f"{path}: {error}") from error
        try:
            self._check()
        except InputError:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    def records(
        self, after: int = -(2**62), until: int = 2**62, batch: int = 2000
    ) -> Iterator[Record]:
        """In order, a batch at a time. It steps over what is unreadable."""
        query = "SELECT * FROM records WHERE seq > ? AND seq <= ? ORDER BY seq LIMIT ?"
        failures, careful = 0, False
        while failures < _GIVE_UP and after < until:
            try:
                rows = self._db.execute(query, (after, until, 1 if careful else batch)).fetchall()
                # A half-written page can give rows that are out of order or empty, with no error.
                seqs = [after, *(row[0] for row in rows)]
                if seqs != sorted(set(seqs)) or any(None in row for row in rows):
                    raise sqlite3.DatabaseError("a page is garbled")
            except sqlite3.DatabaseError as error:
                if careful:
                    self.damage = (
                        self.damage or f"the file is damaged after record {after} ({error})"
                    )
                    after, failures = max(after, 0) + 1, failures + 1
                careful = True
                continue
            if not rows:
                return
            yield from map(Record._make, rows)
            after, failures = rows[-1][0], 0

    def outline(self) -> list[tuple[int, str, str, str, str]]:
        """The seq, session, time, type and summary of every record but the steps."""
        try:
            query = """SELECT seq, session, time, type, summary FROM records
                WHERE type != 'stepped' ORDER BY seq"""
            return self._db.execute(query).fetchall()
        except sqlite3.DatabaseError as error:
            self.damage = f"the file is damaged ({error})"
            return [record[:5] for record in self.records() if record.type != "stepped"]

    def record(self, seq: int) -> Record | None:
        return next(self.records(seq - 1, seq), None)

    def event(self, record: Record) -> Event | None:
        try:
            return record.event()
        except (ValidationError, TypeError):
            self.damage = self.damage or f"record {record.seq} is damaged"
            return None

    def last_checkpoint(self, session: str, until: int) -> int:
        query = (
            "SELECT max(seq) FROM records WHERE type = 'checkpoint' AND session = ? AND seq <= ?"
        )
        return self._value(query, session, until) or 0

    def is_intact(self) -> bool:
        """SQLite's own check, which also shows that the indexes agree with the records."""
        return bool(self._value("PRAGMA integrity_check(1)") == "ok")

    def copy_to(self, path: Path) -> None:
        with closing(sqlite3.connect(path)) as copy:
            self._db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")

    def _value(self, query: str, *values: object) -> Any:
        try:
            return (self._db.execute(query, values).fetchone() or [None])[0]
        except sqlite3.DatabaseError as error:
            self.damage = self.damage or f"the file is damaged ({error})"
            return None

    def _check(self) -> None:
        try:
            self._db.execute(
                "PRAGMA writable_schema = ON"
            )  # lets SQLite open a file that was cut short
            if self._db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise InputError(f"{self.path}: not a DidYouMean log")
            if (version := self._db.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
                raise InputError(
                    f"{self.path}: log format {version} is from a newer release; this one reads {VERSION}"
                )
            self._db.execute(
                "SELECT seq, session, time, type, summary, body, hash FROM records LIMIT 0"
            )
        except sqlite3.DatabaseError as error:
            raise InputError(
                f"{self.path}: not a DidYouMean log, or damaged beyond reading ({error})"
            ) from error


def _uri(path: Path) -> str:
    """With no authority, which SQLite refuses: a share's host goes into the path."""
    return re.sub(r"^file://(?=[^/])", "file:////", path.resolve().as_uri())


def _mode(path: Path) -> str:
    """A copy of a live log is marked as write-ahead; SQLite would put side files next to it."""
    if Path(f"{path.resolve()}-wal").exists():
        return "mode=ro"  # closing the file here would drop the locks of this process's writer
    with path.open("rb") as file:
        return "immutable=1" if file.read(20)[18:] == b"\x02\x02" else "mode=ro"
