"""`eval talk`, `eval faults` and `eval lessons`: the studies that play lines through a session."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from console.cli import options
from console.cli.evaluation_output import Tables, show
from console.cli.terminal import print_json, say, track
from console.configuration import Setup
from console.outputs import check_output, writing
from parser.corpus.rows import MAX_CORPUS_BYTES
from robot_sim.files import InputError, read_json_lines
from robot_sim.world.scene_loader import load_scene

if TYPE_CHECKING:
    from console.session.events import Decided
    from console.studies.conversations.faults import Exchange
    from console.studies.conversations.labels import Conversation
    from console.studies.lessons import LessonCase

FileArgument = Annotated[
    Path, typer.Argument(metavar="FILE", help="JSON Lines, one exchange a row.", show_default=False)
]
FailuresOption = Annotated[bool, typer.Option("--failures", help="List what went wrong as well.")]
_Row = TypeVar("_Row", "Conversation", "Exchange", "LessonCase")


@options.with_setup("policy", "threshold", "model", "parser")
def talk(
    setup: Setup,
    file: FileArgument,
    check: options.CheckOption = True,
    failures: FailuresOption = False,
    transcript: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write every line's exchange to this file.")
    ] = None,
    json: options.JsonOption = False,
) -> None:
    """Play labelled conversations, and count the lines that work the first time."""
    from console.studies.conversations.labels import Conversation, Verdict, talk_study
    from console.studies.conversations.talk import play_conversation
    from console.studies.conversations.transcript import transcript_of

    if transcript:
        check_output(transcript, [file])
    conversations = read_exchanges(file, Conversation)
    played = [
        each
        for number, conversation in enumerate(track(conversations, "Playing"), 1)
        for each in play_conversation(number, conversation, setup, check=check)
    ]
    if transcript:
        with writing(transcript, private=True) as draft:
            draft.write_text("".join(f"{row}\n" for row in transcript_of(played)), encoding="utf-8")
    failed = [
        {
            "verdict": each.verdict,
            "where": f"{each.scene}, conversation {each.conversation}",
            "text": each.line.text,
            "label": each.line.label,
        }
        | _result(each.event)
        for each in played
        if each.verdict is not Verdict.WORKED
    ]
    _show(talk_study(played), failed if failures else None, setup.policy.threshold, json=json)


@options.with_setup("policy", "threshold", "model", "parser")
def faults(
    setup: Setup,
    file: FileArgument,
    check: options.CheckOption = True,
    failures: FailuresOption = False,
    json: options.JsonOption = False,
) -> None:
    """Play exchanges that invite a mistake, and count the wrong motions that nobody was asked about."""
    from console.studies.conversations.faults import Exchange, fault_study, try_exchange

    exchanges = read_exchanges(file, Exchange)
    tried = [try_exchange(each, setup, check=check) for each in track(exchanges, "Playing")]
    failed = [
        {
            "verdict": "never moving" if not each.wrong else "wrong unasked",
            "where": f"{each.exchange.scene}, {each.exchange.kind}",
            "text": " / ".join(each.exchange.lines),
            "label": " | ".join(each.exchange.allowed) or "no motion",
        }
        | _result(each.event)
        for each in tried
        if each.wrong or each.not_moving
    ]
    tables = {"by_kind": fault_study(tried)}
    _show(tables, failed if failures else None, setup.policy.threshold, json=json)


@options.with_setup("policy", "threshold", "model", "parser")
def lessons(
    setup: Setup,
    file: FileArgument,
    failures: FailuresOption = False,
    json: options.JsonOption = False,
) -> None:
    """Teach labelled lessons, and count those that are taken as meant the first time."""
    from console.studies.cached_parser import CachedParser
    from console.studies.lessons import LessonCase, lesson_study, try_lesson

    cases, parser = read_exchanges(file, LessonCase), CachedParser(setup.parser)
    worlds = {scene: load_scene(scene).world for scene in {case.scene for case in cases}}
    tried = [try_lesson(c, worlds[c.scene], parser, setup.policy) for c in track(cases, "Teaching")]
    failed = [
        {"text": each.case.lesson, "readback": each.said, "faults": each.faults}
        for each in tried
        if each.faults and failures
    ]
    tables = {"by_kind": lesson_study(tried)}
    if json:
        print_json(tables | {"failures": failed} if failures else tables)
        return
    for each in failed:
        for line in (each["text"], f"  {each['readback']}", *(f"  {x}" for x in each["faults"])):
            say(str(line))
    show(tables, json=False)


def read_exchanges(file: Path, model: type[_Row]) -> list[_Row]:
    rows = [row for _, row in read_json_lines(file, model, MAX_CORPUS_BYTES)]
    if not rows:
        raise InputError(f"{file} has no rows")
    for scene in {row.scene for row in rows}:
        load_scene(scene)  # a bad name is reported before any playing
    return rows


def _result(event: "Decided | None") -> dict[str, object]:
    best = event.candidates[0].meaning if event and event.candidates else None
    return {
        "program": event and (event.program or best),
        "confidence": event.confidence if event else 0.0,
        "decision": event and event.decision,
        "rule": event and event.rule,
        "readback": event and event.readback,
    }


def _show(
    tables: Tables, failed: list[dict[str, object]] | None, threshold: float, *, json: bool
) -> None:
    if json:
        listed = {} if failed is None else {"failures": failed}
        print_json({**tables, "threshold": threshold, **listed})
        return
    for each in failed or ():
        say(f"{each['verdict']} ({each['where']}): {each['text']}")
        say(f"  label: {each['label']}")
        say(f"  got:   {each['program']}  confidence {each['confidence']:.3f}, rule {each['rule']}")
        say(f"  {each['decision']}: {each['readback']}")
    show(tables, json=False)
    say(f"The threshold was {threshold:g}.")
