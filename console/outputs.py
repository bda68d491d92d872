"""The guard for every file that a command or a dialog writes, so that no output destroys work."""

import glob
import shutil
import sqlite3
import tempfile
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from pathlib import Path
from typing import Any

from parser.calibration.certificate import CERTIFICATE_FILE
from parser.checksums import CHECKPOINT_FILE, TRAINED_FILES
from robot_sim.files import MAX_SETTINGS_BYTES, PRIVATE, InputError, form_of, read_text

_SIDE_FILES = (
    "-wal", "-shm", "-journal", ".audio",
    ".verdicts.jsonl", ".verdicts.head", ".verdicts.lock",
)  # fmt: skip
_WEIGHTS = (".safetensors", ".bin", ".onnx", ".pt")
_BESIDE_WEIGHTS = (".json", ".txt", ".model", ".jinja")


class Protected(StrEnum):
    """What only the command that is meant for it may write."""

    LOG = "a log"
    SIDE_FILE = "a side file of a log"
    SETTINGS = "a scene or a policy"
    DEMO = "a demo"
    ANSWERS = "a participant's answers"
    HOUSEHOLD = "a household"
    CERTIFICATE = "a model's certificate"
    MODEL = "part of a model"
    OTHER_MODEL = "part of another kind of model"


def check_output(
    out: Path, inputs: Iterable[Path | None] = (), *, allow: Protected | None = None
) -> None:
    """Raises InputError unless `out` may be written. `inputs` are the command's other files."""
    try:
        for path in dict.fromkeys((out.absolute(), out.resolve())):
            if (found := _protected(path)) not in (None, allow):
                raise InputError(f"{out}: that is {found}; choose another name")
        if out.exists() and not out.is_file():
            raise InputError(f"{out}: that is a folder or a device; give the name of a file")
        if any(_is_same(out, other) for other in inputs if other):
            raise InputError(f"{out}: this command uses that file already; choose another name")
    except OSError as error:
        raise InputError(f"{out}: {error.strerror}") from error
    except RuntimeError as error:
        raise InputError(f"{out}: that link leads in a circle") from error


def check_household(path: Path, inputs: Iterable[Path | None] = ()) -> None:
    """Raises InputError unless lessons may be kept there. The store refuses any other TOML."""
    is_toml = path.suffix.lower() == ".toml"
    with suppress(OSError, RuntimeError):  # `check_output` tells of those
        is_toml = is_toml and path.resolve().suffix.lower() == ".toml"
    if not is_toml:
        raise InputError(f"{path}: give a household a name that ends in .toml")
    found = None
    with suppress(OSError):
        found = _as_settings(path) if path.is_file() and not _is_log(path) else None
    if found is Protected.SETTINGS and "rules" in _tables_of(path):
        raise InputError(f"{path}: that looks like a policy; a household opens with `format = 1`")
    check_output(path, inputs, allow=found)


@contextmanager
def writing(out: Path, *, allow: Protected | None = None, private: bool = False) -> Iterator[Path]:
    """Gives a file to write, which then becomes `out`, wholly or not at all. Raises InputError."""
    check_output(out, allow=allow)
    target = out.resolve()
    if not target.parent.is_dir():
        raise InputError(f"{out}: give the name of a file in a folder that exists")
    try:
        with tempfile.TemporaryDirectory(prefix=_draft_prefix(target), dir=target.parent) as folder:
            draft = Path(folder, target.name)
            yield draft
            if private:
                draft.chmod(PRIVATE)
            check_output(out, allow=allow)  # a console may have started a log there meanwhile
            draft.replace(target)
    except OSError as error:
        raise InputError(f"{out}: {error.strerror}") from error
    except (sqlite3.Error, ValueError) as error:
        raise InputError(f"{out} can't be written: {error}") from error


def remove_drafts(out: Path) -> None:
    """What `writing` leaves behind if its process is killed."""
    target = out.resolve()
    for folder in target.parent.glob(f"{glob.escape(_draft_prefix(target))}*"):
        shutil.rmtree(folder, ignore_errors=True)


def _draft_prefix(target: Path) -> str:
    return f".{target.name[:50]}.partial-"


def _protected(path: Path) -> Protected | None:
    if _is_side_file(path) or (path.parent.suffix == ".audio" and _is_log(_log_of(path.parent))):
        return Protected.SIDE_FILE
    if _is_log(path):
        return Protected.LOG
    if _holds_answers(path):
        return Protected.ANSWERS
    return _in_model(path) or (_as_settings(path) if path.is_file() else None)


def _is_log(path: Path) -> bool:
    # Side files first: to open and close a log that this process writes would drop its locks.
    if any(Path(f"{path}{end}").exists() for end in _SIDE_FILES):
        return True
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(16)
    return start == b"SQLite format 3\0" or (bool(start) and form_of(path) == "log")


def _holds_answers(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return b'{"record": "consent"' in file.read(32)


def _is_side_file(path: Path) -> bool:
    """One that exists, or that a log beside it will need."""
    return path.name.lower().endswith(_SIDE_FILES) and _is_log(_log_of(path))


def _log_of(side_file: Path) -> Path:
    end = next(end for end in _SIDE_FILES if side_file.name.lower().endswith(end))
    return Path(str(side_file)[: -len(end)])


def _in_model(path: Path) -> Protected | None:
    folder, name = path.parent, path.name.lower()
    if any((folder / each).exists() for each in ("model.json", CHECKPOINT_FILE)):
        if name == CERTIFICATE_FILE:
            return Protected.CERTIFICATE
        if name in TRAINED_FILES:
            return Protected.MODEL
        return None
    describes_weights = path.suffix in _BESIDE_WEIGHTS and any(folder.glob("*.safetensors"))
    is_vosk = any((parent / "am" / "final.mdl").exists() for parent in path.parents[:3])
    is_part = describes_weights or is_vosk or path.suffix in _WEIGHTS
    return Protected.OTHER_MODEL if is_part and path.exists() else None


def _as_settings(path: Path) -> Protected | None:
    """By its content, or by its name if it is empty or has a mistake."""
    tables = _tables_of(path)
    if "steps" in tables:
        return Protected.DEMO
    if _has_lessons(tables):
        return Protected.HOUSEHOLD
    return Protected.SETTINGS if tables or path.suffix.lower() == ".toml" else None


def _tables_of(path: Path) -> dict[str, Any]:
    with suppress(InputError, tomllib.TOMLDecodeError, RecursionError):
        return tomllib.loads(read_text(path, MAX_SETTINGS_BYTES))
    return {}


def _has_lessons(tables: dict[str, Any]) -> bool:
    """A scene has routines too, but also a name. A policy has rules too, but nobody gave them,
    and it had none in format 1."""
    rules = tables.get("rules")
    is_given = isinstance(rules, list) and any(
        isinstance(rule, dict) and {"at", "by"} & {*rule} for rule in rules
    )
    is_given |= {*tables} == {"format", "rules"} and tables["format"] == 1
    return "name" not in tables and (is_given or bool({"words", "facts", "routines"} & {*tables}))


def _is_same(one: Path, other: Path) -> bool:
    both_exist = one.exists() and other.exists()
    return one.samefile(other) if both_exist else one.resolve() == other.resolve()
