"""A body whose robot is in another process."""

import json
import subprocess
import sys
import threading
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from console.api import BodyError, Step, World, steps


class RemoteBody:
    def __init__(self, fault: str = "nothing") -> None:
        command = [sys.executable, str(Path(__file__).with_name("robot_process.py")), fault]
        # In a session of its own, Ctrl+C or a closed terminal can't end it before it is halted.
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        self._happened: list[Step] = []
        self._ask("halt")  # it returns once the robot is up

    def begin(self, step: Step, world: World) -> None:  # noqa: ARG002 - this robot needs no map
        self._happened = [step]
        self._ask("begin", step=asdict(step))

    def is_finished(self) -> bool:
        answer = self._ask("poll")
        if answer.get("dropped") and isinstance(step := self._happened[0], steps.Release):
            self._happened = [steps.Drop(step.item)]
        return bool(answer.get("finished"))

    def report(self) -> Sequence[Step]:
        return self._happened

    def halt(self) -> tuple[Step, ...]:
        self._ask("halt")
        return ()  # a robot that knows where it stands gives the part of a drive that it made

    def _ask(self, what: str, **details: object) -> dict[str, Any]:
        assert self.process.stdin
        assert self.process.stdout
        if self.process.poll() is None:
            print(json.dumps({"ask": what, **details}), file=self.process.stdin, flush=True)
        if not (line := self.process.stdout.readline()):
            raise BodyError("the robot's process has ended")
        answer: dict[str, Any] = json.loads(line)
        if "error" in answer:
            raise BodyError(answer["error"])
        return answer


def jamming() -> RemoteBody:
    return RemoteBody("jam")


def slipping() -> RemoteBody:
    return RemoteBody("slip")


class KilledBody(RemoteBody):
    """Its process is killed in the middle of the first step."""

    def begin(self, step: Step, world: World) -> None:
        super().begin(step, world)
        threading.Timer(0.05, self.process.kill).start()
