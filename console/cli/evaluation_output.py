"""What the `eval` commands share: choosing the sentences, and showing tables and plots."""

from collections.abc import Mapping
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from console.cli.corpora import read_split
from console.cli.terminal import print_json, print_table, track, warn
from console.configuration import Setup
from console.gate.policy import Policy
from console.outputs import writing
from console.studies.trials import Case, Trial, case_of, try_case
from parser.corpus.rows import WALK, Row
from robot_sim.files import InputError

if TYPE_CHECKING:
    from matplotlib.figure import Figure


LimitOption = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Use a seeded sample of N sentences.")
]
PlotsOption = Annotated[Path | None, typer.Option(metavar="DIR", help="Save plots in this folder.")]
_T = TypeVar("_T")
Tables = Mapping[str, Mapping[str, Mapping[str, object]]]


def cases_of(rows: list[Row], setup: Setup, limit: int | None, *, check: bool = True) -> list[Case]:
    return [case_of(row, setup.stage.world, check=check) for row in without_walks(rows, limit)]


def without_walks(rows: list[Row], limit: int | None) -> list[Row]:
    """A sample of the rows. ALFRED's walks are for training alone."""
    return sampled([row for row in rows if row.group != WALK], limit)


def sampled(items: list[_T], limit: int | None) -> list[_T]:
    return Random(0).sample(items, limit) if limit and limit < len(items) else items


def trials_of(cases: list[Case], setup: Setup, policy: Policy | None = None) -> list[Trial]:
    return [
        try_case(case, setup.parser, policy or setup.policy) for case in track(cases, "Parsing")
    ]


def show(tables: Tables, *, json: bool) -> None:
    if json:
        print_json(tables)
        return
    for title, table in tables.items():
        print_table(title.replace("_", " ").capitalize(), table)


def commands_of(
    corpora: list[Path] | None, setup: Setup, limit: int | None, *, check: bool = True
) -> list[Case]:
    rows = [row for row in read_split(corpora, "test") if row.program]
    if not rows:
        raise InputError("the corpus has no sentence with a program")
    return cases_of(rows, setup, limit, check=check)


def plot_table(
    folder: Path | None,
    title: str,
    across: str,
    table: Mapping[str, dict[str, object]],
    columns: tuple[str, ...],
) -> None:
    if folder:
        from console.studies.plots import table_plot

        name = title.replace(",", "").replace(" ", "-")
        save_plot(table_plot(title.capitalize(), across, table, columns), folder / f"{name}.png")


def save_plot(figure: "Figure", path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with writing(path) as draft:
        figure.savefig(draft, dpi=150)
    warn(f"Wrote {path}")
