"""What the window remembers between runs. A setting that can't be used gives way to its default."""

import json
import logging
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import platformdirs
from pydantic import AfterValidator, BaseModel, Field

from console.gate.policy import Mode, Share
from console.outputs import writing
from robot_sim.files import MAX_SETTINGS_BYTES, InputError, read_text

_LEAST_THRESHOLD = 0.5  # below it, a loss that is likelier wrong than right would run unasked
_LONGEST_NAME = 1000  # characters
_log = logging.getLogger(__name__)


def _plain(value: str | Path) -> str | Path:
    if "\0" in str(value) or len(str(value).encode()) > _LONGEST_NAME:
        raise ValueError("not a name")
    return value


_Name = Annotated[str, AfterValidator(_plain)]
_Pixels = Annotated[int, Field(ge=1, le=8192)]


class Preferences(BaseModel, validate_assignment=True):
    format: Literal[1] = 1
    theme: Literal["system", "light", "dark"] = "system"
    large_type: bool = False
    view: Literal["3D", "map"] = "3D"
    stage: bool = False  # the strip that tells each command's story
    follow: bool = False
    all_labels: bool = False
    speed: float = Field(default=1.0, ge=0.25, le=8)
    size: tuple[_Pixels, _Pixels] = (1280, 760)
    scene: _Name | None = None
    history: list[str] = []
    threshold: Share | None = None  # None: the certified one
    threshold_parser: _Name = ""  # the one for which it was chosen, unless that was the shipped one
    knows_default: bool = True  # that a confident loss runs unasked; the first release always asked
    mode: Mode = Mode.CHOSEN
    paraphrase: Literal["grammar", "neural"] = "grammar"
    speech_model: Annotated[Path, AfterValidator(_plain)] | None = None
    hears_again: bool = True  # with the second model, where the first is unsure
    microphone: _Name = ""
    open_microphone: bool = False
    wake_word: bool = False
    any_speech_pauses: bool = True  # also without the key or the wake word
    keep_audio: bool = False
    muted: bool = False
    tones: bool = True
    voice: _Name = ""
    rate: int = Field(default=175, ge=80, le=400)

    def save(self) -> None:
        # A read-only home must not keep the window from closing.
        with suppress(InputError, OSError):
            _path().parent.mkdir(parents=True, exist_ok=True)
            with writing(_path(), private=True) as draft:
                draft.write_text(json.dumps(self.model_dump(mode="json"), indent=1), "utf-8")


def load_preferences() -> Preferences:
    """The gate is never off at the start: that has to be chosen each time."""
    stored, usable = _stored(), {}
    for name, value in stored.items():
        with suppress(ValueError, RecursionError):
            Preferences.model_validate({name: value}).model_dump_json()
            usable[name] = value
    if unusable := [name for name in stored if name not in usable]:
        _log.warning("%s: can't use %s, so the default counts", _path(), ", ".join(unusable))
    preferences = Preferences.model_validate({"knows_default": not usable} | usable)
    if preferences.mode is Mode.ACCEPT:
        preferences.mode = Mode.CHOSEN
    if preferences.threshold is not None and preferences.threshold < _LEAST_THRESHOLD:
        preferences.threshold = None
    return preferences


def _stored() -> dict[str, object]:
    with suppress(InputError, OSError, ValueError, RecursionError):
        stored = json.loads(read_text(_path(), MAX_SETTINGS_BYTES)) if _path().is_file() else {}
        if isinstance(stored, dict):
            return stored
    _log.warning("%s holds no settings that can be read, so the defaults count", _path())
    return {}


def _path() -> Path:
    return platformdirs.user_config_path("didyoumean", appauthor=False) / "preferences.json"
