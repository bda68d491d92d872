"""Reads the files that people write, with errors that name the file, the field and the choices."""

import errno
import lzma
import os
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ValidationError

MAX_SETTINGS_BYTES = 1_000_000
PRIVATE = 0o600  # the mode of a file that only its owner may read
_JSON_LINES = "; this must be JSON Lines, with one whole {...} on each line"
_Model = TypeVar("_Model", bound=BaseModel)


class InputError(Exception):
    """Something that the user gave can't be used. The message says why."""


def form_of(path: Path) -> Literal["jsonl", "table", "log", "text"]:
    """What a file of sentences holds, by the end of its name, whether it is packed or not."""
    match Path(path.name.lower().removesuffix(".xz")).suffix:
        case ".jsonl" | ".ndjson" | ".json":
            return "jsonl"
        case ".csv" | ".tsv":
            return "table"
        case ".sqlite" | ".db":
            return "log"
        case _:
            return "text"


def read_text(path: Path, limit: int) -> str:
    """A file whose name ends in .xz is unpacked."""
    opener: Any = lzma.open if path.suffix.lower() == ".xz" else open
    too_large = InputError(f"{path}: larger than the limit of {limit / 1e6:g} MB")
    try:
        if path.stat().st_size > limit:
            raise too_large
        with opener(path, "rt", encoding="utf-8-sig") as file:
            text: str = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except (lzma.LZMAError, EOFError) as error:
        raise InputError(f"{path}: not a whole .xz file") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8") from error
    if len(text) > limit:
        raise too_large
    return text


def read_toml(path: Path, model: type[_Model]) -> _Model:
    try:
        return model.model_validate(tomllib.loads(read_text(path, MAX_SETTINGS_BYTES)))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: not valid TOML: {error}") from error
    except RecursionError as error:
        raise InputError(f"{path}: nested too deeply") from error
    except ValidationError as error:
        raise InputError(f"{path}: {explain(error, model)}") from error


def read_json(path: Path, model: type[_Model]) -> _Model:
    try:
        return model.model_validate_json(read_text(path, MAX_SETTINGS_BYTES))
    except ValidationError as error:
        raise InputError(f"{path}: {explain(error, model)}") from error


def read_json_lines(path: Path, model: type[_Model], limit: int) -> Iterator[tuple[int, _Model]]:
    """Each row with its line number. Empty lines are skipped."""
    for number, line in enumerate(read_text(path, limit).split("\n"), 1):
        if line.strip():
            try:
                yield number, model.model_validate_json(line)
            except ValidationError as error:
                problem = explain(error, model)
                if not error.errors()[0]["loc"] and error.errors()[0]["type"] != "value_error":
                    problem = problem.replace(" at line 1 column", " at column") + _JSON_LINES
                raise InputError(f"{path}, line {number}: {problem}") from error


def create_private(path: Path) -> None:
    """An empty file, unless there is one. Raises OSError."""
    with suppress(FileExistsError):
        path.resolve().touch(PRIVATE, exist_ok=False)


def append_line(path: Path, line: str) -> None:
    """Wholly and durably, or not at all. A new file is private. Raises OSError."""
    create_private(path)
    with path.open("a+b", buffering=0) as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(size - 1, 0))
        data = b"\n" * (file.read(1) not in b"\n") + line.rstrip("\n").encode() + b"\n"
        try:
            if file.write(data) != len(data):
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            os.fsync(file.fileno())
        except OSError:
            file.truncate(size)
            raise


def explain(error: ValidationError, model: type[BaseModel]) -> str:
    """The first few problems, with list entries counted from 1."""
    problems = []
    for problem in error.errors()[:5]:
        where = problem["loc"]
        field = "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p}" for p in where).lstrip(".")
        message = problem["msg"].removeprefix("Value error, ")
        if problem["type"] == "extra_forbidden":
            message = f"unknown field; use {', '.join(_fields(model, where[:-1]))}"
        elif problem["type"] in ("tuple_type", "list_type"):
            message = "write a list in square brackets, even if it has one entry"
        elif field == "format" and isinstance(problem["input"], str):
            message = f"write a number without quotes, not {problem['input'][:40]!r}"
        elif field == "format":
            message = f"this release can't read format {problem['input']!r}; it may be a newer one"
        elif problem["type"] != "value_error" and isinstance(problem["input"], str | float | int):
            message += f", not {str(problem['input'])[:40]!r}" if field else ""
        problems.append(f"{field}: {message}" if field else message)
    return "; ".join(problems)


def _fields(model: type[BaseModel], where: tuple[int | str, ...]) -> list[str]:
    root = node = model.model_json_schema()
    for part in where:
        node = node.get("properties", {}).get(part) or node.get("items") or _values(node)
        if "$ref" in node:
            node = root["$defs"][node["$ref"].rpartition("/")[2]]
    return list(node.get("properties", ()))


def _values(table: dict[str, Any]) -> Any:
    return table.get("additionalProperties") or next(iter(table["patternProperties"].values()))
