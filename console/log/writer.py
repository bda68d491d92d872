"""Appends events to a log. Several consoles may write to one file."""

import sqlite3
import uuid
from contextlib import closing, suppress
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
from console.log.reader import LogReader
from console.log.verifying import verify
from console.outputs import Protected, check_output
from console.session.events import Ended, Event, Started
from console.session.journal import LogError
from robot_sim.files import InputError, create_private

_TIMEOUT = 5.0  # seconds to wait for another console's write
_NOTE_WRITTEN = """INSERT INTO marks VALUES ('written', ?)
    ON CONFLICT (name) DO UPDATE SET value = max(value, excluded.value)"""


def default_log() -> Path:
    return platformdirs.user_data_path("didyoumean", appauthor=False) / "log.sqlite"


class LogWriter:
    def __init__(self, path: Path) -> None:
        """Raises LogError, also for a log that is not whole."""
        self.path = path
        self.audio_folder = Path(f"{path}.audio")
        self._session = uuid.uuid4().hex[:12]
        try:
            check_output(path, allow=Protected.LOG)
            _check_whole(path)
            path.parent.mkdir(parents=True, exist_ok=True)
            create_private(path)  # SQLite gives its side files the same mode
            self._db = sqlite3.connect(path, timeout=_TIMEOUT, isolation_level=None)
        except InputError as error:
            raise LogError(f"can't open the log {error}") from error
        except OSError as error:
            raise LogError(f"{path}: can't open the log: {error.strerror}") from error
        except sqlite3.Error as error:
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
            raise LogError(f"{self.path}: {error}") from error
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


def _check_whole(path: Path) -> None:
    """Records added to a damaged log couldn't be trusted, and could hide the damage."""
    side_file = Path(f"{path.resolve()}-wal")
    if side_file.exists() and not path.exists():  # SQLite would delete it
        raise LogError(
            f"{side_file} holds the newest records of a log that is gone. "
            "Put it beside that log, or remove it"
        )
    # Twice, since a log can look incomplete at the instant at which another console opens it.
    if _damage(path) and (damage := _damage(path)):
        raise LogError(
            f"{path} is not whole, so nothing is added to it: {damage}. To start a new log, give "
            "--log FILE, or move this one away with its side files. It can still be reviewed"
        )


def _damage(path: Path) -> str | None:
    with suppress(InputError), closing(LogReader(path)) as log:  # the writer says if it is no log
        return verify(log).problem
    return None
