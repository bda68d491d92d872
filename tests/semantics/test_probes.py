"""A certificate is bound to SEMANTICS_VERSION, so the semantics may change only with that number."""

import copy
import json
from pathlib import Path

from console.configuration import Setup
from tests.harness.probes import changes, take_probes

FOLDER = Path(__file__).parent
RECORDED = json.loads((FOLDER / "record.json").read_text("utf-8"))


def test_the_probes_give_what_was_recorded_for_this_version():
    """If one has changed: raise the version, run script/record_probes.py, and certify again."""
    now = take_probes(FOLDER / "probes.txt", Setup())
    assert sorted(changes(RECORDED, now)) == []
    assert (now["version"], now["model"]) == (RECORDED["version"], RECORDED["model"])
    assert now["gate"].keys() == RECORDED["gate"].keys()


def test_a_changed_decision_or_confidence_is_noticed():
    altered = copy.deepcopy(RECORDED)
    next(iter(altered["gate"].values()))["decision"] = "refuse, unfit"
    next(iter(altered["decoding"].values()))[1] -= 0.05
    assert len(list(changes(RECORDED, altered))) == 2


def test_the_probes_reach_each_rule_that_weighs_a_plan():
    rules = {probe["decision"].partition(", ")[2] for probe in RECORDED["gate"].values()}
    assert rules >= {
        "unfit",
        "ambiguous",
        "mismatch",
        "surprise",
        "always",
        "threshold",
        "floor",
        "clear",
    }
