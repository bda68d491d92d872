import json

import pytest

from console.window import preferences
from console.window.preferences import Preferences, load_preferences


def loaded_from(text):
    path = preferences._path()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_preferences()


def test_what_is_saved_comes_back(tmp_path):
    chosen = Preferences(
        threshold=0.8, mode="selection", speech_model=tmp_path / "Zoë", tones=False
    )
    chosen.save()
    assert load_preferences() == chosen


@pytest.mark.parametrize(
    "setting",
    [
        {"mode": "accept"},
        {"threshold": 0},
        {"threshold": float("nan")},
        {"size": [10**12, -5]},
        {"speed": float("nan")},
        {"scene": "a\0b"},
        {"speech_model": "x" * 5000},
        {"history": ["\ud800"]},
        {"theme": ["dark"]},
        {"format": 2, "of_a_later_release": 1},
    ],
)
def test_a_setting_that_is_unsafe_or_unusable_is_dropped_and_the_others_are_kept(setting):
    usable = {"rate": 220, "knows_default": True}
    assert loaded_from(json.dumps(usable | setting)) == Preferences(**usable)


@pytest.mark.parametrize(
    "text", ["", "[]", "{", "[" * 100_000, b"\xff\xfe{\0}\0", "9" * 5000], ids=len
)
def test_a_file_that_holds_no_settings_gives_the_defaults(text, caplog):
    assert loaded_from(text) == Preferences()
    assert "preferences.json holds no settings" in caplog.text


def test_a_setting_that_cannot_be_read_is_named(caplog):
    load_preferences()
    loaded_from('{"threshold": 0.99}')
    assert not caplog.text
    loaded_from('{"threshold": "0.99", "rate": 220}')
    assert "can't use threshold, so" in caplog.text
