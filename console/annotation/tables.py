"""Finds the column of commands in a CSV file, as spreadsheets and people really save them."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from parser.corpus.rows import MAX_CORPUS_BYTES
from robot_sim.files import InputError, read_text

_HEADINGS = ("text", "command", "utterance", "sentence", "commands")
_SEPARATORS = ",;\t|"
_TOP_ROWS = 50


def read_column(path: Path) -> list[str]:
    text = read_text(path, MAX_CORPUS_BYTES)
    try:
        return _command_column(text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _command_column(text: str) -> list[str]:
    """The cells under the heading, whatever the separator and whatever stands above it."""
    headed = [(found, each) for each in _SEPARATORS if (found := _heading(text, each))]
    if not headed:
        names = " or ".join(_HEADINGS[:4])
        raise InputError(f"no column is headed {names}; add a heading, or save it as .txt")
    (top, heading), separator = max(headed, key=lambda table: len(table[0][1]))
    at, commands = _position(heading) or 0, []
    for line, cells in _rows(text, separator):
        if line <= top or cells == heading:
            continue
        if len(heading) == 1:  # a separator is then part of the sentence: "the egg, not the mug"
            commands.append(separator.join(cells))
        elif any(map(str.strip, cells[len(heading) :])):
            raise InputError(
                f"line {line} has more cells than the heading; "
                f"put quotes round a command that has {separator!r} in it"
            )
        elif any(_holds_a_row(cell, separator, len(heading)) for cell in cells):
            raise InputError(f"line {line} opens a quote that takes in the next row; close it")
        else:
            commands += cells[at : at + 1]
    return [command for command in commands if command.strip(_SEPARATORS + " ")]


def _heading(text: str, separator: str) -> tuple[int, list[str]] | None:
    """Its line and its cells. A lone "Commands" is a title if another heading stands below it."""
    found: tuple[int, list[str]] | None = None
    for line, words in enumerate(islice(io.StringIO(text), _TOP_ROWS), 1):
        cells = next(csv.reader([words[:10_000].replace("\0", "")], delimiter=separator), [])
        if _position(cells) is not None and (not found or cells != found[1]):
            found = line, cells
            if sum(bool(cell.strip()) for cell in cells) > 1:
                break
    return found


def _position(cells: list[str]) -> int | None:
    names = [cell.strip().lower() for cell in cells]
    return next((names.index(name) for name in _HEADINGS if name in names), None)


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row with the line on which it starts."""
    reader, line = csv.reader(io.StringIO(text), delimiter=separator, strict=True), 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"line {line} opens a quote that is not closed at the end of its cell ({error})"
        ) from error


def _holds_a_row(cell: str, separator: str, width: int) -> bool:
    first, *rest = cell.split("\n")
    return bool(rest) and first.count(separator) + rest[-1].count(separator) >= width - 1
