"""Finds the corpus files that a command should read."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from parser.corpus.rows import Row, read_corpus
from robot_sim.files import InputError

CORPUS_FOLDER = Path("corpus")
CorpusArgument = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[CORPUS]...",
        help="Corpus files, or a folder that `corpus` wrote (default: corpus).",
        show_default=False,
    ),
]


def read_split(paths: list[Path] | None, split: str, *, files: bool = True) -> list[Row]:
    """Of a folder, the files named `*-SPLIT.jsonl`. Files count whole, unless `files` is off."""
    rows = []
    for path in paths or [CORPUS_FOLDER]:
        if path.is_dir():
            rows += [
                row for file in sorted(path.glob(f"*-{split}.jsonl")) for row in read_corpus(file)
            ]
        elif files and paths:
            rows += read_corpus(path)
    if files and not rows:
        where = ", ".join(map(str, paths or [CORPUS_FOLDER]))
        raise InputError(
            f"{where}: no {split} sentences; give a corpus file, or run `didyoumean corpus alfred PATH`"
        )
    return rows


def require_extra(module: str) -> None:
    if find_spec(module) is None:
        raise InputError(
            f"this needs {module}; in the project's folder, run: pip install '.[studies]'"
        )
