"""One self-contained HTML page that opens with what went wrong."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from console.outputs import writing
from console.review.entry_text import notes
from console.review.exports.evidence import Evidence
from console.review.fixing.proof import prove
from console.review.fixing.proposal import propose
from console.review.fixing.wording import chosen_fix
from console.review.progress import Progress
from console.review.replaying import Moment
from console.review.report.charts import ChartStyle, reliability_chart, threshold_chart
from console.review.report.figures import LATEST_READ, Figures, hazards_met, objections_and_refusals
from console.review.report.findings import finding, worst_first
from console.review.report.page import embedded, render, svg
from console.review.retrial import ParserLoader, Trial
from console.review.review import Review
from console.review.thresholds import Thresholds
from console.review.timeline.entry import FLAGS, Entry
from console.review.timeline.index import Rows
from console.review.verdicts.verdict_file import Verdict
from console.session.events import Started

MOST_LISTED, MOST_PICTURES = 200, 40
_TRIED = (0.5, 0.8, 0.9, 0.95, 0.99, 1.0)
Painter = Callable[[Moment], bytes | None]  # gives the room as a PNG, if it can


def write_report(
    evidence: Evidence,
    out: Path,
    paint: Painter,
    policy: Path | None = None,
    for_words: ParserLoader | None = None,
) -> None:
    """Each wrong run's status is under `policy`, or else under the logs' latest."""
    with writing(out, private=True) as draft:
        draft.write_text(report(evidence, paint, policy, for_words), "utf-8", errors="replace")


def report(
    evidence: Evidence,
    paint: Painter,
    policy: Path | None = None,
    for_words: ParserLoader | None = None,
) -> str:
    review, integrity, progress = evidence.review, evidence.integrity, evidence.progress
    timeline, verdicts = review.timeline, review.verdicts
    fixes = _fixes_part(review, policy, Trial.of(policy, for_words=for_words), progress)
    wrong_runs, findings = worst_first(review), []
    for done, row in enumerate(wrong_runs):
        progress("Writing up the wrong runs", done, len(wrong_runs))
        found = finding(review, row)
        picture = paint(found.moment) if done < MOST_PICTURES else None
        findings.append((found, picture and embedded(picture, "png"), row))
    wrong = [row for row, verdict in sorted(verdicts.by_row.items()) if not verdict.right]
    caught = np.array([row for row in wrong if not timeline.columns["ran_in"][row]], np.intp)
    objections, refusals = objections_and_refusals(review, progress)
    times = timeline.columns["time"]
    return render(
        "report.html",
        title=review.title,
        period=(str(times.min()), str(times.max())) if len(times) else None,
        findings=findings,
        caught=_listing(review, caught),
        flagged=_listing(review, np.flatnonzero(timeline.where(lambda entry: entry.flags))),
        inputs=_listing(review, np.arange(len(timeline))),
        verdicts=verdicts,
        commands=int(verdicts.commands.sum()),
        reviewers=_reviewers(review),
        figures=Figures(review),
        objections=objections.commonest(),
        refusals=refusals.commonest(),
        hazards=hazards_met(review, progress).commonest(MOST_LISTED),
        latest_read=LATEST_READ,
        integrity=integrity,
        problems=review.problems(integrity),
        copied=sum(map(len, review.logs.copies)),
        flags=FLAGS,
        place=review.place,
        notes=notes,
        readbacks=_wrong_readbacks(review),
        **fixes,
        **_threshold_part(review),
    )


def _fixes_part(
    review: Review, policy: Path | None, start: Trial, progress: Progress
) -> dict[str, object]:
    if not review.wrong_runs():
        return {}
    proposal = propose(review, start, progress)
    now = start if policy else replace(start, changes=review.timeline.latest_policy.model_dump())
    return {
        "policy": policy.name if policy else "the logs' latest policy",
        "proof": prove(review, now.rulings(review, progress)),
        "fixed": prove(review, proposal.trial.rulings(review, progress)),
        "fixes": {row: chosen_fix(review, fix) for row, fix in proposal.fixes.items()},
    }


def _wrong_readbacks(review: Review) -> tuple[int, int]:
    """How many were confirmed, out of how many."""
    rows = {review.weighed_row(row) for row, v in review.verdicts.by_row.items() if not v.right}
    answers = [answer for row in rows if (answer := review.timeline.profile(row).answer)]
    return answers.count("yes"), len(answers)


def _listing(review: Review, rows: Rows) -> tuple[int, list[tuple[Entry, Verdict | None]]]:
    """How many there are, and the last of them."""
    last = rows[-MOST_LISTED:]
    verdicts = map(review.verdicts.by_row.get, last.tolist())
    return len(rows), list(zip(review.timeline.entries(last), verdicts, strict=True))


def _reviewers(review: Review) -> list[tuple[str, int, int, str]]:
    """Each one's name, verdicts, those that say wrong, and the time of the last."""
    verdicts = sorted(review.verdicts.by_row.values(), key=lambda verdict: verdict.time)
    wrong = Counter(verdict.reviewer for verdict in verdicts if not verdict.right)
    last = {verdict.reviewer: verdict.time for verdict in verdicts}
    given = Counter(verdict.reviewer for verdict in verdicts)
    return [(name, count, wrong[name], last[name]) for name, count in given.most_common()]


def _threshold_part(review: Review) -> dict[str, object]:
    thresholds, latest = Thresholds(review), review.timeline.latest_threshold
    judged, holding = thresholds.judged(), thresholds.lowest_that_holds()
    charts = {
        "Risk and questions against the threshold": threshold_chart(
            thresholds, ChartStyle(), latest
        )
    }
    if review.verdicts.by_row:
        charts["Reliability"] = reliability_chart(review, ChartStyle(size=(9, 2.8)))
    return {
        "threshold": latest,
        "guarantees": _guarantees(review),
        "risk": thresholds.risk(latest, judged),
        "basis": judged.basis,
        "hand_picked": judged.hand_picked,
        "tried": [
            (thresholds.effect(t), thresholds.changes(t).tally, thresholds.risk(t, judged))
            for t in sorted({*_TRIED, latest, holding or latest})
        ],
        "charts": {title: svg(chart) for title, chart in charts.items()},
    }


def _guarantees(review: Review) -> Counter[tuple[float, str, str]]:
    """The sessions that started with each threshold, model and guarantee."""
    found: Counter[tuple[float, str, str]] = Counter()
    for log, copies in zip(review.logs, review.logs.copies, strict=True):
        for seq in log.seqs_of("started"):
            record = log.record(seq)
            event = record and record.session not in copies and log.event(record)
            if isinstance(event, Started):
                found[event.policy.threshold, event.model, event.guarantee] += 1
    return found
