from dataclasses import replace
from itertools import count

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor

from console.window.preferences import Preferences
from console.window.widgets import theme
from console.window.world.marks import Marks
from console.window.world.room_widget import Showing
from console.window.world.world_view import WorldView
from robot_sim.bodies.physical.lights import LIGHTS
from robot_sim.bodies.physical.parts import in_space
from robot_sim.bodies.physical.rendering.camera import Camera, Shot
from robot_sim.language.reader import read_program
from robot_sim.planning.planner import make_plan
from robot_sim.world.effects import apply
from robot_sim.world.steps import Drop, Grasp

both = pytest.mark.parametrize("view", ["map", "3D"], indirect=True)
in_3d = pytest.mark.parametrize("view", ["3D"], indirect=True)


@pytest.fixture
def view(request, qtbot, kitchen):
    theme.apply("light")
    view = WorldView(kitchen, Preferences(view=request.param))
    view.resize(480, 300)
    view.show()
    if request.param == "3D":
        request.getfixturevalue("graphics")
        view.choose()
        qtbot.waitUntil(lambda: bool(view.body_for(kitchen) and view.view_3d), timeout=30_000)
        renderer = view.view_3d.frames.renderer
        renderer.quality = replace(renderer.quality, passes=0)
    yield view
    view.close_down()
    view.deleteLater()


def shown(view, world, marks=Marks(), state=None):  # noqa: B008 - it is frozen
    view.display(world, marks, state)
    view.settle()
    image = view.grab().toImage()
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., 2::-1]


def texts(view):
    return [label.text for label, _ in view.currentWidget().labels]


def share_of(color, pixels):
    return (np.abs(pixels - np.array(QColor(color).getRgb()[:3])).max(2) < 24).mean()


@both
def test_only_what_is_in_play_or_pointed_at_is_labelled(view, kitchen, qtbot):
    shown(view, kitchen)
    assert texts(view) == []
    qtbot.mouseMove(view.currentWidget(), QPoint(1, 1))
    qtbot.mouseMove(view.currentWidget(), view.where("bread").toPoint())
    qtbot.waitUntil(lambda: bool(view.grab()) and texts(view) == ["bread"])
    shown(view, kitchen, Marks(("tomato",)))
    assert texts(view)[0] == "tomato"
    view._preferences.all_labels = True
    shown(view, kitchen)
    assert {"egg", "kettle", "dirty plate"} <= set(texts(view))


@both
def test_a_loss_stays_marked_and_its_spill_shows(view, kitchen):
    world, _ = apply(kitchen, Grasp("wine_bottle"))
    world, _ = apply(world, Drop("wine_bottle", at=(2.2, 3.6)))
    shown(view, world, Marks(("wine_bottle",), frozenset({"wine_bottle"})))
    after = shown(view, world)
    assert texts(view) == ["broken wine bottle, wine spilled"]
    assert share_of("#8a1f3d", after) > 0.002 > 2 * share_of("#8a1f3d", shown(view, kitchen))


@both
def test_the_robots_light_shows_the_state(view, kitchen):
    lights = {"ready": "idle", "waiting": "asking", "moving": "moving"}
    lights |= {"paused": "paused", "stopped": "stopped"}
    pictures = {light: shown(view, kitchen, state=state) for state, light in lights.items()}
    for light, color in LIGHTS.items():
        assert max(pictures, key=lambda each: share_of(color, pictures[each])) == light


@both
def test_left_is_left_and_the_front_is_lower(view, kitchen):
    shown(view, kitchen)
    tomato, sponge, keys = map(view.where, ("tomato", "dish_sponge", "key_chain"))
    assert (tomato.x() < sponge.x(), sponge.y() < keys.y()) == (True, True)


@in_3d
def test_a_closed_fridge_is_looked_into_only_when_what_is_in_it_matters(view, kitchen):
    shown(view, kitchen, Marks(("fridge",)))
    assert not view.view_3d.can_point_at(kitchen["egg"])
    shown(view, kitchen, Marks(("egg",)))
    assert view.view_3d.group_at(view.where("lettuce")) == [kitchen["lettuce"]]


@in_3d
def test_the_camera_goes_to_what_matters_unless_the_user_has_taken_it(view, kitchen, qtbot):
    camera = view.view_3d.camera
    shown(view, kitchen)
    whole = camera.shot
    shown(view, kitchen, Marks(("kettle",)))
    assert camera.shot.distance < whole.distance / 2
    qtbot.keyClick(view.view_3d, Qt.Key.Key_Left)
    taken = camera.shot
    shown(view, kitchen)
    assert camera.shot == taken
    view.reset_camera()
    shown(view, kitchen)
    assert camera.shot == whole


