"""Keeps the household in step with its file, and says who gave each lesson and when."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from console.gate.outcomes import Refuse, Teach
from console.household.lessons import Household
from console.household.store import HouseholdStore
from robot_sim.files import InputError


def store_lessons(teach: Teach, store: HouseholdStore, operator: str) -> Teach | Refuse:
    """Nothing is acknowledged unless it is kept."""
    source = {"by": operator[:200], "at": datetime.now().astimezone()}
    learnt = tuple(lesson.model_copy(update=source) for lesson in teach.learnt)
    before = store.household
    try:
        store.change(learnt, teach.forgotten)
    except InputError as error:
        return Refuse(f"My lessons stay as they were. {error}.")
    return _difference(before, store.household, teach)


def restore(store: HouseholdStore, teach: Teach) -> None:
    """For a change that couldn't be logged."""
    with suppress(InputError):
        store.change(teach.forgotten, teach.learnt)


def changed_elsewhere(store: HouseholdStore, known: Household) -> Teach | Refuse | None:
    """What a person or another console has written. A damaged file holds back every command."""
    try:
        store.refresh()
    except InputError as error:
        return Refuse(f"I can't read my lessons, so I'll do nothing until that is mended. {error}")
    if store.household is known:
        return None
    change = _difference(known, store.household, Teach("My lessons were changed in their file."))
    return change if change.learnt or change.forgotten else None


def _difference(old: Household, new: Household, teach: Teach) -> Teach:
    before, after = {*old.lessons}, {*new.lessons}
    learnt = tuple(lesson for lesson in new.lessons if lesson not in before)
    forgotten = tuple(lesson for lesson in old.lessons if lesson not in after)
    return replace(teach, learnt=learnt, forgotten=forgotten)
