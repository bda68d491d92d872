"""The public Python API. Everything else may change between releases."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from console.configuration import Setup
from console.log.writer import LogWriter
from console.plugins import BODY_METHODS, PARSER_METHODS, load_parser, with_methods
from console.session.events import Decided, Finished
from console.session.journal import LogError
from console.session.session import Session
from parser.protocol import Parser
from robot_sim.bodies.body import Body, BodyError, ReportingBody
from robot_sim.files import InputError
from robot_sim.world import steps
from robot_sim.world.state import World
from robot_sim.world.steps import Step

__all__ = [
    "Body", "BodyError", "Decided", "Finished", "InputError", "LogError", "Parser", "ReportingBody",
    "Session", "Setup", "Step", "World", "load_parser", "open_session", "steps",
]  # fmt: skip


@contextmanager
def open_session(
    setup: Setup, log: Path, parser: Parser | None = None, body: Body | None = None
) -> Iterator[Session]:
    """A started session, by default with the shipped parser and the instant body.

    Leaving it, also by an exception or a signal, brakes the robot, switches off what the robot
    switched on, and cancels whatever is waiting, timers too.
    """
    if parser is not None:
        setup = replace(setup, own_parser=with_methods(parser, "The parser", PARSER_METHODS))
    if body is not None:
        setup = replace(setup, own_body=with_methods(body, "The body", BODY_METHODS))
    setup.check_household(log)
    with closing(LogWriter(log)) as writer, setup.start_session(writer).closing() as session:
        yield session
