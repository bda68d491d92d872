"""Sets a timer for each heater, tap and flame that the robot has switched on and left."""

import math
from collections.abc import Iterable

from console.gate.command import Command, Timer
from console.gate.policy import Policy
from console.session.timers import Timers
from gloss.phrases import duration
from gloss.steps import say_step
from robot_sim.bodies.body import Clock
from robot_sim.language.program import single
from robot_sim.language.verbs import Verb
from robot_sim.planning import selection
from robot_sim.planning.safe_ways import just
from robot_sim.world.hazards import WATCHED
from robot_sim.world.kinds import Trait
from robot_sim.world.naming import capitalised, the
from robot_sim.world.state import Item, World
from robot_sim.world.steps import Switch

_TOO_LONG = "I leave no heater, tap or flame on for long"
_FULL_ENOUGH = 0.8  # of the time to the brim, which leaves the robot time to get there


class LeftOn:
    def __init__(self, timers: Timers, clock: Clock) -> None:
        self._timers, self._clock = timers, clock
        self._since: dict[str, float] = {}  # when each went on, by id
        self._set: dict[str, tuple[float, Command]] = {}  # its time, and its timer's command

    def note(self, world: World, switched_on: Iterable[str]) -> None:
        """`switched_on` is what the robot has on, or will switch on again after a pause."""
        keys = (key for key in switched_on if world.kind(world[key]).traits & WATCHED)
        self._since = {key: self._since.get(key, self._clock()) for key in keys}
        for key in self._set.keys() - self._since.keys():
            self._cancel(key)

    def set_timers(self, world: World, policy: Policy) -> None:
        """Between plans, since most that a plan switches on it switches off again."""
        for key in self._since:
            item = world[key]
            seconds = _allowed(item, world, policy, self._operators_time(item, world))
            if key in self._set and self._set[key][0] == seconds:
                continue  # also if the operator has cancelled that timer
            self._cancel(key)
            command = Command(single(Verb.SWITCH_OFF, just(item)), 1.0, None, unasked=_TOO_LONG)
            self._set[key] = seconds, command
            if seconds < math.inf:
                left = max(self._since[key] + seconds - self._clock(), 0)
                self._timers.set(left, command, say_step(Switch(key, on=False), world))

    def reason_for(self, timer: Timer, world: World) -> str | None:
        """Why one of its own timers has come due. None for one of the operator's."""
        for key, (_, command) in self._set.items():
            if command is timer.command:
                state = "lit" if Trait.FLAME in world.kind(world[key]) else "on"
                long = duration(self._clock() - self._since[key])
                return capitalised(f"{the(world, world[key])} has been {state} for {long}.")
        return None

    def overflowing(self, world: World) -> Item | None:
        """A tap that its timer has failed to stop, since the robot was busy or was not allowed to."""
        taps = (world[key] for key in self._since if Trait.TAP in world.kind(world[key]))
        now = self._clock()
        return next(
            (t for t in taps if t.on and now >= self._since[t.id] + world.kind(t).entry.fills_in),
            None,
        )

    def _operators_time(self, item: Item, world: World) -> float | None:
        """How long it will have been on when a timer of the operator's switches it off."""
        own = [command for _, command in self._set.values()]
        for timer in self._timers.running:
            actions = () if any(timer.command is c for c in own) else timer.command.program.actions
            things = (action.args[0] for action in actions if action.verb is Verb.SWITCH_OFF)
            if any(selection.fits(world, item, thing) for thing in things):
                return self._clock() - self._since[item.id] + timer.seconds
        return None

    def _cancel(self, key: str) -> None:
        _, command = self._set.pop(key, (0, None))
        self._timers.cancel([t.number for t in self._timers.running if t.command is command])


def _allowed(item: Item, world: World, policy: Policy, given: float | None) -> float:
    """Seconds after which its own timer is to end it. A given time lifts all but a tap's limit."""
    kind = world.kind(item)
    if Trait.TAP in kind:
        full = _FULL_ENOUGH * kind.entry.fills_in
        if given is None:
            return min(policy.tap_time, full)
        return full if given > full else math.inf
    if given is not None:
        return math.inf
    return policy.heater_time if Trait.HEATER in kind else policy.flame_time
