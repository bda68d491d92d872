"""The guarantee, by simulation: classifiers of known risk, calibrated again and again."""

import numpy as np
import pytest

from console.configuration import Setup
from parser.calibration.certificate import (
    Certificate,
    certified_threshold,
    guarantee,
    read_certificate,
)
from parser.calibration.learn_then_test import (
    fewest_cases,
    lowest_threshold,
    more_cases_needed,
    upper_bound,
)

RISK, CONFIDENCE, RUNS = 0.02, 0.95, 400
CLASSIFIERS = {
    "calibrated": lambda score: 1 - score,
    "overconfident": lambda score: np.minimum(3 * (1 - score), 1),
    "just too risky everywhere": lambda score: np.full_like(score, 0.0205),
    "worst at the very top": lambda score: np.where(score > 0.995, 0.05, 0.005),
}


def scores(rng, size):
    return 1 - 0.5 * rng.beta(0.5, 5, size)


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_the_bound_fails_no_more_often_than_it_may(name):
    rng, errs = np.random.default_rng(0), CLASSIFIERS[name]
    population, failures = scores(rng, 200_000), 0
    for _ in range(RUNS):
        sample = scores(rng, 1500)
        threshold = lowest_threshold([(sample, rng.random(1500) < errs(sample))], RISK, CONFIDENCE)
        failures += (
            threshold is not None and errs(population[population >= threshold]).mean() > RISK
        )
    assert failures / RUNS <= 1 - CONFIDENCE


@pytest.mark.parametrize("risk", [0.005, 0.02, 0.05])
def test_the_exact_bound_is_below_the_true_risk_at_most_one_time_in_twenty(risk):
    errors, runs = np.unique(
        np.random.default_rng(0).binomial(800, risk, 20_000), return_counts=True
    )
    failures = runs[[upper_bound(int(wrong), 800, CONFIDENCE) < risk for wrong in errors]].sum()
    assert 0.01 < failures / 20_000 <= 1 - CONFIDENCE


@pytest.mark.parametrize(("wrong", "cases"), [(0, 0), (0, 100), (3, 200), (12, 700)])
def test_the_cases_that_are_said_to_be_needed_are_just_enough(wrong, cases):
    enough = cases + more_cases_needed(wrong, cases, RISK, CONFIDENCE)
    assert (
        upper_bound(wrong, enough, CONFIDENCE) <= RISK < upper_bound(wrong, enough - 1, CONFIDENCE)
    )


def test_a_good_classifier_gets_a_useful_threshold():
    rng = np.random.default_rng(0)
    sample = scores(rng, 3000)
    threshold = lowest_threshold([(sample, rng.random(3000) < 1 - sample)], RISK, CONFIDENCE)
    assert (sample >= threshold).mean() > 0.55


@pytest.mark.parametrize(("size", "qualifies"), [(0, False), (148, False), (149, True)])
def test_two_percent_takes_149_flawless_cases(size, qualifies):
    flawless = (np.linspace(0.9, 1, size), np.zeros(size, bool))
    assert fewest_cases(RISK, CONFIDENCE) == 149
    assert (lowest_threshold([flawless], RISK, CONFIDENCE) is not None) == qualifies


def test_a_certificate_holds_for_its_own_model_and_threshold_alone():
    certificate = Certificate(
        model="a",
        corpus="",
        risk=RISK,
        confidence=CONFIDENCE,
        threshold=0.9,
        irreversible=0,
        unasked=0,
        wrong=0,
    )
    assert [certified_threshold(certificate, digest) for digest in "ab"] == [0.9, 1]
    assert guarantee(certificate, "a", 0.9).startswith("Certified: with 95% confidence, at most 2%")
    assert all("no guarantee" in guarantee(certificate, *case) for case in (("a", 0.8), ("b", 0.9)))


def test_a_released_certificate_still_opens(tmp_path):
    (tmp_path / "certificate.json").write_text(
        '{"format": 1, "model": "old", "corpus": "c", "risk": 0.02, "confidence": 0.95,'
        ' "threshold": 0.9, "irreversible": 500, "unasked": 300, "wrong": 1}'
    )
    certificate = read_certificate(tmp_path)
    assert (certificate.threshold, certificate.unasked, certificate.chosen) == (
        0.9,
        300,
        "not stated",
    )
    assert "earlier release" in guarantee(certificate, "new", 1)


def test_the_shipped_model_has_a_certificate_for_itself_and_this_code_or_asks_about_every_loss():
    """If this fails after a new model or a change of behaviour, run `didyoumean calibrate` again."""
    setup = Setup()
    if certificate := read_certificate(setup.model):
        assert certificate.model == setup.digest
    else:
        assert setup.policy.threshold == 1
