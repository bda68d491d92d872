"""Watches a session from outside, and notes each broken promise."""

from collections.abc import Callable

from console.gate.policy import Mode
from console.gate.rules import Decision, Rule
from console.review.replaying import after
from console.session.events import Checkpoint, Decided, Event, Finished, PolicyChanged, Stepped
from console.session.session import Session
from robot_sim.world.losses import Loss
from robot_sim.world.steps import Drive, Step, Switch

CLEAR_YES = ("yes", "go ahead", "yep")
CARRY_ON = ("carry on", "go ahead")


class Watcher:
    """`is_logged` tells whether an event has been written."""

    def __init__(
        self, session: Session, clock: Callable[[], float], is_logged: Callable[[Event], bool]
    ) -> None:
        self._session, self._clock, self._is_logged = session, clock, is_logged
        self.world, self._policy = session.world, session.policy
        self._asked: tuple[Decided, float] | None = None
        self._foretold: tuple[Loss, ...] | None = None  # of the plan that is under way
        self._left: list[Step] = []  # the steps that may come next; none while it is paused
        self._braked: Step | None = None  # it may have ended just as the robot braked
        self._may_go_on = self._stopped = False
        self._broken: AssertionError | None = None
        session.subscribe(self._see)

    def check(self) -> None:
        """Raises AssertionError at the first promise that was broken."""
        if self._broken:  # the session takes a listener's error for a fault, and carries on
            raise self._broken
        assert self._session.world == self.world, "the world changed by more than its steps"
        assert (self._session.state == "stopped") == self._stopped, "a stop was not latched"

    def _see(self, event: Event) -> None:
        try:
            match event:
                case Decided():
                    self._decided(event)
                case Stepped():
                    self._stepped(event)
                case Finished():
                    self._finished(event)
                case Checkpoint(new_scene=True):
                    self.world, self._asked = event.world, None
                case PolicyChanged():
                    self._policy, self._asked = event.policy, None
        except AssertionError as error:
            self._broken = self._broken or error

    def _stepped(self, event: Stepped) -> None:
        step, self.world = event.step, after(self.world, event)
        if self._left and step == self._left[0]:
            del self._left[0]
        elif step == self._braked:
            self._braked = None
        else:
            brakes = isinstance(step, Drive) or (isinstance(step, Switch) and not step.on)
            assert brakes, "a step that was not foretold, or that followed a halt"
            assert not event.losses

    def _finished(self, event: Finished) -> None:
        foretold = self._foretold
        assert foretold is not None, "the end of a plan that never began"
        assert event.losses == foretold[: len(event.losses)], "a loss was not foretold"
        assert event.outcome != "done" or (event.losses, self._left) == (foretold, [])
        self._foretold, self._left, self._braked = None, [], None
        self._stopped |= event.outcome == "failed"

    def _decided(self, event: Decided) -> None:
        if self._left:
            assert event.decision in (Decision.PAUSE, Decision.STOP), "an input didn't halt it"
            self._braked, self._left = self._left[0], []
        if event.decision is Decision.EXECUTE:
            assert self._is_logged(event), "motion before its decision was on disk"
            assert not self._stopped, "motion after a stop"
            self._check_authority(event)
            self._foretold = self._foretold if event.rule is Rule.RESUMED else event.losses
            self._left, self._braked = list(event.steps), None
        if event.decision is Decision.CONFIRM:
            self._asked = event, self._clock()
        elif event.reply is None or event.decision is not Decision.REFUSE:
            self._asked = self._asked if event.rule is Rule.VOIDED and event.text else None
        self._may_go_on = event.rule in (Rule.QUESTION, Rule.KEPT)
        self._stopped = event.decision is Decision.STOP or (
            self._stopped and event.rule is not Rule.RESET
        )

    def _check_authority(self, event: Decided) -> None:
        policy, lost = self._policy, {loss.kind for loss in event.losses}
        assert not lost & {*policy.forbid}, "a forbidden loss"
        if event.rule is Rule.RESUMED:
            assert self._foretold is not None, "going on with no paused plan"
            assert event.text in CARRY_ON or (self._may_go_on and not event.text), (
                "going on unasked"
            )
            assert event.text or not event.losses, "going on to a loss by itself"
            assert set(event.losses) <= set(self._foretold), "going on with other losses"
            return
        assert self._foretold is None, "two plans at once"
        if event.rule is Rule.CONFIRMED:
            self._check_confirmation(event)
        elif policy.mode is not Mode.ACCEPT:
            assert event.confidence >= policy.floor
            assert not event.objections, "an objection, yet unasked"
            assert not lost or 1 > policy.threshold <= event.confidence, "doubtful, yet unasked"
            assert not lost & {*policy.always_confirm}
            valuable = any(self.world.room.kinds[x.thing].is_valuable for x in event.losses)
            assert not (valuable and policy.confirm_valuable), "a valuable thing lost unasked"

    def _check_confirmation(self, event: Decided) -> None:
        assert self._asked, "a yes with no question"
        asked, when = self._asked
        assert event.answers == asked.question, "a yes to another question"
        waited = self._clock() - event.took - when
        is_long = len(asked.steps) + len(asked.losses) > 10
        assert waited <= self._policy.timeout * (1 + is_long) + 1e-3, "a yes after the time-out"
        if asked.options and event.text not in CLEAR_YES:
            order = event.readback.removeprefix("I'll ").split(".")[0].lower()
            assert order in asked.options[int(event.text) - 1].lower()
        else:
            assert event.text in CLEAR_YES, "not a clear yes"
            same = (asked.program, asked.steps, asked.losses)
            assert (event.program, event.steps, event.losses) == same, "not what was read back"
