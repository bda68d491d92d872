"""Tells what sort of speech model a folder holds, and finds the best one on this machine."""

import os
import re
from pathlib import Path

import platformdirs

from console.speech.audio import SpeechError

SECOND_FOLDER = "whisper-base.en"
SECOND_MODEL = f"openai/{SECOND_FOLDER}"


def is_model(folder: Path) -> bool:
    return is_vosk(folder) or is_whisper(folder)


def is_vosk(folder: Path) -> bool:
    return _has(folder, "am/final.mdl")


def takes_word_lists(folder: Path) -> bool:
    """A Vosk model with a ready-made graph ignores a word list, and only warns of that."""
    return _has(folder, "graph/HCLr.fst", "graph/Gr.fst") and not _has(folder, "graph/HCLG.fst")


def is_whisper(folder: Path) -> bool:
    return _has(folder, "config.json", "model.safetensors")


def _has(folder: Path, *names: str) -> bool:
    return all(os.path.isfile(folder / name) for name in names)  # noqa: PTH113 - Path's raises if unreadable


def models_folder() -> Path:
    return platformdirs.user_data_path("didyoumean", appauthor=False) / "speech"


def find_model() -> Path | None:
    """The best fitting model for English. Of two alike, the one in the earlier folder."""
    roots = [*map(Path, filter(None, [os.environ.get("VOSK_MODEL_PATH")])), models_folder()]
    folders = [folder for root in roots for folder in (root, *sorted(root.glob("[!.]*")))]
    folders += sorted(Path.home().glob(".cache/vosk/*"))
    usable = [f for f in folders if is_model(f) and _language(f) in ("en", None)]
    return max(usable, key=_fitness, default=None)


def find_second_model() -> Path | None:
    """The one that hears again, if it has been fetched."""
    folder = models_folder() / SECOND_FOLDER
    return folder if is_whisper(folder) else None


def _language(folder: Path) -> str | None:
    """By the makers' way of naming models. None if the name doesn't tell."""
    named = re.match(r"vosk-model-(?:small-)?([a-z]{2,3})(?:-|$)", folder.name.lower())
    return named[1] if named else "en" if folder.name.endswith(".en") else None


def _fitness(folder: Path) -> tuple[bool, ...]:
    """Vosk hears a stop at once, and with word lists it hears replies and commands best."""
    english, american = _language(folder) == "en", "en-us" in folder.name.lower()
    return is_vosk(folder), takes_word_lists(folder), english, american


def what_is_missing(first: Path | None) -> str:
    """Says what would be downloaded. It is empty if nothing would be."""
    models = {
        "Vosk's speech model (40 MB) from its makers": first,
        "Whisper's model for noisy rooms (290 MB) from the Hugging Face hub": find_second_model()
        or (first and is_whisper(first)),
    }
    return ", and ".join(name for name, found in models.items() if not found)


def require_model() -> Path:
    if found := find_model():
        return found
    raise SpeechError(
        "There is no speech model yet. Run `didyoumean doctor --fetch`, or give --speech-model DIR."
    )
