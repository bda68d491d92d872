"""Which rows of a corpus may count towards a certificate. No label plays a part in that."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import get_args

from parser.calibration.certificate import Chosen
from parser.corpus.rows import WALK, Row, line_of
from parser.seen import normalised

REPEATED, SEEN, SPOKEN = "repeated", "trained_or_tuned_on", "spoken"


@dataclass(frozen=True)
class Screened:
    rows: tuple[Row, ...]
    left_out: dict[str, int]
    chosen: Chosen  # the weakest way in which any row was chosen

    @property
    def digest(self) -> str:
        lines = "".join(sorted(map(line_of, self.rows)))
        return hashlib.sha256(lines.encode(errors="replace")).hexdigest()


def screen(rows: Sequence[Row], was_seen: Callable[[str], bool]) -> Screened:
    """Of a repeated sentence, the first row counts."""
    kept: dict[str, Row] = {}
    left_out = Counter({REPEATED: 0, SEEN: 0, SPOKEN: 0})
    for row in (row for row in rows if row.group != WALK):
        key = normalised(row.text)
        if row.spoken:
            left_out[SPOKEN] += 1
        elif was_seen(row.text):
            left_out[SEEN] += 1
        elif key in kept:
            left_out[REPEATED] += 1
        else:
            kept[key] = row
    ways = {row.chosen or "not stated" for row in rows} or {"not stated"}
    chosen: Chosen = [way for way in get_args(Chosen) if way in ways][-1]
    return Screened(tuple(kept.values()), dict(left_out), chosen)
