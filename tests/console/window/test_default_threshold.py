import json

import pytest

from console.configuration import Setup
from console.window.own_threshold import starting_threshold
from console.window.preferences import load_preferences
from parser.calibration.certificate import Certificate


class OwnParser:
    def parse(self, text, world):
        return []


@pytest.fixture
def certified():
    setup = Setup()
    counts = {"irreversible": 1000, "unasked": 600, "wrong": 3, "bound": 0.0121}
    vars(setup)["_certificate"] = Certificate(
        model=setup.digest, corpus="", risk=0.05, confidence=0.95, threshold=0.9, **counts
    )
    return setup


@pytest.fixture
def store(tmp_path):
    def as_the_first_release_did(**settings):
        path = tmp_path / "config" / "didyoumean" / "preferences.json"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps({"format": 1, "threshold_model": "an old digest", **settings}))

    return as_the_first_release_did


def start(open_desk, setup):
    desk = open_desk(setup, **load_preferences().model_dump(exclude={"view", "speed", "muted"}))
    desk.window.tell_of_default()
    return desk.window


def test_a_fresh_install_states_its_bound_and_has_no_news(open_desk, certified):
    window = start(open_desk, certified)
    assert (window.threshold.number.value(), window.default_notice.isVisible()) == (0.9, False)
    assert "with 95% confidence, at most 1.3%" in window.guarantee.text()


def test_someone_who_upgrades_is_told_once_and_can_go_on_being_asked(open_desk, certified, store):
    store(threshold=None)
    window = start(open_desk, certified)
    assert window.default_notice.isVisible()
    assert load_preferences().knows_default
    window.default_notice.always.click()
    assert (window.controller.policy.threshold, window.default_notice.isVisible()) == (1, False)
    assert starting_threshold(certified, load_preferences()) == 1


def test_the_news_waits_for_a_start_at_which_it_is_true(open_desk, store):
    store(threshold=None)
    window = start(open_desk, Setup(threshold=1.0))
    assert (window.default_notice.isVisible(), window.preferences.knows_default) == (False, False)


def test_a_threshold_that_was_set_outlasts_an_upgrade_but_not_a_change_of_parser(certified, store):
    store(threshold=0.8)
    setups = certified, Setup(own_parser=OwnParser()), Setup(threshold=0.95)
    assert [starting_threshold(setup, load_preferences()) for setup in setups] == [0.8, 1, 0.95]


def test_setting_the_certified_value_by_hand_is_setting_it(open_desk, certified):
    window = start(open_desk, certified)
    window.set_threshold(0.9)
    assert window.preferences.threshold == 0.9
    window.set_threshold(None)
    assert (window.preferences.threshold, window.controller.policy.threshold) == (None, 0.9)
