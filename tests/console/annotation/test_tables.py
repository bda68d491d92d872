import pytest

from console.annotation.sources import read_commands
from robot_sim.files import InputError, read_text


def commands(tmp_path, content):
    (tmp_path / "a.csv").write_text(content)
    return [row.text for row in read_commands(tmp_path / "a.csv")]


@pytest.mark.parametrize(
    "content",
    [
        "Commands,\n,\nid,text\n1,slice the tomato\n2,wash the mug\n",
        "Commands\n\nText\nslice the tomato\nwash the mug\n",
        "sep=;\nCommands;;\nid;note;sentence\n1;;slice the tomato\n2;ok;wash the mug;\n",
        'text\twriter\n"slice the\ntomato"\tw1\ntext\twriter\nwash the mug\tw2\n',
    ],
)
def test_a_title_is_not_taken_for_the_heading(tmp_path, content):
    assert commands(tmp_path, content) == ["slice the tomato", "wash the mug"]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ('"bin the egg,w2\nwash the mug,w3\n', "line 3 opens a quote"),
        ('"bin the egg,w2\n"wash the mug",w3\n', "line 3 opens a quote"),
        ('"bin the egg,w2\nwash the mug",w3\n', "line 3 opens a quote"),
        ("the egg, not the mug,w2\n", "line 3 has more cells"),
    ],
)
def test_a_row_that_would_be_misread_is_named(tmp_path, rows, message):
    with pytest.raises(InputError, match=message):
        commands(tmp_path, f"text,writer\nslice the tomato,w1\n{rows}")


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    (tmp_path / "a.csv").write_bytes(b"\xff" * 11)  # reading it would give another error
    with pytest.raises(InputError, match="larger than the limit"):
        read_text(tmp_path / "a.csv", 10)
