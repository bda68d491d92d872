"""The options that several commands share."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from console.configuration import Setup, login_name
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
LogArgument = Annotated[Path, typer.Argument(metavar="LOG", help="A log file.", show_default=False)]


def setup_from(
    scene: str | None = None,
    policy: Path | None = None,
    threshold: float | None = None,
    model: Path | None = None,
    operator: str | None = None,
    *,
    parser: str | None = None,
    body: str | None = None,
) -> Setup:
    """Reads the scene and the policy now, so that a bad one is reported before the model loads."""
    name = (operator or login_name()).encode(errors="replace").decode()
    setup = Setup(scene or DEFAULT_SCENE, policy, threshold, model or SHIPPED_MODEL, name)
    _ = setup.policy
    if parser is None and body is None:
        return setup
    return replace(
        setup,
        own_parser=None if parser is None else load_parser(parser),
        own_body=None if body is None else load_plugin(body, "--body", BODY_METHODS),
    )
