"""Checksums of a model folder's files, so that a damaged model is refused and not believed."""

import hashlib
from pathlib import Path
from typing import Literal, get_args

from pydantic import BaseModel

from robot_sim.files import InputError, read_json

CHECKSUMS_FILE = "checksums.json"
CHECKPOINT_FILE = "checkpoint.safetensors"
_Name = Literal[
    "model.json", "tokenizer.json", "weights.safetensors", "calibrator.json", "seen.bin"
]
TRAINED_FILES = (*get_args(_Name), CHECKSUMS_FILE, CHECKPOINT_FILE)  # all that training writes


class _Checksums(BaseModel):
    format: Literal[1] = 1
    sha256: dict[_Name, str]


def write_checksums(folder: Path) -> None:
    """Call it after any of the model's files has been written."""
    names = [name for name in get_args(_Name) if (folder / name).exists()]
    sums = _Checksums(sha256={name: _checksum(folder / name) for name in names})
    (folder / CHECKSUMS_FILE).write_text(sums.model_dump_json(indent=1) + "\n", "utf-8")


def verify_checksums(folder: Path) -> None:
    """A folder from before checksums were kept has none, and passes."""
    if not (folder / CHECKSUMS_FILE).exists():
        return
    for name, recorded in read_json(folder / CHECKSUMS_FILE, _Checksums).sha256.items():
        if _checksum(folder / name) != recorded:
            raise InputError(
                f"{folder / name} is damaged or was changed: it doesn't match its checksum in "
                f"{CHECKSUMS_FILE}. Restore the model's folder, or train it again"
            )


def stable_bytes(path: Path) -> bytes:
    """A file's content, with the line ends of text as on Unix, since a checkout may change them."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    return content if path.suffix in (".safetensors", ".bin") else content.replace(b"\r\n", b"\n")


def _checksum(path: Path) -> str:
    return hashlib.sha256(stable_bytes(path)).hexdigest()
