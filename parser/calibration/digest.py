"""What a certificate is bound to: a parser's files, and the behaviour of the code around it."""

import hashlib
import inspect
from contextlib import suppress
from pathlib import Path

import assets
from parser.checksums import stable_bytes
from robot_sim.files import InputError

SHIPPED_MODEL = assets.ROOT / "parser"
CALIBRATOR_FILE = "calibrator.json"
_MODEL_FILES = ("model.json", "tokenizer.json", "weights.safetensors", CALIBRATOR_FILE)
BEHAVIOUR = assets.ROOT / "behaviour.txt"


def behaviour() -> str:
    """The digest of what the probes in tests/semantics give. A test holds the code to it."""
    return BEHAVIOUR.read_text("utf-8").strip()


def with_behaviour(files: str) -> str:
    return hashlib.sha256(f"{behaviour()} {files}".encode()).hexdigest()


def files_digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for name in _MODEL_FILES:
        digest.update(stable_bytes(folder / name))
    return digest.hexdigest()


def own_parser_digest(parser: object) -> str:
    """Of someone else's parser: its class, that class's source file, and its own `version`.

    A parser whose answers depend on more than its source file, such as weights or a prompt, names
    those in `version`.
    """
    kind = type(parser)
    version = getattr(parser, "version", "")
    digest = hashlib.sha256(f"{kind.__module__}:{kind.__qualname__} {version}".encode())
    with suppress(InputError, OSError, TypeError):  # a compiled class has no source
        digest.update(stable_bytes(Path(inspect.getfile(kind))))
    return digest.hexdigest()
