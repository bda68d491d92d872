"""`eval speech`: word errors, exact match and wrong runs, on recordings of labelled commands."""

from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from console.dialogue.hearing import spoken_confidence, understand_hearing
from console.english.said import Said
from console.english.set_phrases import PlainWords
from console.english.utterance import Utterance
from console.gate.policy import Policy
from console.gate.rules import Decision, clears
from console.studies.metrics import Figures, calibration_error, share, share_interval
from console.studies.trials import Case, Trial, try_case
from parser.calibration.calibrator import Calibrator, fit_calibrator
from parser.meaning import DetailedParser

_THRESHOLDS = (0.5, 0.7, 0.8, 0.85, 0.9, 0.93, 0.95, 0.97, 0.99)
_PENALTY = 0.3  # a few hundred clips are plenty for so few weights


@dataclass(frozen=True)
class SpokenTrial:
    case: Case
    heard: Utterance
    trial: Trial | None  # None if no words were heard
    evidence: dict[str, float] | None = None  # None if the parser never saw them


def try_spoken(case: Case, heard: Utterance, parser: DetailedParser, policy: Policy) -> SpokenTrial:
    if heard.hearing is None:
        return SpokenTrial(case, heard, None)
    trial = try_case(case, parser, policy, heard)
    if trial.judgement.parse is None:
        return SpokenTrial(case, heard, trial)
    asked = case.pipeline(parser, policy).interpreter(case.world, case.memory)
    found = understand_hearing(asked.parser, Said.of(heard), asked.context)
    return SpokenTrial(case, heard, trial, found.evidence)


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
        (
            list(PlainWords.of(s.case.text).words),
            s.heard.text.replace("'", "").split() if s.trial else [],
        )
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
        "irreversible_runs": sum(t.irreversible for t in ran),
        "wrong_irreversible_runs": sum(t.irreversible and not t.right for t in ran),
        "wrong_reversible_runs": sum(not t.irreversible and not t.right for t in ran),
    }


def fit_spoken(spoken: Sequence[SpokenTrial]) -> Calibrator:
    """On what could have moved the robot."""
    heard = [(s.evidence, s.trial.right) for s in spoken if s.evidence and s.trial and s.trial.plan]
    return fit_calibrator([found for found, _ in heard], [right for _, right in heard], _PENALTY)


def threshold_table(spoken: Sequence[SpokenTrial], calibrator: Calibrator) -> dict[str, Figures]:
    """What each spoken threshold would let through, with this calibrator."""
    scored = [
        (spoken_confidence(each.evidence, calibrator), each.trial.right)
        for each in spoken
        if each.evidence and each.trial and each.trial.irreversible
    ]
    table: dict[str, Figures] = {}
    for threshold in _THRESHOLDS:
        wrong = [not right for confidence, right in scored if clears(confidence, threshold)]
        table[f"{threshold:g}"] = {
            "cleared": len(wrong) / len(spoken),
            "wrong": sum(wrong),
            "wrong_of_cleared": share(wrong),
        }
    return table
