"""Writes a file whole or not at all, and never over the evidence."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from console.review.review import Review
from console.review.verdicts.verdict_file import verdict_files
from robot_sim.files import InputError


def partial_of(out: Path) -> Path:
    return out.with_name(f"{out.name}.partial")


@contextmanager
def replacing(review: Review, out: Path) -> Iterator[Path]:
    """Gives a file to write, and then moves it to `out`. Raises InputError."""
    check_not_evidence(review, out)
    partial = partial_of(out)
    try:
        partial.unlink(missing_ok=True)
        yield partial
        partial.replace(out)
    except OSError as error:
        raise InputError(f"{out}: {error.strerror}") from error
    except (sqlite3.Error, ValueError) as error:
        raise InputError(f"{out} can't be written from this log: {error}") from error
    finally:
        if partial.exists():
            partial.unlink()


def check_not_evidence(review: Review, out: Path) -> None:
    if out.is_dir() or not out.parent.is_dir():
        raise InputError(f"{out}: give the name of a file in a folder that exists")
    for log in review.logs:
        own = [Path(f"{log.path}{end}") for end in ("", "-wal", "-shm")]
        if any(_is_same(out, path) for path in (*own, *verdict_files(log.path))):
            raise InputError(
                f"{out}: that is the log itself, or belongs to it; choose another file"
            )


def _is_same(one: Path, other: Path) -> bool:
    both_exist = one.exists() and other.exists()
    return one.samefile(other) if both_exist else one.resolve() == other.resolve()
