"""A certificate is bound to a digest of behaviour, and this holds the code to that digest."""

from collections import Counter

import pytest

from console.configuration import Setup
from console.gate.check import word_check
from parser.calibration.digest import behaviour
from robot_sim.planning import safe_ways
from tests.harness.probes import changes, digest_of, read_probes, taken

RECORDED = read_probes()
SOME = [probe for probe in RECORDED if probe.parses][::40]


def retaken(probes):
    setup = Setup()
    return [taken(probe, setup) for probe in probes]


@pytest.mark.parametrize("half", [0, 1])
def test_the_probes_give_what_was_recorded(half):
    """If a change was meant: run script/record_probes.py, and certify again on new sentences."""
    assert changes(RECORDED[half::2], retaken(RECORDED[half::2])) == []


def test_certificates_are_bound_to_that_record():
    assert behaviour() == digest_of(RECORDED)


def test_a_check_that_lets_more_pass_changes_the_digest(monkeypatch):
    monkeypatch.setattr(word_check.comparison, "objections", lambda *_, **__: [])
    assert digest_of(retaken(SOME)) != digest_of(SOME)


def test_a_new_hazard_leaves_it_as_it_is(monkeypatch):
    monkeypatch.setattr(safe_ways, "hazards_of", lambda *_: ("anything at all",))
    assert digest_of(retaken(SOME)) == digest_of(SOME)


def test_the_probes_reach_each_rule_that_weighs_a_plan_in_each_sort_of_room():
    reached = Counter(
        (isinstance(probe.room, str), len(probe.lines) > 1, result.split(" | ")[0].split(", ")[-1])
        for probe in RECORDED
        if probe.parses
        for result in probe.results
    )
    for sort in ((True, False), (False, False), (True, True)):
        for rule in ("unfit", "ambiguous", "mismatch", "surprise", "threshold", "clear"):
            assert reached[(*sort, rule)], (sort, rule)
    assert reached.total() > 3000
