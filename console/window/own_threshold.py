"""A threshold that the user has set stays set, also when a new release brings a new model."""

from console.configuration import Setup
from console.window.preferences import Preferences
from parser.calibration.digest import SHIPPED_MODEL


def remember_threshold(threshold: float | None, setup: Setup, preferences: Preferences) -> None:
    """None goes back to following the certificate."""
    preferences.threshold, preferences.threshold_parser = threshold, _parser_name(setup)


def starting_threshold(setup: Setup, preferences: Preferences) -> float:
    """One that was set for another parser says nothing about this one, so the stricter counts."""
    own, default = preferences.threshold, setup.policy.threshold
    if own is None or setup.threshold is not None:
        return default
    return own if preferences.threshold_parser == _parser_name(setup) else max(own, default)


def _parser_name(setup: Setup) -> str:
    is_shipped = setup.own_parser is None and setup.model.resolve() == SHIPPED_MODEL.resolve()
    return "" if is_shipped else setup.parser_source
