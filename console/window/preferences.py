"""What the window remembers between runs."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

import platformdirs
from pydantic import BaseModel, Field

from console.gate.policy import Mode, Share
from robot_sim.files import InputError, read_json


class Preferences(BaseModel, validate_assignment=True):
    format: Literal[1] = 1
    theme: Literal["system", "light", "dark"] = "system"
    large_type: bool = False
    view: Literal["3D", "map"] = "3D"
    follow: bool = False
    all_labels: bool = False
    speed: float = Field(default=1.0, ge=0.25, le=8)
    size: tuple[int, int] = (1280, 760)
    scene: str | None = None
    history: list[str] = []
    threshold: Share | None = None  # None: the certified one
    threshold_model: str = ""  # the digest of the model for which it was chosen
    mode: Mode = Mode.CHOSEN
    paraphrase: Literal["grammar", "neural"] = "grammar"
    speech_model: Path | None = None
    microphone: str = ""
    open_microphone: bool = False
    wake_word: bool = False
    keep_audio: bool = False
    muted: bool = False
    voice: str = ""
    rate: int = Field(default=175, ge=80, le=400)

    def save(self) -> None:
        with suppress(OSError):  # a read-only home must not keep the window from closing
            _path().parent.mkdir(parents=True, exist_ok=True)
            _path().write_text(self.model_dump_json(indent=1), "utf-8")


def load_preferences() -> Preferences:
    try:
        return read_json(_path(), Preferences)
    except InputError:
        return Preferences()


def _path() -> Path:
    return platformdirs.user_config_path("didyoumean", appauthor=False) / "preferences.json"
