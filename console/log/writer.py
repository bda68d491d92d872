"""Appends events to a log. Several consoles may write to one file."""

import sqlite3
import uuid
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import platformdirs

from console.log.format import (
    APPLICATION_ID,
    GENESIS,
    MARKS,
    SCHEMA,
    VERSION,
    Record,
    summary_and_body,
)
from console.session.events import Ended, Event, Started
from console.session.journal import LogError

_TIMEOUT = 5.0  # seconds to wait for another console's write
_NOTE_WRITTEN = """INSERT INTO marks VALUES ('written', ?)
    ON CONFLICT (name) DO UPDATE SET value = max(value, excluded.value)"""


def default_log() -> Path:
    return platformdirs.user_data_path("didyoumean", appauthor=False) / "log.sqlite"


class LogWriter:
    def __init__(self, path: Path) -> None:
        """Raises LogError."""
        self.path = path
        self.audio_folder = Path(f"{path}.audio")
        self._session = uuid.uuid4().hex[:12]
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(path, timeout=_TIMEOUT, isolation_level=None)
        except (OSError, sqlite3.Error) as error:
            raise LogError(f"{path}: can't open the log: {error}") from error
        try:
            self._prepare()
            self.head = self._last()[1]
        except (sqlite3.Error, LogError) as error:
            self._db.close()
            raise LogError(f"{path}: can't be used as a log: {error}") from error

    def append(self, event: Event) -> None:
        summary, body = summary_and_body(event)
        try:
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                seq, previous = self._last()
                now = datetime.now(UTC).isoformat(timespec="milliseconds")
                record = Record(seq + 1, self._session, now, event.type, summary, body, "")
                record = record._replace(hash=record.expected_hash(previous))
                self._db.execute("INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?)", record)
        except sqlite3.Error as error:
            raise LogError(str(error)) from error
        self.head = record.hash
        if isinstance(event, Started | Ended):
            # So the main file shows by itself whether a session's records may be in the side file.
            with suppress(sqlite3.Error):
                self._db.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def close(self) -> None:
        with suppress(sqlite3.Error), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            self._db.execute(_NOTE_WRITTEN, (self._last()[0],))
        # At rest the log is one plain file. That fails harmlessly while another program has it open.
        with suppress(sqlite3.Error):
            self._db.execute("PRAGMA busy_timeout = 0")
            self._db.execute("PRAGMA journal_mode = DELETE")
        self._db.close()

    def _last(self) -> tuple[int, str]:
        query = "SELECT seq, hash FROM records ORDER BY seq DESC LIMIT 1"
        return self._db.execute(query).fetchone() or (0, GENESIS)

    def _prepare(self) -> None:
        db = self._db
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # without it, macOS stops at the drive's cache
        with db:
            db.execute("BEGIN IMMEDIATE")
            if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
                for statement in SCHEMA:
                    db.execute(statement)
            elif db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise LogError("it is another program's database")
            elif (version := db.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
                raise LogError("a newer release wrote it")
            elif version < VERSION:
                # No record changes. An older release then says "newer", not "damaged".
                db.execute(f"PRAGMA user_version = {VERSION}")
            db.execute(MARKS)
        # If another console is switching at this moment, its switch serves both.
        with suppress(sqlite3.OperationalError):
            db.execute("PRAGMA journal_mode = WAL")
