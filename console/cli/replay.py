"""`replay`: lists what happened, shows one record in full, or asks what if."""

from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args

import typer

from console.cli import fixing, options
from console.cli.terminal import print_json, say, warn
from console.configuration import shipped_parser
from console.english.utterance import Source
from console.gate.rules import Decision
from console.review.integrity import check_integrity
from console.review.timeline.entry import FLAGS, Entry
from robot_sim.files import InputError
from robot_sim.world.groups import group_names
from robot_sim.world.kinds import shipped_kinds

if TYPE_CHECKING:
    from console.review.retrial import Trial
    from console.review.review import Review
    from console.review.timeline.index import Rows

DateOption = Annotated[
    datetime | None, typer.Option(metavar="YYYY-MM-DD", formats=["%Y-%m-%d"], help="A day, in UTC.")
]
_Loss = Literal["any", "cut", "cooked", "discarded", "spilled", "soaked", "broken", "changed"]
_Verdict = Literal["right", "wrong", "judged", "unjudged", "twins"]
_SHOWN = (
    "seq", "time", "session", "operator", "source", "text", "program", "confidence", "threshold",
    "decision", "rule", "outcome", "flags",
)  # fmt: skip


def _one_of(values: Iterable[str], metavar: str) -> Any:
    return typer.Option(metavar=metavar, case_sensitive=False, help=f"One of {', '.join(values)}.")


def replay(
    logs: options.LogsArgument,
    window: Annotated[bool, typer.Option("--window", help="Open the Review view.")] = False,
    threshold: options.ThresholdOption = None,
    policy: options.PolicyOption = None,
    model: options.ModelOption = None,
    parser: options.ParserOption = None,
    check: Annotated[
        bool, typer.Option("--check", help="Exit with 1 if a wrong run would still happen.")
    ] = False,
    record: Annotated[
        int | None, typer.Option(metavar="N", help="Show this record in full.")
    ] = None,
    search: Annotated[
        str, typer.Option(metavar="TEXT", help="Words, a program, or a thing lost or moved.")
    ] = "",
    decision: Annotated[Decision | None, _one_of(Decision, "DECISION")] = None,
    loss: Annotated[_Loss | None, _one_of(get_args(_Loss), "LOSS")] = None,
    operator: Annotated[str, typer.Option(metavar="NAME")] = "",
    source: Annotated[Source | None, _one_of(Source, "SOURCE")] = None,
    least: Annotated[float, typer.Option("--min-confidence", metavar="X", min=0, max=1)] = 0.0,
    most: Annotated[float, typer.Option("--max-confidence", metavar="X", min=0, max=1)] = 1.0,
    since: DateOption = None,
    until: DateOption = None,
    flagged: Annotated[bool, typer.Option("--flagged", help="Only what deserves a look.")] = False,
    objected: Annotated[
        bool, typer.Option("--objected", help="Only what the check of words objected to.")
    ] = False,
    verdict: Annotated[_Verdict | None, _one_of(get_args(_Verdict), "VERDICT")] = None,
    sample: Annotated[
        bool, typer.Option("--sample", help="The random sample, in the order to judge it.")
    ] = False,
    json: options.JsonOption = False,
) -> None:
    """List what happened and run each plan again. With another threshold, policy or parser: what if."""
    from console.review.review import Review
    from console.review.timeline.filtering import Filter

    wanted = Filter(
        search, decision or "", loss or "", operator, source or "", least, most,
        since.date() if since else None, until.date() if until else None, flagged, verdict, objected,
    )  # fmt: skip
    is_narrowed = sample or record is not None or wanted != Filter()
    if window and (model or parser or check or is_narrowed):
        raise InputError(
            "--window takes only --threshold and --policy; the view has its own filters"
        )
    if check and is_narrowed:
        raise InputError("--check covers every command, so it takes no filter")
    trial = _trial(policy, threshold, model, parser)
    if window:
        from console.window.launch import open_review

        raise typer.Exit(open_review(logs, threshold, policy))
    with closing(Review(logs)) as review:
        _warn_of_unknown_kinds(review, trial)
        if check:
            raise typer.Exit(fixing.check(review, trial, json=json))
        rows = wanted.apply(review, review.verdicts.sample if sample else None)
        if record is not None:
            _in_full(review, record, json=json)
        elif trial.changes:
            _what_if(review, rows, trial, json=json)
        else:
            for entry in review.timeline.entries(rows):
                print_json(_as_json(review, entry)) if json else say(_line(review, entry))
        raise typer.Exit(0 if _checks_out(review) else 1)


def _checks_out(review: "Review") -> bool:
    from console.review.replaying import differences

    logs, found = review.logs, 0
    for log, name, copies in zip(logs, logs.names, logs.copies, strict=True):
        for difference in differences(log, copies):
            warn(f"Difference: {f'{name}, ' * (len(logs) > 1)}{difference}")
            found += 1
    problems = review.problems(check_integrity(logs))
    for problem in problems:
        warn(f"{'These logs are' if len(logs) > 1 else 'This log is'} not whole: {problem}.")
    if not problems:
        warn("The logs are whole." if len(logs) > 1 else "The log is whole.")
    warn(
        f"{found} differences from the record."
        if found
        else "Every plan ran again to the recorded world."
    )
    return not (found or problems)


