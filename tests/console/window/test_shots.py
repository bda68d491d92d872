import numpy as np
import pytest

from console.window.world.shots import empty_share, shot_of
from robot_sim.bodies.physical.rendering.camera import Shot
from robot_sim.bodies.physical.scenery import Scenery
from robot_sim.bodies.physical.simulation import Simulation
from robot_sim.world.scene import shipped_scenes
from robot_sim.world.scene_loader import load_scene

WIDE = 16 / 9


def test_a_ray_goes_through_what_is_seen_at_its_place():
    shot, point = Shot((2, -1, 1), 5), np.array([[2.6, -0.4, 0.3]])
    [ray] = shot.rays(shot.project(point)[:, :2])
    assert np.cross(ray, point[0] - shot.eye) == pytest.approx([0, 0, 0], abs=1e-9)


@pytest.mark.parametrize("scene", shipped_scenes())
def test_each_thing_is_in_its_shot_and_the_room_fills_most_of_it(scene):
    world = load_scene(scene).world
    scenery, empty = Scenery(Simulation(world)), []
    for item in world:
        shot = shot_of(scenery, (item.id,), WIDE)
        [(right, down, _)] = shot.project(scenery.box(item)[1:])
        assert (abs(right) < WIDE / 2, abs(down) < 0.5, shot.eye[0] > 0) == (True,) * 3, item.id
        empty.append(empty_share(shot, WIDE, world))
    assert np.mean(empty) < 0.1


def test_the_camera_goes_round_a_robot_that_would_hide_its_work(kitchen):
    scenery = Scenery(Simulation(kitchen))
    usual = shot_of(scenery, ("sink",), WIDE)
    sink = scenery.simulation.furniture["sink"].middle
    in_the_way = (sink - usual.forward * 0.6) * (1, 1, 0)
    assert shot_of(scenery, ("sink",), WIDE, robot=in_the_way).azimuth != usual.azimuth
