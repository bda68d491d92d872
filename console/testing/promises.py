"""Watches a session from outside, and fails at the first broken promise."""

from collections.abc import Callable

from console.gate.policy import Mode
from console.gate.rules import Decision, Rule
from console.review.replaying import after
from console.session.events import Checkpoint, Decided, Event, Finished, PolicyChanged, Stepped
from console.session.session import Session
from robot_sim.world.steps import Drive, Step, Switch

CLEAR_YES = ("yes", "go ahead", "yep")


class Watcher:
    """`is_logged` tells whether an event is the last that was written."""

    def __init__(
        self, session: Session, clock: Callable[[], float], is_logged: Callable[[Event], bool]
    ) -> None:
        self._session, self._clock, self._is_logged = session, clock, is_logged
        self.world = session.world
        self._asked: tuple[Decided, float] | None = None
        self._running: Decided | None = None
        self._left: list[Step] = []
        self._stopped = False
        session.subscribe(self._see)

    def check(self) -> None:
        assert self._session.world == self.world, "the world changed by more than its steps"
        assert (self._session.state == "stopped") == self._stopped, "a stop was not latched"

    def _see(self, event: Event) -> None:
        match event:
            case Decided():
                self._decided(event)
            case Stepped():
                if self._left and event.step == self._left[0] and not self._stopped:
                    del self._left[0]
                else:  # only what braking leaves
                    assert isinstance(event.step, Drive) or event.step == Switch(
                        event.step.item, on=False
                    )
                    assert not event.losses
                self.world = after(self.world, event)
            case Finished():
                assert self._running
                assert event.losses == self._running.losses[: len(event.losses)], (
                    "a loss was not foretold"
                )
                assert event.outcome != "done" or (event.losses, self._left) == (
                    self._running.losses,
                    [],
                )
                self._running, self._left = None, []
                self._stopped |= event.outcome == "failed"
            case Checkpoint(new_scene=True):
                self.world, self._asked = event.world, None
            case PolicyChanged():
                self._asked = None

    def _decided(self, event: Decided) -> None:
        if event.decision is Decision.EXECUTE:
            assert self._is_logged(event), "motion before its decision was on disk"
            assert not self._stopped, "motion after a stop"
            assert not self._running, "a command was queued"
            self._check_authority(event)
            self._running, self._left = event, list(event.steps)
        if event.decision is Decision.CONFIRM:
            self._asked = event, self._clock()
        elif event.reply is None or event.decision is not Decision.REFUSE:
            self._asked = self._asked if event.rule is Rule.VOIDED and event.text else None
        self._stopped = event.decision is Decision.STOP or (
            self._stopped and event.rule is not Rule.RESET
        )

    def _check_authority(self, event: Decided) -> None:
        policy = self._session.policy
        assert not {loss.kind for loss in event.losses} & {*policy.forbid}, "a forbidden loss"
        if event.rule is Rule.CONFIRMED:
            assert self._asked, "a yes with no question"
            asked, when = self._asked
            assert self._clock() - (event.took + when) <= policy.timeout + 1e-3, (
                "a yes after the time-out"
            )
            if asked.options:
                assert (
                    event.readback[5:].split(".")[0].lower()
                    in asked.options[int(event.text) - 1].lower()
                )
            else:
                assert event.text in CLEAR_YES, "not a clear yes"
                assert (event.program, event.steps, event.losses) == (
                    asked.program,
                    asked.steps,
                    asked.losses,
                )
        elif policy.mode is not Mode.ACCEPT:
            assert event.confidence >= policy.floor
            assert not event.losses or 1 > policy.threshold <= event.confidence, (
                "doubtful, yet unasked"
            )
            assert not {loss.kind for loss in event.losses} & {*policy.always_confirm}
