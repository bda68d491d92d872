"""Finds the corpus files that a command should read."""

from collections.abc import Iterator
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


def split_files(paths: list[Path] | None, split: str, *, files: bool = True) -> Iterator[Path]:
    """Of a folder, the files named `*-SPLIT.jsonl`. Files count whole, unless `files` is off."""
    for path in paths or [CORPUS_FOLDER]:
        if path.is_dir():
            yield from sorted(path.glob(f"*-{split}.jsonl"))
        elif files and paths:
            yield path


def read_split(paths: list[Path] | None, split: str, *, files: bool = True) -> list[Row]:
    rows = [row for file in split_files(paths, split, files=files) for row in read_corpus(file)]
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
