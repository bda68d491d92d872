"""Chooses how many pixels a moving frame gets, so that motion stays smooth on a slow machine."""

import math
import statistics

_FEWEST = 640 * 360
_STEP = 0.75  # the share of the pixels that is kept at each step down
# Seconds for a frame, far enough apart that one step can't cross both.
_SLOW = 1 / 28
_QUICK = 1 / 40
_JUDGED = 5  # frames


class Resolution:
    def __init__(self, most: int) -> None:
        self._most = self._pixels = most
        self._seconds: list[float] = []

    def for_view(self, size: tuple[int, int]) -> tuple[int, int]:
        return at_most(size, self._pixels)

    def note(self, size: tuple[int, int], seconds: float) -> None:
        """A frame of this size took so long."""
        self._seconds.append(seconds)
        if len(self._seconds) < _JUDGED:
            return
        usual, self._seconds = statistics.median(self._seconds), []
        if usual > _SLOW:
            self._pixels = max(round(size[0] * size[1] * _STEP), _FEWEST)
        elif usual < _QUICK:
            self._pixels = min(round(self._pixels / _STEP), self._most)


def at_most(size: tuple[int, int], pixels: int) -> tuple[int, int]:
    scale = min(math.sqrt(pixels / (size[0] * size[1])), 1)
    return max(round(size[0] * scale), 1), max(round(size[1] * scale), 1)
