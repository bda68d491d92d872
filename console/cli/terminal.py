"""Prints for people and for programs. What users typed is shown as text, never obeyed."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

from rich.console import Console
from rich.progress import Progress, TaskID
from rich.table import Table
from rich.text import Text

from console.printable import printable

_T = TypeVar("_T")


def say(text: str) -> None:
    print(printable(text), flush=True)  # noqa: T201 - the one place that prints


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)  # noqa: T201 - the one place that prints


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)  # noqa: T201 - the one place that prints


def print_table(title: str, rows: Mapping[str, Mapping[str, object]]) -> None:
    if not rows:
        return
    table = Table(title=Text(printable(title)), title_justify="left")
    table.add_column("")
    for column in next(iter(rows.values())):
        table.add_column(column.replace("_", " "), justify="right")
    for name, figures in rows.items():
        table.add_row(Text(printable(name)), *(Text(_cell(value)) for value in figures.values()))
    Console(width=None if sys.stdout.isatty() else 170).print(table)


def _cell(value: object) -> str:
    match value:
        case None:
            return "-"
        case float():
            return f"{value:.3f}"
        case (low, high):
            return f"{low:.3f} to {high:.3f}"
        case _:
            return printable(str(value))


@contextmanager
def progress() -> Iterator[Callable[[str, int, int], None]]:
    """Gives a function to call with what is being done, how much of it, and out of how much."""
    tasks: dict[str, TaskID] = {}
    with Progress(console=Console(stderr=True), redirect_stdout=False) as bars:

        def report(what: str, done: int, total: int) -> None:
            if what not in tasks:
                tasks[what] = bars.add_task(what, total=total)
            bars.update(tasks[what], completed=done, total=total)

        yield report


def track(items: Sequence[_T], what: str) -> Iterable[_T]:
    with progress() as report:
        for done, item in enumerate(items, 1):
            yield item
            report(what, done, len(items))
