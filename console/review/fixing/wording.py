"""A fix in words, for the terminal, the window and the report."""

from collections.abc import Iterator

from console.review.fixing.proof import quoted
from console.review.fixing.proposal import Fix, Priced, Proposal
from console.review.plurals import counted
from console.review.review import Review

_MOST_OPTIONS, _MOST_EXAMPLES = 3, 3


def proposal_lines(review: Review, proposal: Proposal) -> Iterator[str]:
    for row, fix in proposal.fixes.items():
        yield f"Wrong run: {quoted(review, row)}"
        yield f"  Fix: {chosen_fix(review, fix)}"
        yield from (f"  Or: {_priced(review, each)}" for each in _runners_up(fix))


def chosen_fix(review: Review, fix: Fix) -> str:
    if fix.options:
        return _priced(review, fix.options[0])
    if fix.was_ungated:
        return "Keep the gate on. It holds this run with no new rule."
    return (
        "The policy holds it already."
        if fix.is_held_already
        else "No rule was found that holds it."
    )


def what_happened(review: Review, row: int) -> str:
    timeline, verdict = review.timeline, review.verdicts.by_row.get(row)
    if not timeline.columns["ran_in"][row]:
        return "wrong, and did not run"
    how = (
        "confirmed" if timeline.profile(review.weighed_row(row)).answer == "yes" else "ran unasked"
    )
    return f"{'wrong' if verdict and not verdict.right else 'good'}, and {how}"


def _runners_up(fix: Fix) -> list[Priced]:
    """The best of each sort, so that they are more than one rule with different words."""

    def sort(option: Priced) -> object:
        if (rule := option.remedy.rule) is None:
            return option.remedy.setting
        return rule.then, rule.by_name, bool(rule.word), bool(rule.thing)

    best = {sort(option): option for option in reversed(fix.options)}
    others = [each for each in fix.options if best[sort(each)] is each][1:]
    bans = [each for each in others if each.remedy.forbids][
        :1
    ]  # always shown, for where naming is too weak
    return [*[each for each in others if each not in bans][: _MOST_OPTIONS - 1 - len(bans)], *bans]


def _priced(review: Review, option: Priced) -> str:
    remedy, rows = option.remedy, option.also_holds
    effect = "refuses" if remedy.forbids else "rewords" if remedy.word else "holds"
    if not rows:
        return f"{option.remedy.words}. It {effect} no good command."
    texts = dict.fromkeys(f"“{entry.text}”" for entry in review.timeline.entries(rows[:50]))
    examples = ", ".join([*texts][:_MOST_EXAMPLES]) + ", …" * (len(texts) > _MOST_EXAMPLES)
    return (
        f"{option.remedy.words}. It also {effect} {counted(len(rows), 'good command')}: {examples}"
    )
