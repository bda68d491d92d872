import os
import shutil
import socket
import sys
from pathlib import Path

import pytest
from huggingface_hub import try_to_load_from_cache
from hypothesis import HealthCheck, settings

from console.configuration import Setup
from robot_sim.bodies.physical.graphics import GraphicsError, find_backend
from robot_sim.world.scene_loader import load_scene
from tests.harness.sound_server import sound_server

if sys.platform == "linux" and not os.environ.get("DISPLAY"):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile(
    "steady", deadline=None, derandomize=True, suppress_health_check=list(HealthCheck)
)
settings.load_profile("steady")
try:
    find_backend()  # before anything imports MuJoCo
    NO_GRAPHICS = None
except GraphicsError as error:
    NO_GRAPHICS = str(error)


def _skip_unless(condition, reason):
    if not condition:
        (pytest.fail if os.environ.get("DIDYOUMEAN_NO_SKIPS") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def skip_unless():
    return _skip_unless


@pytest.fixture(autouse=True)
def _private_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.delenv("VOSK_MODEL_PATH", raising=False)


@pytest.fixture
def graphics():
    _skip_unless(not NO_GRAPHICS, str(NO_GRAPHICS))


@pytest.fixture
def stalled_server():
    """The address of a server that takes connections and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield f"http://127.0.0.1:{server.getsockname()[1]}"


@pytest.fixture(scope="session")
def public_data():
    folder = os.environ.get("DIDYOUMEAN_DATA")
    _skip_unless(folder, "DIDYOUMEAN_DATA doesn't name a folder with the public data sets")
    return Path(folder)


def _cached_model(name):
    folder = Path(__file__).parents[1] / ".cache" / name
    _skip_unless(folder.is_dir(), f"no {name} model; script/test fetches it")
    return folder


@pytest.fixture(scope="session")
def vosk_model():
    return _cached_model("vosk")


@pytest.fixture(scope="session")
def whisper_model():
    return _cached_model("whisper-base.en")


@pytest.fixture(scope="session")
def language_model():
    hub_id = "google/flan-t5-small"
    is_fetched = isinstance(try_to_load_from_cache(hub_id, "model.safetensors"), str)
    _skip_unless(is_fetched, f"no {hub_id}; script/test fetches it")
    return hub_id


@pytest.fixture(scope="session")
def kitchen():
    return load_scene("kitchen").world


@pytest.fixture(scope="session")
def parser():
    return Setup().neural_parser


@pytest.fixture(scope="session", autouse=True)
def has_sound():
    """Every test hears and speaks through a private server, never through the real devices."""
    if not shutil.which("pulseaudio"):
        yield False
        return
    with sound_server():
        yield True
