"""Writes a log out for other tools. What operators typed stays text in all of them."""

import csv
import json
import sqlite3
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from console.log.reader import LogReader
from console.review.timeline import read_timeline
from console.review.verdicts import Verdicts
from console.session.events import Decided, Stepped
from parser.corpus.rows import write_corpus
from robot_sim.files import InputError

_COLUMNS = (
    "seq", "time", "session", "operator", "source", "text", "program", "confidence", "threshold",
    "decision", "rule", "losses", "answer", "outcome", "waited",
)  # fmt: skip
_VECTOR = {"type": "object", "properties": {axis: {"type": "number"} for axis in "xyzw"}}
_POSE_SCHEMA = {
    "type": "object",
    "properties": {
        "timestamp": {
            "type": "object",
            "properties": {"sec": {"type": "integer"}, "nsec": {"type": "integer"}},
        },
        "frame_id": {"type": "string"},
        "pose": {"type": "object", "properties": {"position": _VECTOR, "orientation": _VECTOR}},
    },
}


def export(log: LogReader, form: str, out: Path) -> None:
    """Written beside `out` and then moved there, so a failure loses no earlier file."""
    check_not_evidence(log, out)
    partial = out.with_name(f"{out.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        FORMS[form](log, partial)
        partial.replace(out)
    except (sqlite3.Error, ValueError) as error:
        raise InputError(f"{out} can't be written from this log: {error}") from error
    finally:
        partial.unlink(missing_ok=True)


def check_not_evidence(log: LogReader, out: Path) -> None:
    if out.is_dir() or not out.parent.is_dir():
        raise InputError(f"{out}: give the name of a file in a folder that exists")
    evidence = [Path(f"{log.path}{end}") for end in ("", "-wal", "-shm", ".verdicts.jsonl")]
    if any(
        out.resolve() == path.resolve() or (out.exists() and path.exists() and out.samefile(path))
        for path in evidence
    ):
        raise InputError(f"{out}: that is the log itself, or belongs to it; choose another file")


def _csv(log: LogReader, out: Path) -> None:
    entries = {entry.seq: entry for entry in read_timeline(log)}
    with out.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow([*_COLUMNS, "flags", "readback", "hash"])
        for record in log.records():
            if entry := entries.get(record.seq):
                event = log.event(record)
                said = event.readback if isinstance(event, Decided) else ""
                cells = [
                    *(getattr(entry, name) for name in _COLUMNS),
                    " ".join(entry.flags),
                    said,
                    record.hash,
                ]
                writer.writerow(map(_inert, cells))


def _inert(cell: object) -> object:
    """A spreadsheet runs a cell that opens like a formula, unless an apostrophe comes first."""
    is_formula = isinstance(cell, str) and (
        cell.lstrip()[:1] in ("=", "+", "-", "@") or cell[:1] in ("\t", "\r")
    )
    return f"'{cell}" if is_formula else cell


def _jsonl(log: LogReader, out: Path) -> None:
    with out.open("w", encoding="utf-8") as file:
        for record in log.records():
            if log.event(record):
                head = {
                    "seq": record.seq,
                    "session": record.session,
                    "time": record.time,
                    "hash": record.hash,
                }
                file.write(json.dumps(head | json.loads(record.body)) + "\n")


def _mcap(log: LogReader, out: Path) -> None:
    from mcap.writer import Writer  # noqa: PLC0415 - only this form needs it

    with out.open("wb") as file:
        writer, channels = Writer(file), dict[str, int]()
        writer.start(library="didyoumean")

        def send(topic: str, name: str, schema: object, nanos: int, message: str) -> None:
            if topic not in channels:
                known = writer.register_schema(name, "jsonschema", json.dumps(schema).encode())
                channels[topic] = writer.register_channel(topic, "json", known)
            writer.add_message(channels[topic], nanos, message.encode(), nanos)

        for record in log.records():
            if event := log.event(record):
                nanos = round(datetime.fromisoformat(record.time).timestamp() * 1000) * 10**6
                fields = {
                    name: _json_type(value) for name, value in json.loads(record.body).items()
                }
                send(
                    f"/{record.type}",
                    f"didyoumean.{record.type}",
                    {"type": "object", "properties": fields},
                    nanos,
                    record.body,
                )
                if isinstance(event, Stepped):
                    send("/robot", "foxglove.PoseInFrame", _POSE_SCHEMA, nanos, _pose(event, nanos))
        writer.finish()  # type: ignore[no-untyped-call]


def _json_type(value: object) -> dict[str, object]:
    match value:
        case bool():
            return {"type": "boolean"}
        case float() | int():
            return {"type": "number"}
        case list():
            return {"type": "array", "items": {"type": "object"}}
        case _:
            return {"type": "object" if isinstance(value, dict) else "string"}


def _pose(stepped: Stepped, nanos: int) -> str:
    position = {"x": stepped.robot[0], "y": -stepped.robot[1], "z": 0}
    pose = {"position": position, "orientation": {"x": 0, "y": 0, "z": 0, "w": 1}}
    return json.dumps(
        {
            "timestamp": {"sec": nanos // 10**9, "nsec": nanos % 10**9},
            "frame_id": "room",
            "pose": pose,
        }
    )


def _corpus(log: LogReader, out: Path) -> None:
    verdicts = Verdicts(log)
    if not verdicts.by_seq:
        raise InputError(
            f"{log.path} has no verdicts yet; give some with `didyoumean replay LOG --window`"
        )
    write_corpus(out, verdicts.corpus(read_timeline(log)))


FORMS: dict[str, Callable[[LogReader, Path], None]] = {
    "csv": _csv, "jsonl": _jsonl, "mcap": _mcap, "sqlite": LogReader.copy_to, "corpus": _corpus,
}  # fmt: skip
