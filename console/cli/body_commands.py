"""`check-body`: the conformance test for someone's own robot."""

from contextlib import closing
from dataclasses import asdict
from typing import Annotated

import typer

from console.cli import options
from console.cli.terminal import print_json, say
from console.configuration import Setup
from console.conformance import check_body as try_body
from console.log.writer import LogWriter, default_log
from console.plugins import BODY_METHODS, load_plugin


@options.with_setup("scene", "policy")
def check_body(
    setup: Setup,
    body: Annotated[
        str, typer.Argument(metavar="MODULE:NAME", help="Your body.", show_default=False)
    ],
    log: options.LogOption = None,
    json: options.JsonOption = False,
) -> None:
    """Test your own robot's body. It really moves, on plans that lose nothing."""
    failed = False
    own = load_plugin(body, "check-body", BODY_METHODS)
    with closing(LogWriter(log or default_log())) as writer:
        for result in try_body(own, setup.stage.world, setup.policy, writer):
            failed |= result.problem is not None
            if json:
                print_json(asdict(result))
            else:
                mark = "FAILED" if result.problem else "ok" if result.tried else "not tried"
                say(f"{mark:<10}{result.requirement}. {result.problem or ''}".strip())
    raise typer.Exit(failed)
