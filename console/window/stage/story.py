"""Gathers a session's events into the story of one command. It knows no Qt."""

from dataclasses import dataclass, replace

from console.gate.policy import Policy
from console.gate.rules import Decision, Rule
from console.session.events import (
    Checkpoint,
    Decided,
    Event,
    Finished,
    LoggedCandidate,
    PolicyChanged,
    Started,
)

QUESTIONS = (Decision.CONFIRM, Decision.CLARIFY)
_DOUBTS = (Rule.THRESHOLD, Rule.FLOOR)
_LEAST_RIVAL = 0.1  # its confidence
_HALTS = (Decision.PAUSE, Decision.STOP, Decision.CANCEL)


@dataclass(frozen=True)
class Story:
    decided: Decided  # the input, as the gate weighed it
    policy: Policy
    earlier: Decided | None = None  # the command that this corrects or makes clear
    later: tuple[Decided, ...] = ()  # replies, pauses and stops
    finished: Finished | None = None

    @property
    def last(self) -> Decided:
        return (self.decided, *self.later)[-1]

    @property
    def is_asking(self) -> bool:
        return self.last.decision in QUESTIONS

    @property
    def has_run(self) -> bool:
        return any(each.decision is Decision.EXECUTE for each in (self.decided, *self.later))

    @property
    def is_accident(self) -> bool:
        """Something was lost that the gate would have asked about."""
        return self.decided.rule is Rule.UNGATED and bool(self.finished and self.finished.losses)

    @property
    def reading(self) -> LoggedCandidate | None:
        """The parser's candidate behind the program. A second guess is one of the runners-up."""
        own, before = self.decided.candidates, self.earlier.candidates if self.earlier else ()
        same = (each for each in (*own[:1], *before) if each.meaning == self.decided.program)
        return next(same, next(iter(own or before), None))

    @property
    def rivals(self) -> tuple[LoggedCandidate, ...]:
        """Where doubt alone held a command: the parser's best reading, and a close second."""
        best = self.decided.candidates[:2]
        is_close = len(best) == 2 and best[1].confidence >= _LEAST_RIVAL
        return best if is_close and self.decided.rule in _DOUBTS and self.reading is best[0] else ()


class Stories:
    """`shown` is the story to tell at present."""

    def __init__(self, policy: Policy) -> None:
        self.shown: Story | None = None
        self._policy = policy
        self._under_way: Story | None = None  # its plan may be paused behind another story

    def follow(self, event: Event) -> None:
        match event:
            case Decided():
                self._on_decided(event)
            case Finished() if self._under_way:
                if self.shown is self._under_way or event.outcome == "done":
                    self.shown = replace(self._under_way, finished=event)
                self._under_way = None
            case Started() | PolicyChanged():
                self._policy = event.policy
            case Checkpoint(new_scene=True):
                self.shown = self._under_way = None

    def _on_decided(self, decided: Decided) -> None:
        if story := self._continued_by(decided):
            self.shown = replace(story, later=(*story.later, decided))
        else:
            asked = self.shown if self.shown and self.shown.is_asking else None
            answers = asked and decided.answers is not None and decided.program
            earlier = (asked.earlier or asked.decided) if asked and answers else None
            self.shown = Story(decided, self._policy, earlier)
        if decided.decision is Decision.EXECUTE or (story and story is self._under_way):
            self._under_way = self.shown

    def _continued_by(self, decided: Decided) -> Story | None:
        shown = self.shown
        if shown and shown.is_asking:
            asked_again = decided.question is not None and decided.question == shown.last.question
            if asked_again or decided.rule is Rule.CONFIRMED or decided.decision in _HALTS:
                return shown
        if decided.rule is Rule.RESUMED or decided.decision in _HALTS:
            return self._under_way
        return None
