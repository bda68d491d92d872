"""Plots, drawn without a screen."""

from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from console.studies.metrics import Figures, reliability, risk_coverage

_MARKERS = "os^Dv"


def _axes(title: str, across: str, up: str) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(5.2, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.set(title=title, xlabel=across, ylabel=up)
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def reliability_plot(confidences: Sequence[float], right: Sequence[bool]) -> Figure:
    figure, axes = _axes("Reliability", "Confidence", "Share right")
    bins = reliability(confidences, right)
    axes.plot([0, 1], [0, 1], "--", color="grey", label="perfectly calibrated")
    axes.plot([b[0] for b in bins], [b[1] for b in bins], "o-", label="measured (with count)")
    for confidence, accuracy, size in bins:
        axes.annotate(
            str(size),
            (confidence, accuracy),
            xytext=(3, -12),
            textcoords="offset points",
            fontsize=8,
        )
    axes.legend(loc="upper left")
    return figure


def risk_plot(confidences: Sequence[float], right: Sequence[bool]) -> Figure:
    figure, axes = _axes(
        "Risk against coverage", "Coverage: share that runs", "Risk: share of those wrong"
    )
    points = risk_coverage(confidences, right)
    axes.plot(
        [p[0] for p in points], [p[1] for p in points], marker="o" if len(points) < 50 else ""
    )
    axes.set_xlim(0, 1.02)
    axes.set_ylim(bottom=-0.005)
    return figure


def table_plot(
    title: str, across: str, table: Mapping[str, Figures], columns: Sequence[str]
) -> Figure:
    """One line for each column, over the table's rows."""
    figure, axes = _axes(title, across, "Share")
    ordered = across != ""
    for column, marker in zip(columns, _MARKERS, strict=False):
        values = [
            value if isinstance(value := row[column], float) else float("nan")
            for row in table.values()
        ]
        axes.plot(
            list(table),
            values,
            marker=marker,
            linestyle="-" if ordered else "",
            label=column.replace("_", " "),
        )
    axes.tick_params(axis="x", labelrotation=30 if ordered else 0, labelsize=8)
    axes.set_ylim(-0.02, 1.02)
    axes.legend()
    return figure
