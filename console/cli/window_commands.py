"""`demo` and `annotate`: the commands that open a window of their own."""

import tempfile
from pathlib import Path
from typing import Annotated

import typer

from console.api import open_session
from console.cli import options
from console.cli.terminal import print_json, say
from console.configuration import Setup
from console.demo.script import TOUR, Demo, read_demo
from console.outputs import check_output


def demo(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]", help="A demo file; by default the tour.", show_default=False
        ),
    ] = None,
    check: Annotated[
        bool,
        typer.Option("--check", help="Run it without a window; exit with 1 if a decision differs."),
    ] = False,
    scene: options.SceneOption = None,
    policy: options.PolicyOption = None,
    threshold: options.ThresholdOption = None,
    log: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Keep the log; by default it is thrown away."),
    ] = None,
    model: options.ModelOption = None,
    household: options.HouseholdOption = None,
    json: options.JsonOption = False,
) -> None:
    """Play a captioned tour in the real window."""
    from console.window.launch import open_demo

    script = read_demo(file or TOUR)
    setup = options.setup_from(scene or script.scene, policy, threshold, model, household=household)
    setup.check_household(file, log)
    with tempfile.TemporaryDirectory() as scratch:
        path = log or Path(scratch, "demo.sqlite")
        raise typer.Exit(
            _check(script, setup, path, json=json) if check else open_demo(script, setup, path)
        )


def _check(script: Demo, setup: Setup, log: Path, *, json: bool) -> int:
    from console.demo.incident import Incident
    from console.demo.rehearsal import mismatch, rehearse

    problems, incident = 0, Incident(log)
    with open_session(setup, log) as session:
        for number, (step, decided) in enumerate(
            rehearse(script.steps, session, setup.stage.world, incident), 1
        ):
            problem = mismatch(step, decided)
            problems += problem is not None
            if json:
                print_json(
                    {
                        "step": number,
                        "text": step.say,
                        "expected": step.expect,
                        "decision": decided and decided.decision,
                        "problem": problem,
                    }
                )
            elif decided:
                sure = f", confidence {decided.confidence:.3f}" if decided.program else ""
                verdict = problem or f"{decided.decision} ({decided.rule})"
                say(f"{number:>3} {'DIFFERS' if problem else 'ok':<8}“{step.say}”: {verdict}{sure}")
            elif step.fix and incident.fixed:
                say(f"{number:>3} {'fixed':<8}{incident.fixed.summary}")
    return 1 if problems else 0


@options.with_setup("scene", "model")
def annotate(
    setup: Setup,
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help="Commands as .txt, .csv or .jsonl, or a .sqlite log for its rejected ones.",
        ),
    ],
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The corpus to add to; by default FILE-labelled.jsonl."),
    ] = None,
    threshold: Annotated[
        float, typer.Option(min=0, max=1, help="Ask about tokens below this confidence.")
    ] = 0.9,
) -> None:
    """Label a file of commands, with the parser filling in what it is sure of."""
    from console.annotation.sources import read_commands

    rows, out = read_commands(file), out or file.with_name(f"{file.stem}-labelled.jsonl")
    check_output(out, [file])
    from console.annotation.labelling import Annotation
    from console.window.launch import open_annotation

    raise typer.Exit(
        open_annotation(Annotation(rows, out, setup.neural_parser, setup.stage.world, threshold))
    )
