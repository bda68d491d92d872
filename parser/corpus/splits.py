"""Splits a corpus by writer, so that no person's sentences serve two purposes."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from itertools import compress

from parser.corpus.rows import WALK, Row

SHARES = {"train": 0.70, "tune": 0.05, "certify": 0.15, "test": 0.10}
_FEWEST_WRITERS = 6


def stable_fraction(text: str) -> float:
    """A number in [0, 1) that depends on `text` alone."""
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:6]) / 2**48


def split_by_writer(rows: Sequence[Row]) -> dict[str, list[Row]]:
    # Which walks are kept depends on the vocabulary; a new synonym must not move a writer.
    sizes = Counter(row.writer or "" for row in rows if row.group != WALK)
    quota = {name: share * sizes.total() for name, share in SHARES.items()}
    filled = dict.fromkeys(SHARES, 0)
    home = {}
    for writer in sorted(sizes, key=stable_fraction):
        # One prolific writer must not be most of a held-out set.
        roomy = [n for n in SHARES if n == "train" or sizes[writer] <= quota[n] / _FEWEST_WRITERS]
        home[writer] = min(roomy, key=lambda name: filled[name] / quota[name])
        filled[home[writer]] += sizes[writer]
    return {name: [row for row in rows if home[row.writer or ""] == name] for name in SHARES}


def hold_out(rows: Sequence[Row], share: float) -> tuple[list[Row], list[Row]]:
    """The rest, and about `share` of the rows: by writer, or by sentence if there are few writers."""
    by_writer = len({row.writer for row in rows}) * share >= _FEWEST_WRITERS
    held = [stable_fraction(str(row.writer) if by_writer else row.text) < share for row in rows]
    if all(held):
        return list(rows), []
    return list(compress(rows, (not h for h in held))), list(compress(rows, held))
