"""Finds a way to render. A broken driver can crash a process, so each is tried in a child."""

import os
import subprocess
import sys
from functools import cache

_BACKENDS = {"linux": ["egl", "osmesa"], "darwin": ["cgl"]}
_PROBE = """import os, mujoco
mujoco.Renderer(mujoco.MjModel.from_xml_string('<mujoco/>'), 8, 8).render()
os._exit(0)"""


class GraphicsError(Exception):
    """OpenGL doesn't work here."""


@cache
def find_backend() -> str:
    """Also selects it, so call this before MuJoCo is first imported."""
    usual = _BACKENDS.get(sys.platform, ["glfw"])
    for backend in [os.environ["MUJOCO_GL"]] if "MUJOCO_GL" in os.environ else usual:
        try:
            subprocess.run(
                [sys.executable, "-P", "-c", _PROBE],
                env=os.environ | {"MUJOCO_GL": backend},
                capture_output=True,
                timeout=20,
                check=True,
            )
        except subprocess.SubprocessError:
            continue
        os.environ["MUJOCO_GL"] = backend
        return backend
    raise GraphicsError(
        "OpenGL doesn't work here, so the map is shown. On Linux, installing libosmesa6 gives 3D."
    )
