"""A digest of all that shapes a confidence or decides what counts as irreversible."""

import hashlib
from pathlib import Path

import assets
from robot_sim.files import InputError

SHIPPED_MODEL = assets.ROOT / "parser"
CALIBRATOR_FILE = "calibrator.json"
_MODEL_FILES = ("model.json", "tokenizer.json", "weights.safetensors", CALIBRATOR_FILE)
_VOCABULARY = ("kinds.toml", "misheard.toml")
# Raised whenever decoding, planning or the gate comes to treat some sentence differently.
SEMANTICS_VERSION = 2


def model_digest(folder: Path) -> str:
    digest = hashlib.sha256(f"semantics {SEMANTICS_VERSION}".encode())
    for path in (
        *(folder / name for name in _MODEL_FILES),
        *(assets.ROOT / n for n in _VOCABULARY),
    ):
        try:
            content = path.read_bytes()
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from error
        # A checkout on Windows may change line ends.
        digest.update(content if path.suffix == ".safetensors" else content.replace(b"\r\n", b"\n"))
    return digest.hexdigest()
