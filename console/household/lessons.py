"""The four kinds of lesson, and the household that they make up."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from robot_sim.planning.rules import PlanRule
from robot_sim.world.kinds import Key
from robot_sim.world.scene import Line
from robot_sim.world.state import World

MAX_LESSONS = 500


class _Lesson(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, populate_by_name=True)

    by: Annotated[str, Field(max_length=200)] = ""
    at: datetime | None = None
    lasting: bool = True  # or else it ends when the scene starts afresh

    @property
    def matter(self) -> object:
        """Of two lessons on one matter, the later takes the place of the earlier."""
        raise NotImplementedError


class TaughtRule(_Lesson, PlanRule):
    """ "Forbid" is the operator's own "never", which a yes overrides."""

    type: Literal["rule"] = "rule"

    @property
    def matter(self) -> object:
        return tuple(getattr(self, name) for name in PlanRule.model_fields)


class Word(_Lesson):
    type: Literal["word"] = "word"
    word: Line
    means: Line  # in words that the console knows, such as "the green apple"
    item: str | None = None  # the very thing, where those words fit several

    @property
    def matter(self) -> object:
        return self.type, self.word.casefold()


class Fact(_Lesson):
    """What a thing is, such as "rotten" or "Dave's", or else where it belongs."""

    type: Literal["fact"] = "fact"
    item: Line
    label: Line | None = Field(default=None, alias="is")
    home: Key | None = None

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        if (self.label is None) == (self.home is None):
            raise ValueError("give either 'is' or 'home'")
        return self

    @property
    def is_ownership(self) -> bool:
        return self.label is not None and self.label.endswith(("'s", "s'", "yours"))

    @property
    def matter(self) -> object:
        return self.type, self.item, self.is_ownership or (self.label and self.label.casefold())


class TaughtRoutine(_Lesson):
    type: Literal["routine"] = "routine"
    say: Line
    program: Annotated[str, Field(max_length=4000)]

    @property
    def matter(self) -> object:
        return self.type, self.say.casefold()


Lesson = Annotated[TaughtRule | Word | Fact | TaughtRoutine, Field(discriminator="type")]


@dataclass(frozen=True)
class Household:
    lessons: tuple[Lesson, ...] = ()  # the oldest first

    @cached_property
    def rules(self) -> tuple[TaughtRule, ...]:
        return tuple(lesson for lesson in self.lessons if isinstance(lesson, TaughtRule))

    @cached_property
    def words(self) -> tuple[Word, ...]:
        return tuple(lesson for lesson in self.lessons if isinstance(lesson, Word))

    @cached_property
    def facts(self) -> tuple[Fact, ...]:
        return tuple(lesson for lesson in self.lessons if isinstance(lesson, Fact))

    @cached_property
    def routines(self) -> tuple[TaughtRoutine, ...]:
        return tuple(lesson for lesson in self.lessons if isinstance(lesson, TaughtRoutine))

    def changed(self, learnt: tuple[Lesson, ...] = (), forgotten: tuple[Lesson, ...] = ()) -> Self:
        """A lesson for now doesn't take the place of one that was given for good."""
        gone = {(lesson.matter, lesson.lasting) for lesson in (*learnt, *forgotten)}
        gone |= {(lesson.matter, False) for lesson in learnt}
        kept = (lesson for lesson in self.lessons if (lesson.matter, lesson.lasting) not in gone)
        return replace(self, lessons=(*kept, *learnt))

    def with_homes(self, world: World) -> World:
        homes = {f.item: f.home for f in self.facts if f.home and f.home in world.items}
        moved = [item.changed({"home": homes[item.whole]}) for item in world if item.whole in homes]
        return world.changed(moved) if moved else world
