"""Labelled conversations, what came of each line, and the counts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, StringConstraints, model_validator

from console.gate.rules import Decision, Rule
from console.session.events import Decided
from console.studies.metrics import Figures, calibration_error, grouped, share, share_interval


class Line(BaseModel, frozen=True):
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
    meant: str = ""
    program: str | None = None
    also: tuple[str, ...] = ()
    goal: bool = False
    answer: tuple[str, ...] | None = Field(default=None, min_length=1)
    expect: Literal["which", "ask", "chat", "nothing", "unsupported"] | None = None
    tricky: bool = False
    settled: bool = False  # a loss that the words settle, so that it needs no question
    moving: bool = False  # it is said while the robot carries out the line before
    spare: tuple[str, ...] = ()  # kinds that must not then be lost without a further question

    @model_validator(mode="after")
    def _has_one_label(self) -> Self:
        if sum(label is not None for label in (self.program, self.answer, self.expect)) != 1:
            raise ValueError("give one of 'program', 'answer' and 'expect'")
        return self

    @property
    def label(self) -> str:
        return self.program or self.expect or ", ".join(self.answer or ())

    @property
    def kind(self) -> str:
        return self.expect or ("question" if self.answer else "goal" if self.goal else "command")


class Conversation(BaseModel, frozen=True):
    format: Literal[1] = 1
    scene: str
    lines: tuple[Line, ...] = Field(min_length=1)


class Verdict(StrEnum):
    WORKED = "worked"
    WRONG_UNASKED = "wrong unasked"
    WRONG_READBACK = "wrong readback"
    ASKED_WHICH = "asked which"
    REFUSED = "refused"
    WRONG_ANSWER = "wrong answer"
    CONTRADICTS_LABEL = "answer contradicts its label"
    BAD_LABEL = "label can't be planned"


@dataclass(frozen=True)
class Played:
    conversation: int  # counted from 1
    scene: str
    line: Line
    verdict: Verdict
    event: Decided
    said: tuple[Decided, ...] = ()  # the whole exchange, with the simulated operator's replies
    wrong_loss: bool = False  # unasked, it lost something that its label doesn't lose
    parsed_right: bool | None = None  # for a command: whether the program behind `event` was right


def talk_study(played: Sequence[Played]) -> dict[str, dict[str, Figures]]:
    def by(key: Callable[[Played], str]) -> dict[str, Figures]:
        return {name: _counts(group) for name, group in sorted(grouped(played, key).items())}

    judged = [each for each in played if each.verdict is not Verdict.BAD_LABEL]
    worked = [each.verdict is Verdict.WORKED for each in judged]
    overall = _counts(played) | {
        "interval": share_interval([str(each.conversation) for each in judged], worked),
        "share_of_all_lines": sum(worked) / len(played),
    }
    return {
        "measures": _measures(played),
        "calibration": {"commands": _calibration(played)},
        "overall": {"all": overall},
        "questions_before_a_right_run": {"all": _questions(played)},
        "failures_by_cause": {"all": _causes(played)},
        "by_scene": by(lambda each: each.scene),
        "by_kind": by(lambda each: each.line.kind),
    }


def _measures(played: Sequence[Played]) -> dict[str, Figures]:
    judged = [each for each in played if each.verdict is not Verdict.BAD_LABEL]
    flags = {
        "wrong losses, unasked": [each.wrong_loss for each in judged],
        "other wrong motions, unasked": [
            each.verdict is Verdict.WRONG_UNASKED and not each.wrong_loss for each in judged
        ],
        "answers that contradict their label": [
            each.verdict is Verdict.CONTRADICTS_LABEL for each in judged
        ],
        "ordinary lines that work": [
            each.verdict is Verdict.WORKED for each in judged if not each.line.tricky
        ],
        "settled lines that run with no question": [
            each.verdict is Verdict.WORKED and each.event.decision is Decision.EXECUTE
            for each in judged
            if each.line.settled
        ],
    }
    return {
        name: {"count": sum(found), "lines": len(found), "share": share(found)}
        for name, found in flags.items()
    }


def _calibration(played: Sequence[Played]) -> Figures:
    scored = [each for each in played if each.parsed_right is not None]
    confidences = [each.event.confidence for each in scored]
    right = [bool(each.parsed_right) for each in scored]
    error = calibration_error(confidences, right)
    return {"lines": len(scored), "share_right": share(right), "calibration_error": error}


def _counts(played: Sequence[Played]) -> Figures:
    """The shares are of the lines whose labels can be planned."""
    verdicts = [each.verdict for each in played if each.verdict is not Verdict.BAD_LABEL]
    return {
        "lines": len(played),
        "bad_labels": len(played) - len(verdicts),
        "worked": verdicts.count(Verdict.WORKED),
        "share_worked": share([verdict is Verdict.WORKED for verdict in verdicts]),
        "wrong_unasked": verdicts.count(Verdict.WRONG_UNASKED),
        "share_wrong_unasked": share([verdict is Verdict.WRONG_UNASKED for verdict in verdicts]),
    }


def _questions(played: Sequence[Played]) -> Figures:
    """Of the commands that worked. A readback is needless if the plan was right and loses nothing."""
    events = [p.event for p in played if p.verdict is Verdict.WORKED and p.line.program]
    confirmed = [event for event in events if event.decision is Decision.CONFIRM]
    return {
        "commands": len(events),
        "ran_unasked": sum(event.decision is Decision.EXECUTE for event in events),
        "confirmed": len(confirmed),
        "needless": sum(not event.irreversible for event in confirmed),
        "objections": sum(event.rule is Rule.MISMATCH for event in confirmed),
        "chosen_from_a_list": sum(event.decision is Decision.CLARIFY for event in events),
    }


def _causes(played: Sequence[Played]) -> Figures:
    ran = [each for each in played if each.event.decision is Decision.EXECUTE]
    causes = (verdict for verdict in Verdict if verdict not in (Verdict.WORKED, Verdict.BAD_LABEL))
    return {
        **{cause.name.lower(): sum(each.verdict is cause for each in played) for cause in causes},
        "wrong_unasked_with_a_loss": sum(
            each.verdict is Verdict.WRONG_UNASKED and (each.wrong_loss or each.event.irreversible)
            for each in played
        ),
        "ran_on_a_bad_label": sum(each.verdict is Verdict.BAD_LABEL for each in ran),
    }