@in_3d
def test_a_still_is_refined_and_then_nothing_more_is_drawn(view, kitchen, qtbot):
    frames, quick = view.view_3d.frames, shown(view, kitchen).astype(int)
    frames.renderer.quality = replace(frames.renderer.quality, passes=4)
    view.view_3d.refresh()
    qtbot.waitUntil(lambda: not frames.busy, timeout=30_000)
    view.display(kitchen, Marks())
    assert not frames.busy
    fine = shown(view, kitchen).astype(int)
    assert np.square(np.diff(fine, axis=1)).sum() < np.square(np.diff(quick, axis=1)).sum()


@in_3d
def test_a_still_camera_gets_every_pixel_and_smooth_edges_on_a_slow_machine_too(view, kitchen):
    frames = view.view_3d.frames
    frames._resolution.for_view = lambda _: (240, 150)
    shown(view, kitchen)
    view.view_3d.camera.steer(5, 0, 1, 100)
    view.settle(still=False)
    assert frames.image.width() == 240
    steady = shown(view, kitchen).astype(int)
    assert frames.image.width() == 480
    plain = frames.renderer.render(frames.shown.picture, (480, 300)).result()[..., :3].astype(int)
    assert np.square(np.diff(steady, axis=1)).sum() < 0.9 * np.square(np.diff(plain, axis=1)).sum()


@in_3d
def test_drawing_only_what_changed_gives_the_whole_picture(view, kitchen):
    from robot_sim.bodies.physical.rendering.renderer import Renderer  # noqa: PLC0415

    view.view_3d.camera.steer(0, 0, 1.5, 100)
    frames, size, fresh = view.view_3d.frames, (480, 300), Renderer()
    world, seen = kitchen, {shown(view, kitchen).tobytes()}
    for step in make_plan(read_program("(put knife drawer)"), kitchen).steps:
        world, _ = apply(world, step)
        updated = shown(view, world)
        fresh.update(frames.shown.picture, (1, 1)).result()  # another size makes it draw all
        whole = fresh.update(frames.shown.picture, size).result()[..., 2::-1].astype(int)
        assert (np.abs(whole - updated).max(2) > 24).sum() < 5
        seen.add(updated.tobytes())
    fresh.close()
    assert len(seen) > 4


def test_the_camera_comes_to_rest_and_does_not_start_for_a_little():
    camera, goal = Camera(Shot((0, 0, 0), 5)), Shot((2, 0, 0), 5)
    camera.aim(goal)
    for _ in range(60):
        camera.advance(1 / 30)
    assert camera.shot == goal
    camera.aim(Shot((2.03, 0, 0), 5))
    camera.advance(1)
    assert (camera.shot, camera.gliding) == (goal, False)


@in_3d
def test_the_settings_for_a_gpu_draw_the_same_room(view, kitchen):
    from robot_sim.bodies.physical.rendering.renderer import ON_A_GPU, Renderer  # noqa: PLC0415

    usual, renderer = shown(view, kitchen), Renderer(replace(ON_A_GPU, shadow_map=512))
    pixels = renderer.render(view.view_3d.frames.shown.picture, (480, 300)).result()
    renderer.close()
    assert np.abs(pixels[..., 2::-1].astype(int) - usual).mean() < 4


@in_3d
def test_on_macos_two_views_draw_on_the_main_thread(view, kitchen, monkeypatch):
    from robot_sim.bodies.physical.rendering.renderer import Renderer  # noqa: PLC0415

    shown(view, kitchen)
    usual = shown(view, kitchen)  # the camera is still by now
    monkeypatch.setattr("sys.platform", "darwin")
    first, second = Renderer(), Renderer()
    monkeypatch.undo()
    future = first.update(view.view_3d.frames.shown.picture, (480, 300))
    assert future.done()
    assert np.array_equal(future.result()[..., 2::-1], usual)
    first.close()
    second.close()


@in_3d
def test_the_map_takes_over_if_rendering_fails(view, kitchen, qtbot):
    view.view_3d.frames.renderer._painter._prepare = lambda *_: 1 / 0
    with qtbot.waitSignal(view.problem, timeout=30_000) as problem:
        view.view_3d.refresh()
    view.body_for(kitchen)
    assert ("the map is shown" in problem.args[0], view.currentWidget()) == (True, view.map)


@in_3d
def test_the_robot_never_drives_out_of_the_picture(view, kitchen):
    from robot_sim.bodies.physical.body import PhysicalBody  # noqa: PLC0415

    body, view_3d = PhysicalBody(view.view_3d.simulation, count(step=0.05).__next__), view.view_3d
    drive = make_plan(read_program("(go stove)"), kitchen).steps[0]
    body.begin(drive, kitchen)
    away = []
    while not body.is_finished():
        view_3d.display(Showing(kitchen, Marks(), "moving", False), drive, follow=False)
        view_3d.arrive()
        away.append(
            view_3d.camera.shot.project(in_space(view_3d.simulation.base, 1.0)[None])[0, :2]
        )
    assert len(away) > 10
    assert (np.abs(away) < (0.8, 0.5)).all()
