"""The labelled corpus format: JSON Lines, one sentence a row."""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, PlainSerializer, PlainValidator, model_validator

from parser.meaning import Context
from robot_sim.files import InputError, read_json_lines
from robot_sim.language.program import PRONOUNS, Program, Thing
from robot_sim.language.reader import (
    KIND_PATTERN,
    RESERVED,
    ProgramError,
    read_program,
    read_stored_program,
    read_thing,
)
from robot_sim.planning.referents import Focus
from robot_sim.world.kinds import KindEntry, Kinds, key_of, shipped_kinds, with_own
from robot_sim.world.state import World

MAX_CORPUS_BYTES = 500_000_000
GOAL, STEP, WALK, UNRELATED = "goal", "step", "walk", "unrelated"


def _program(value: Any) -> Program:
    return value if isinstance(value, Program) else read_stored_program(str(value))


def _thing(value: Any) -> Thing:
    return value if isinstance(value, Thing) else read_thing(str(value))


@lru_cache(maxsize=1024)
def _kind_key(name: str) -> str:
    key = key_of(name)
    if key in RESERVED or key in PRONOUNS or not re.fullmatch(KIND_PATTERN, key):
        raise ValueError(f"{name!r} can't be the name of a kind")
    return key


ProgramText = Annotated[Program, PlainValidator(_program), PlainSerializer(str)]
ThingText = Annotated[Thing, PlainValidator(_thing), PlainSerializer(str)]
KindKey = Annotated[str, BeforeValidator(lambda name: _kind_key(str(name)))]


class Row(BaseModel, frozen=True, coerce_numbers_to_str=True):
    format: Literal[1] = 1
    text: str
    program: ProgramText | None = None
    room: tuple[KindKey, ...] | None = None
    holding: ThingText | None = None
    previous: ProgramText | None = None
    writer: str | None = None
    group: str | None = None
    audio: str | None = None  # a recording of the text, for `eval speech`
    also: tuple[ProgramText, ...] | None = None  # other programs that would satisfy the writer
    # Only a landmark gives the place, so any harmless one is right.
    place_unsaid: bool | None = None
    # Of a row from a log:
    world: World | None = None
    focus: Focus | None = None
    chosen: Literal["all", "random", "hand-picked"] | None = None  # how it came to be labelled
    spoken: bool | None = None

    @model_validator(mode="after")
    def _own_actions_are_of_its_world(self) -> Self:
        verbs = self.world.room.verbs if self.world else ()
        fields = {"program": [self.program], "previous": [self.previous], "also": self.also or []}
        for name, programs in fields.items():
            for program in filter(None, programs):
                if any(action.verb.is_own for action in program.actions):
                    try:
                        read_program(str(program), verbs)
                    except ProgramError as error:
                        raise ValueError(f"{name}: {error}") from error
        return self

    @property
    def is_alfreds(self) -> bool:
        """Its label records what a writer saw the robot do, and may differ from the words."""
        return self.group in (GOAL, STEP, WALK) and self.writer is not None

    def plain_context(self) -> Context:
        """The context of a row that lists its room. A kind that isn't shipped is an own kind."""
        held = self.holding.kinds() if self.holding else set()
        room = frozenset({*(self.room or ()), *held})
        kinds = _kinds(room.difference(shipped_kinds()))
        return Context(room, self.holding.head if self.holding else None, kinds)


@lru_cache(maxsize=64)
def _kinds(own: frozenset[str]) -> Kinds:
    return with_own({key: KindEntry() for key in sorted(own)})


def read_corpus(path: Path, *, labelled: bool = True) -> list[Row]:
    rows = []
    for number, row in read_json_lines(path, Row, MAX_CORPUS_BYTES):
        if labelled and "program" not in row.model_fields_set:
            raise InputError(f"{path}, line {number}: no 'program'; use null for must-not-act")
        if row.text.strip():
            rows.append(row)
    return rows


def write_corpus(path: Path, rows: Iterable[Row]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8") as file:
        file.writelines(map(line_of, rows))


def line_of(row: Row) -> str:
    unused = {name for name, value in row if value is None and name != "program"}
    return row.model_dump_json(exclude=unused) + "\n"
