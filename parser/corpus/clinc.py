"""Imports CLINC150's unrelated speech as rows on which the robot must not act."""

import json
from pathlib import Path

from parser.corpus.rows import MAX_CORPUS_BYTES, UNRELATED, Row
from parser.corpus.splits import stable_fraction
from robot_sim.files import InputError, read_text

# Replies are the reply reader's business, and `smart_home` overlaps with lamps.
_LEFT_OUT = {"yes", "no", "maybe", "cancel", "repeat", "smart_home"}


def import_clinc(path: Path) -> dict[str, list[Row]]:
    """Upstream's training split gives `train` and `tune`; its validation split is our `test`."""
    file = path / "data_full.json" if path.is_dir() else path
    splits: dict[str, list[Row]] = {"train": [], "tune": [], "test": []}
    try:
        data = json.loads(read_text(file, MAX_CORPUS_BYTES))
        for name in ("train", "oos_train", "val", "oos_val"):
            for text, intent in data[name]:
                split = (
                    "test" if "val" in name else "tune" if stable_fraction(text) < 0.03 else "train"
                )
                if intent not in _LEFT_OUT:
                    splits[split].append(Row(text=text, program=None, group=UNRELATED))
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(f"{file}: not CLINC150's data_full.json") from error
    return splits
