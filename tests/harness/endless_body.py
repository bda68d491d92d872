"""Parts for a console in another process, which keep its robot moving with the stove on."""

import sys

from robot_sim.world.state import World
from robot_sim.world.steps import Grasp, Step


class EndlessBody:
    """It never finishes a grasp, and tells standard error of each step and each halt."""

    step: Step | None = None

    def begin(self, step: Step, world: World) -> None:
        self.step = step
        sys.stderr.write(f"body: {step.step}\n")

    def is_finished(self) -> bool:
        return not isinstance(self.step, Grasp)

    def halt(self) -> tuple[Step, ...]:
        sys.stderr.write("body: halt\n")
        return ()


class StoveParser:
    def parse(self, text: str, world: World) -> list[tuple[str, float]]:
        return [("(switch_on stove)" if "stove" in text else "(pick tomato)", 1.0)]
