"""A participant's file: one line for their consent, and one for each answer."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from console.study.prompts import Choice
from console.study.schedule import Step
from console.study.study_file import Condition
from robot_sim.files import InputError, explain, read_text

_LARGEST = 50_000_000  # bytes
_Record = TypeVar("_Record", bound=BaseModel)


class Consent(BaseModel):
    model_config = ConfigDict(frozen=True)

    record: Literal["consent"] = "consent"  # first, since `console.outputs` knows the file by it
    format: Literal[1] = 1
    pseudonym: str
    number: int = Field(ge=1)  # it fixes the schedule
    steps: int  # in the schedule
    design: str  # a digest of what must be the same for every participant
    text: str  # that was agreed to
    time: str
    version: str


class Answer(BaseModel):
    """With all that was on screen, so that a later release can't change what it meant."""

    model_config = ConfigDict(frozen=True)

    record: Literal["answer"] = "answer"
    condition: Condition
    trial: int = Field(ge=1)
    practice: bool
    text: str
    act: str = ""
    choices: tuple[Choice, ...] = Field(min_length=1)
    picked: int | None = Field(ge=1)  # counted from 1; None for a no or a rewriting
    rewritten: str | None
    seconds: float = Field(ge=0, allow_inf_nan=False)
    resumed: bool  # the first after an interruption, so it may have been seen before
    time: str

    @model_validator(mode="after")
    def _was_on_offer(self) -> Self:
        if self.picked and self.picked > len(self.choices):
            raise ValueError("picked: there is no such choice")
        return self

    @property
    def step(self) -> Step:
        return Step(self.condition, self.trial, self.practice)

    @property
    def choice(self) -> Choice | None:
        return self.choices[self.picked - 1] if self.picked else None


@dataclass(frozen=True)
class Participant:
    consent: Consent
    answers: tuple[Answer, ...]
    damaged: tuple[int, ...] = ()  # the lines that aren't whole, as after a power cut

    @property
    def pseudonym(self) -> str:
        return self.consent.pseudonym

    @property
    def finished(self) -> bool:
        return len(self.answers) >= self.consent.steps


def read_participant(path: Path) -> Participant:
    """Of two answers to one step, the first counts. Raises InputError."""
    lines = enumerate(read_text(path, _LARGEST).split("\n"), 1)
    written = [(number, line) for number, line in lines if line.strip()]
    if not written:
        raise InputError(f"{path}: this is empty, so it is no participant's file; move it away")
    consent = _record(Consent, path, *written[0])
    answers: dict[Step, Answer] = {}
    damaged = []
    for number, line in written[1:]:
        if _is_whole(line):
            answer = _record(Answer, path, number, line)
            answers.setdefault(answer.step, answer)
        else:
            damaged.append(number)
    return Participant(consent, tuple(answers.values()), tuple(damaged))


def line_of(record: Consent | Answer) -> str:
    """In ASCII, so that a line which is cut short leaves no half of a character."""
    return json.dumps(record.model_dump(mode="json"))


def _is_whole(line: str) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True


def _record(model: type[_Record], path: Path, number: int, line: str) -> _Record:
    try:
        return model.model_validate_json(line)
    except ValidationError as error:
        what = f"not a participant's {model.__name__.lower()}"
        raise InputError(f"{path}, line {number}: {what}: {explain(error, model)}") from error
