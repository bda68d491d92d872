"""Makes the README's animation from the tour: a sure loss, a doubtful one, the gate off and on.

xvfb-run -s "-screen 0 1920x1080x24" python script/animation.py
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from PIL.ImageQt import fromqpixmap
from screenshots import Player, arguments, begin, playing

from console.demo.script import Demo
from console.window.preferences import Preferences

OUT = Path(__file__).parents[1] / "docs" / "tour.webp"
MOST_BYTES = 1_500_000
SIZE = (1280, 720)
FRAME, READING, LOOKING = 130, 4200, 2200  # ms for a frame of motion, an outcome and a command
TICKS_A_FRAME = 3

Frame = tuple[Image.Image, int]


def excerpt(tour: Demo) -> Demo:
    rules: list[str | None] = [step.rule for step in tour.steps]
    sure, doubtful, off = map(rules.index, ("clear", "threshold", "ungated"))
    steps = [tour.steps[number] for number in (sure, doubtful, off, off + 1)]
    steps[0] = steps[0].model_copy(update={"chapter": tour.chapter_at(sure)})
    return tour.model_copy(update={"steps": tuple(steps)})


def film(player: Player, steps: int) -> Iterator[Frame]:
    """The camera is held while the robot moves, since only what changes takes up bytes."""
    for _ in range(steps):
        player.say_next()
        if player.is_moving():
            yield fromqpixmap(player.picture()), LOOKING
            player.hold_camera()
        while player.is_moving():
            for _ in range(TICKS_A_FRAME):
                player.tick()
            yield fromqpixmap(player.picture()), FRAME
        yield fromqpixmap(player.picture()), READING
        player.window.view.reset_camera()


def save(frames: list[Frame], path: Path) -> None:
    """At the best quality that fits."""
    first, *rest = (image.convert("RGB") for image, _ in frames)
    durations = [duration for _, duration in frames]
    for quality in (88, 78, 65, 50):
        first.save(
            path,
            save_all=True,
            append_images=rest,
            duration=durations,
            quality=quality,
            minimize_size=True,
        )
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
    with playing(demo, setup, Preferences(size=SIZE, theme="light", muted=True)) as player:
        frames = list(film(player, len(demo.steps)))
    save(frames, given.out)


if __name__ == "__main__":
    main()
