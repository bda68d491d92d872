"""Writes logs out in the format that was asked for."""

import shutil
from pathlib import Path

from console.log.copying import copy_log
from console.outputs import check_output, writing
from console.review.exports.evidence import Evidence
from console.review.exports.text_formats import write_corpus, write_csv, write_jsonl
from console.review.review import Review
from console.review.verdicts.verdict_file import verdict_files
from robot_sim.files import create_private

ENDINGS = {
    "csv": ".csv", "jsonl": ".jsonl", "mcap": ".mcap", "sqlite": "-copy.sqlite",
    "corpus": "-corpus.jsonl",
}  # fmt: skip


def default_name(review: Review, form: str) -> Path:
    folder = form == "sqlite" and len(review.logs) > 1
    return Path(review.stem + ("-copy" if folder else ENDINGS[form]))


def export(evidence: Evidence, form: str, out: Path) -> None:
    """Raises InputError. Copies of several logs go into the folder `out`."""
    _ = evidence.integrity  # first, so that it covers no record that the export lacks
    if form == "sqlite":
        _copy(evidence, out)
        return
    with writing(out, private=True) as draft:
        if form == "mcap":
            from console.review.exports.mcap_file import write_mcap  # noqa: PLC0415 - slow to import

            write_mcap(evidence, draft)
        else:
            {"csv": write_csv, "jsonl": write_jsonl, "corpus": write_corpus}[form](evidence, draft)


def _copy(evidence: Evidence, out: Path) -> None:
    logs = evidence.review.logs
    targets = [out] if len(logs) == 1 else [out / name for name in logs.names]
    for target in targets:
        check_output(target)
    for number, (log, target) in enumerate(zip(logs, targets, strict=True)):
        evidence.progress("Copying the logs", number, len(logs))
        if len(logs) > 1:
            target.parent.mkdir(parents=True, exist_ok=True)
        with writing(target, private=True) as draft:
            copy_log(log, draft, evidence.integrity.logs[number].records.problem)
        for ours, theirs in zip(verdict_files(log.path), verdict_files(target), strict=True):
            if ours.exists():
                create_private(theirs)
                shutil.copyfile(ours, theirs)
