"""Turns what a presenter did into a demo."""

from typing import Any

from console.demo.plan_clock import PlanClock
from console.demo.script import LATEST, MAX_STEPS, Demo, DemoStep
from console.english.replies import Reply
from console.english.utterance import MAX_COMMAND, Source
from console.gate.policy import Policy
from console.gate.rules import WHY, Decision, Rule
from console.session.events import (
    Checkpoint,
    Decided,
    Event,
    Finished,
    PolicyChanged,
    Started,
)
from robot_sim.files import InputError
from robot_sim.world.state import World

_INTO_THE_STEP = 0.1  # seconds, so that a replay is past the steps that were finished


class Recorder:
    """It starts anew with each other scene. Starting the same scene afresh is part of the demo."""

    def __init__(self, usual: Policy) -> None:
        """`usual` is the policy with which the demo will be played."""
        self._usual = self._policy = usual
        self._scene: World | None = None
        self._clock = PlanClock()
        self.had_lessons = False  # before the first step, and a demo starts without any
        self.restart()

    def restart(self) -> None:
        self._steps: list[dict[str, Any]] = []
        # The threshold is always stated, since the default may be another where the demo is played.
        self._settings: dict[str, object] = {"mode": self._usual.mode, "threshold": None}
        self._fresh = self._moving = self._kept_is_due = False
        self._offered = False  # the last decision had options
        self._pause: dict[str, Any] | None = None  # the input that paused, yet to be judged
        self._kept = 0

    def follow(self, event: Event) -> None:
        match event:
            case Decided():
                self._on_decided(event)
            case Finished():
                self._moving, self._kept_is_due = False, event.outcome == "done"
            case Started() | PolicyChanged():
                self._policy = event.policy
            case Checkpoint(new_scene=True):
                if event.world != self._scene:
                    self.restart()
                self._scene, self._fresh = event.world, bool(self._steps)
                if not self._steps:
                    self.had_lessons = bool(event.household)
        self._clock.follow(event)

    def demo(self, title: str, scene: str) -> Demo:
        """Raises InputError."""
        steps = [DemoStep(**step) for step in self._steps if step["say"]]
        if not steps:
            raise InputError("There is nothing to save yet. Give the robot a command first.")
        if len(steps) > MAX_STEPS:
            raise InputError(f"A demo has at most {MAX_STEPS} steps, and this has {len(steps)}.")
        return Demo(format=2, title=title[:100], scene=scene, steps=tuple(steps))

    def _on_decided(self, decided: Decided) -> None:
        was_moving, pause, self._pause = self._moving, self._pause, None
        if decided.decision in (Decision.EXECUTE, Decision.PAUSE, Decision.STOP):
            self._moving = decided.decision is Decision.EXECUTE
        if decided.rule is Rule.VOIDED and decided.text:  # dropped, so it came to nothing
            self._kept = 0
        elif decided.source in (Source.CONSOLE, Source.TIMER):
            self._on_own_accord(decided, was_moving=was_moving)
        elif (
            decided.reply == Reply.YES and decided.question and decided.question == decided.answers
        ):
            pass  # it wasn't enough from a person, and would be from a demo
        elif self._kept and self._kept_is_due:  # it will take its turn again by itself
            self._kept -= 1
            self._kept_is_due = decided.decision is Decision.ANSWER
        elif pause and pause["say"] in ("", decided.text):
            pause.update(self._said(decided))
        else:
            self._add(self._said(decided), decided, was_moving=was_moving)
            self._pause = self._steps[-1] if was_moving and decided.rule is Rule.PAUSE else None
        self._offered = bool(decided.options)
        if decided.rule is Rule.KEPT:
            self._kept, self._kept_is_due = self._kept + 1, False

    def _on_own_accord(self, decided: Decided, *, was_moving: bool) -> None:
        """What the console did is put into the presenter's mouth, so that a replay does it too."""
        if decided.rule is Rule.TIMEOUT:
            step = {"caption": "We cancel.", "say": "cancel", "expect": Decision.CANCEL}
            self._add(step, decided, was_moving=False)
        elif decided.decision is Decision.STOP:
            self._add(self._said(decided) | {"say": "stop"}, decided, was_moving=was_moving)

    def _add(self, step: dict[str, Any], decided: Decided, *, was_moving: bool) -> None:
        # A replay is typed, so a spoken command takes its stricter threshold along. A change of
        # policy would void an open question or a pause, so it waits for a new command.
        settings: dict[str, object] = {"mode": self._policy.mode, "threshold": decided.threshold}
        if decided.waited is None and decided.program:
            step |= {key: value for key, value in settings.items() if value != self._settings[key]}
            self._settings = settings
        if was_moving:
            step["after"] = min(round(self._clock.seconds + _INTO_THE_STEP, 2), LATEST)
        self._steps.append(step | {"fresh": self._fresh})
        self._fresh = False

    def _said(self, decided: Decided) -> dict[str, Any]:
        # A person's no turns down both of two readings, and a demo's only the first.
        cancels = decided.reply == Reply.NO and decided.rule is Rule.DECLINED and self._offered
        is_yes = decided.rule is Rule.CONFIRMED
        return {
            "caption": WHY[decided.rule],
            "say": "cancel" if cancels else decided.text[:MAX_COMMAND],
            "expect": decided.decision,
            "program": decided.program if decided.facts or is_yes else None,
        }
