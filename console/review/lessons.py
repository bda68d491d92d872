"""The lessons in a record, in words, each with who gave it and when."""

from collections.abc import Iterable

from console.household.lessons import Lesson
from console.household.wording import with_source
from console.log.format import Record
from console.session.events import Decided
from robot_sim.language.reader import ProgramError
from robot_sim.world.state import World

CHANGES = ("learnt", "forgotten")
_TITLES = {
    "overrides": "Against",
    "obeys": "Keeps to",
    "learnt": "Learnt",
    "forgotten": "Forgotten",
}


def has_lessons(record: Record, fields: Iterable[str] = _TITLES) -> bool:
    """By its text, since few decisions have any and it is slow to read them all."""
    return record.type == "decided" and any(f'"{field}":[{{' in record.body for field in fields)


def lesson_sections(decided: Decided, world: World | None) -> dict[str, list[str]]:
    return {title: lesson_lines(getattr(decided, name), world) for name, title in _TITLES.items()}


def lesson_lines(lessons: Iterable[Lesson], world: World | None) -> list[str]:
    return [_line(lesson, world) for lesson in lessons]


def _line(lesson: Lesson, world: World | None) -> str:
    """As it was logged, where records are missing and it doesn't fit the room."""
    logged = lesson.model_dump_json(exclude_defaults=True)
    try:
        return with_source(lesson, world) if world else logged
    except (LookupError, StopIteration, ProgramError):
        return logged
