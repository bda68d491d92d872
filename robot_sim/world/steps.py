"""The primitive steps of which plans are made. `item` and `place` are ids."""

from dataclasses import dataclass
from typing import Literal

from robot_sim.world.geometry import Point, Route

SLICES = 3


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
    remote: bool = False  # by a relay: at once, from anywhere, with no motion


@dataclass(frozen=True)
class Grasp:
    item: str
    step: Literal["grasp"] = "grasp"
    in_passing: bool = False  # it is borrowed or on its way, so where it came from stays as it is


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
    at: Point | None = None  # None is where the robot stands


@dataclass(frozen=True)
class Cut:
    item: str
    step: Literal["cut"] = "cut"
    pieces: int = SLICES


@dataclass(frozen=True)
class Pour:
    item: str
    place: str
    step: Literal["pour"] = "pour"
    servings: int | None = None  # None is all of it
    undoing: bool = False  # it takes back a pour or a fill, so nothing is lost


@dataclass(frozen=True)
class Fill:
    """Hold a vessel under the tap `place`, and run water into it."""

    item: str
    place: str
    step: Literal["fill"] = "fill"


@dataclass(frozen=True)
class Wipe:
    """Clean a fixture or a thing where it is, with what the robot holds."""

    item: str
    step: Literal["wipe"] = "wipe"


@dataclass(frozen=True)
class Look:
    item: str
    step: Literal["look"] = "look"


@dataclass(frozen=True)
class Rest:
    """Let a thing come back to room temperature."""

    item: str
    step: Literal["rest"] = "rest"


@dataclass(frozen=True)
class Work:
    """Do one of the scene's own actions to a thing, with what the robot holds or at a fixture."""

    item: str
    action: str
    place: str | None = None  # the fixture
    step: Literal["work"] = "work"


Step = (
    Drive | Door | Switch | Grasp | Release | Drop | Cut | Pour | Fill | Wipe | Look | Rest | Work
)


def name_of_step(step: Step) -> str:
    """As rules and scenes call it."""
    match step:
        case Door():
            return "open" if step.open else "close"
        case Switch():
            return "switch_on" if step.on else "switch_off"
        case Work():
            return step.action
        case _:
            return step.step