def _line(review: "Review", entry: Entry) -> str:
    from console.review.entry_text import lesson_notes, notes

    program = f" {entry.program} {entry.confidence:.3f}" if entry.program else ""
    verdict = review.verdict_on(entry)
    remarks = [
        entry.losses and f"losses: {entry.losses}",
        *review.handled(entry).notes(),
        entry.outcome,
        *(f"FLAG: {FLAGS[flag]}" for flag in entry.flags),
        *notes(entry),
        *lesson_notes(review, entry),
        verdict and f"judged {verdict.word}",
    ]
    said = f"“{entry.text}”" if entry.text else f"({entry.source})"
    what = f"{said} -> {entry.decision} ({entry.rule}){program}" if entry.rule else entry.text
    log = f" {review.logs.names[entry.log]}" if len(review.logs) > 1 else ""
    start = f"{entry.seq:>6}{log} {entry.time[:19]} {entry.operator}: {what}"
    return "; ".join((start, *(remark for remark in remarks if remark)))


def _as_json(review: "Review", entry: Entry) -> dict[str, object]:
    from console.review.entry_text import lesson_notes

    verdict, handled = review.verdict_on(entry), review.handled(entry)
    return {name: getattr(entry, name) for name in _SHOWN} | {
        "losses": entry.losses.split(),
        "lost": handled.lost,
        "moved": handled.moved,
        "log": str(review.logs[entry.log].path),
        "objections": entry.objections.split(",") if entry.objections else [],
        "lessons": lesson_notes(review, entry),
        "answers": entry.asked_in or None,
        "verdict": verdict and verdict.model_dump(mode="json"),
    }


def _in_full(review: "Review", seq: int, *, json: bool) -> None:
    from console.review.entry_text import account

    if len(review.logs) > 1:
        raise InputError("with --record, name the one log that holds it")
    row = review.timeline.row_of(0, seq)
    if row is None or not (moment := review.moment(review.timeline[row])).decided:
        raise InputError(
            f"record {seq} is no decision; the first column of `replay` has their numbers"
        )
    sections = account(review, row, moment)
    if json:
        print_json(sections)
        return
    for title, lines in sections.items():
        for number, line in enumerate(lines):
            say(f"{'' if number else title:<11}{line}")


def _what_if(review: "Review", rows: "Rows", trial: "Trial", *, json: bool) -> None:
    from console.review import what_if
    from console.review.thresholds import Thresholds

    only_threshold = not trial.parser and {*trial.changes} == {"threshold"}
    if only_threshold:
        found = what_if.with_policy(review.timeline, trial.rewrite).listed(rows)
    else:
        with fixing.watched(review) as progress:
            found = iter([*what_if.retried(review, rows, trial, progress)])
    kinds: Counter[what_if.ChangeKind] = Counter()
    for change in found:
        kinds[change.kind] += 1
        would = {"would": change.decision, "would_program": change.program}
        if json:
            print_json(_as_json(review, change.entry) | would | {"note": change.explanation()})
        else:
            say(f"{_line(review, change.entry)}; {change.explanation()}")
    tell = warn if json else say
    tell(str(what_if.Tally.of(kinds)))
    if only_threshold and review.verdicts.by_row:
        scope = "" if len(rows) == len(review.timeline) else "Without the filters, "
        tell(f"{scope}{Thresholds(review).effect(trial.changes['threshold'])}")


def _trial(
    policy: Path | None, threshold: float | None, model: Path | None, parser: str | None
) -> "Trial":
    """As in a console, another parser has its own certified threshold unless one is given."""
    from console.review.retrial import Trial

    if threshold is not None and not 0 <= threshold <= 1:
        raise InputError(f"--threshold is from 0 to 1, not {threshold}")
    trial = Trial.of(policy, threshold, shipped_parser)
    if not (model or parser):
        return trial
    setup = options.setup_from(model=model, parser=parser)
    return Trial({"threshold": setup.certified_threshold, **trial.changes}, setup.parser)


def _warn_of_unknown_kinds(review: "Review", trial: "Trial") -> None:
    at_risk = {kind for first in review.timeline.profiles for kind in first.victims.split()}
    known = {*shipped_kinds(), *group_names(shipped_kinds()), *at_risk}
    things = [thing for rule in trial.changes.get("rules", ()) for thing in rule["thing"]]
    for field, kinds in (("protect", trial.changes.get("protect", ())), ("rules", things)):
        for kind in sorted({*kinds} - known):
            warn(
                f"{field}: {kind!r} is no shipped kind, and no such thing is at risk in these records."
            )
