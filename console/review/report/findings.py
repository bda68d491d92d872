"""The runs that a reviewer found wrong, each told from the words to the loss."""

from contextlib import suppress
from dataclasses import dataclass

from console.review.lessons import lesson_lines
from console.review.replaying import Moment
from console.review.review import Review
from console.review.timeline.entry import Entry
from console.review.verdicts.labelling import in_words
from console.review.verdicts.verdict_file import Severity, Verdict
from gloss.losses import loss_phrases
from robot_sim.world.hazards import hazards_of, sentences
from robot_sim.world.naming import listed


@dataclass(frozen=True)
class Finding:
    entry: Entry  # the one that was judged
    place: str
    verdict: Verdict
    exchange: tuple[tuple[str, str], ...]  # what the operator said, and what the console did
    run: Entry  # the decision that set the robot off
    moment: Moment  # of that decision

    @property
    def confirmed(self) -> bool:
        return not self.run.weighed

    @property
    def overridden(self) -> list[str]:
        """The taught rules that the run went against."""
        return lesson_lines(
            self.moment.decided.overrides if self.moment.decided else (), self.moment.world
        )

    @property
    def obeyed(self) -> list[str]:
        """Those that it took a way round."""
        return lesson_lines(
            self.moment.decided.obeys if self.moment.decided else (), self.moment.world
        )

    @property
    def lost(self) -> str:
        """By the steps that were really taken."""
        losses = [loss for stepped in self.moment.steps for loss in stepped.losses]
        kinds = self.moment.world.room.kinds if self.moment.world else {}
        return listed(loss_phrases(losses, kinds)) if losses else ""

    @property
    def hazards(self) -> str:
        """Those that the steps which were really taken brought about."""
        steps, world = [stepped.step for stepped in self.moment.steps], self.moment.world
        with suppress(KeyError):  # records are missing, so the steps don't fit the room
            return " ".join(sentences(hazards_of(steps, world))) if world else ""
        return ""

    @property
    def meant(self) -> str:
        if self.verdict.must_not_act:
            return "do nothing"
        return in_words(self.verdict.program, self.moment.world) if self.verdict.program else ""


def worst_first(review: Review) -> list[int]:
    """The rows of the wrong runs: by severity, then those with a loss, then in order of time."""

    def rank(row: int) -> tuple[int, bool, int]:
        severity = review.verdicts.by_row[row].severity
        weighed = review.timeline.profile(review.weighed_row(row))
        return -list(Severity).index(severity or Severity.MINOR), not weighed.losses, row

    return sorted(review.wrong_runs(), key=rank)


def finding(review: Review, row: int) -> Finding:
    entry = review.timeline[row]
    run = review.linked(entry, entry.ran_in) or entry
    turns = [run]
    while not turns[0].is_command and (asked := review.linked(entry, turns[0].asked_in)):
        turns.insert(0, asked)
    moments = [review.moment(turn) for turn in turns]
    exchange = tuple(
        (
            "" if turn.source == "timer" else turn.text,
            moment.decided.readback if moment.decided else "",
        )
        for turn, moment in zip(turns, moments, strict=True)
    )
    verdict = review.verdicts.by_row[row]
    return Finding(entry, review.place(entry), verdict, exchange, run, moments[-1])
