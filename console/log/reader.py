"""Reads a log without ever changing it: read-only files, live ones and damaged ones too."""

import json
import re
import shutil
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import islice
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from console.log.format import APPLICATION_ID, TRIGGERS, VERSION, Record
from console.session.events import Event
from robot_sim.files import InputError

Outline = tuple[int, str, str, str, str]  # a record's seq, session, time, type and summary

_GIVE_UP = 5000  # unreadable records in a row, after which the rest is taken to be gone
_OUTLINE = "SELECT seq, session, time, type, summary FROM records WHERE type != 'stepped'"
_BATCH = 1000


class LogReader:
    """Raises InputError for a file that is no log.

    `damage` says if a part could not be read, and `missing` if a side file was left behind.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.damage: str | None = None
        self.missing: str | None = None
        if not path.is_file():
            raise InputError(f"{path}: no such file")
        self._opened = ExitStack()
        with self._opened:
            try:
                self._open()
            except OSError as error:
                raise InputError(f"{path}: {error.strerror}") from error
            except sqlite3.Error as error:
                raise InputError(
                    f"{path}: not a DidYouMean log, or damaged beyond reading ({error})"
                ) from error
            self._opened = self._opened.pop_all()

    def close(self) -> None:
        self._opened.close()

    def records(
        self, after: int = -(2**62), until: int = 2**62, batch: int = 500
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
                        self.damage or f"the file is damaged after record {max(after, 0)} ({error})"
                    )
                    after, failures = max(after, 0) + 1, failures + 1
                careful = True
                continue
            if not rows:
                return
            yield from map(Record._make, rows)
            after, failures = rows[-1][0], 0

    def outline(self) -> Iterator[list[Outline]]:
        """Every record but the steps, without its body, a batch at a time."""
        last = 0
        try:
            with closing(self._db.execute(f"{_OUTLINE} ORDER BY seq")) as cursor:
                while rows := cursor.fetchmany(_BATCH):
                    yield rows
                    last = rows[-1][0]
        except sqlite3.DatabaseError as error:
            self.damage = f"the file is damaged ({error})"
            rest = (record[:5] for record in self.records(last) if record.type != "stepped")
            while rows := list(islice(rest, _BATCH)):
                yield rows

    def outline_of(self, seqs: Sequence[int]) -> list[Outline]:
        query = f"{_OUTLINE} AND seq IN (SELECT value FROM json_each(?))"  # noqa: S608 - a constant
        rows = self._rows(query, json.dumps(seqs))
        return rows or [record[:5] for seq in seqs if (record := self.record(seq))]

    def mentioning(self, text: str) -> list[int]:
        """The decisions whose summary may hold `text`, in any letter case. Some will not."""
        query = r"""SELECT seq FROM records WHERE type != 'stepped' AND type = 'decided'
            AND (instr(lower(summary), ?) OR instr(summary, '\u'))"""
        rows = self._rows(query, json.dumps(text.casefold())[1:-1])
        if self.damage:
            return [row[0] for batch in self.outline() for row in batch]
        return [seq for (seq,) in rows]

    def handling(self, kinds: Iterable[str], name: str) -> list[tuple[str, int]]:
        """The session and seq of each step that moves or loses one of `kinds`, or the liquid `name`."""
        query = """SELECT session, seq FROM (SELECT session, seq, body, instr(body, '"step":"grasp"')
                OR instr(body, '"step":"release"') OR instr(body, '"step":"drop"') AS moves
                FROM records WHERE type = 'stepped')
            WHERE (moves OR NOT instr(body, '"losses":[]'))
            AND (instr(body, '"name":' || ?2) OR (moves AND instr(body, '"liquid":' || ?2))
                OR EXISTS (SELECT 1 FROM json_each(?1)
                WHERE instr(body, '"thing":' || json_quote(value))
                OR (moves AND instr(body, '"kind":' || json_quote(value)))))"""
        name = json.dumps(name.encode(errors="replace").decode(), ensure_ascii=False)
        return self._rows(query, json.dumps([*kinds]), name)

    def sessions(self) -> dict[str, int]:
        """The seq of each session's last record that is no step."""
        query = "SELECT session, max(seq) FROM records WHERE type != 'stepped' GROUP BY session"
        return dict(self._rows(query)) or {
            row[1]: row[0] for batch in self.outline() for row in batch
        }

    def session_names(self) -> set[str]:
        """Quickly, from the index of checkpoints: a session that did anything has one."""
        rows = self._rows("SELECT DISTINCT session FROM records WHERE type = 'checkpoint'")
        return {name for (name,) in rows} if rows and not self.damage else set(self.sessions())

    def seqs_of(self, kind: str) -> list[int]:
        query = "SELECT seq FROM records WHERE type != 'stepped' AND type = ?"
        return [seq for (seq,) in self._rows(query, kind)]

    def last_seq(self) -> int:
        return self._value("SELECT max(seq) FROM records") or 0

    def record(self, seq: int) -> Record | None:
        return next(self.records(seq - 1, seq), None) if abs(seq) < 2**62 else None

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

    def marks(self) -> dict[str, Any]:
        """What the file says of itself, outside the chain. Format 1 has none."""
        if not self._value("SELECT 1 FROM sqlite_master WHERE name = 'marks'"):
            return {}
        return dict(self._rows("SELECT name, value FROM marks"))

    def is_append_only(self) -> bool:
        found = self._rows("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        return {name for (name,) in found}.issuperset(TRIGGERS)

    def is_intact(self) -> bool:
        """SQLite's own check, which also shows that the indexes agree with the records."""
        return bool(self._value("PRAGMA integrity_check(1)") == "ok")

    def copy_to(self, path: Path) -> None:
        with closing(sqlite3.connect(path)) as copy:
            self._db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")

    def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            return self._db.execute(query, values).fetchall()
        except sqlite3.DatabaseError as error:
            self.damage = self.damage or f"the file is damaged ({error})"
            return []

    def _value(self, query: str, *values: object) -> Any:
        rows = self._rows(query, *values)
        return rows[0][0] if rows else None

    def _open(self) -> None:
        path = self.path.resolve()
        if Path(f"{path}-wal").exists():
            try:
                self._connect(path, "mode=ro")
            except sqlite3.OperationalError:
                # SQLite must write beside a crashed log to read it, which read-only media forbid.
                self._connect(self._scratch_copy(path), "mode=ro")
        elif not _is_write_ahead(path):
            self._connect(path, "mode=ro")
        else:
            self._connect(path, "immutable=1")  # or SQLite would put side files next to it
            if not self._every_session_ended():
                self.missing = (
                    f"its side file {path.name}-wal is missing, which holds the newest records of "
                    "a log that is in use or has crashed; copy the two together"
                )

    def _connect(self, path: Path, mode: str) -> None:
        db = sqlite3.connect(f"{_uri(path)}?{mode}", uri=True, check_same_thread=False)
        self._db = self._opened.enter_context(closing(db))
        db.execute("PRAGMA writable_schema = ON")  # lets SQLite open a file that was cut short
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise InputError(f"{self.path}: not a DidYouMean log")
        self._version = db.execute("PRAGMA user_version").fetchone()[0]
        if self._version > VERSION:
            raise InputError(
                f"{self.path}: log format {self._version} is from a newer release; this one reads {VERSION}"
            )
        db.execute("SELECT seq, session, time, type, summary, body, hash FROM records LIMIT 0")
        db.execute("PRAGMA cache_size = -200")  # in KiB, since many logs may be open at once

    def _scratch_copy(self, path: Path) -> Path:
        self._opened.close()
        copy = Path(self._opened.enter_context(tempfile.TemporaryDirectory()), "log.sqlite")
        for end in ("", "-wal"):
            shutil.copyfile(f"{path}{end}", f"{copy}{end}")
        return copy

    def _every_session_ended(self) -> bool:
        """Since format 2, a session's start and end are moved to the main file at once."""
        query = """SELECT total(type = 'started') = total(type = 'ended') FROM records
            WHERE type != 'stepped'"""
        return self._version >= 2 and bool(self._value(query))


def _uri(path: Path) -> str:
    """With no authority, which SQLite refuses: a share's host goes into the path."""
    return re.sub(r"^file://(?=[^/])", "file:////", path.as_uri())


def _is_write_ahead(path: Path) -> bool:
    """Never for a log with a side file: closing it here would drop this process's writer's locks."""
    with path.open("rb") as file:
        return file.read(20)[18:] == b"\x02\x02"
