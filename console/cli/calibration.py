"""`calibrate` certifies a threshold, and `eval thresholds` helps to choose one."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from console.cli import options
from console.cli.corpora import CorpusArgument, read_split, split_files
from console.cli.evaluation_output import show
from console.cli.evaluation_talk import read_exchanges
from console.cli.terminal import print_json, print_table, progress, say, warn
from console.configuration import Setup
from console.outputs import Protected, check_output
from parser.calibration.certificate import CERTIFICATE_FILE

if TYPE_CHECKING:
    from console.studies.certification.result import Result
    from console.studies.score import Score

_MOST_LISTED = 20


def calibrate(
    corpora: CorpusArgument = None,
    risk: Annotated[
        float, typer.Option(help="The most that may be wrong of what runs unasked.")
    ] = 0.02,
    confidence: Annotated[float, typer.Option(help="How sure the bound must be.")] = 0.95,
    threshold: Annotated[
        float | None,
        typer.Option(
            metavar="X", help="Test this threshold, chosen beforehand, and state its exact bound."
        ),
    ] = None,
    covers: Annotated[
        str,
        typer.Option(
            metavar="TEXT", help="What sort of commands these are, for the bound's wording."
        ),
    ] = "",
    conversations: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Labelled conversations, whose counts stand beside the bound."
        ),
    ] = None,
    scene: options.SceneOption = None,
    model: options.ModelOption = None,
    parser: options.ParserOption = None,
    check: options.CheckOption = True,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Where to write the certificate; by default into --model."
        ),
    ] = None,
    report: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Where to write every result; by default in your data folder."
        ),
    ] = None,
    json: options.JsonOption = False,
) -> None:
    """Certify the lowest threshold that keeps a risk, or a given one, on a corpus used for nothing else."""
    from console.studies.certification.certifying import Request, certify
    from console.studies.conversations.labels import Conversation

    talk = read_exchanges(conversations, Conversation) if conversations else ()
    request = Request(risk, confidence, threshold, check, report, covers, talk)
    setup = options.setup_from(scene, model=model, parser=parser)
    target = out or (setup.certificate_folder / CERTIFICATE_FILE if model or parser else None)
    inputs = [*split_files(corpora, "*"), conversations]
    if target:
        check_output(target, inputs, allow=Protected.CERTIFICATE)
    if report:
        check_output(report, [*inputs, target])
    with progress() as update:
        result = certify(read_split(corpora, "certify"), setup, request, update)
    try:
        if target and not result.void:
            result.save_certificate(target)
    finally:  # a certificate that can't be written must not hide the result
        if json:
            print_json(result.as_json())
        else:
            _print(result)
    _say_where(result, target, quietly=json)


def _print(result: "Result") -> None:
    print_table("All sentences", result.accuracy())
    print_table(f"At a threshold of {result.tested:g}", result.counts())
    print_table("Irreversible programs that each rule holds", result.rules())
    _list(result.errors)
    for line in result.summary():
        say(line)


def _list(errors: list["Score"]) -> None:
    if errors:
        say("Wrong programs that pass, the most confident first:")
    for error in errors[:_MOST_LISTED]:
        say(f"  {error.confidence:.3f}  {error.text}")
        say(f"         gave {error.found}, and the label is {error.meant or 'no program'}")
    if len(errors) > _MOST_LISTED:
        say(f"  and {len(errors) - _MOST_LISTED} more, which --json lists")


def _say_where(result: "Result", target: Path | None, *, quietly: bool) -> None:
    tell = warn if quietly else say
    tell(f"Every result is in {result.report}." if result.report else "The report wasn't saved.")
    if target and not result.void:
        tell(f"Wrote {target}.")
    elif not result.void:
        tell("No certificate was saved. To keep it, give --model DIR or --out FILE.")


@options.with_setup("scene", "model", "parser")
def thresholds(
    setup: Setup,
    corpora: CorpusArgument = None,
    check: options.CheckOption = True,
    errors: Annotated[
        float | None,
        typer.Option(metavar="X", min=0, max=1, help="List the wrong programs that pass X."),
    ] = None,
    json: options.JsonOption = False,
) -> None:
    """What passes each threshold and how much of it is wrong. Use other sentences to certify one."""
    from console.studies.certification.certifying import score_for_table
    from console.studies.certification.counts import THRESHOLDS, asking, bounded, confident_errors

    with progress() as update:
        scores, seen = score_for_table(read_split(corpora, "tune"), setup, update, check=check)
    if seen:
        warn(f"The model was trained or tuned on {seen} of these {len(scores)} sentences.")
    tables = {
        "by_threshold": {f"{x:g}": bounded(scores, x) for x in THRESHOLDS},
        "held_by_each_rule": {f"{x:g}": asking(scores, x) for x in THRESHOLDS},
    }
    wrong = [] if errors is None else confident_errors(scores, errors)
    if json:
        print_json(tables | {"errors": [asdict(score) for score in wrong]})
    else:
        show(tables, json=False)
        _list(wrong)
