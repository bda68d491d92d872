"""The primitive steps of which plans are made. `item` and `place` are ids."""

from dataclasses import dataclass
from typing import Literal

from robot_sim.world.geometry import Point, Route


@dataclass(frozen=True)
class Drive:
    route: Route
    to: str | None = None
    step: Literal["drive"] = "drive"


@dataclass(frozen=True)
class Door:
    item: str
    open: bool
    step: Literal["door"] = "door"


@dataclass(frozen=True)
class Switch:
    item: str
    on: bool
    step: Literal["switch"] = "switch"


@dataclass(frozen=True)
class Grasp:
    item: str
    step: Literal["grasp"] = "grasp"


@dataclass(frozen=True)
class Release:
    item: str
    place: str
    at: Point | None = None
    step: Literal["release"] = "release"


@dataclass(frozen=True)
class Drop:
    item: str
    step: Literal["drop"] = "drop"


@dataclass(frozen=True)
class Cut:
    item: str
    step: Literal["cut"] = "cut"


@dataclass(frozen=True)
class Pour:
    item: str
    place: str
    step: Literal["pour"] = "pour"


@dataclass(frozen=True)
class Look:
    item: str
    step: Literal["look"] = "look"


@dataclass(frozen=True)
class Rest:
    """Let a thing come back to room temperature."""

    item: str
    step: Literal["rest"] = "rest"


Step = Drive | Door | Switch | Grasp | Release | Drop | Cut | Pour | Look | Rest
