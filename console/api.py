"""The public Python API. Everything else may change between releases."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from console.configuration import Setup
from console.log.writer import LogWriter
from console.session.events import Decided, Finished
from console.session.journal import LogError
from console.session.session import Session
from robot_sim.files import InputError

__all__ = ["Decided", "Finished", "InputError", "LogError", "Session", "Setup", "open_session"]


@contextmanager
def open_session(setup: Setup, log: Path) -> Iterator[Session]:
    """A started session with the instant body. Leaving it cancels whatever is waiting."""
    with closing(LogWriter(log)) as writer, closing(setup.start_session(writer)) as session:
        yield session
