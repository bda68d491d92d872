"""The commands that wait for a time. They are kept in memory alone, so none survives a restart."""

from collections.abc import Collection, Set
from dataclasses import replace

from console.gate.command import Command, Timer
from robot_sim.bodies.body import Clock


class Timers:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._due: dict[int, tuple[float, Timer]] = {}
        self._count = 0

    @property
    def running(self) -> tuple[Timer, ...]:
        """The soonest first, each with the seconds that are left."""
        now, timers = self._clock(), sorted(self._due.values(), key=lambda each: each[0])
        return tuple(replace(timer, seconds=max(due - now, 0)) for due, timer in timers)

    def set(self, seconds: float, command: Command, order: str) -> None:
        self._count += 1
        self._due[self._count] = (
            self._clock() + seconds,
            Timer(self._count, seconds, command, order),
        )

    def cancel(self, numbers: Collection[int] | None = None) -> list[Timer]:
        """With no numbers, all of them."""
        keys = [key for key in self._due if numbers is None or key in numbers]
        return [self._due.pop(key)[1] for key in keys]

    def note(self, *, doubt: bool = False, things: Set[str] = frozenset()) -> None:
        """For words that may have taken a timer back, or that were about these things."""
        for key, (due, timer) in self._due.items():
            is_doubted, spoken_of = timer.is_doubted or doubt, timer.spoken_of | things
            self._due[key] = due, replace(timer, is_doubted=is_doubted, spoken_of=spoken_of)

    def take_due(self) -> Timer | None:
        first = next(iter(self.running), None)
        return self.cancel([first.number])[0] if first and first.seconds == 0 else None
