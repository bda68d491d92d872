"""Whether the wrong runs would still happen, and what holding them costs the good commands."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum

from console.gate.rules import Decision
from console.review.fixing.remedies import rule_in_words, word_in_words
from console.review.plurals import counted
from console.review.retrial import Case, Ruling
from console.review.review import Review
from console.review.verdicts.verdict_file import Verdict
from robot_sim.planning.plan import AmbiguousError, ImpossibleError, Plan
from robot_sim.planning.planner import make_plan
from robot_sim.planning.referents import resolve

MOST_LISTED = 20  # good commands of each sort
_QUESTIONS = (Decision.CONFIRM, Decision.CLARIFY)


class Status(StrEnum):
    """Of a command that was judged wrong."""

    UNDERSTOOD = "is now understood"
    ASKED = "is held for a question"
    NAMED = "is held until the operator names the thing"
    REFUSED = "is refused"
    RUNS = "would run unasked"
    OTHER = "would run unasked with another plan, which no verdict says was meant"
    CONFIRMED = "would get the same readback, which the operator confirmed"

    @property
    def recurs(self) -> bool:
        return self in (Status.RUNS, Status.OTHER, Status.CONFIRMED)


class Cost(StrEnum):
    """To a good command."""

    ASKS = "now asks"
    REFUSED = "is now refused"
    DIFFERS = "now has another plan"
    UNASKED = "no longer asks"
    NAMED = "now needs the thing to be named"


@dataclass
class Proof:
    """Its keys are rows of the timeline. A good command is one that ran and was not judged wrong."""

    wrong_runs: dict[int, Status] = field(default_factory=dict)
    let_through: dict[int, Status] = field(default_factory=dict)  # wrong ones that did not run then
    costs: dict[int, Cost] = field(default_factory=dict)
    good: int = 0
    rules: dict[int, list[str]] = field(default_factory=dict)  # what holds each wrong run

    @property
    def recurring(self) -> dict[int, Status]:
        return {r: s for r, s in self.wrong_runs.items() if s.recurs} | self.let_through

    def costing(self, cost: Cost) -> list[int]:
        return [row for row, each in self.costs.items() if each is cost]

    def __str__(self) -> str:
        held = sum(not status.recurs for status in self.wrong_runs.values())
        asks, refused, differs, unasked, named = (len(self.costing(cost)) for cost in Cost)
        parts = (
            f"{held} of {counted(len(self.wrong_runs), 'wrong run')} {_is(held)} held"
            if self.wrong_runs
            else "No run was judged wrong",
            self.let_through
            and f"{counted(len(self.let_through), 'wrong command')} that did not run now would",
            f"{asks:,} of {counted(self.good, 'good command')} now ask{'s' * (asks == 1)}",
            f"{f'{refused:,}' if refused else 'none'} {_is(refused or 1)} refused",
            differs and f"{differs:,} {'has' if differs == 1 else 'have'} another plan",
            unasked and f"{unasked:,} no longer ask{'s' * (unasked == 1)}",
            named and f"{named:,} now need{'s' * (named == 1)} the thing to be named",
        )
        return "; ".join(part for part in parts if isinstance(part, str)) + "."

    def lines(self, review: Review) -> Iterator[str]:
        """What recurs, and then the good commands that pay."""
        for row, status in self.recurring.items():
            yield f"RECURS: {quoted(review, row)} {status}."
        for cost in (Cost.REFUSED, Cost.DIFFERS, Cost.ASKS, Cost.NAMED):
            rows = self.costing(cost)
            yield from (f"Good: {quoted(review, row)} {cost}." for row in rows[:MOST_LISTED])
            if len(rows) > MOST_LISTED:
                yield f"The same goes for {len(rows) - MOST_LISTED:,} more."

    def as_json(self, review: Review) -> dict[str, object]:
        def listed(found: Mapping[int, StrEnum]) -> list[dict[str, object]]:
            return [
                {"log": str(review.logs[entry.log].path), "seq": entry.seq, "text": entry.text}
                | {"status": status.name.lower()}
                for entry, status in zip(
                    review.timeline.entries([*found]), found.values(), strict=True
                )
            ]

        return {
            "summary": str(self),
            "wrong_runs": listed(self.wrong_runs),
            "recurring": listed(self.recurring),
            "good": self.good,
            "costs": listed(self.costs),
        }


def _is(number: int) -> str:
    return "is" if number == 1 else "are"


def _holding(case: Case, ruling: Ruling) -> list[str]:
    rules = (rule_in_words(rule, case.world) for rule in ruling.rules)
    return [*map(word_in_words, ruling.words), *rules]


def quoted(review: Review, row: int) -> str:
    entry = review.timeline[row]
    return f"“{entry.text}” ({review.place(entry)})"


class Judged:
    """Tells the wrong cases from the good ones."""

    def __init__(self, review: Review) -> None:
        self._review, verdicts = review, sorted(review.verdicts.by_row.items())
        # From the row in which the plan was weighed to the one that has the verdict.
        self.runs = {review.weighed_row(row): row for row in review.wrong_runs()}
        ran = review.timeline.columns["ran_in"]
        self.caught = {row for row, verdict in verdicts if not verdict.right and not ran[row]}

    def is_good(self, case: Case) -> bool:
        columns = self._review.timeline.columns
        if case.decided.source == "timer" and not columns["asked_in"][case.row]:
            return False  # it is no command of its own
        ran = columns["ran_in"][case.row]
        is_last = case.profile.decision == Decision.EXECUTE or case.profile.answer == "yes"
        return bool(ran and is_last and case.profile.weighed) and case.row not in self.runs


def prove(review: Review, rulings: Iterable[tuple[Case, Ruling]]) -> Proof:
    judged, verdicts = Judged(review), review.verdicts.by_row
    # One whose record can't be read again is not shown to be held.
    proof = Proof(dict.fromkeys(judged.runs.values(), Status.RUNS))
    for case, ruling in rulings:
        if (row := judged.runs.get(case.row)) is not None:
            proof.wrong_runs[row] = status_of(case, ruling, verdicts[row])
            proof.rules[row] = [] if proof.wrong_runs[row].recurs else _holding(case, ruling)
        elif case.row in judged.caught:
            if (status := status_of(case, ruling, verdicts[case.row])).recurs:
                proof.let_through[case.row] = status
        elif judged.is_good(case):
            proof.good += 1
            if cost := cost_of(case, ruling):
                proof.costs[case.row] = cost
    return proof


def status_of(case: Case, ruling: Ruling, verdict: Verdict) -> Status:
    is_same = ruling.steps == case.decided.steps
    if ruling.decision not in (Decision.EXECUTE, *_QUESTIONS):
        return Status.REFUSED
    if not is_same and (meant := meant_plan(case, verdict)) and meant.steps == ruling.steps:
        return Status.UNDERSTOOD
    if ruling.decision is Decision.EXECUTE:
        return Status.RUNS if is_same else Status.OTHER
    was_agreed = case.profile.answer == "yes" and ruling.decision is Decision.CONFIRM
    if not (is_same and was_agreed):
        return Status.ASKED
    return Status.NAMED if ruling.needs_name else Status.CONFIRMED


def cost_of(case: Case, ruling: Ruling) -> Cost | None:
    was = case.decided.decision
    if ruling.decision not in (Decision.EXECUTE, *_QUESTIONS):
        return Cost.REFUSED
    if ruling.decision is not Decision.CLARIFY and ruling.steps != case.decided.steps:
        return Cost.DIFFERS
    if ruling.decision is was:
        return Cost.NAMED if ruling.needs_name else None
    return Cost.UNASKED if ruling.decision is Decision.EXECUTE else Cost.ASKS


def meant_plan(case: Case, verdict: Verdict) -> Plan | None:
    with suppress(ImpossibleError, AmbiguousError):
        if verdict.program and not verdict.program.is_question:
            world = case.household.with_homes(case.world)
            return make_plan(resolve(verdict.program, world, case.decided.focus).program, world)
    return None
