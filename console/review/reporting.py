"""One self-contained HTML page about a log."""

import base64
import io
from collections import Counter
from collections.abc import Sequence
from functools import partial

from jinja2 import Environment, FileSystemLoader
from matplotlib.figure import Figure

import assets
from console import __version__
from console.gate.policy import Policy
from console.log.reader import LogReader
from console.log.verifying import verify
from console.review.timeline import FLAGS, Entry, read_timeline
from console.review.verdicts import HAND_PICKED, Verdicts
from console.review.what_if import WhatIf
from console.studies import plots

MOST_LISTED = 500
_TRIED = (0.5, 0.8, 0.9, 0.95, 0.99, 1.0)


def figures(entries: Sequence[Entry]) -> dict[str, int]:
    weighed = [entry for entry in entries if entry.bits is not None]
    answers = Counter(entry.answer for entry in weighed)
    return {
        "Sessions": len({entry.session for entry in entries}),
        "Inputs": sum(entry.decision != "policy" for entry in entries),
        "Plans run": sum(entry.decision == "execute" for entry in entries),
        "Irreversible, unasked": sum(e.decision == "execute" and bool(e.losses) for e in weighed),
        "Readbacks confirmed": answers["yes"],
        "Readbacks rejected": answers["no"],
        "Refusals": sum(entry.decision == "refuse" for entry in entries),
        "Stops": sum(entry.decision == "stop" for entry in entries),
    }


def report(log: LogReader) -> str:
    entries, verdicts = read_timeline(log), Verdicts(log)
    irreversible = [entry for entry in entries if entry.bits is not None and entry.losses]
    charts = (
        [plots.histogram([e.confidence for e in irreversible], irreversible[-1].threshold)]
        if irreversible
        else []
    )
    scores = verdicts.scores(entries)
    charts += [plots.risk_plot(*scores), plots.reliability_plot(*scores)] if scores[0] else []
    what_if = WhatIf(entries)
    environment = Environment(loader=FileSystemLoader(assets.ROOT), autoescape=True)
    return environment.get_template("report.html").render(
        name=log.path.name,
        version=__version__,
        entries=entries,
        verification=verify(log),
        figures=figures(entries),
        charts=[(chart.axes[0].get_title(), _embedded(chart)) for chart in charts],
        tried={t: what_if.changes(partial(Policy.changed, threshold=t)).tally for t in _TRIED},
        flagged=[entry for entry in entries if entry.flags],
        verdicts=verdicts.by_seq,
        caution=HAND_PICKED if verdicts.hand_picked else "",
        flags=FLAGS,
        most=MOST_LISTED,
    )


def _embedded(figure: Figure) -> str:
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=160)
    return "data:image/png;base64," + base64.b64encode(image.getvalue()).decode()
