import csv
import json
import sqlite3
from contextlib import closing

import pytest
from jsonschema import Draft202012Validator
from mcap.reader import make_reader
from mcap_protobuf.decoder import DecoderFactory

from console.log.writer import LogWriter
from console.review.details import details
from console.review.exports.evidence import Evidence
from console.review.exports.exporting import export
from console.review.integrity import check_integrity
from console.review.report.html_report import report
from parser.corpus.rows import read_corpus
from robot_sim.files import InputError
from robot_sim.language.reader import read_program
from tests.harness.doubles import Bench, write_log
from tests.harness.sample_logs import WRONG_RUNS

NASTY = '=cmd|"<script>alert(1)</script>'


@pytest.fixture
def exported(tmp_path):
    def exported(review, form, name="out"):
        export(Evidence(review), form, tmp_path / name)
        return tmp_path / name

    return exported


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def objects(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def page(review):
    return report(Evidence(review), lambda _: None)


def test_what_was_typed_stays_text_everywhere(tmp_path, opened, judge, exported):
    write_log(tmp_path / "log.sqlite", NASTY, "(slice egg)")
    review = opened(tmp_path / "log.sqlite")
    judge(review, "(slice egg)", note=NASTY, reviewer=NASTY)
    first, second = table(exported(review, "csv"))
    assert first["text"] == second["note"] == second["reviewer"] == f"'{NASTY}"
    assert NASTY in [line.get("text") for line in objects(exported(review, "jsonl"))]
    assert ("<script>" in (text := page(review)), "&lt;script&gt;" in text) == (False, True)


@pytest.mark.parametrize(
    ("typed", "cell"),
    [
        ("\x1b[2Jegg\x00\x9b", r"\x1b[2Jegg\x00\x9b"),
        ("\uff1dSUM(A1)", "'\uff1dSUM(A1)"),
        ("\uff0b1", "'\uff0b1"),
        ("\uff20A1", "'\uff20A1"),
        ("\ufe63a\tb", "'\ufe63a\\tb"),
        ("two\nlines, café", "two\nlines, café"),
    ],
)
def test_a_cell_holds_no_control_character_and_no_formula(
    tmp_path, opened, judge, exported, typed, cell
):
    write_log(tmp_path / "log.sqlite", "(slice egg)")
    review = opened(tmp_path / "log.sqlite")
    judge(review, "(slice egg)", note=typed)
    assert table(exported(review, "csv"))[0]["note"] == cell


def test_exports_carry_the_verdicts_and_the_state_of_each_chain(week, opened, judge, exported):
    with closing(sqlite3.connect(week / "operator-1.sqlite")) as db:
        db.executescript("DROP TRIGGER no_delete; DELETE FROM records WHERE seq = 5")
    review = opened(week)
    meant = read_program("(put potato garbage_can)")
    judge(review, WRONG_RUNS[0], program=meant, severity="major", note="The last one.")
    rows = table(exported(review, "csv"))
    [wrong] = [row for row in rows if row["verdict"]]
    assert [wrong[name] for name in ("log", "verdict", "severity", "right_program", "chain")] == [
        "operator-2.sqlite", "wrong", "major", str(meant), "whole",
    ]  # fmt: skip
    assert [row["chain"] for row in rows[:2]] == ["before a break", "after a break"]
    lines = objects(exported(review, "jsonl"))
    assert [line["verdict"]["note"] for line in lines if "verdict" in line] == ["The last one."]
    [row] = read_corpus(exported(review, "corpus"))
    assert (row.text, row.program) == (WRONG_RUNS[0], meant)
    copies = opened(exported(review, "sqlite", "copies"))
    assert [bool(log.problems) for log in check_integrity(copies.logs).logs] == [True, False, False]
    assert copies.wrong_runs() == review.wrong_runs()
    assert page(review).index("The evidence is not whole") < page(review).index("1 wrong run")


def test_a_live_log_is_handed_over_as_one_whole_file(tmp_path, opened, exported):
    bench = Bench(log=LogWriter(tmp_path / "log.sqlite"))
    bench.say("(slice egg)")
    review = opened(bench.log.path)
    copy = exported(review, "sqlite", "copy.sqlite")
    assert list(tmp_path.glob("copy*")) == [copy]
    assert check_integrity(opened(copy).logs, [bench.log.head]).problems == []
    for name in ("log.sqlite", "log.sqlite-wal", "log.sqlite.verdicts.jsonl"):
        with pytest.raises(InputError, match=r"that is a (side file of a )?log"):
            exported(review, "csv", name)
    bench.log.close()


def test_mcap_messages_fit_their_declared_schemas(tmp_path, opened, judge, exported):
    write_log(tmp_path / "log.sqlite", "hello", "(slice egg) @0.5", "yes")
    review = opened(tmp_path / "log.sqlite")
    judge(review, "(slice egg) @0.5")
    with exported(review, "mcap").open("rb") as file:
        reader, schemas = make_reader(file, validate_crcs=True), {}
        for schema, channel, message in reader.iter_messages():
            if schema.encoding == "jsonschema":
                schemas[channel.topic] = declared = json.loads(schema.data)
                Draft202012Validator(declared).validate(json.loads(message.data))
        [chain] = reader.iter_metadata()
    assert schemas.keys() >= {"/started", "/decided", "/stepped", "/verdict", "/robot"}
    decided = schemas["/decided"]["properties"]
    assert decided["waited"] == {"type": ["number", "null"]}  # the first message has null there
    assert decided["losses"]["items"]["properties"]["kind"] == {"type": "string"}
    assert not any(word in json.dumps(schemas) for word in ("$ref", "anyOf", "oneOf"))
    assert chain.metadata["whole"] == "true"


def test_mcap_shows_the_room_and_the_robot_in_the_viewer_makers_own_schemas(
    tmp_path, opened, exported
):
    bench = Bench(log=LogWriter(tmp_path / "log.sqlite"))
    bench.say("(slice tomato)", "(pick egg)")
    bench.log.close()
    with exported(opened(bench.log.path), "mcap").open("rb") as file:
        reader = make_reader(file, decoder_factories=[DecoderFactory()])
        last = {s.name: m for s, _, _, m in reader.iter_decoded_messages(["/room", "/tf"])}
    robot, scene = last["foxglove.FrameTransform"], last["foxglove.SceneUpdate"]
    assert (robot.translation.x, -robot.translation.y) == bench.world.robot
    assert scene.deletions[0].type == scene.deletions[0].ALL
    entities = {entity.id: entity for entity in scene.entities}
    assert entities.keys() == {*bench.world.items, "@floor", "@operator", "@robot"}
    assert entities["egg"].frame_id == entities["@robot"].frame_id == robot.child_frame_id
    assert entities["fridge"].frame_id == robot.parent_frame_id
    assert entities["fridge"].cubes[0].size.x == bench.world["fridge"].rect.width


def test_the_report_is_green_only_when_every_command_was_judged_right(week, opened):
    review = opened(week / "operator-1.sqlite")
    assert "Not reviewed" in page(review)
    *first, last = review.verdicts.sample
    for row in first:
        review.verdicts.add(row, right=True, reviewer="")
    assert "banner good" not in page(review)
    review.verdicts.add(last, right=True, reviewer="")
    assert "banner good" in page(review)


def test_the_report_and_the_details_tell_of_hazards(tmp_path, opened):
    lines = "(switch_on microwave)", "no", "(switch_on stove)", "yes", "(give bread)"
    write_log(tmp_path / "log.sqlite", *lines)
    review = opened(tmp_path / "log.sqlite")
    html = page(review)
    assert "Not done: The microwave could overheat" in html
    assert "Done anyway: With nothing to cook" in html
    asked, later = (review.moment(review.timeline[row]) for row in (2, 4))
    assert "the stove" in details(asked.decided, asked.world)["Hazards"][0]
    assert "the stove" in details(later.decided, later.world)["Hazards already there"][0]
