"""The `didyoumean` command. Heavy libraries are imported only by the commands that need them."""

import io
import os
import sys
from collections.abc import Callable
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from console import __version__
from console.cli import (
    body_commands,
    calibration,
    doctor,
    evaluation,
    evaluation_talk,
    fixing,
    options,
    replay,
    review_commands,
    session_commands,
    speech_evaluation,
    study_commands,
    training,
    window_commands,
)
from console.cli.terminal import say, warn
from console.faults import report_fault
from console.log.writer import default_log
from console.session.journal import LogError
from robot_sim.files import InputError


class _Commands(TyperGroup):
    """Typer would show `<bool>` beside each flag, as if it took a value."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        commands: list[Any] = [self]
        while commands:
            command = commands.pop()
            commands += getattr(command, "commands", {}).values()
            for parameter in command.get_params(ctx):
                if getattr(parameter, "is_flag", False):
                    parameter.metavar = ""
        return super().parse_args(ctx, args)


app = typer.Typer(
    cls=_Commands,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_PANELS: dict[str, tuple[Callable[..., None], ...]] = {
    "Operators": (session_commands.run, session_commands.parse, doctor.doctor),
    "Reviewers": (
        review_commands.verify,
        replay.replay,
        review_commands.verdict,
        fixing.fix,
        review_commands.export,
        review_commands.report,
    ),
    "Your own robot": (body_commands.check_body,),
    "Presenters": (window_commands.demo,),
    "Adapting the parser": (training.train, calibration.calibrate, window_commands.annotate),
}
for _panel, _commands in _PANELS.items():
    for _command in _commands:
        app.command(rich_help_panel=_panel)(_command)
_eval = typer.Typer(
    help="Measure the parser, the gate, the readback and speech.", no_args_is_help=True
)
for _command in (
    evaluation.parser, evaluation.gate, evaluation.annotation, evaluation.selection, evaluation.gloss,
    calibration.thresholds, evaluation_talk.talk, evaluation_talk.faults, evaluation_talk.lessons,
    speech_evaluation.speech,
):  # fmt: skip
    _eval.command()(_command)
app.add_typer(training.corpus, name="corpus", rich_help_panel="Adapting the parser")
app.add_typer(_eval, name="eval", rich_help_panel="Adapting the parser")
app.add_typer(study_commands.study, name="study", rich_help_panel="Researchers")


@app.callback(invoke_without_command=True)
def window(
    context: typer.Context,
    scene: options.SceneOption = None,
    policy: options.PolicyOption = None,
    threshold: options.ThresholdOption = None,
    log: options.LogOption = None,
    model: options.ModelOption = None,
    operator: options.OperatorOption = None,
    parser: options.ParserOption = None,
    body: options.BodyOption = None,
    household: options.HouseholdOption = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Command a simulated robot that asks before it does what can't be undone.

    With no command, this opens the window.
    """
    if version:
        say(__version__)
        raise typer.Exit
    if context.invoked_subcommand:
        # Ignoring a --threshold that was put first would run with another gate than was asked for.
        for name, value in context.params.items():
            if value is not None and name != "version":
                example = f"didyoumean {context.invoked_subcommand} --{name} ..."
                raise InputError(f"put --{name} after the command: {example}")
        return
    from console.window.launch import open_console

    setup = options.setup_from(
        scene, policy, threshold, model, operator, parser=parser, body=body, household=household
    )
    setup.check_household(log)
    is_given = scene is not None or household is not None  # a household belongs to one scene
    raise typer.Exit(open_console(setup, log or default_log(), scene_given=is_given))


def main() -> None:
    os.environ.setdefault("QT_LOGGING_RULES", "qt.multimedia.*=false")  # it greets at length
    for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, None), (sys.stderr, None)):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="replace")
    try:
        app()
    except (InputError, LogError) as error:
        warn(f"didyoumean: {error}")
        sys.exit(2)
    except OSError as error:
        warn(f"didyoumean: {error.filename or 'a file'}: {error.strerror or error}")
        sys.exit(2)
    except Exception as error:  # noqa: BLE001 - the user gets plain words, and the file the rest
        warn(f"didyoumean: {report_fault(error)}")
        sys.exit(1)
