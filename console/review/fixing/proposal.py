"""Ranks the remedies by the good commands that they would also hold, and makes a policy of the best."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from console.gate.policy import Mode, Policy
from console.gate.rules import Decision, Rule
from console.review.fixing.proof import Judged, Status, meant_plan, status_of
from console.review.fixing.remedies import Remedy, remedies_for
from console.review.progress import Progress, unwatched
from console.review.report.findings import worst_first
from console.review.retrial import Case, Trial, cases
from console.review.review import Review


@dataclass(frozen=True)
class Priced:
    remedy: Remedy
    also_holds: list[int] = field(default_factory=list)  # the rows of good commands


@dataclass(frozen=True)
class Fix:
    """For one wrong run. With no options, either the policy holds it already or nothing can."""

    options: tuple[Priced, ...] = ()  # the chosen one first
    is_held_already: bool = False
    was_ungated: bool = False


@dataclass(frozen=True)
class Proposal:
    policy: Policy
    fixes: dict[int, Fix]  # by the row that has the verdict, the worst first
    start: Trial

    @property
    def trial(self) -> Trial:
        return replace(self.start, changes=self.policy.model_dump())


def propose(review: Review, start: Trial, progress: Progress = unwatched) -> Proposal:
    """It builds on the logs' latest policy, as `start` changes it, with the gate on."""
    judged, base = Judged(review), start.rewrite(review.timeline.latest_policy)
    base = base.changed(mode=Mode.CHOSEN) if base.mode is Mode.ACCEPT else base
    every = cases(review, "Reading the wrong runs", progress) if judged.runs else ()
    wrong = {judged.runs[case.row]: case for case in every if case.row in judged.runs}

    def status(policy: Policy, row: int) -> Status:
        ruling = start.ruling_alone(wrong[row], policy)
        return status_of(wrong[row], ruling, review.verdicts.by_row[row])

    def mends(remedy: Remedy, row: int) -> bool:
        """A word that only leads to a question or a refusal was not the word that went wrong."""
        found = status(remedy.applied_to(base), row)
        return found is Status.UNDERSTOOD if remedy.word else not found.recurs

    remedies: dict[int, list[Remedy]] = {}
    for row in (row for row in wrong if status(base, row).recurs):
        remedies[row] = []
        with suppress(KeyError):  # records are missing, so the plan doesn't fit the room
            found = remedies_for(wrong[row], meant_plan(wrong[row], review.verdicts.by_row[row]))
            remedies[row] = [each for each in found if mends(each, row)]
    prices = {each: Priced(each) for found in remedies.values() for each in found}
    every = cases(review, "Counting what each fix would also hold", progress) if prices else ()
    _price(prices, filter(judged.is_good, every), base)
    chosen: dict[Remedy, list[str]] = {}
    fixes = {}
    for row in worst_first(review):
        ranked = sorted((prices[each] for each in remedies.get(row, ())), key=_cost)
        # A remedy that is chosen already costs nothing more.
        ranked.sort(key=lambda option: option.remedy not in chosen)
        taken = {each.word.matter: each for each in chosen if each.word}  # a word has one meaning
        ranked = [
            o
            for o in ranked
            if not o.remedy.word or taken.get(o.remedy.word.matter, o.remedy) == o.remedy
        ]
        if ranked:
            chosen.setdefault(ranked[0].remedy, []).append(_finding(review, row))
        is_held = row in wrong and row not in remedies
        fixes[row] = Fix(
            tuple(ranked), is_held, is_held and wrong[row].decided.rule is Rule.UNGATED
        )
    return Proposal(_with(base, chosen), fixes, start)


def _cost(option: Priced) -> tuple[bool, int]:
    """To give a good command another plan is worse than to hold any number."""
    return bool(option.remedy.word and option.also_holds), len(option.also_holds)


def _price(prices: dict[Remedy, Priced], good: Iterable[Case], base: Policy) -> None:
    """Each plan is matched once against all the rules."""
    by_rule = {each.rule: priced for each, priced in prices.items() if each.rule}
    settings = [(each.applied_to(base), priced) for each, priced in prices.items() if each.setting]
    words = [(each.word, priced) for each, priced in prices.items() if each.word]
    with_all = Policy.model_construct(always_confirm=(), rules=tuple(by_rule))
    for case in good:
        if (now := case.under(base)).decision is Decision.REFUSE:
            continue
        runs = now.decision is Decision.EXECUTE
        for rule in case.rules_fitting(with_all):
            if runs or rule.then == "forbid" or case.needs_name(base, [rule]) > now.needs_name:
                by_rule[rule].also_holds.append(case.row)
        for policy, priced in settings:
            asks = runs and case.decision(policy, ()) is not Decision.EXECUTE
            if asks or case.needs_name(policy, now.rules) > now.needs_name:
                priced.also_holds.append(case.row)
        for word, priced in words:
            priced.also_holds.extend([case.row] * word.is_in(case.said))


def _finding(review: Review, row: int) -> str:
    entry, note = review.timeline[row], " ".join(review.verdicts.by_row[row].note.split())
    place = f"Record {entry.seq} of {review.logs.names[entry.log]}, {entry.time[:10]}"
    return f"{place}: “{entry.text[:200]}” ran as {entry.program}. {note[:200]}".strip()[:1000]


def _with(policy: Policy, chosen: dict[Remedy, list[str]]) -> Policy:
    for remedy, findings in chosen.items():
        policy = remedy.applied_to(policy, tuple(findings[:20]))
    return policy
