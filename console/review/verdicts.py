"""A reviewer's verdicts, in a file beside the log so that reviewing never alters the evidence."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from typing import Literal

from pydantic import BaseModel, Field

from console.log.reader import LogReader
from console.review.replaying import moment_of
from console.review.timeline import Entry
from parser.corpus.rows import MAX_CORPUS_BYTES, ProgramText, Row
from robot_sim.files import InputError, append_line, read_json_lines
from robot_sim.language.program import Thing
from robot_sim.language.reader import read_program

HAND_PICKED = (
    "Some of these verdicts were hand-picked, so a threshold certified on them has no guarantee. "
    "Label a random sample instead."
)


class Verdict(BaseModel, frozen=True):
    format: Literal[1] = 1
    hash: str  # of the record that it is about
    seq: int
    right: bool
    program: ProgramText | None = None  # the right one, for a wrong command
    must_not_act: bool = False
    sampled: bool = False
    reviewer: str = ""
    time: str = Field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))


class Verdicts:
    """The file only grows: a later verdict on a record replaces an earlier one."""

    def __init__(self, log: LogReader) -> None:
        self._log = log
        self.path = Path(f"{log.path}.verdicts.jsonl")
        stored = read_json_lines(self.path, Verdict, MAX_CORPUS_BYTES) if self.path.exists() else ()
        self.by_seq = {
            v.seq: v for _, v in stored if (record := log.record(v.seq)) and record.hash == v.hash
        }

    @property
    def hand_picked(self) -> bool:
        return not all(verdict.sampled for verdict in self.by_seq.values())

    def add(self, verdict: Verdict) -> None:
        try:
            append_line(self.path, verdict.model_dump_json())
        except OSError as error:
            raise InputError(
                f"{self.path}: {error.strerror}; review a copy in a folder that you can write to"
            ) from error
        self.by_seq[verdict.seq] = verdict

    def scores(self, entries: Sequence[Entry]) -> tuple[list[float], list[bool]]:
        judged = [entry for entry in entries if entry.seq in self.by_seq]
        return [entry.confidence for entry in judged], [
            self.by_seq[entry.seq].right for entry in judged
        ]

    def corpus(self, entries: Sequence[Entry]) -> Iterator[Row]:
        """Raises InputError for a wrong command with no label: leaving it out would hide a risk."""
        for entry in entries:
            if not (verdict := self.by_seq.get(entry.seq)):
                continue
            if not (verdict.right or verdict.program or verdict.must_not_act):
                raise InputError(
                    f"record {entry.seq} is marked wrong with no right program; give one, or “none”"
                )
            logged = read_program(entry.program) if verdict.right and entry.program else None
            yield unlabelled_row(self._log, entry).model_copy(
                update={"program": verdict.program or logged}
            )


def unlabelled_row(log: LogReader, entry: Entry) -> Row:
    moment = moment_of(log, entry)
    world, focus = moment.world, moment.decided.focus.things if moment.decided else ()
    if world is None:
        return Row(text=entry.text, writer=entry.operator)
    spoken_of = next((world[key] for key in focus if key in world.items), None)
    return Row(
        text=entry.text,
        room=tuple(sorted({item.kind for item in world})),
        holding=Thing(world.held.kind, states=world.held.states) if world.held else None,
        previous=read_program(f"(where {spoken_of.kind})") if spoken_of else None,
        writer=entry.operator,
    )


def random_sample(entries: Sequence[Entry], size: int) -> list[Entry]:
    """The same for the same log, so that nobody can draw again until it suits them."""
    commands = [entry for entry in entries if entry.is_command]
    ranked = sorted(commands, key=lambda entry: Random(f"{entry.session}/{entry.seq}").random())
    return sorted(ranked[:size], key=lambda entry: entry.seq)
