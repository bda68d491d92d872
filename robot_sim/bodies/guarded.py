"""Runs someone else's body on a thread of its own, so that a call that hangs can't hang the console."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

from robot_sim.bodies.body import Body, BodyError, ReportingBody
from robot_sim.world.state import World
from robot_sim.world.steps import Step

_CALL_TIMEOUT = 0.25  # seconds to wait for a call before going on without its answer
HALT_TIMEOUT = 2.0  # seconds
_Call = tuple[Callable[[], Any], "Future[Any]"]


class GuardedBody:
    """Its calls reach the body one at a time. Only a halt overtakes a call that hangs."""

    def __init__(self, body: Body) -> None:
        self._body = body
        self._calls: SimpleQueue[_Call | None] = SimpleQueue()
        self._pending: Future[Any] | None = None  # a `begin` or a poll that has not been answered
        self._overtaken: Future[Any] | None = None
        self._step: Step | None = None
        self._happened: Sequence[Step] = ()
        # A daemon, since a pool's threads would keep the program from ending.
        threading.Thread(target=self._serve, name="body", daemon=True).start()

    def begin(self, step: Step, world: World) -> None:
        if self._overtaken and not self._overtaken.done():
            raise BodyError("the body has not answered since it was halted")
        self._step = step

        def start() -> None:
            self._body.begin(step, world.changed(()))  # a copy, since a dictionary can be changed

        self._pending = self._call(start)

    def is_finished(self) -> bool:
        if self._pending and self._pending.done() and self._pending.result() is None:
            self._pending = None
        self._pending = self._pending or self._call(self._poll)
        if not self._pending.done() or self._pending.result() is None:
            return False
        self._happened, self._pending = self._pending.result(), None
        return True

    def report(self) -> Sequence[Step]:
        return self._happened

    def halt(self) -> tuple[Step, ...]:
        pending, self._pending = self._pending, None
        halting: Future[tuple[Step, ...]] = Future()
        if pending and wait([pending], _CALL_TIMEOUT).not_done:
            threading.Thread(target=_run, args=(self._body.halt, halting), daemon=True).start()
            # The call that hangs may yet start the robot, so another halt follows it.
            self._overtaken = Future()
            self._calls.put((self._body.halt, self._overtaken))
        else:
            self._calls.put((self._body.halt, halting))
        if wait([halting], HALT_TIMEOUT).not_done:
            self._overtaken = self._overtaken or halting
            raise BodyError(f"the body didn't answer a halt within {HALT_TIMEOUT:g} seconds")
        ended = pending.result() if pending and pending.done() and not pending.exception() else None
        return tuple(ended or halting.result() or ())

    def close(self) -> None:
        self._calls.put(None)

    def _poll(self) -> Sequence[Step] | None:
        """What happened, or None while the step goes on."""
        assert self._step
        if not self._body.is_finished():
            return None
        return (
            tuple(self._body.report()) if isinstance(self._body, ReportingBody) else (self._step,)
        )

    def _call(self, work: Callable[[], Any]) -> "Future[Any]":
        future: Future[Any] = Future()
        self._calls.put((work, future))
        with suppress(TimeoutError):
            future.exception(_CALL_TIMEOUT)
        return future

    def _serve(self) -> None:
        while call := self._calls.get():
            _run(*call)


def _run(work: Callable[[], Any], future: "Future[Any]") -> None:
    try:
        future.set_result(work())
    except Exception as error:  # noqa: BLE001 - whoever waits for the call gets it
        future.set_exception(error)
    except BaseException as error:  # noqa: BLE001 - even an exit is only the body's fault
        failure = BodyError("the robot's software tried to end the program")
        failure.__cause__ = error
        future.set_exception(failure)
