"""`verify`, `replay`, `export` and `report`: for reviewers. None of them changes the log."""

import re
from collections import Counter
from contextlib import closing
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

import typer

from console.cli import options
from console.cli.terminal import print_json, say, warn
from console.dialogue.utterance import Source
from console.gate.policy import Policy, load_policy
from console.gate.rules import Decision
from console.log import verifying
from console.log.reader import LogReader
from console.review import exporting
from console.review.details import details
from console.review.filtering import Filter
from console.review.replaying import differences, moment_of
from console.review.timeline import FLAGS, Entry, read_timeline
from console.review.verdicts import HAND_PICKED, Verdicts
from robot_sim.files import InputError
from robot_sim.world.kinds import shipped_kinds

OutOption = Annotated[
    Path | None,
    typer.Option(
        "--out", "-o", metavar="FILE", help="By default named after the log, in this folder."
    ),
]
DateOption = Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], help="A day, in UTC.")]
_SHOWN = (
    "seq",
    "time",
    "session",
    "operator",
    "source",
    "text",
    "program",
    "confidence",
    "threshold",
    "decision",
    "rule",
    "outcome",
    "flags",
)


def verify(
    log: options.LogArgument,
    head: Annotated[
        str | None,
        typer.Option(metavar="DIGEST", help="The head that was shown when a session ended."),
    ] = None,
    json: options.JsonOption = False,
) -> None:
    """Check that no record was changed, removed or reordered. Exits with 1 if one was."""
    digest = None if head is None else head.strip().lower()
    if digest is not None and not re.fullmatch(r"[0-9a-f]{64}", digest):
        raise InputError("--head takes the whole digest: 64 hexadecimal digits")
    with closing(LogReader(log)) as reader:
        result = verifying.verify(reader, digest)
    if json:
        print_json({"whole": not result.problem} | asdict(result))
    else:
        say(str(result))
    raise typer.Exit(1 if result.problem else 0)


def replay(
    log: options.LogArgument,
    window: Annotated[bool, typer.Option("--window", help="Open the Review view.")] = False,
    threshold: options.ThresholdOption = None,
    policy: options.PolicyOption = None,
    model: options.ModelOption = None,
    record: Annotated[
        int | None, typer.Option(metavar="N", help="Show this record in full.")
    ] = None,
    search: Annotated[str, typer.Option(metavar="TEXT")] = "",
    decision: Annotated[Decision | None, typer.Option(case_sensitive=False)] = None,
    loss: Annotated[
        Literal["any", "cut", "cooked", "discarded", "spilled", "soaked", "broken"] | None,
        typer.Option(),
    ] = None,
    operator: Annotated[str, typer.Option(metavar="NAME")] = "",
    source: Annotated[Source | None, typer.Option(case_sensitive=False)] = None,
    least: Annotated[float, typer.Option("--min-confidence", min=0, max=1)] = 0.0,
    most: Annotated[float, typer.Option("--max-confidence", min=0, max=1)] = 1.0,
    since: DateOption = None,
    until: DateOption = None,
    flagged: Annotated[bool, typer.Option("--flagged", help="Only what deserves a look.")] = False,
    json: options.JsonOption = False,
) -> None:
    """List what happened and run each plan again. With --threshold, --policy or --model: what if."""
    days = [day and day.date() for day in (since, until)]
    wanted = Filter(
        search,
        decision or "",
        loss or "",
        operator,
        source or "",
        least,
        most,
        days[0],
        days[1],
        flagged,
    )
    if window and (policy or model or record is not None or wanted != Filter()):
        raise InputError("--window takes only --threshold; the view has filters of its own")
    if window:
        from console.window.launch import open_review

        raise typer.Exit(open_review(log, threshold))
    with closing(LogReader(log)) as reader:
        entries = wanted.apply(read_timeline(reader))
        if record is not None:
            _in_full(reader, entries, record, json=json)
        elif threshold is not None or policy or model:
            _what_if(reader, entries, (threshold, policy, model), json=json)
        else:
            for entry in entries:
                print_json(_as_json(entry)) if json else say(_line(entry))
        problems = list(differences(reader))
        whole = verifying.verify(reader).problem or reader.damage
    for problem in problems:
        warn(f"Difference: {problem}")
    warn(f"This log is not whole: {whole}." if whole else "The log is whole.")
    warn(
        f"{len(problems)} differences from the record."
        if problems
        else "Every plan ran again to the recorded world."
    )
    raise typer.Exit(1 if problems or whole else 0)


