"""Where the window keeps each scene's household."""

import hashlib
import os
from pathlib import Path

import platformdirs

from console.configuration import Setup
from robot_sim.world.scene import scene_path, shipped_scenes

_LONGEST_STEM = 50  # characters


def household_file(scene: str, setup: Setup, *, in_data_folder: bool) -> Path | None:
    """A file that was given belongs to the scene that it was given with. Raises InputError."""
    if not (setup.household or in_data_folder):
        return None
    name = _name_for(scene)
    if setup.household and name == _name_for(setup.scene):
        return setup.household
    data = platformdirs.user_data_path("didyoumean", appauthor=False)
    return data / "households" / f"{name}.toml" if in_data_folder else None


def _name_for(scene: str) -> str:
    """Two scene files of one name, in different folders, have a household each."""
    path = scene_path(scene).resolve()
    if path.stem in shipped_scenes() and path == scene_path(path.stem).resolve():
        return path.stem
    return f"{path.stem[:_LONGEST_STEM]}-{hashlib.sha256(os.fsencode(path)).hexdigest()[:8]}"
