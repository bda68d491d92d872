"""Writes an analysis as two tables and a page. All three are private."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from console.outputs import check_output, writing
from console.review.exports.text_formats import inert
from console.review.report.page import render, svg
from console.studies.metrics import grouped
from console.study.analysis import Analysis
from console.study.figures import PUBLISHED, RIGHT_ACCEPTED, SECONDS, WRONG_ACCEPTED
from console.study.plots import interval_plot
from console.study.scoring import SYSTEMS, Run
from robot_sim.files import InputError

PAGE, FIGURES, ANSWERS = "report.html", "figures.csv", "answers.csv"
_MOST_LISTED = 10
_Cells = Sequence[object]


def check_folder(out: Path) -> None:
    """Raises InputError unless the analysis may be written there."""
    if out.exists() and not out.is_dir():
        raise InputError(f"{out}: that is a file; give --out a folder")
    for name in (PAGE, FIGURES, ANSWERS):
        check_output(out / name)


def write_analysis(analysis: Analysis, parser: str, out: Path) -> None:
    """`parser` names the one that read the rewritings and the glosses."""
    check_folder(out)
    out.mkdir(mode=0o700, parents=True, exist_ok=True)
    _write_csv(out / FIGURES, _figure_rows(analysis))
    _write_csv(out / ANSWERS, _answer_rows(analysis))
    with writing(out / PAGE, private=True) as draft:
        draft.write_text(_page(analysis, parser), "utf-8", errors="replace")


def _write_csv(out: Path, rows: Iterable[_Cells]) -> None:
    with (
        writing(out, private=True) as draft,
        draft.open("w", encoding="utf-8-sig", newline="") as file,
    ):
        csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(map(inert, row) for row in rows)


def _figure_rows(analysis: Analysis) -> Iterator[_Cells]:
    yield "table", "condition", "system", "judges", "count", "measure", "value", "low", "high"
    for table, lines in analysis.tables.items():
        for line in lines:
            for measure, estimate in line.measures.items():
                numbers = [round(n, 4) for n in (estimate.value, *(estimate.interval or ()))]
                names = table, line.condition, line.system, line.judges
                yield *names, line.count, measure, *[*numbers, "", ""][:3]


def _answer_rows(analysis: Analysis) -> Iterator[_Cells]:
    runs = [f"{system.name.lower()}_{what}" for system in SYSTEMS for what in ("program", "right")]
    yield (
        "pseudonym", "position", "condition", "trial", "said", "confidence", "shown", "options",
        "readback_right", "accepted", "picked", "rewritten", *runs, "seconds", "resumed", "time",
    )  # fmt: skip
    for pseudonym, answers in grouped(analysis.scored, lambda s: s.pseudonym).items():
        for position, scored in enumerate(answers, 1):
            answer, trial = scored.answer, analysis.study.trials[scored.answer.trial - 1]
            yield (
                pseudonym, position, answer.condition, answer.trial, trial.said, trial.confidence,
                answer.text, answer.act or " | ".join(choice.text for choice in answer.choices),
                int(scored.readback_right), int(scored.accepted), answer.picked, answer.rewritten,
                *(cell for system in SYSTEMS for cell in _run_cells(scored.runs[system])),
                answer.seconds, int(answer.resumed), answer.time,
            )  # fmt: skip


def _run_cells(run: Run | None) -> _Cells:
    return (run.program, int(run.right)) if run else ("", "")


def _page(analysis: Analysis, parser: str) -> str:
    tables, measures = analysis.tables, (WRONG_ACCEPTED, RIGHT_ACCEPTED, SECONDS)
    singly = [line for line in tables["systems"] if line.judges != "majority"]
    return render(
        "study.html",
        title=analysis.study.title,
        analysis=analysis,
        parser=parser,
        measures=measures,
        published=tuple(PUBLISHED),
        answer_plot=svg(interval_plot(tables["answers"], measures)),
        system_plot=svg(interval_plot(singly, ("coverage", "risk", "F0.5"))),
        missed=_most_missed(analysis),
    )


def _most_missed(analysis: Analysis) -> list[dict[str, object]]:
    """The wrong readbacks that were accepted most often."""
    wrong = (scored for scored in analysis.scored if not scored.readback_right)
    panels = grouped(wrong, lambda s: f"{s.answer.trial} {s.answer.condition}").values()
    counted = [(sum(s.accepted for s in panel), len(panel), panel[0].answer) for panel in panels]
    counted.sort(key=lambda each: (-each[0] / each[1], -each[1]))
    return [
        {
            "accepted": n,
            "judges": of,
            "answer": answer,
            "trial": analysis.study.trials[answer.trial - 1],
        }
        for n, of, answer in counted[:_MOST_LISTED]
        if n
    ]
