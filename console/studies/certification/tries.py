"""Remembers which sentences have been tried for a threshold, since each try lowers the confidence."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

import platformdirs
from pydantic import BaseModel, ValidationError

from parser.calibration.certificate import Try
from robot_sim.files import InputError, append_line

_OVERLAP = 0.1  # a corpus that shares this much with an earlier one has been tried
_LEAST_CONFIDENCE = 0.5


class Entry(BaseModel, frozen=True):
    """A try as it is kept. Its sentences are hashes."""

    format: Literal[1] = 1
    attempt: Try
    source: str  # the model's folder, or the parser's name
    files: str  # the digest of that model or parser, whatever the code around it
    check: bool = True
    sentences: tuple[str, ...]


def calibration_folder() -> Path:
    return platformdirs.user_data_path("didyoumean", appauthor=False) / "calibration"


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def record_try(entry: Entry) -> list[Entry]:
    """Gives the earlier tries on these sentences. The same test, made again, is no new try."""
    path, known = calibration_folder() / "tries.jsonl", list[Entry]()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        for line in path.read_bytes().splitlines() if path.exists() else ():
            with suppress(ValidationError):  # a line that a crash cut short
                known.append(Entry.model_validate_json(line))
        if all(_test(other) != _test(entry) for other in known):
            append_line(path, entry.model_dump_json())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; each try has to be recorded there") from error
    ours = set(entry.sentences)
    return [
        other
        for other in known
        if _test(other) != _test(entry)
        and len(ours.intersection(other.sentences)) >= _OVERLAP * len(ours)
    ]


def confidence_left(confidence: float, earlier: Sequence[Entry]) -> float:
    """Any of the tries might have passed by luck, so their chances of that add up."""
    spent = sum(1 - (other.attempt.confidence or confidence) for other in earlier)
    return round(confidence - spent, 6)


def why_void(entry: Entry, earlier: Sequence[Entry]) -> str | None:
    """Where a choice may have been fitted to results that were seen, no allowance makes up for it."""
    if any(other.source == entry.source and other.files != entry.files for other in earlier):
        return (
            "These sentences were tried on an earlier version of this parser, so it may have been "
            "tuned on them. Use new sentences."
        )
    if entry.attempt.method == "fixed" and any(other.files == entry.files for other in earlier):
        return (
            "This parser's results on these sentences have been seen, so the threshold may have been "
            "chosen to suit them. Use new sentences, or search without a fixed threshold."
        )
    if earlier and confidence_left(entry.attempt.confidence or 0, earlier) < _LEAST_CONFIDENCE:
        return "Earlier tries on these sentences have spent the confidence. Use new sentences."
    return None


def _test(entry: Entry) -> tuple[object, ...]:
    """An exact bound doesn't depend on the risk that was hoped for; a search does."""
    attempt = entry.attempt
    risk = attempt.risk if attempt.method == "search" else None
    settings = attempt.method, risk, attempt.confidence, attempt.threshold, entry.check
    return entry.files, attempt.corpus, settings
