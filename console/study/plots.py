"""The plots on a study's page."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from console.review.report.charts import ChartStyle, new_figure, style_axes
from console.study.figures import RIGHT_ACCEPTED, SECONDS, WRONG_ACCEPTED, Line

_TITLES = {
    WRONG_ACCEPTED: "Wrong readbacks accepted",
    RIGHT_ACCEPTED: "Right readbacks accepted",
    SECONDS: "Seconds to answer",
    "coverage": "Coverage",
    "risk": "Risk",
}
_LOWER_IS_SAFER = (WRONG_ACCEPTED, "risk")


def interval_plot(lines: Sequence[Line], measures: Sequence[str]) -> Figure:
    """A panel for each measure, with a point and its interval for each line."""
    style = ChartStyle(size=(10, 0.8 + 0.3 * len(lines)))
    figure = new_figure(style)
    panels = figure.subplots(1, len(measures), sharey=True, squeeze=False)[0]
    for axes, measure in zip(panels, measures, strict=True):
        style_axes(axes, style, _TITLES.get(measure, measure))
        _draw(axes, lines, measure, style.bad if measure in _LOWER_IS_SAFER else style.accent)
    names = [", ".join(filter(None, (line.condition, line.system))) for line in lines]
    panels[0].set_yticks(range(len(lines)), names)
    panels[0].set_ylim(len(lines) - 0.5, -0.5)
    return figure


def _draw(axes: Axes, lines: Sequence[Line], measure: str, color: str) -> None:
    for position, line in enumerate(lines):
        if estimate := line.measures.get(measure):
            axes.plot(estimate.value, position, "o", color=color, clip_on=False, zorder=3)
            if estimate.interval:
                axes.hlines(position, *estimate.interval, color=color, alpha=0.5, linewidth=3)
    if measure == SECONDS:
        axes.set_xlim(0, 1.1 * axes.get_xlim()[1])
    else:
        axes.set_xlim(0, 1)
        axes.set_xticks((0, 0.25, 0.5, 0.75, 1))
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
