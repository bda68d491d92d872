"""Makes the README's animation from the tour: a confident loss, and then the gate off and on.

xvfb-run -s "-screen 0 1920x1080x24" python script/animation.py
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from PIL.ImageQt import fromqpixmap
from screenshots import TICK, Player, arguments, begin, playing

from console.demo.script import Demo
from console.window.preferences import Preferences

OUT = Path(__file__).parents[1] / "docs" / "tour.webp"
MOST_BYTES = 1_500_000
SIZE = (1280, 720)
FRAME, READING, LOOKING = 200, 3800, 2600  # ms for a frame of motion, a question and an outcome
TICKS_A_FRAME = 3

Frame = tuple[Image.Image, int]


def excerpt(tour: Demo) -> Demo:
    off = next(n for n, step in enumerate(tour.steps) if step.rule == "ungated")
    sure = next(step for step in tour.steps if step.rule == "clear")
    steps = (sure.model_copy(update={"chapter": "Sure enough"}), *tour.steps[off : off + 2])
    return tour.model_copy(update={"steps": steps})


def film(player: Player, steps: int) -> Iterator[Frame]:
    for _ in range(steps):
        player.say_next()
        moves = player.is_moving()
        if moves:
            yield fromqpixmap(player.picture()), LOOKING
        while player.is_moving():
            for _ in range(TICKS_A_FRAME):
                player.tick(TICK)
            if solid := player.window.view.solid:
                solid.arrive()
            yield fromqpixmap(player.picture(still=False)), FRAME
        yield fromqpixmap(player.picture()), LOOKING if moves else READING


def save(frames: list[Frame], path: Path) -> None:
    """At the best quality that fits."""
    first, *rest = (image.convert("RGB") for image, _ in frames)
    durations = [duration for _, duration in frames]
    for quality in (85, 75, 60, 45, 30):
        first.save(path, save_all=True, append_images=rest, duration=durations, quality=quality)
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
    # It begins with the question, since some viewers show the first frame alone.
    save([frames[-1], *frames[:-1]], given.out)


if __name__ == "__main__":
    main()
