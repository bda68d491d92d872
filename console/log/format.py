"""The log's format: one table of records, each hashed together with the hash before it."""

import hashlib
import json
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Annotated, Any, NamedTuple

from pydantic import Field, TypeAdapter
from pydantic_core import PydanticSerializationError

from console.session.events import Checkpoint, Decided, Event, Finished, PolicyChanged, Started

APPLICATION_ID = 0x44594D4C  # "DYML"
# Each format only adds to the one before, so one file may hold records of several.
VERSION = 3
GENESIS = "0" * 64
FACT_BITS = {  # in a summary
    "surprise": 1, "untrained": 2, "corrected": 4, "spoken": 8, "mismatch": 16, "contradicted": 32,
    "ruled": 64, "forbidden": 128, "valuable": 256, "many": 512, "hazard": 1024, "taught": 2048,
}  # fmt: skip
TRIGGERS = ("no_update", "no_delete")
SCHEMA = (
    """CREATE TABLE records (
        seq INTEGER PRIMARY KEY, session TEXT NOT NULL, time TEXT NOT NULL, type TEXT NOT NULL,
        summary TEXT NOT NULL, body TEXT NOT NULL, hash TEXT NOT NULL)""",
    """CREATE INDEX timeline ON records (seq, session, time, type, summary)
        WHERE type != 'stepped'""",
    "CREATE INDEX checkpoints ON records (session, seq) WHERE type = 'checkpoint'",
    """CREATE TRIGGER no_update BEFORE UPDATE ON records
        BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END""",
    """CREATE TRIGGER no_delete BEFORE DELETE ON records
        BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)
# Outside the chain: `written`, the records at the last close, and `damage` in a damaged log's copy.
MARKS = "CREATE TABLE IF NOT EXISTS marks (name TEXT PRIMARY KEY, value)"


class Record(NamedTuple):
    seq: int
    session: str
    time: str  # ISO 8601, in UTC
    type: str
    summary: str
    body: str
    hash: str

    def expected_hash(self, previous: str) -> str:
        return hashlib.sha256(json.dumps([previous, *self[:-1]], default=repr).encode()).hexdigest()

    def event(self) -> Event:
        return _events().validate_json(self.body)


@cache
def _events() -> TypeAdapter[Event]:
    return TypeAdapter(Annotated[Event, Field(discriminator="type")])


def summary_and_body(event: Event) -> tuple[str, str]:
    """Text that isn't Unicode, such as a name in another encoding, is stored with "?" in its place."""
    try:
        return summary_of(event), body_of(event)
    except PydanticSerializationError:
        event = _encodable(event)
        return summary_of(event), body_of(event)


def _encodable(value: Any) -> Any:
    if type(value) is str:
        return value.encode(errors="replace").decode()
    if type(value) is tuple:
        return tuple(map(_encodable, value))
    if is_dataclass(value) and not isinstance(value, type):
        return replace(value, **{f.name: _encodable(getattr(value, f.name)) for f in fields(value)})
    return value


def body_of(event: Event) -> str:
    return _events().dump_json(event).decode()


def summary_of(event: Event) -> str:
    """The few fields that a timeline needs, so that opening a long log reads no bodies."""
    values: list[object] = []
    match event:
        case Started():
            values = [event.operator, event.policy.model_dump(mode="json")]
        case PolicyChanged():
            values = [event.policy.model_dump(mode="json")]
        case Checkpoint(new_scene=True):
            values = [True]
        case Finished():
            values = [event.outcome]
        case Decided(facts=facts):
            bits = facts and sum(bit for name, bit in FACT_BITS.items() if getattr(facts, name))
            values = [
                event.text, event.source, event.decision, event.rule, event.program, event.confidence,
                event.threshold, " ".join(dict.fromkeys(loss.kind for loss in event.losses)),
                " ".join(facts.victims) if facts else "", bits, event.reply,
                event.waited and round(event.waited, 3), len(event.readback.split()),
                ",".join(dict.fromkeys(objection.kind for objection in event.objections)),
                event.question, event.answers,
            ]  # fmt: skip
            values += event.said[-1:] if event.source == "timer" else ()
    return json.dumps(values, separators=(",", ":"))
