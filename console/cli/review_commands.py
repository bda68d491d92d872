"""`verify`, `verdict`, `export` and `report`: for reviewers. None of them changes a log."""

import re
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from console.cli import options
from console.cli.terminal import print_json, say, warn
from console.configuration import login_name, shipped_parser
from console.log.log_set import LogSet
from console.review.integrity import check_integrity
from console.review.verdicts.verdict_file import Severity
from robot_sim.files import InputError

if TYPE_CHECKING:
    from console.review.review import Review

OutOption = Annotated[
    Path | None,
    typer.Option(
        "--out", "-o", metavar="FILE", help="By default named after the log, in this folder."
    ),
]
HeadOption = Annotated[
    list[str] | None,
    typer.Option(
        "--head",
        metavar="DIGEST",
        help="A head from the end of a session, or from a report. It may be given several times.",
    ),
]


def verify(
    logs: options.LogsArgument, head: HeadOption = None, json: options.JsonOption = False
) -> None:
    """Check that no record or verdict was changed, removed or reordered. Exits with 1 if one was."""
    heads = _digests(head)
    with closing(LogSet(logs)) as opened:
        integrity = check_integrity(opened, heads)
    for state in integrity.logs:
        if json:
            print_json(state.as_json())
            continue
        for line in state.lines():
            say(f"{state.name}: {line}" if len(integrity.logs) > 1 else line)
    for problem in integrity.others:
        print_json({"whole": False, "problem": problem}) if json else say(f"NOT WHOLE: {problem}.")
    raise typer.Exit(1 if integrity.problems else 0)


def verdict(
    log: Annotated[Path, typer.Argument(metavar="LOG", help="A log file.", show_default=False)],
    record: Annotated[
        int, typer.Argument(metavar="RECORD", help="Its number, from the first column of `replay`.")
    ],
    right: Annotated[bool, typer.Option("--right", help="It was understood.")] = False,
    wrong: Annotated[bool, typer.Option("--wrong", help="It was misunderstood.")] = False,
    program: Annotated[
        str, typer.Option(metavar="P", help="What was meant: a program, plain words, or none.")
    ] = "",
    note: Annotated[str, typer.Option(metavar="TEXT", help="For the report.")] = "",
    severity: Annotated[
        Severity | None, typer.Option(case_sensitive=False, help="Of a wrong command.")
    ] = None,
    reviewer: Annotated[
        str | None, typer.Option(metavar="NAME", help="By default your login name.")
    ] = None,
    sampled: Annotated[
        bool, typer.Option("--sampled", help="It is the next that `replay --sample` lists.")
    ] = False,
    model: options.ModelOption = None,
    json: options.JsonOption = False,
) -> None:
    """Record whether a command was understood. A later verdict replaces an earlier one."""
    from console.review.entry_text import verdict_lines
    from console.review.review import Review
    from console.review.twins import twins_of
    from console.review.verdicts import labelling

    if right == wrong:
        raise InputError("give either --right or --wrong")
    if right and (program or severity):
        raise InputError("--program and --severity go with --wrong")
    with closing(Review([log])) as review:
        row = _row_to_judge(review, record)
        entry = review.timeline[row]
        if (
            sampled
            and not review.verdicts.is_sampled(row)
            and row != review.verdicts.next_of_sample()
        ):
            raise InputError(f"record {entry.seq} is not the next that `replay --sample` lists")
        if labelling.is_plain_words(program):
            parser = options.setup_from(model=model).parser
            program = str(labelling.program_for(program, review.moment(entry), parser))
        label = labelling.read_label(program, review.moment(entry).world)
        given = review.verdicts.add(
            row,
            right=right,
            reviewer=reviewer or login_name(),
            program=label.program,
            must_not_act=label.must_not_act,
            severity=severity,
            note=note,
            sampling=sampled,
        )
        twins = twins_of(review, [row] if row in review.wrong_runs() else [])
        alike = list(review.timeline.entries(twins))
    if json:
        print_json(given.model_dump(mode="json"))
    else:
        say(f"Record {entry.seq}, “{entry.text}”: {'; '.join(verdict_lines(given))}")
        for twin in alike:
            say(f"It has a twin in record {twin.seq}: “{twin.text}”")


def export(
    logs: options.LogsArgument,
    form: Annotated[
        Literal["csv", "jsonl", "mcap", "sqlite", "corpus"] | None,
        typer.Option(
            "--format",
            help="sqlite is a whole copy; corpus holds the verdicts. By default from --out, else csv.",
        ),
    ] = None,
    out: OutOption = None,
    sample: Annotated[
        bool, typer.Option("--sample", help="Put only the random sample in a corpus.")
    ] = False,
    head: HeadOption = None,
) -> None:
    """Write logs as CSV, JSON Lines or MCAP, as copies, or their verdicts as a corpus."""
    from console.review.exports import exporting
    from console.review.exports.evidence import Evidence
    from console.review.review import Review
    from console.review.verdicts.verdict_set import HAND_PICKED

    chosen, heads = form or (out.suffix.lower().lstrip(".") if out else "csv"), _digests(head)
    if chosen not in exporting.ENDINGS:
        raise InputError(
            f"can't tell the format from {out}; give --format: {', '.join(exporting.ENDINGS)}"
        )
    if sample and chosen != "corpus":
        raise InputError("--sample goes with --format corpus")
    with closing(Review(logs)) as review:
        out = out or exporting.default_name(review, chosen)
        evidence = Evidence(review, heads, sampled_only=sample)
        exporting.export(evidence, chosen, out)
        if chosen == "corpus" and review.verdicts.hand_picked and not sample:
            warn(f"{HAND_PICKED} --sample leaves the others out.")
        _finish(out, evidence.problems())


def report(
    logs: options.LogsArgument,
    out: OutOption = None,
    head: HeadOption = None,
    policy: options.PolicyOption = None,
) -> None:
    """Write one self-contained HTML page: the wrong runs, figures, the threshold and the chains."""
    from console.review.exports.evidence import Evidence
    from console.review.report.html_report import write_report
    from console.review.review import Review
    from console.window.review.room_picture import room_painter

    heads = _digests(head)
    with closing(Review(logs)) as review:
        out, evidence = out or Path(f"{review.stem}.html"), Evidence(review, heads)
        write_report(evidence, out, room_painter(warn), policy, shipped_parser)
        _finish(out, evidence.problems())


def _digests(heads: Sequence[str] | None) -> list[str]:
    digests = [head.strip().lower() for head in heads or ()]
    if not all(re.fullmatch(r"[0-9a-f]{64}", digest) for digest in digests):
        raise InputError("--head takes the whole digest: 64 hexadecimal digits")
    return digests


def _row_to_judge(review: "Review", seq: int) -> int:
    if len(review.logs) > 1:
        raise InputError("name the one log that holds the record")
    row = review.timeline.row_of(0, seq)
    row = None if row is None else review.row_to_judge(row)
    if row is None:
        raise InputError(
            f"record {seq} is no command; `replay --verdict unjudged` lists those that wait for a verdict"
        )
    return row


def _finish(out: Path, problems: list[str]) -> None:
    for problem in problems:
        warn(problem)
    say(f"Wrote {out}" + ", from what could be read" * bool(problems))
    raise typer.Exit(1 if problems else 0)
