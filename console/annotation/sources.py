"""Reads the commands to label: from text, CSV, JSON Lines, or a log's rejected ones."""

from contextlib import closing
from pathlib import Path

from console.annotation.tables import read_column
from console.english.utterance import MAX_COMMAND
from console.log.reader import LogReader
from console.review.timeline.reading import read_timeline
from console.review.verdicts.corpus_rows import unlabelled_row
from parser.corpus.rows import MAX_CORPUS_BYTES, Row, read_corpus
from robot_sim.files import InputError, form_of, read_text


def read_commands(path: Path) -> list[Row]:
    match form_of(path):
        case "jsonl":
            rows = read_corpus(path, labelled=False)
        case "table":
            rows = [Row(text=text) for text in read_column(path)]
        case "log":
            rows = _rejected(path)
        case "text":
            rows = [Row(text=line) for line in read_text(path, MAX_CORPUS_BYTES).split("\n")]
    rows = [
        row.model_copy(update={"text": " ".join(row.text.split())})
        for row in rows
        if row.text.strip()
    ]
    if long := next((row for row in rows if len(row.text) > MAX_COMMAND), None):
        raise InputError(
            f"{path}: the command that opens “{long.text[:30]}” is over {MAX_COMMAND} characters"
        )
    if not rows:
        raise InputError(f"{path}: there are no commands to label")
    return rows


def _rejected(path: Path) -> list[Row]:
    with closing(LogReader(path)) as log:
        entries = [
            e
            for e in read_timeline(log)
            if e.is_command and (e.answer == "no" or e.rule == "unfit")
        ]
        return [unlabelled_row(log, entry) for entry in entries]
