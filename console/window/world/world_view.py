"""Shows the world in 3D where OpenGL works and on the map elsewhere, with the body that suits each."""

import importlib
import time
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtWidgets import QStackedWidget

from console.faults import report_fault
from console.window.preferences import Preferences
from console.window.widgets.worker import Worker
from console.window.world.map_view import MapView
from console.window.world.marks import Marks
from console.window.world.room_widget import Showing
from gloss.steps import say_step
from robot_sim.bodies.body import Body, Clock, TimedBody
from robot_sim.bodies.physical.graphics import GraphicsError, find_backend
from robot_sim.bodies.physical.lights import Light
from robot_sim.world.state import World

if TYPE_CHECKING:
    from console.window.world.view_3d import View3D
    from robot_sim.bodies.physical.body import PhysicalBody

_LIGHTS: dict[str, Light] = {
    "waiting": "asking",
    "moving": "moving",
    "paused": "paused",
    "stopped": "stopped",
}


class WorldView(QStackedWidget):
    picked = Signal(str)
    problem = Signal(str)
    swapped = Signal()

    def __init__(
        self, world: World, preferences: Preferences, clock: Clock = time.monotonic
    ) -> None:
        super().__init__()
        self._preferences, self._clock, self._worker = preferences, clock, Worker(self)
        self.map, self._timed = MapView(world), TimedBody(clock)
        self.view_3d: View3D | None = None
        self._physical: PhysicalBody | None = None
        self._can_render = False
        self.map.body = self._timed
        self.map.picked.connect(self.picked)
        self.addWidget(self.map)

    def choose(self) -> None:
        """Follows the preference. The map stands in until 3D is known to work."""

        def prepare() -> None:
            find_backend()
            importlib.import_module("console.window.world.view_3d")

        if self._preferences.view == "3D" and not self._can_render:
            self._worker.run(prepare, lambda _: self._enable_3d(), self._fail)
        self.swapped.emit()

    def body_for(self, world: World) -> Body:
        """Call it only while the robot is at rest: it may swap the view."""
        wanted = self._can_render and self._preferences.view == "3D"
        if self.view_3d and not (wanted and self.view_3d.simulation.fits(world)):
            self._drop_3d()
        if wanted and not self.view_3d:
            self._make_3d(world)
        return self._physical or self._timed

    def display(self, world: World, marks: Marks, state: str | None = None) -> None:
        """`state` is the session's, which the robot's light shows."""
        preferences = self._preferences
        showing = Showing(world, marks, _LIGHTS.get(state or "", "idle"), preferences.all_labels)
        self._timed.speed, self.map.showing = preferences.speed, showing
        if self.view_3d and self._physical:
            self._physical.speed = preferences.speed
            if self.view_3d.simulation.fits(world):
                self.view_3d.display(showing, self._physical.step, follow=preferences.follow)
        else:
            self.map.update()

    def settle(self, *, still: bool = True) -> None:
        """Waits for the picture of this moment. For a still, the camera first goes where it is aimed."""
        if self.view_3d:
            self.view_3d.settle(still=still)

    def reset_camera(self) -> None:
        if self.view_3d:
            self.view_3d.reset_camera()

    def doing(self, world: World) -> str:
        step = (self._physical or self._timed).step
        return say_step(step, world) if step else ""

    def where(self, key: str) -> QPointF | None:
        return (self.view_3d or self.map).where(key)

    def restyle(self) -> None:
        self.swapped.emit()
        self.map.update()
        if self.view_3d:
            self.view_3d.refresh()

    def close_down(self) -> None:
        self._worker.close()
        self._can_render = False
        self._drop_3d()

    def _make_3d(self, world: World) -> None:
        from console.window.world.view_3d import View3D  # noqa: PLC0415 - only once a backend is chosen
        from robot_sim.bodies.physical.body import PhysicalBody  # noqa: PLC0415

        try:
            self.view_3d = View3D(world)
        except Exception as error:  # noqa: BLE001 - whatever the driver raises, the map takes over
            self._can_render = False
            why = report_fault(error, GraphicsError)
            self.problem.emit(f"3D doesn't work here ({why}), so the map is shown.")
            return
        self._physical = PhysicalBody(self.view_3d.simulation, self._clock)
        self.view_3d.picked.connect(self.picked)
        self.view_3d.frames.failed.connect(self._give_up, Qt.ConnectionType.QueuedConnection)
        self.setCurrentIndex(self.addWidget(self.view_3d))

    def _drop_3d(self) -> None:
        view_3d, self.view_3d, self._physical = self.view_3d, None, None
        if view_3d:
            self.removeWidget(view_3d)
            view_3d.close_down()
            view_3d.deleteLater()

    def _enable_3d(self) -> None:
        self._can_render = True
        self.swapped.emit()

    def _give_up(self, reason: str) -> None:
        """The map takes over as soon as the robot is at rest."""
        if self._can_render:
            self._can_render = False
            self.problem.emit(f"3D has stopped working ({reason}), so the map is shown.")
            self.swapped.emit()

    def _fail(self, error: Exception) -> None:
        self.problem.emit(
            str(error)
            if isinstance(error, GraphicsError)
            else f"3D can't start ({report_fault(error)}), so the map is shown."
        )
