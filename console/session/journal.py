"""Hands each event to the log first, and only then to those who listen."""

from collections.abc import Callable
from typing import Protocol

from console.session.events import Checkpoint, Event
from robot_sim.world.state import World

_EVENTS_PER_CHECKPOINT = 300


class LogError(Exception):
    """An event could not be made durable."""


class Log(Protocol):
    def append(self, event: Event) -> None:
        """Returns once the event is on disk. Raises LogError."""


class Journal:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._listeners: list[Callable[[Event], None]] = []
        self._told = 0
        self._owed: list[Event] = []

    def subscribe(self, listener: Callable[[Event], None]) -> None:
        self._listeners.append(listener)

    def record(self, event: Event) -> None:
        """For what must not happen unless it is on disk. Raises LogError, and then tells nobody."""
        self._catch_up()
        self._log.append(event)
        self.tell(event)

    def report(self, event: Event) -> LogError | None:
        """For what has happened, log or no log. What can't be written now is written when it can."""
        self._owed.append(event)
        problem = None
        try:
            self._catch_up()
        except LogError as error:
            problem = error
        self.tell(event)
        return problem

    def checkpoint_if_due(self, world: World) -> None:
        if self._told >= _EVENTS_PER_CHECKPOINT:
            self._told = 0
            self.report(Checkpoint(world))

    def tell(self, event: Event) -> None:
        self._told += 1
        for listener in self._listeners:
            listener(event)

    def _catch_up(self) -> None:
        while self._owed:
            self._log.append(self._owed[0])
            del self._owed[0]
