"""An input on its way to a decision."""

from collections.abc import Callable
from dataclasses import dataclass

from console.english.said import Said
from console.english.utterance import Utterance
from console.session.events import Decided
from console.session.pipeline import Judgement


@dataclass(frozen=True, eq=False)
class Job:
    """`run` changes nothing, so any thread may call it."""

    said: Said
    began: float
    waited: float | None = None  # seconds since the open question was put
    answers: int | None = None  # that question's number
    resumes: bool = False  # that question is whether to go on with the paused plan
    pause: Decided | None = None  # the pause that this input caused
    interrupting: bool = False  # it was said to a moving robot
    work: Callable[[], Judgement] | None = None

    @property
    def utterance(self) -> Utterance:
        return self.said.utterance

    def run(self) -> Judgement:
        assert self.work
        return self.work()
