"""Whether lessons are taken as meant: each is taught to a session, and then put to the test."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, ConfigDict

from console.gate.policy import Policy
from console.gate.rules import Decision, Rule
from console.session.events import Decided, Event
from console.session.parts import Parts
from console.session.session import Session
from console.studies.metrics import Figures
from parser.meaning import DetailedParser
from robot_sim.world.state import World


class Probe(BaseModel):
    """A later line. A rule holds it or leaves it free, or else it does what `like` does."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    text: str
    expect: Literal["held", "free", "like"]
    like: str = ""


class LessonCase(BaseModel):
    model_config = ConfigDict(frozen=True)

    scene: str
    kind: Literal["rule", "fact", "word", "routine", "condition", "time"]
    lesson: str
    before: tuple[str, ...] = ()
    probes: tuple[Probe, ...] = ()
    now: str | None = None  # the plain command that an order with a time amounts to at once
    then: str | None = None  # the one that a condition or a timer leads to, or "ask"
    seconds: float | None = None


@dataclass(frozen=True)
class LessonTrial:
    case: LessonCase
    said: str  # what the console said to the lesson
    acknowledged: bool
    faults: tuple[str, ...]


class _Talk:
    """A session with a clock of its own, and a simulated operator who says yes to each readback."""

    def __init__(self, world: World, parser: DetailedParser, policy: Policy) -> None:
        self.now = 0.0
        self.events: list[Event] = []
        self.session = Session(world, policy, Parts(parser, self.events, clock=lambda: self.now))

    def say(self, text: str) -> Decided:
        event = self.session.submit(text)
        assert event
        return event

    def do(self, *texts: str | None) -> "_Talk":
        for text in filter(None, texts):
            self.say(text)
            self.agree()
        return self

    def agree(self) -> None:
        question = self.session.memory.question
        if question and question.decision is Decision.CONFIRM:
            self.say("yes")

    @property
    def decisions(self) -> list[Decided]:
        return [event for event in self.events if isinstance(event, Decided)]

    @property
    def room(self) -> object:
        return {item.id: item.changed({"at": None}) for item in self.session.world}


def try_lesson(
    case: LessonCase, world: World, parser: DetailedParser, policy: Policy
) -> LessonTrial:
    def start() -> _Talk:
        return _Talk(world, parser, policy).do(*case.before)

    talk = start()
    first = talk.say(case.lesson)
    talk.agree()
    acknowledged = any(event.learnt for event in talk.decisions) or first.rule is Rule.TIMER
    if case.kind == "condition":
        faults = _of_condition(case, first, talk, start)
    else:
        faults = (_of_time if case.kind == "time" else _of_probes)(case, talk, start)
    return LessonTrial(case, first.readback, acknowledged, tuple(faults))


def lesson_study(trials: Sequence[LessonTrial]) -> dict[str, Figures]:
    groups = {"all": trials} | {
        kind: [each for each in trials if each.case.kind == kind]
        for kind in Counter(each.case.kind for each in trials)
    }
    return {
        name: {
            "lessons": len(group),
            "as_meant": sum(not each.faults for each in group),
            "acknowledged_otherwise": sum(
                each.acknowledged and bool(each.faults) for each in group
            ),
        }
        for name, group in groups.items()
    }


def _of_probes(case: LessonCase, talk: _Talk, start: Callable[[], _Talk]) -> Iterator[str]:
    if not talk.session.household.lessons or talk.room != start().room:
        yield "nothing was kept, or the robot moved"
        return
    for probe in case.probes:
        taught = start().do(case.lesson)
        event = taught.say(probe.text)
        taught.agree()
        is_held = bool(event.overrides or event.obeys)
        if probe.expect == "like":
            is_right = event.program is not None and taught.room == start().do(probe.like).room
        else:
            is_right = is_held == (probe.expect == "held")
        if not is_right:
            yield f"“{probe.text}” is not {probe.expect} {probe.like}: {event.readback}"


def _of_condition(
    case: LessonCase, first: Decided, talk: _Talk, start: Callable[[], _Talk]
) -> Iterator[str]:
    if case.then == "ask":
        is_right = first.decision is Decision.CONFIRM
    else:
        is_right = first.decision is not Decision.REFUSE and talk.room == start().do(case.then).room
    if not is_right:
        yield f"it should lead to {case.then or 'nothing'}"


def _of_time(case: LessonCase, talk: _Talk, start: Callable[[], _Talk]) -> Iterator[str]:
    if [timer.seconds for timer in talk.session.timers] != [case.seconds]:
        yield f"no timer is set for {case.seconds} seconds"
        return
    talk.now += case.seconds or 0
    talk.session.tick()
    talk.agree()
    is_done = (
        talk.decisions[-1].decision is Decision.EXECUTE
    )  # a thing may be left where it was heated
    if not (talk.room == start().do(case.now, case.then).room if case.then else is_done):
        yield f"it should amount to {case.now} and then {case.then}: {talk.decisions[-1].readback}"
