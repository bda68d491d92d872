"""`eval speech`: word errors, exact match and wrong runs, on recordings of labelled commands."""

from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from console.dialogue.hearing import understand_hearing
from console.dialogue.replies import words_of
from console.dialogue.utterance import Utterance
from console.gate.policy import Policy
from console.gate.rules import Decision, clears
from console.studies.metrics import Figures, calibration_error, share, share_interval
from console.studies.trials import Case, Trial, try_case
from parser.calibration.calibrator import Calibrator, fit_calibrator
from parser.meaning import DetailedParser


@dataclass(frozen=True)
class SpokenTrial:
    case: Case
    heard: Utterance
    trial: Trial | None  # None if no words were heard


def try_spoken(case: Case, heard: Utterance, parser: DetailedParser, policy: Policy) -> SpokenTrial:
    return SpokenTrial(
        case, heard, try_case(case, parser, policy, heard) if heard.hearing else None
    )


def speech_study(spoken: Sequence[SpokenTrial], threshold: float) -> dict[str, Figures]:
    """A group such as "clean/voice" is also counted under "clean"."""
    groups: dict[str, list[SpokenTrial]] = {}
    for each in spoken:
        for name in dict.fromkeys(
            (each.case.group or "all", each.case.group.partition("/")[0] or "all", "all")
        ):
            groups.setdefault(name, []).append(each)
    return {name: _figures(group, threshold) for name, group in sorted(groups.items())}


def _figures(spoken: Sequence[SpokenTrial], threshold: float) -> Figures:
    trials = [each.trial for each in spoken if each.trial]
    cleared = [t for t in trials if t.irreversible and clears(t.confidence, threshold)]
    ran = [t for t in trials if t.judgement.decision is Decision.EXECUTE]
    said = [
        (words_of(s.case.text).split(), s.heard.text.replace("'", "").split() if s.trial else [])
        for s in spoken
    ]
    return {
        "clips": len(spoken),
        "word_errors": sum(Levenshtein.distance(*pair) for pair in said)
        / max(sum(len(words) for words, _ in said), 1),
        "exact_match": sum(t.right for t in trials) / len(spoken),
        "calibration_error": calibration_error(
            [t.confidence for t in trials], [t.right for t in trials]
        ),
        "cleared": len(cleared) / len(spoken),
        "wrong_of_cleared": share([not t.right for t in cleared]),
        "interval": share_interval(
            [t.case.writer for t in cleared], [not t.right for t in cleared]
        ),
        "wrong_irreversible_runs": sum(t.irreversible and not t.right for t in ran),
        "wrong_reversible_runs": sum(not t.irreversible and not t.right for t in ran),
    }


def fit_spoken(spoken: Sequence[SpokenTrial], parser: DetailedParser) -> Calibrator:
    heard = [
        (each.heard.hearing, each.trial) for each in spoken if each.heard.hearing and each.trial
    ]
    found = [
        understand_hearing(parser, hearing, trial.case.context).evidence for hearing, trial in heard
    ]
    return fit_calibrator(found, [trial.right for _, trial in heard])
