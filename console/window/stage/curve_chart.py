"""The threshold's trade-off for an audience: what it costs, beside what it saves."""

from dataclasses import replace

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from console.demo.curve import Curve
from console.review.report.charts import ChartStyle, new_figure, style_axes


def curve_chart(curve: Curve, threshold: float, style: ChartStyle) -> Figure:
    """The figures at `threshold` are written out only if it is one that was measured."""
    width, height = style.size
    style = replace(style, type_size=min(1.2 * width, 3.4 * height))
    figure, points, size = new_figure(style), curve.points, style.type_size
    figure.get_layout_engine().set(w_pad=size / 72, h_pad=size / 144)  # type: ignore[union-attr, call-arg]
    thresholds = [point.threshold for point in points]
    asked = [1 - point.passed / curve.irreversible for point in points]
    wrong = [point.wrong for point in points]
    left, right = figure.subplots(1, 2)
    for axes, title, values, color, form in (
        (left, "Mistakes that get through", wrong, style.bad, "{}"),
        (right, "Commands that are held", asked, style.accent, "{:.0%}"),
    ):
        style_axes(axes, style, "")
        axes.set_title(title, loc="left", color=color, size=1.15 * size, weight="bold", pad=size)
        axes.plot(thresholds, values, color=color, linewidth=size / 5, clip_on=False)
        axes.fill_between(thresholds, values, color=color, alpha=0.1, linewidth=0)
        axes.set(xlim=(thresholds[0], 1), ylim=(0, 1.1 * max(*values, 1)))
        axes.tick_params(pad=size / 2)
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.set_xlabel("Threshold", color=style.text, size=0.9 * size)
        axes.axvline(threshold, color=style.text, linestyle="--")
        if threshold in thresholds:
            value = values[thresholds.index(threshold)]
            axes.plot(threshold, value, "o", color=color, markersize=0.9 * size, clip_on=False)
            side = 1 if axes is left else -1  # where the curve is lower
            axes.annotate(
                form.format(value), (threshold, value), (side * size / 2, size / 2),
                textcoords="offset points", ha="left" if axes is left else "right",
                color=color, size=1.7 * size, weight="bold",
            )  # fmt: skip
    left.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    right.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    source = (
        f"Of {curve.irreversible:,} irreversible commands, by the threshold and the check of words. "
        f"Other rules hold more.\nSource: {curve.source}"
    )
    figure.supxlabel(source, color=style.text, size=0.7 * size, parse_math=False)
    return figure
