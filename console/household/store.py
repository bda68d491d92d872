"""Keeps a household: its lasting lessons in a file that people can edit, and the others in memory."""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

import tomlkit
from filelock import FileLock, Timeout
from pydantic import BaseModel, ConfigDict, ValidationError
from tomlkit.exceptions import TOMLKitError

from console.household.checks import problem_with
from console.household.lessons import (
    MAX_LESSONS,
    Fact,
    Household,
    Lesson,
    TaughtRoutine,
    TaughtRule,
    Word,
)
from robot_sim.files import MAX_SETTINGS_BYTES, PRIVATE, InputError, explain, read_text
from robot_sim.world.state import World

_WAIT_FOR_LOCK = 3  # seconds
_NEW_FILE = "# What the robot has been taught. You may edit this file, and your comments stay.\nformat = 1\n"


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: Literal[1] = 1
    rules: tuple[TaughtRule, ...] = ()
    words: tuple[Word, ...] = ()
    facts: tuple[Fact, ...] = ()
    routines: tuple[TaughtRoutine, ...] = ()

    @property
    def lessons(self) -> tuple[Lesson, ...]:
        return (*self.rules, *self.words, *self.facts, *self.routines)


class HouseholdStore:
    """With no file, every lesson ends with the session. Several consoles may share one file."""

    def __init__(self, path: Path | None, world: World) -> None:
        """Raises InputError for a file that is damaged, or is about another scene."""
        self.path, self._world = path, world
        self.household = Household()
        self._text: str | None = None
        self.refresh()

    def refresh(self) -> bool:
        """Takes in what others wrote. Raises InputError, and then the household stays as it was."""
        if self.path is None or (text := self._read()) == self._text:
            return False
        self._take(text, self._parsed(text).lessons)
        return True

    def change(self, learnt: tuple[Lesson, ...] = (), forgotten: tuple[Lesson, ...] = ()) -> None:
        """All of it or none. Raises InputError."""
        if self.path is None or not any(lesson.lasting for lesson in (*learnt, *forgotten)):
            self.household = _within_limit(self.household.changed(learnt, forgotten))
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{self.path.resolve()}.lock", _WAIT_FOR_LOCK, mode=PRIVATE):
                self.refresh()
                household = _within_limit(self.household.changed(learnt, forgotten))
                text = self._edited(household, learnt)
                self._write(text)
        except Timeout as error:
            raise InputError(f"{self.path}: another console is writing it") from error
        except OSError as error:
            raise InputError(f"{self.path}: {error.strerror}") from error
        self.household, self._text = household, text

    def _read(self) -> str:
        assert self.path
        return read_text(self.path, MAX_SETTINGS_BYTES) if self.path.exists() else _NEW_FILE

    def _take(self, text: str, stored: tuple[Lesson, ...]) -> None:
        for_now = (lesson for lesson in self.household.lessons if not lesson.lasting)
        stored = tuple(lesson.model_copy(update={"lasting": True}) for lesson in stored)
        in_order = sorted(
            (*stored, *for_now), key=lambda each: each.at.timestamp() if each.at else 0
        )
        self.household, self._text = Household(tuple(in_order)), text

    def _parsed(self, text: str) -> _File:
        try:
            file = _File.model_validate(tomlkit.parse(text).unwrap())
        except (TOMLKitError, RecursionError) as error:
            raise InputError(f"{self.path}: not valid TOML: {error}") from error
        except ValidationError as error:
            line = _line_of(text, *error.errors()[0]["loc"][:2])
            raise InputError(f"{self.path}, line {line}: {explain(error, _File)}") from error
        if len(file.lessons) > MAX_LESSONS:
            raise InputError(f"{self.path}: a household has at most {MAX_LESSONS} lessons")
        for table, lessons in _tables(file):
            for number, lesson in enumerate(lessons):
                if problem := problem_with(lesson, self._world):
                    line = _line_of(text, table, number)
                    raise InputError(f"{self.path}, line {line}: {table}[{number + 1}]: {problem}")
        return file

    def _edited(self, household: Household, learnt: Iterable[Lesson]) -> str:
        """Entries are added and removed one by one, so that all else stays as it was written."""
        assert self._text is not None
        document = tomlkit.parse(self._text)
        document.setdefault("format", 1)  # which tells a file with only rules from a policy
        new = [lesson for lesson in learnt if lesson.lasting]
        staying = {each.matter for each in household.lessons if each.lasting and each not in new}
        for table, lessons in _tables(self._parsed(self._text)):
            entries: Any = document.get(table, ())
            for number in reversed(range(len(lessons))):
                if lessons[number].matter not in staying:
                    _remove(document, entries, number)
        for lesson in new:
            fields = lesson.model_dump(mode="json", by_alias=True, exclude_defaults=True)
            entry = fields | ({"at": lesson.at} if lesson.at else {})
            document.setdefault(f"{lesson.type}s", tomlkit.aot()).append(entry)
        text = tomlkit.dumps(document)
        if len(text.encode()) > MAX_SETTINGS_BYTES:
            raise InputError(f"{self.path}: it would be larger than the limit of 1 MB")
        return text

    def _write(self, text: str) -> None:
        assert self.path
        target = self.path.resolve()
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, target.name)
            draft.touch(target.stat().st_mode if target.exists() else PRIVATE)
            with draft.open("w", encoding="utf-8") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)


def _tables(file: _File) -> list[tuple[str, tuple[Lesson, ...]]]:
    return [(name, getattr(file, name)) for name in ("rules", "words", "facts", "routines")]


def _remove(document: tomlkit.TOMLDocument, entries: Any, number: int) -> None:
    """Its comments stay, since those at its end are about whatever comes next."""
    lines = entries[number].as_string().splitlines()
    comments = [line.strip()[1:].strip() for line in lines if line.lstrip().startswith("#")]
    del entries[number]
    for comment in comments:
        (entries[number - 1] if number else document).add(tomlkit.comment(comment))


def _line_of(text: str, table: object = "", number: object = 0) -> int:
    """Where that entry of a table begins, or else where the key stands."""
    lines = list(enumerate((line.replace(" ", "") for line in text.splitlines()), 1))
    starts = [at for at, line in lines if line.startswith((f"[[{table}]]", f"{table}="))]
    return starts[min(number if isinstance(number, int) else 0, len(starts) - 1)] if starts else 1


def _within_limit(household: Household) -> Household:
    if len(household.lessons) > MAX_LESSONS:
        raise InputError(f"I can keep at most {MAX_LESSONS} lessons, so forget one first")
    return household
