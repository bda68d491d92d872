"""Makes the README's animation from the tour: a sure loss, a misreading, the gate off and on.

xvfb-run -s "-screen 0 1920x1080x24" python script/animation.py
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from PIL.ImageQt import fromqpixmap
from screenshots import TICK, Player, arguments, begin, playing, wait

from console.demo.script import Demo
from console.gate.policy import Mode
from console.window.preferences import Preferences
from robot_sim.bodies.physical.rendering.camera import Camera

OUT = Path(__file__).parents[1] / "docs" / "tour.webp"
MOST_BYTES = 1_090_000
WINDOW, SIZE = (1280, 720), (1024, 576)
FRAME, READING, LOOKING = 160, 5000, 2200  # ms for a frame of motion, an outcome and a command
TICKS_A_FRAME = 3
KEEPING_UP = 2.5  # times the window's glide, which lets a driving robot reach the picture's edge
SMALLEST = {"save_all": True, "minimize_size": True, "method": 6}

Frame = tuple[Image.Image, int]


def excerpt(tour: Demo) -> Demo:
    """Each step gets the settings that the steps left out would have made."""
    settings = {
        "clear": {"threshold": tour.steps[0].threshold},
        "threshold": {},
        "ungated": {"mode": Mode.ACCEPT, "fresh": True},
        "surprise": {"mode": Mode.CHOSEN, "fresh": True, "chapter": "With the gate on"},
    }
    rules: list[str | None] = [step.rule for step in tour.steps]
    steps = tuple(
        tour.steps[number].model_copy(update={"chapter": tour.chapter_at(number), **changes})
        for number, changes in zip(map(rules.index, settings), settings.values(), strict=True)
    )
    return tour.model_copy(update={"steps": steps})


def picture(player: Player) -> Image.Image:
    player.window.line.setPlaceholderText("")
    player.window.line.clearFocus()  # or its cursor would flicker
    return fromqpixmap(player.picture()).convert("RGB").resize(SIZE, Image.Resampling.LANCZOS)


def motion(player: Player) -> Iterator[Frame]:
    """The window's camera glides in real time, so one like it does so on the player's clock."""
    view = player.window.view.view_3d
    if view is None:
        sys.exit("The animation needs the 3D view, which doesn't work here.")
    camera, gliding = view.camera, Camera(view.camera.shot)
    while player.is_moving():
        for _ in range(TICKS_A_FRAME):
            player.tick()
            view.arrive()
            gliding.aim(camera.shot)
            gliding.advance(KEEPING_UP * TICK)
        camera.aim(gliding.shot)
        camera.arrive()
        camera.pan(0, 0)  # which holds it for the picture
        yield picture(player), FRAME
        camera.reset()


def film(player: Player, steps: int) -> Iterator[Frame]:
    for _ in range(steps):
        player.say_next()
        if player.is_moving():
            yield picture(player), LOOKING
            yield from motion(player)
        wait(lambda: False, 1.5)  # a question's buttons are disabled at first
        yield picture(player), READING


def save(frames: list[Frame], path: Path) -> None:
    """At the best quality that fits."""
    (first, *rest), durations = zip(*frames, strict=True)
    for quality in range(70, 45, -5):
        first.save(path, append_images=rest, duration=durations, quality=quality, **SMALLEST)
        if path.stat().st_size <= MOST_BYTES:
            print(f"{path}: {len(frames)} frames, {path.stat().st_size} bytes, quality {quality}")
            return
    sys.exit(f"{path} is larger than {MOST_BYTES} bytes; film fewer frames")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--out", type=Path, default=OUT)
    given = parser.parse_args()
    tour, setup = begin(given)
    demo = excerpt(tour)
    with playing(demo, setup, Preferences(size=WINDOW, theme="light", muted=True)) as player:
        frames = list(film(player, len(demo.steps)))
    save(frames, given.out)


if __name__ == "__main__":
    main()
