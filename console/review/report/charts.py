"""The reviewer's plots, for the window and the report."""

from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from console.review.review import Review
from console.review.thresholds import Risk, Thresholds

_TICKS = (0, 0.5, 0.8, 0.9, 0.95, 0.98, 0.99, 1)
_BEYOND = 1.005  # the axis is logarithmic in the distance from here, as most confidences are high
_TRIED = np.unique(np.round(_BEYOND - np.geomspace(_BEYOND - 1, _BEYOND, 120), 3)).clip(0, 1)
_BINS = (0, 0.5, 0.8, 0.9, 0.95, 0.99, 1.001)


@dataclass(frozen=True)
class ChartStyle:
    size: tuple[float, float] = (9.0, 4.4)  # in inches
    type_size: float = 10  # in points
    background: str = "#ffffff"
    text: str = "#1b212a"
    line: str = "#c9d0da"
    accent: str = "#1f5fc4"
    bad: str = "#b3261e"


def threshold_chart(
    thresholds: Thresholds, style: ChartStyle, marker: float | None = None
) -> Figure:
    """Risk above, questions below."""
    figure = new_figure(style)
    above, below = figure.subplots(2, sharex=True)
    judged = thresholds.judged()
    risks = [thresholds.risk(threshold, judged) for threshold in _TRIED]
    style_axes(above, style, "Risk: wrong among unasked irreversible, with 95% interval")
    style_axes(below, style, "Questions asked")
    above.set_xscale(
        "function",
        functions=(
            lambda x: -np.log(np.maximum(_BEYOND - x, 1e-9)),
            lambda x: _BEYOND - np.exp(-x),
        ),
    )
    above.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    if judged.hand_picked and len(judged.rows):
        _say(above, style, "Hand-picked verdicts can't show the risk.\nJudge the random sample.")
    elif any(risk.unasked for risk in risks):
        low, high = np.array([r.interval if r.unasked else (np.nan, np.nan) for r in risks]).T
        shares = np.array([risk.share for risk in risks])
        above.fill_between(_TRIED, low, high, color=style.bad, alpha=0.18, linewidth=0)
        above.plot(_TRIED, shares, color=style.bad, linewidth=2)
        above.set_ylim(0, min(1, max(0.05, 1.3 * np.nanmax(shares), 1.5 * np.nanmedian(high))))
    else:
        _say(above, style, "No irreversible command that could run unasked has a verdict.")
    below.plot(_TRIED, list(map(thresholds.questions, _TRIED)), color=style.accent, linewidth=2)
    below.set_ylim(0, max(below.get_ylim()[1], 1))
    below.yaxis.set_major_locator(MaxNLocator(3, integer=True))
    below.set_xticks(_TICKS, [f"{tick:g}" for tick in _TICKS])
    below.set_xlim(0, 1)
    wrong = thresholds.wrong_confidences()
    below.plot(wrong, [0] * len(wrong), "X", color=style.bad, clip_on=False, zorder=5)
    title = "Threshold" + " (\N{MULTIPLICATION SIGN} marks a wrong run)" * bool(wrong)
    below.set_xlabel(title, color=style.text, size=style.type_size)
    for axes in (above, below) if marker is not None else ():
        axes.axvline(marker or 0, color=style.text, linestyle="--", linewidth=1.2, clip_on=False)
    return figure


def reliability_chart(review: Review, style: ChartStyle) -> Figure:
    """For every judged command that had a program, reversible or not."""
    figure, timeline = new_figure(style), review.timeline
    axes = figure.subplots()
    style_axes(axes, style, "Share judged right, with 95% intervals")
    rows = [row for row in review.verdicts.by_row if timeline.profile(row).weighed]
    right = np.array([review.verdicts.by_row[row].right for row in rows], bool)
    confidences = timeline.columns["confidence"][rows]
    bins = np.digitize(confidences, _BINS)
    axes.plot([0, 1], [0, 1], "--", color=style.line)
    for number in np.unique(bins):
        inside = bins == number
        hits, at = Risk(int(right[inside].sum()), int(inside.sum())), confidences[inside].mean()
        axes.vlines(at, *hits.interval, color=style.accent, alpha=0.5)
        axes.plot(at, hits.share, "o", color=style.accent, clip_on=False)
    if not rows:
        _say(axes, style, "No command has a verdict.")
    axes.set(xlim=(0, 1), ylim=(0, 1.06))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set_xlabel(
        "Confidence (dashed: as sure as it is right)", color=style.text, size=style.type_size
    )
    return figure


def new_figure(style: ChartStyle) -> Figure:
    return Figure(figsize=style.size, layout="constrained", facecolor=style.background)


def style_axes(axes: Axes, style: ChartStyle, title: str) -> None:
    axes.set_title(title, loc="left", color=style.text, size=style.type_size, pad=4)
    axes.set_facecolor(style.background)
    axes.grid(color=style.line, alpha=0.5)
    axes.tick_params(colors=style.line, labelcolor=style.text, labelsize=style.type_size * 0.9)
    axes.yaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(style.line)


def _say(axes: Axes, style: ChartStyle, text: str) -> None:
    axes.text(
        0.5, 0.5, text, transform=axes.transAxes, ha="center", va="center",
        color=style.text, size=style.type_size * 0.9, in_layout=False,
    )  # fmt: skip
