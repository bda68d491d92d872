"""Loads the parser or the body that `--parser` or `--body` names. No file can name one."""

import pkgutil
import sys
from pathlib import Path
from typing import Any

from console.faults import report_fault
from robot_sim.bodies.body import BodyError
from robot_sim.files import InputError

PARSER_METHODS = ("parse",)
BODY_METHODS = ("begin", "is_finished", "halt")
_LANGUAGE_MODEL = "lm:"


def load_parser(name: str) -> Any:
    """`lm:MODEL` is a language model, by hub id or folder. Any other name is `MODULE:NAME`."""
    if not name.startswith(_LANGUAGE_MODEL):
        return load_plugin(name, "--parser", PARSER_METHODS)
    try:
        from parser.language_model.model_files import find_model  # noqa: PLC0415 - slow to import

        files = find_model(name.removeprefix(_LANGUAGE_MODEL))
        from parser.language_model.prompted_parser import PromptedParser  # noqa: PLC0415 - slower still
    except ImportError as error:
        raise InputError(
            f"--parser {name} needs {error.name}, which can't be imported; run script/setup again"
        ) from error
    return PromptedParser(files)


def load_plugin(name: str, option: str, methods: tuple[str, ...]) -> Any:
    """`MODULE:NAME` is an object with these methods, or a class or function that makes one."""
    if name.count(":") != 1 or not all(name.split(":")):
        raise InputError(f"{option} takes MODULE:NAME, such as my_robot:Robot, not {name!r}")
    sys.path.append(str(Path.cwd()))  # last, so that no file there can hide one of ours
    try:
        found = pkgutil.resolve_name(name)
        is_maker = isinstance(found, type) or (callable(found) and not hasattr(found, methods[0]))
        part = found() if is_maker else found
    except Exception as error:
        why = report_fault(error, ImportError, AttributeError, SyntaxError, BodyError)
        raise InputError(f"{option} {name} can't be loaded: {why}") from error
    return with_methods(part, f"{option} {name}", methods)


def with_methods(part: Any, what: str, methods: tuple[str, ...]) -> Any:
    if missing := [method for method in methods if not callable(getattr(part, method, None))]:
        raise InputError(f"{what} has no method {missing[0]}(); it needs {', '.join(methods)}")
    return part
