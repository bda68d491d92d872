"""The threshold's trade-off as it was measured. `script/curve.py` writes the counts."""

from pydantic import BaseModel, ConfigDict

import assets
from robot_sim.files import read_toml

CURVE = assets.ROOT / "demos" / "curve.toml"


class Point(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    threshold: float
    passed: int  # the threshold and the check of words
    wrong: int  # of those


class Curve(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    source: str
    irreversible: int  # commands, of which each point counts some
    points: tuple[Point, ...]


def read_curve() -> Curve:
    return read_toml(CURVE, Curve)
