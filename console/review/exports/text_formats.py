"""CSV, JSON Lines and corpora."""

import csv
import json
import unicodedata
from pathlib import Path

from console.printable import printable
from console.review.exports.evidence import Evidence
from console.review.verdicts.verdict_file import Verdict
from console.session.events import Decided
from parser.corpus.rows import line_of
from robot_sim.files import InputError

_OF_ENTRY = (
    "seq", "time", "session", "operator", "source", "text", "program", "confidence", "threshold",
    "decision", "rule", "losses", "answer", "outcome", "waited",
)  # fmt: skip
_OTHERS = ("flags", "readback", "hash", "log", "chain", "objections", "answers")
_OF_VERDICT = ("verdict", "severity", "right_program", "note", "reviewer", "sampled")


def write_csv(evidence: Evidence, out: Path) -> None:
    timeline, logs = evidence.review.timeline, evidence.review.logs
    with out.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow([*_OF_ENTRY, *_OTHERS, *_OF_VERDICT])
        for done, entry in enumerate(timeline.entries()):
            if done % 200 == 0:
                evidence.progress("Exporting", done, len(timeline))
            record = logs[entry.log].record(entry.seq)
            event = record and logs[entry.log].event(record)
            cells = [
                *(getattr(entry, name) for name in _OF_ENTRY),
                " ".join(entry.flags),
                event.readback if isinstance(event, Decided) else "",
                record.hash if record else "",
                logs.names[entry.log],
                evidence.chain(entry.log, entry.seq),
                entry.objections,
                entry.asked_in or None,
                *_verdict_cells(evidence.verdict(entry.log, entry.seq)),
            ]
            writer.writerow(map(inert, cells))


def _verdict_cells(verdict: Verdict | None) -> list[object]:
    if verdict is None:
        return [""] * len(_OF_VERDICT)
    sampled = "yes" if verdict.sampled else "no"
    return [
        verdict.word,
        verdict.severity,
        verdict.correction,
        verdict.note,
        verdict.reviewer,
        sampled,
    ]


def inert(cell: object) -> object:
    """No cell can steer a terminal, or run in a spreadsheet as a formula."""
    if not isinstance(cell, str):
        return cell
    # NFKC turns the full-width and small forms of these signs into the plain ones.
    is_formula = unicodedata.normalize("NFKC", cell).lstrip().startswith(("=", "+", "-", "@"))
    return "'" * is_formula + "\n".join(map(printable, cell.split("\n")))


def write_jsonl(evidence: Evidence, out: Path) -> None:
    with out.open("w", encoding="utf-8") as file:
        for number, name in enumerate(evidence.review.logs.names):
            for record, _ in evidence.records(number):
                line = {key: getattr(record, key) for key in ("seq", "session", "time", "hash")}
                line |= json.loads(record.body)
                line |= {"log": name, "chain": evidence.chain(number, record.seq)}
                if verdict := evidence.verdict(number, record.seq):
                    line["verdict"] = verdict.model_dump(mode="json")
                file.write(json.dumps(line) + "\n")


def write_corpus(evidence: Evidence, out: Path) -> None:
    rows = evidence.review.corpus(sampled_only=evidence.sampled_only, progress=evidence.progress)
    with out.open("w", encoding="utf-8") as file:
        for entry, row in rows:
            line = json.loads(line_of(row)) | {"chain": evidence.chain(entry.log, entry.seq)}
            file.write(json.dumps(line, ensure_ascii=False, separators=(",", ":")) + "\n")
        if not file.tell():
            which = " of the random sample" * evidence.sampled_only
            raise InputError(
                f"{evidence.review.title}: no command{which} has a verdict yet; "
                "give some with `didyoumean replay LOG --window`"
            )
