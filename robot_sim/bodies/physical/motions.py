"""How the physical body carries out each step."""

import math
from dataclasses import replace
from typing import assert_never

import numpy as np

from robot_sim.bodies.physical import arm, layout, moves
from robot_sim.bodies.physical.furniture import Furniture
from robot_sim.bodies.physical.layout import Pose
from robot_sim.bodies.physical.moves import Motion, glide
from robot_sim.bodies.physical.parts import Vector, transformed
from robot_sim.bodies.physical.simulation import SIDE_ON, TICK, Simulation, Stream
from robot_sim.bodies.physical.stances import LEVEL, SLANTED, STEEP, Target
from robot_sim.bodies.physical.things import shape_of
from robot_sim.world import steps
from robot_sim.world.effects import WATER, apply
from robot_sim.world.geometry import Route
from robot_sim.world.state import HAND, Item, World

_UP = np.array([0.0, 0.0, 1.0])
_OPEN_FINGERS = 0.025  # wider than what they take
_GRAVITY = 9.81


class StepMotion:
    """One step. `happened` turns true at the moment from which it can't be called off."""

    def __init__(self, simulation: Simulation, step: steps.Step, world: World) -> None:
        self._sim, self._step, self._world = simulation, step, world
        self.after, _ = apply(world, step)
        self.happened = False

    def run(self) -> Motion:  # noqa: C901, PLR0912 - one case for each step
        step, sim = self._step, self._sim
        yield from moves.fold(sim)
        match step:
            case steps.Drive():
                yield from self._drive(step.route, step.to)
                sim.world = self.after
                return
            case steps.Door() if step.item in sim.furniture:
                yield from self._swing(step.item, sim.furniture[step.item], opening=step.open)
            case steps.Door() | steps.Switch():
                yield from self._press(self._world[step.item])
            case steps.Grasp():
                yield from self._grasp(self._world[step.item])
            case steps.Release():
                yield from self._release(self.after[step.item])
            case steps.Drop():
                yield from self._drop(self.after[step.item])
            case steps.Cut():
                yield from self._cut(self._world[step.item])
            case steps.Pour():
                yield from self._pour(self._world[step.item], self._world[step.place])
            case steps.Fill():
                yield from self._fill(self._world[step.item], step.place)
            case steps.Wipe():
                yield from self._wipe(self._world[step.item])
            case steps.Work():
                yield from self._work(self._world[step.place or step.item])
            case steps.Look():
                for yaw in (1.2, -1.2):
                    yield from glide(sim, sim.posture._replace(height=1.32, yaw=yaw), 0.5)
            case steps.Rest():
                yield from glide(sim, sim.posture, 0.6)
            case _:
                assert_never(step)
        self._happen()
        yield from moves.fold(sim)
        yield from moves.go(sim, sim.home(self.after))
        if self._may_end_a_plan_holding():
            turn = arm.nearest_angle(SIDE_ON, sim.posture.turn)
            yield from glide(sim, sim.posture._replace(turn=turn))

    def _may_end_a_plan_holding(self) -> bool:
        """Then the robot turns, so that its body doesn't hide the thing."""
        step, held, sim = self._step, self.after.held, self._sim
        if held is None or sim.floor(self.after) != self.after.floor():
            return False
        if isinstance(step, steps.Grasp):
            return not step.in_passing or held.soaked or held.broken or held.clean
        return isinstance(step, steps.Door | steps.Fill)

    def _happen(self) -> None:
        self.happened, self._sim.world = True, self.after

    def _drive(self, route: Route, to: str | None) -> Motion:
        """As planned, unless an open door is in the way."""
        sim, furniture = self._sim, self._sim.furniture.get(to or "")
        facing = furniture.yaw + math.pi / 2 if furniture else None
        if sim.floor(self._world) == self._world.floor() and sim.posture.base == route[0]:
            yield from moves.follow(sim, route, facing)
        else:
            yield from moves.go(sim, sim.home(self.after), facing)

    def _swing(self, key: str, furniture: Furniture, *, opening: bool) -> Motion:
        sim, door = self._sim, furniture.fixture.doors[0]

        def handle(share: float) -> Vector:
            return transformed(
                furniture.door_matrix(door, share if opening else 1 - share), door.handle
            )

        def pulling(share: float) -> arm.Posture:
            sim.swinging = key, share if opening else 1 - share
            if share > 0.5:
                self._happen()
            return arm.aimed(sim.posture, handle(share), LEVEL)

        target = Target(handle(0), LEVEL)
        way = yield from moves.take_stance(
            sim, target, furniture.swept_rects, [handle(0.5), handle(1)]
        )
        yield from moves.extend(sim, way, **self._tucked())
        yield from moves.trace(sim, pulling, 0.7)
        del sim.way_back[1:]
        yield from moves.fold(sim)
        yield from moves.go(sim, sim.home(self.after), furniture.yaw + math.pi / 2)
        sim.swinging = None

    def _press(self, item: Item) -> Motion:
        sim = self._sim
        if furniture := sim.furniture.get(item.id):
            tip = furniture.control
            on_top = furniture.fixture.rim > 0 and tip[2] > furniture.fixture.rim
            target = Target(tip, SLANTED, over=tip[2] + 0.1) if on_top else Target(tip, LEVEL)
        elif self._world.base(item).place == HAND:
            yield from glide(sim, sim.posture._replace(roll=0.5), 0.3)
            return
        else:
            target = self._at(item, self._top(item), 0.1)
        yield from self._reach(target, **self._tucked())
        self._happen()
        yield from glide(sim, sim.posture, 0.15)

    def _grasp(self, item: Item) -> Motion:
        sim, lying = self._sim, self._sim.pose_of(item)
        ahead, fingers = layout.hold(shape_of(self._world, item), lying.scale)
        target = self._holding(item, lying, self._world, ahead)
        yield from self._reach(target, fingers=fingers + _OPEN_FINGERS)
        yield from glide(sim, sim.posture._replace(fingers=fingers))
        moves.check_grip(sim, target)
        sim.posture = sim.posture._replace(**_as_it_lies(lying, sim.posture.turn), ahead=ahead)

    def _release(self, item: Item) -> Motion:
        sim, lying = self._sim, self._sim.pose_of(item, self.after)
        ahead, fingers = layout.hold(shape_of(self.after, item), lying.scale)
        target = self._holding(item, lying, self.after, ahead)
        way = yield from moves.take_stance(sim, target)
        hand = _as_it_lies(lying, way[0].turn)
        yield from moves.extend(sim, way, **hand, ahead=ahead, fingers=fingers)
        moves.check_grip(sim, target)
        self._happen()
        yield from glide(sim, sim.posture._replace(fingers=fingers + _OPEN_FINGERS))

    def _drop(self, item: Item) -> Motion:
        sim, ground = self._sim, self._sim.pose_of(item, self.after).at
        yield from self._reach(Target(ground + _UP * 1.1, SLANTED, sim.posture.ahead))
        yield from glide(sim, sim.posture, 0.2)
        held, self.happened = sim.pose_of(self._world[item.id]), True
        sim.posture = sim.posture._replace(fingers=sim.posture.fingers + 2 * _OPEN_FINGERS)
        for tick in range(math.ceil(math.sqrt(2 * max(held.at[2], 0) / _GRAVITY) / TICK)):
            fallen = _GRAVITY * (tick * TICK) ** 2 / 2
            sim.falling = held._replace(at=held.at - _UP * fallen, roll=tick * 0.05)
            yield
        sim.falling = None
        self._happen()
        yield from glide(sim, sim.posture, 0.5)

    def _cut(self, item: Item) -> Motion:
        sim, lying = self._sim, self._sim.pose_of(item)
        target = self._at(item, self._top(item) + _UP * 0.05, 0.1, short=0.2)
        yield from self._reach(
            replace(target, pitch=0.7, easy_reach=0.75), ahead=0.12, tilt=math.pi / 2
        )
        raised = sim.posture
        depth = max(float(target.tip[2] - lying.at[2]) - 0.04, 0)
        for stroke in range(3):
            yield from glide(sim, raised._replace(height=raised.height - depth), 0.2)
            if stroke == 1:
                self._happen()
            yield from glide(sim, raised, 0.16)

    def _pour(self, item: Item, into: Item) -> Motion:
        sim, shape = self._sim, shape_of(self._world, item)
        furniture = sim.furniture.get(into.id)
        end = furniture.middle if furniture else self._top(into) - _UP * 0.02
        rim = max(furniture.fixture.rim - end[2], 0) if furniture else 0
        target = self._at(into, end + _UP * (rim + 0.33), shape.grip, short=sim.posture.ahead)
        side, scale = 1.0, 1.0
        if inside := target.behind:  # its foot swings towards the middle, where there is room
            side = math.copysign(1, (end - inside.middle) @ inside.matrix[:3, 0])
            scale = min(0.2 / shape.height, 1)
        yield from self._reach(replace(target, pitch=LEVEL, easy_reach=0.9), scale=scale)
        upright, lip = sim.posture, (0, -side * min(shape.half[1], 0.03), shape.height)
        yield from glide(sim, upright._replace(roll=side * 1.3, tilt=side * 1.3), 0.4)
        for share in moves.eased(0.9):
            angle = side * (1.3 + 0.7 * share)
            sim.posture = upright._replace(roll=angle, tilt=angle)
            start = transformed(sim.pose_of(sim.world[item.id]).matrix, lip)
            sim.stream = Stream(start, end, item.liquid or WATER)
            self.happened = True
            if share > 0.3:
                self._happen()
            yield
        sim.stream = None
        yield from glide(sim, upright, 0.35)

    def _fill(self, item: Item, place: str) -> Motion:
        sim, furniture = self._sim, self._sim.furniture[place]
        spout, shape = furniture.spout, shape_of(self._world, item)
        tip = spout - _UP * 0.12
        tip[2] = max(tip[2], furniture.fixture.level + shape.grip + 0.01)
        ahead = max(sim.posture.ahead, 0.05)
        over = furniture.fixture.rim + shape.grip + 0.03
        yield from self._reach(Target(tip, LEVEL, ahead, over), ahead=ahead)
        sim.stream = Stream(spout, tip - _UP * shape.grip * 0.8, WATER)
        yield from glide(sim, sim.posture, 0.5)
        self._happen()
        yield from glide(sim, sim.posture, 0.4)
        sim.stream = None

    def _wipe(self, item: Item) -> Motion:
        sim, held = self._sim, self._world.held
        below = shape_of(self._world, held).grip if held else 0.03
        if furniture := sim.furniture.get(item.id):
            taken = [sim.pose_of(other).at for other in self._world.contents(item.id)]
            point = furniture.clearest(taken, sim.base) + furniture.slide(sim.opening(item.id))
        else:
            point = self._top(item)
        target = self._at(item, point + _UP * (below + 0.012), below)
        yield from self._reach(target)
        middle = sim.posture
        sideways = 0.0 if target.pitch != SLANTED else 0.07 / max(middle.reach, 0.5)

        def circling(share: float) -> arm.Posture:
            angle = 3 * math.tau * share
            reach = middle.reach - 0.02 * (1 - math.cos(angle))
            return middle._replace(turn=middle.turn + sideways * math.sin(angle), reach=reach)

        yield from moves.trace(sim, circling, 1.3)

    def _work(self, item: Item) -> Motion:
        """A fixture is worked by its control or its handle, and a thing by rubbing over it."""
        if item.rect or self._world.base(item).place == HAND:
            yield from self._press(item)
            yield from glide(self._sim, self._sim.posture, 0.8)
        else:
            yield from self._wipe(item)

    def _reach(self, target: Target, **hand: float) -> Motion:
        way = yield from moves.take_stance(self._sim, target)
        yield from moves.extend(self._sim, way, **hand)

    def _tucked(self) -> dict[str, float]:
        """What is held goes back under the palm, which frees the fingertips."""
        held = self._world.held
        return {"ahead": -shape_of(self._world, held).radius - 0.02} if held else {"fingers": 0.012}

    def _top(self, item: Item) -> Vector:
        lying = self._sim.pose_of(item)
        return np.asarray(lying.at + _UP * shape_of(self._world, item).height * lying.scale)

    def _holding(self, item: Item, lying: Pose, world: World, ahead: float) -> Target:
        grip = shape_of(world, item).grip
        tip = transformed(lying.matrix, (0, 0, grip))
        return self._at(item, tip, grip * lying.scale, short=ahead, world=world)

    def _at(
        self,
        item: Item,
        tip: Vector,
        below: float,
        *,
        short: float = 0.0,
        world: World | None = None,
    ) -> Target:
        """At or in `item`, coming in so that what hangs `below` the fingers passes over all else."""
        world, sim = world or self._world, self._sim
        base = world.base(item)
        place = base.id if base.rect else base.place
        furniture = sim.furniture.get(place)
        tip = np.array(
            [tip[0], tip[1], max(tip[2], furniture.fixture.level + 0.02 if furniture else 0)]
        )
        if furniture and math.isfinite(furniture.fixture.headroom):
            tip[2] = min(tip[2], furniture.fixture.level + furniture.fixture.headroom - 0.155)
            return Target(tip, LEVEL, short, behind=furniture)
        tops = [
            lying.at[2] + shape_of(world, world[key]).height * lying.scale
            for key, lying in list(sim.resting(world, place).items())[:40]
            if key != item.id and math.dist(lying.at[:2], tip[:2]) < 0.7
        ]
        rim = furniture.fixture.rim if furniture else 0.0
        over = max(tip[2] + 0.08, max([rim, *tops]) + below + 0.03)
        return Target(tip, STEEP if rim > tip[2] - 0.1 else SLANTED, short, float(over))


def _as_it_lies(lying: Pose, turn: float) -> dict[str, float]:
    yaw = math.remainder(lying.yaw - turn, math.tau)
    return {"yaw": yaw, "lean": lying.pitch, "tilt": lying.roll, "scale": lying.scale}
