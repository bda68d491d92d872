"""Hands each event to the log at once, and to those who listen once the session is at rest."""

from collections import deque
from collections.abc import Callable
from typing import Protocol

from console.household.lessons import Household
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
        self.delivering = False
        self.failure: LogError | None = None  # the last, if the log has ever failed
        self._log = log
        self._listeners: list[Callable[[Event], None]] = []
        self._since_checkpoint = 0
        self._unwritten: deque[Event] = deque()
        self._undelivered: deque[Event] = deque()

    def subscribe(self, listener: Callable[[Event], None]) -> None:
        self._listeners.append(listener)

    def record(self, event: Event) -> None:
        """For what must not happen unless it is on disk. Raises LogError, and then tells nobody."""
        self._catch_up()
        self._write(event)
        self.tell(event)

    def report(self, event: Event) -> LogError | None:
        """For what has happened, log or no log. What can't be written now is written when it can."""
        self._unwritten.append(event)
        self.tell(event)
        try:
            self._catch_up()
        except LogError as error:
            return error
        return None

    def checkpoint_if_due(self, world: World, household: Household) -> None:
        if self._since_checkpoint >= _EVENTS_PER_CHECKPOINT:
            self._since_checkpoint = 0
            self.report(Checkpoint(world, household=household.lessons))

    def tell(self, event: Event) -> None:
        self._since_checkpoint += 1
        self._undelivered.append(event)

    def deliver(self, on_fault: Callable[[Exception, bool], None]) -> None:
        """Every listener gets every event in order, those that a listener itself causes too.

        A listener's fault goes to `on_fault` at once, with whether it is the first of this round.
        """
        if self.delivering:
            return
        self.delivering, is_first = True, True
        try:
            while self._undelivered:
                event = self._undelivered.popleft()
                for listener in tuple(self._listeners):
                    try:
                        listener(event)
                    except Exception as error:  # noqa: BLE001 - a listener may be anyone's
                        on_fault(error, is_first)
                        is_first = False
        finally:
            self.delivering = False

    def _catch_up(self) -> None:
        while self._unwritten:
            self._write(self._unwritten[0])
            self._unwritten.popleft()

    def _write(self, event: Event) -> None:
        try:
            self._log.append(event)
        except LogError as error:
            self.failure = error
            raise
