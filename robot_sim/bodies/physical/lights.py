"""The colour of the robot's light in each state, on the map and in 3D."""

from typing import Literal

Light = Literal["idle", "asking", "moving", "paused", "stopped"]
LIGHTS: dict[Light, str] = {
    "idle": "#3ddc84",
    "asking": "#ffb020",
    "moving": "#38b6ff",
    "paused": "#b98cff",
    "stopped": "#ff3b30",
}