def _line(entry: Entry) -> str:
    program = f" {entry.program} {entry.confidence:.3f}" if entry.program else ""
    notes = [
        entry.losses and f"losses: {entry.losses}",
        entry.outcome,
        *(f"FLAG: {FLAGS[flag]}" for flag in entry.flags),
    ]
    what = (
        f"“{entry.text}” -> {entry.decision} ({entry.rule}){program}" if entry.rule else entry.text
    )
    return f"{entry.seq:>6} {entry.time[:19]} {entry.operator}: {what}" + "".join(
        f"; {note}" for note in notes if note
    )


def _as_json(entry: Entry) -> dict[str, object]:
    return {name: getattr(entry, name) for name in _SHOWN} | {"losses": entry.losses.split()}


def _in_full(reader: LogReader, entries: list[Entry], seq: int, *, json: bool) -> None:
    entry = next((entry for entry in entries if entry.seq == seq), None)
    moment = entry and moment_of(reader, entry)
    if not moment or not moment.decided:
        raise InputError(
            f"record {seq} is no decision; the first column of `replay` has their numbers"
        )
    sections = details(moment.decided, moment.world, moment.finished)
    if json:
        print_json(sections)
        return
    for title, lines in sections.items():
        for number, line in enumerate(lines):
            say(f"{'' if number else title:<11}{line}")


def _what_if(
    reader: LogReader,
    entries: list[Entry],
    tried: tuple[float | None, Path | None, Path | None],
    *,
    json: bool,
) -> None:
    from console.review import what_if

    threshold, policy_file, model = tried
    changes = load_policy(policy_file).model_dump(exclude_unset=True) if policy_file else {}
    unknown = set(changes.get("protect", ())).difference(shipped_kinds())
    if unknown:  # only then is a long log scanned for the kinds of its own scenes
        unknown -= {kind for entry in entries for kind in entry.victims.split()}
    for kind in sorted(unknown):
        warn(
            f"protect: {kind!r} is no shipped kind, and no such thing is at risk in these records."
        )
    changes |= {} if threshold is None else {"threshold": threshold}

    def rewrite(policy: Policy) -> Policy:
        return policy.changed(**changes)

    if model:
        found = list(
            what_if.with_model(reader, entries, options.setup_from(model=model).parser, rewrite)
        )
    else:
        found = list(what_if.WhatIf(entries).changes(rewrite))
    for change in found:
        if json:
            print_json(
                _as_json(change.entry)
                | {
                    "would": change.decision,
                    "would_program": change.program,
                    "note": change.explanation(),
                }
            )
        else:
            say(f"{_line(change.entry)}; {change.explanation()}")
    (warn if json else say)(str(what_if.Tally.of(Counter(change.turn for change in found))))


def export(
    log: options.LogArgument,
    form: Annotated[
        Literal["csv", "jsonl", "mcap", "sqlite", "corpus"] | None,
        typer.Option(
            "--format",
            help="sqlite is a whole copy; corpus holds the verdicts. By default from --out, else csv.",
        ),
    ] = None,
    out: OutOption = None,
) -> None:
    """Write a log as CSV, JSON Lines or MCAP, as a single-file copy, or its verdicts as a corpus."""
    chosen = form or (out.suffix.lower().lstrip(".") if out else "csv")
    if chosen not in exporting.FORMS:
        raise InputError(
            f"can't tell the format from {out}; give --format: {', '.join(exporting.FORMS)}"
        )
    out = out or Path(
        log.stem + {"sqlite": "-copy.sqlite", "corpus": "-corpus.jsonl"}.get(chosen, f".{chosen}")
    )
    with closing(LogReader(log)) as reader:
        exporting.export(reader, chosen, out)
        if chosen == "corpus" and Verdicts(reader).hand_picked:
            warn(HAND_PICKED)
        if reader.damage:
            warn(f"Only a part could be read: {reader.damage}.")
    say(f"Wrote {out}")


def report(log: options.LogArgument, out: OutOption = None) -> None:
    """Write one self-contained HTML page with figures, plots and flagged commands."""
    from console.review import reporting

    out = out or Path(f"{log.stem}.html")
    with closing(LogReader(log)) as reader:
        exporting.check_not_evidence(reader, out)
        out.write_text(reporting.report(reader), "utf-8")
    say(f"Wrote {out}")
