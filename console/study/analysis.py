"""All that is found in a folder of results."""

from collections import Counter
from dataclasses import dataclass

from console.review.plurals import counted
from console.study.figures import (
    FEWEST_FOR_INTERVALS,
    FEWEST_JUDGES,
    Line,
    answer_table,
    difference_table,
    published_table,
)
from console.study.records import Participant
from console.study.results import Results
from console.study.scoring import Scored, score
from console.study.study_file import Study
from parser.meaning import DetailedParser
from robot_sim.files import InputError

_FEW = 9  # participants


@dataclass(frozen=True)
class Analysis:
    study: Study
    participants: list[Participant]
    included: list[Participant]
    scored: list[Scored]
    tables: dict[str, list[Line]]  # "answers", "differences" and "systems"
    cautions: list[str]


def analyse(results: Results, parser: DetailedParser, *, unfinished: bool = False) -> Analysis:
    """Those who broke off may have withdrawn, so they count only with `unfinished`. Raises InputError."""
    study, everyone = results.study(), results.participants()
    included = [each for each in everyone if each.finished or unfinished]
    scored = list(score(included, study, results.world(), parser))
    if not scored:
        left_out = len(included) < len(everyone)
        problem = (
            "has finished; add --unfinished to count them" if left_out else "has answered a trial"
        )
        raise InputError(f"{results.folder}: no participant {problem}")
    tables = {
        "answers": answer_table(scored, study.conditions),
        "differences": difference_table(scored, study.conditions),
        "systems": published_table(scored, study),
    }
    cautions = [*_of_files(everyone, included), *_of_design(study, included, scored)]
    return Analysis(study, everyone, included, scored, tables, cautions)


def _of_files(everyone: list[Participant], included: list[Participant]) -> list[str]:
    cautions = [
        f"Line {number} of {each.pseudonym}.jsonl is damaged, and was skipped."
        for each in everyone
        for number in each.damaged
    ]
    if left_out := [each.pseudonym for each in everyone if each not in included]:
        cautions.append(f"Left out, as unfinished: {', '.join(left_out)}.")
    return cautions


def _of_design(study: Study, included: list[Participant], scored: list[Scored]) -> list[str]:
    cautions, size = [], len(study.conditions)
    if len(included) < FEWEST_FOR_INTERVALS:
        cautions.append(f"Intervals need {FEWEST_FOR_INTERVALS} participants.")
    elif len(included) < _FEW:
        cautions.append(f"With fewer than {_FEW} participants, the intervals are rough.")
    judges = Counter((s.answer.trial, s.answer.condition) for s in scored)
    numbers = {judges[n, c] for n in range(1, len(study.trials) + 1) for c in study.conditions}
    if min(numbers) < FEWEST_JUDGES:
        cautions.append(
            f"A trial counts by majority once it has {FEWEST_JUDGES} judges in a condition. "
            f"For all the trials that takes {FEWEST_JUDGES * size} participants."
        )
    if len(numbers) > 1:
        cautions.append(
            "Some trials have more judges than others, so the conditions differ in their trials. "
            f"They are even when the participants are numbered from 1 to a multiple of {size}."
        )
    shown = {(a.trial, a.condition, a.text, a.act, a.choices) for a in (s.answer for s in scored)}
    if reworded := {key[0] for key, n in Counter(each[:2] for each in shown).items() if n > 1}:
        cautions.append(
            f"Participants saw different wordings in {counted(len(reworded), 'trial')}, "
            "as happens when DidYouMean is upgraded during a study. answers.csv has each wording."
        )
    return cautions
