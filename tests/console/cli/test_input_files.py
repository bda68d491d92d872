"""Files as people really save them give the right result, or a message that says what to change."""

import json
import lzma

import pytest

from robot_sim.world.kinds import KindEntry

KEYWORDS = ("--parser", "examples.keyword_parser:KeywordParser")
ROW = {"text": "bring me the egg", "program": "(give egg)"}
TABLE = "Commands,\n,\nid,text\n1,bring me the egg\n"


@pytest.mark.parametrize(
    ("command", "name", "content"),
    [
        ("parse", "a.jsonl.xz", json.dumps(ROW)),
        ("parse", "A.NDJSON", json.dumps(ROW)),
        ("parse", "a.csv", TABLE),
        ("run", "a.csv.xz", TABLE),
        ("run", "a.txt.xz", ROW["text"]),
    ],
)
def test_the_frame_round_a_sentence_is_never_taken_for_words(cli, tmp_path, command, name, content):
    data = content.encode()
    (tmp_path / name).write_bytes(lzma.compress(data) if name.endswith(".xz") else data)
    out = cli(command, name, *KEYWORDS, "--json")[1]
    assert [json.loads(line)["text"] for line in out.splitlines()] == [ROW["text"]]


@pytest.mark.parametrize(
    ("command", "name", "content", "message"),
    [
        ("run", "a.jsonl", json.dumps(ROW), "one utterance a line"),
        ("parse", "a.csv", 'text,id\n"bin the egg,1\nhello,2\n', "line 2 opens a quote"),
        ("parse", "a.json", json.dumps([ROW]), "must be JSON Lines"),
        ("parse", "a.jsonl", json.dumps(ROW, indent=1), "must be JSON Lines"),
        (
            "eval thresholds",
            "a.csv",
            TABLE,
            "line 1: Invalid JSON: expected value at column 1; this",
        ),
        ("parse", "a.jsonl", json.dumps(ROW | {"also": "(pick egg)"}), "also: write a list"),
        ("run --policy", "a.toml", 'protect = "laptop"', "protect: write a list"),
        ("eval talk", "a.jsonl", '{"scene": "lab", "lines": [{"text": " "}]}', "at least 1 char"),
    ],
)
def test_a_file_in_another_form_is_refused_with_the_remedy(
    cli, tmp_path, command, name, content, message
):
    (tmp_path / name).write_text(content)
    status, _, err = cli(*command.split(), name, *KEYWORDS)
    assert status == 2
    assert message in err


@pytest.mark.parametrize("name", ["cafe\u0301 cup", "caf\xe9\xa0cup", " caf\xe9  cup"])
def test_a_name_is_the_same_however_its_accents_and_spaces_are_stored(name):
    assert KindEntry(name=name).name == "caf\xe9 cup"
