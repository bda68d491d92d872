"""Checksums of a model folder's files, so that a damaged model is refused and not believed."""

import hashlib
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from robot_sim.files import InputError, read_json

CHECKSUMS_FILE = "checksums.json"
CHECKPOINT_FILE = "checkpoint.safetensors"
_Name = Literal[
    "model.json", "tokenizer.json", "weights.safetensors", "calibrator.json", "seen.bin"
]
_FILES: tuple[_Name, ...] = (
    "model.json", "tokenizer.json", "weights.safetensors", "calibrator.json", "seen.bin",
)  # fmt: skip
TRAINED_FILES = (*_FILES, CHECKSUMS_FILE, CHECKPOINT_FILE)  # all that training writes


class _Checksums(BaseModel):
    format: Literal[1] = 1
    sha256: dict[_Name, str]


def write_checksums(folder: Path) -> None:
    """Call it after any of the model's files has been written."""
    sums = _Checksums(sha256={n: _checksum(folder / n) for n in _FILES if (folder / n).exists()})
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


def _checksum(path: Path) -> str:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    # A checkout on Windows may change line ends.
    return hashlib.sha256(
        content.replace(b"\r\n", b"\n") if path.suffix == ".json" else content
    ).hexdigest()
