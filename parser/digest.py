"""A digest of all that shapes a confidence or decides what counts as irreversible."""

import ast
import hashlib
from functools import cache
from pathlib import Path

import assets
import robot_sim
from robot_sim.files import InputError

SHIPPED_MODEL = assets.ROOT / "parser"
CALIBRATOR_FILE = "calibrator.json"
_MODEL_FILES = ("model.json", "tokenizer.json", "weights.safetensors", CALIBRATOR_FILE)
_VOCABULARY = ("kinds.toml", "misheard.toml")
_DECODING = (
    "calibrator", "cues", "decoding", "features", "grammar", "grounding", "lexicon", "network", "neural",
    "plain", "spelling", "weights",
)  # fmt: skip
_LOSS_RULES = (
    "canonical", "effects", "planner", "plain_world", "referents", "selection", "skills", "world",
)  # fmt: skip


def model_digest(folder: Path) -> str:
    digest = hashlib.sha256(_rules_digest())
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


@cache
def _rules_digest() -> bytes:
    sources = [Path(__file__).with_name(f"{name}.py") for name in _DECODING]
    sources += [Path(robot_sim.__file__).with_name(f"{name}.py") for name in _LOSS_RULES]
    return hashlib.sha256(
        "".join(code_of(path.read_text("utf-8")) for path in sources).encode()
    ).digest()


def code_of(source: str) -> str:
    """The source without comments, docstrings or layout, alike in every version of Python."""
    return _outline(ast.parse(source))


def _outline(node: object) -> str:
    match node:
        case ast.Expr(value=ast.Constant(value=str())):
            return ""
        case ast.AST():
            parts = (
                f"{name}={text}"
                for name, value in ast.iter_fields(node)
                if (text := _outline(value))
            )
            return f"{type(node).__name__}({','.join(parts)})"
        case list():
            return ";".join(filter(None, map(_outline, node)))
        case _:
            return "" if node is None else repr(node)
