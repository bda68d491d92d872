"""The options that several commands share."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from console.cli.terminal import warn
from console.configuration import Setup, login_name
from console.english.clashes import stop_clashes
from console.plugins import BODY_METHODS, load_parser, load_plugin
from parser.calibration.digest import SHIPPED_MODEL
from robot_sim.world.scene import DEFAULT_SCENE

SceneOption = Annotated[
    str | None,
    typer.Option(
        "--scene",
        metavar="NAME|FILE",
        help="kitchen (default), living_room, bedroom, bathroom, lab, or a file.",
    ),
]
PolicyOption = Annotated[
    Path | None, typer.Option("--policy", metavar="FILE", help="A policy file.")
]
ThresholdOption = Annotated[
    float | None,
    typer.Option(
        "--threshold",
        metavar="X",
        min=0,
        max=1,
        help="Read back irreversible plans below this confidence; 1 asks always.",
    ),
]
ModelOption = Annotated[
    Path | None, typer.Option("--model", metavar="DIR", help="A trained model's folder.")
]
ParserOption = Annotated[
    str | None,
    typer.Option(
        "--parser",
        metavar="MODULE:NAME",
        help="Your own parser, or lm:MODEL for a language model by hub id or folder.",
    ),
]
BodyOption = Annotated[
    str | None,
    typer.Option(
        "--body", metavar="MODULE:NAME", help="Your own robot, in place of the simulated one."
    ),
]
HouseholdOption = Annotated[
    Path | None,
    typer.Option("--household", metavar="FILE", help="A TOML file that keeps what you teach."),
]
LogOption = Annotated[
    Path | None,
    typer.Option("--log", metavar="FILE", help="The log; by default in your data folder."),
]
OperatorOption = Annotated[
    str | None,
    typer.Option("--operator", metavar="NAME", help="For the log; by default your login name."),
]
CheckOption = Annotated[
    bool,
    typer.Option(
        "--check/--no-check", help="Turn the check of words off, to see what it is worth."
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
RecogniserOption = Annotated[
    Path | None,
    typer.Option(
        "--speech-model",
        metavar="DIR",
        help="A Vosk or Whisper model, for lines such as @clip.wav.",
    ),
]
SecondModelOption = Annotated[
    Path | None,
    typer.Option(
        "--second-model",
        metavar="DIR",
        help="The Whisper model that hears again when Vosk is unsure, if not the fetched one.",
    ),
]
LogsArgument = Annotated[
    list[Path],
    typer.Argument(metavar="LOG", help="Log files, or folders of them.", show_default=False),
]
_SETUP_OPTIONS = {
    "scene": SceneOption,
    "policy": PolicyOption,
    "threshold": ThresholdOption,
    "model": ModelOption,
    "operator": OperatorOption,
    "parser": ParserOption,
    "body": BodyOption,
    "household": HouseholdOption,
}
_Command = Callable[..., None]


def with_setup(*names: str) -> Callable[[_Command], _Command]:
    """Gives a command these options, and passes it what they describe as its first parameter."""

    def decorate(command: _Command) -> _Command:
        @wraps(command)
        def with_options(**given: Any) -> None:
            command(setup_from(**{name: given.pop(name) for name in names}), **given)

        kind = Parameter.KEYWORD_ONLY
        _, *own = (each.replace(kind=kind) for each in signature(command).parameters.values())
        shared = [Parameter(n, kind, default=None, annotation=_SETUP_OPTIONS[n]) for n in names]
        with_options.__signature__ = Signature([*shared, *own])  # type: ignore[attr-defined]
        with_options.__annotations__ = {each.name: each.annotation for each in (*shared, *own)}
        return with_options

    return decorate


def setup_from(
    scene: str | None = None,
    policy: Path | None = None,
    threshold: float | None = None,
    model: Path | None = None,
    operator: str | None = None,
    *,
    parser: str | None = None,
    body: str | None = None,
    household: Path | None = None,
) -> Setup:
    """Reads the files now, so that a bad one is reported before the model loads."""
    name = (operator or login_name()).encode(errors="replace").decode()
    setup = Setup(scene or DEFAULT_SCENE, policy, threshold, model or SHIPPED_MODEL, name)
    setup = replace(setup, household=household)
    _ = setup.policy, setup.lessons
    for clash in stop_clashes(setup.stage.world):
        warn(f"Warning: {clash}")
    if parser is None and body is None:
        return setup
    return replace(
        setup,
        own_parser=None if parser is None else load_parser(parser),
        own_body=None if body is None else load_plugin(body, "--body", BODY_METHODS),
    )
