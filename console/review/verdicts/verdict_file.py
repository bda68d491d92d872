"""A log's verdicts, in a hash-chained file beside it, so that reviewing never alters the evidence."""

import hashlib
import json
import stat
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import Literal

from filelock import FileLock
from pydantic import BaseModel, Field, ValidationError

from console.log.format import GENESIS
from console.outputs import Protected, writing
from parser.corpus.rows import MAX_CORPUS_BYTES, ProgramText
from robot_sim.files import PRIVATE, InputError, append_line, create_private, explain, read_text

MAX_NOTE = 2000
_VERSION = 2
_TIMEOUT = 5.0  # seconds to wait for another reviewer's write


class Severity(StrEnum):
    MINOR = "minor"
    MAJOR = "major"
    CRITICAL = "critical"


class Verdict(BaseModel, frozen=True):
    format: Literal[1, 2] = 1
    hash: str  # of the record that it is about
    seq: int
    right: bool
    program: ProgramText | None = None  # the right one, for a wrong command
    must_not_act: bool = False
    sampled: bool = False  # it was the next of the random sample
    reviewer: str = ""
    time: str = Field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))
    severity: Severity | None = None
    note: str = Field(default="", max_length=MAX_NOTE)

    @property
    def word(self) -> str:
        return "right" if self.right else "wrong"

    @property
    def correction(self) -> str:
        """The right program of a wrong command: "none" if nothing should run, "" if not given."""
        return "none" if self.must_not_act else str(self.program or "")


@dataclass
class VerdictChain:
    verdicts: list[Verdict] = field(default_factory=list)
    digests: list[str] = field(default_factory=list)
    problem: str | None = None  # the first
    unchained: int = 0  # verdicts of format 1 that no chained one follows yet
    lost_head: str | None = None  # the head that was last written, if the file no longer has it

    @property
    def head(self) -> str:
        return self.digests[-1] if self.digests else GENESIS


def verdict_files(log: Path) -> tuple[Path, Path]:
    """The verdicts, and a note of their head, which shows if the last ones go missing."""
    return Path(f"{log}.verdicts.jsonl"), Path(f"{log}.verdicts.head")


def read_verdicts(log: Path) -> VerdictChain:
    """All that can be read. Raises InputError for a file that can't be opened, or a newer one."""
    (path, head_file), chain = verdict_files(log), VerdictChain()
    # The head is read first, since another reviewer may add a verdict meanwhile.
    noted = read_text(head_file, 1000).strip() if head_file.exists() else ""
    lines = read_text(path, MAX_CORPUS_BYTES).split("\n") if path.exists() else []
    for number, line in enumerate(lines, 1):
        if line.strip() and (problem := _add_line(chain, line, path)):
            chain.problem = chain.problem or f"line {number} of {path.name} {problem}"
    if noted and noted not in chain.digests:
        chain.lost_head = noted
        gone = f"the last verdicts in {path.name} were removed or changed"
        chain.problem = chain.problem or (gone if lines else f"{path.name} is missing")
    return chain


def append_verdict(log: Path, verdict: Verdict) -> Verdict:
    """Raises InputError. A break in the chain stays in sight after more is added."""
    path, head_file = verdict_files(log)
    verdict = verdict.model_copy(update={"format": _VERSION})
    try:
        create_private(path)
        mode = stat.S_IMODE(path.stat().st_mode) | PRIVATE  # it may be open to other reviewers
        with FileLock(path.with_suffix(".lock"), timeout=_TIMEOUT, mode=mode):
            chain = read_verdicts(log)
            fields = verdict.model_dump(mode="json") | {"previous": chain.lost_head or chain.head}
            digest = _digest(fields)
            append_line(path, json.dumps(fields | {"digest": digest}, separators=(",", ":")))
            with writing(head_file, allow=Protected.SIDE_FILE) as draft:
                draft.write_text(f"{digest}\n", "utf-8")
                draft.chmod(mode)
    except TimeoutError as error:
        raise InputError(f"{path}: another reviewer is writing to it; try again") from error
    except OSError as error:
        raise InputError(
            f"{path}: {error.strerror}; review a copy in a folder that you can write to"
        ) from error
    return verdict


def _add_line(chain: VerdictChain, line: str, path: Path) -> str | None:
    """Gives what is wrong with it, if anything."""
    try:
        verdict = Verdict.model_validate_json(line)
    except ValidationError as error:
        if any(problem["loc"] == ("format",) for problem in error.errors()):
            raise InputError(f"{path}: {explain(error, Verdict)}") from error
        return "can't be read"
    fields, previous = json.loads(line), chain.head
    follows_chained = chain.unchained < len(chain.verdicts)
    chain.verdicts.append(verdict)
    if verdict.format == 1:  # it has no digest of its own, but the next chained one covers it
        chain.digests.append(_digest(fields | {"previous": previous}))
        chain.unchained += 1
        return "was added outside the chain" if follows_chained else None
    chain.digests.append(str(fields.pop("digest", "")))
    chain.unchained = 0
    if chain.head != _digest(fields):
        return "was changed"
    if fields.get("previous") != previous:
        return "follows a verdict that was removed, moved or changed"
    return None


def _digest(fields: Mapping[str, object]) -> str:
    return hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()
