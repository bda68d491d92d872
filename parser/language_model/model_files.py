"""Finds a language model's files, in a folder or on the hub, and says which version they are."""

import hashlib
import sys
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from huggingface_hub import hf_hub_download, model_info, try_to_load_from_cache
from huggingface_hub.errors import HFValidationError
from huggingface_hub.utils.tqdm import disable_progress_bars

from robot_sim.files import InputError

# No code and no pickles.
_PATTERNS = ("*.safetensors", "*.json", "*.jinja", "*.txt", "*.model")
_OTHER_COPIES = ("*/*", "consolidated*")
_TRAINING_RECORDS = ("*_results.json", "trainer_state.json")
_TIMEOUT = 10  # seconds that the hub may take to answer


@dataclass(frozen=True)
class ModelFiles:
    name: str
    folder: Path
    version: str


def find_model(name: str) -> ModelFiles:
    """`name` is a folder, or else a hub id, perhaps with `@REVISION`."""
    if name and (folder := Path(name).expanduser()).is_dir():
        files = ModelFiles(str(folder.resolve()), folder, _digest(folder))
    else:
        folder = _download(name)
        files = ModelFiles(name, folder, f"{name.partition('@')[0]}@{folder.name}")
    if not (folder / "config.json").is_file():
        raise InputError(f"{name} isn't a model for transformers: it has no config.json")
    if not any(folder.glob("*.safetensors")):
        raise InputError(f"{name} has no .safetensors file, and weights are read from no other")
    return files


def _download(name: str) -> Path:
    hub_id, _, revision = name.partition("@")
    if not (sys.stderr and sys.stderr.isatty()):
        disable_progress_bars()
    try:
        return _fetch_files(hub_id, revision or None)
    except HFValidationError as error:
        raise InputError(
            f"{name!r} is neither a folder nor a hub id, such as google/flan-t5-base"
        ) from error
    except Exception as error:  # the hub's client raises its HTTP library's errors too
        why = " ".join(str(error).split())
        raise InputError(
            f"{name} isn't a folder, and it couldn't be fetched from the hub: {why}"
        ) from error


def _fetch_files(hub_id: str, revision: str | None) -> Path:
    """The folder is named for the commit. What was fetched before is found without a network.

    `snapshot_download` would ask for the commit's whole tree, which a mirror of the hub may lack.
    """
    try:
        listing = model_info(hub_id, revision=revision, timeout=_TIMEOUT)
    except Exception:
        cached = try_to_load_from_cache(hub_id, "config.json", revision=revision)
        if isinstance(cached, str) and any(Path(cached).parent.glob("*.safetensors")):
            return Path(cached).parent
        raise
    folder = Path(hf_hub_download(hub_id, "config.json", revision=revision)).parent
    names = [file.rfilename for file in listing.siblings or ()]
    for name in sorted(names, key=lambda name: name.endswith(".safetensors")):
        if _matches(name, _PATTERNS) and not _matches(name, _OTHER_COPIES + _TRAINING_RECORDS):
            hf_hub_download(hub_id, name, revision=folder.name)
    return folder


def _matches(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def _digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(path for pattern in _PATTERNS for path in folder.glob(pattern)):
        with path.open("rb") as file:
            digest.update(path.name.encode() + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
