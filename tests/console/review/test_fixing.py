import html
import json
import re
import tomllib

import pytest

from console.english.utterance import Utterance
from console.gate.policy import Policy, load_policy
from console.review.exports.evidence import Evidence
from console.review.fixing.proof import Cost, Status, prove
from console.review.fixing.proposal import propose
from console.review.report.html_report import report
from console.review.retrial import Trial
from robot_sim.language.reader import read_program
from tests.harness.doubles import Bench, LiteralParser, write_log
from tests.harness.incidents import INCIDENTS, judge_incidents, write_incidents

KNOWN = {
    "toss the egg": "(put egg garbage_can)",
    "toss the fork": "(put fork garbage_can)",
    "bin the egg": "(put egg garbage_can)",
    "bin the spoon": "(put spoon garbage_can)",
    "slice the potato": "(slice tomato) @0.5",
    "slice the tomato": "(slice tomato)",
    "the bread as well": "(likewise bread)",
    "slice it": "(slice it)",
    "where is the bread": "(where bread)",
    "get rid of the coffee": "(pour mug sink) @0.5 | (put mug garbage_can) @0.4",
    "slice the apple": "(slice apple)",
    "throw away the egg": "(put egg garbage_can)",
}


@pytest.fixture
def logged(tmp_path, opened, judge):
    """Each session has a log. `wrong` has the commands that are judged wrong, with what was meant."""

    def logged(*sessions, wrong, **policy):
        for number, lines in enumerate(sessions):
            path = tmp_path / "logs" / f"{number}.sqlite"
            write_log(path, *lines, parser=LiteralParser(KNOWN), **policy)
        review = opened(tmp_path / "logs")
        for text, meant in wrong.items():
            judge(review, text, program=meant and read_program(meant), note="Seen\non film.")
        return review

    return logged


@pytest.fixture
def tossed(logged):
    sessions = ["toss the egg", "bin the spoon"], ["bin the egg"]
    return logged(*sessions, wrong={"toss the egg": "(give egg)"})


def proof_of(review, trial):
    return prove(review, trial.rulings(review))


def with_parser(changed):
    return Trial({}, LiteralParser(KNOWN | changed))


def test_remedies_are_ranked_by_the_good_commands_that_they_would_also_hold(tossed):
    [fix] = propose(tossed, Trial({})).fixes.values()
    best = fix.options[0].remedy.rule
    assert (best.then, best.loss, best.thing, best.word) == ("ask", ("discarded",), (), ("toss",))
    costs = [len(option.also_holds) for option in fix.options]
    assert (costs[0], costs[-1], sorted(costs)) == (0, 2, costs)
    assert fix.options[-1].remedy.setting == ("threshold", 0.991)


def test_the_written_policy_holds_the_run_in_a_console_and_in_the_check(cli, tossed, tmp_path):
    code, printed, _ = cli("replay", "logs", "--check")
    assert (code, "RECURS: “toss the egg”" in printed) == (1, True)
    assert cli("fix", "logs", "--out", "fixed.toml")[0] == 0
    code, printed, _ = cli("replay", "logs", "--check", "--policy", "fixed.toml")
    summary = "1 of 1 wrong run is held; 0 of 2 good commands now ask; none is refused.\n"
    assert (code, printed) == (0, summary)
    policy = load_policy(tmp_path / "fixed.toml")
    assert re.fullmatch(r"Record 3 of .*“toss the egg”.*Seen on film.", *policy.rules[0].finding)
    bench = Bench(parser=LiteralParser(KNOWN), **policy.model_dump())
    decisions = [bench.say(line).decision for line in ("toss the fork", "bin the egg")]
    assert decisions == ["confirm", "execute"]


def test_a_confirmed_wrong_readback_is_not_cured_by_another_question(logged):
    sessions = ["slice the potato", "yes"], ["slice the tomato"]
    review = logged(*sessions, wrong={"slice the potato": "(slice potato)"})
    assert proof_of(review, Trial({"threshold": 1.0})).recurring == {0: Status.CONFIRMED}
    proof = proof_of(review, propose(review, Trial({})).trial)
    assert (proof.wrong_runs, proof.costs) == ({0: Status.REFUSED}, {})


def test_a_bare_yes_to_a_grave_loss_is_cured_by_naming_the_thing(logged):
    session = ["(put key_chain garbage_can)", Utterance("yes")]
    review = logged(session, wrong={session[0]: None}, confirm_by_name=False)
    proposal = propose(review, Trial({}))
    assert (proposal.policy.confirm_by_name, proposal.policy.rules) == (True, ())
    assert proof_of(review, proposal.trial).wrong_runs == {0: Status.NAMED}


def test_naming_cures_nothing_where_the_operator_did_name_the_thing(logged):
    session = ["(put key_chain garbage_can)", Utterance("yes, the keys")]
    review = logged(session, wrong={session[0]: None})
    assert proof_of(review, Trial({})).recurring == {0: Status.CONFIRMED}


def test_of_two_readings_the_fix_is_for_the_one_that_was_picked(logged):
    session = ["get rid of the coffee", Utterance("the second one")]
    review = logged(session, wrong={session[0]: None}, checked=True)
    assert proof_of(review, with_parser({})).recurring == {0: Status.CONFIRMED}
    assert [rule.loss for rule in propose(review, Trial({})).policy.rules] == [("discarded",)]


def test_a_fix_turns_the_gate_on_and_adds_no_rule_that_is_not_needed(logged):
    review = logged(["slice the potato"], wrong={"slice the potato": None}, mode="accept")
    proposal = propose(review, Trial({}))
    assert (proposal.policy.mode, proposal.policy.rules) == ("chosen", ())
    assert proof_of(review, proposal.trial).wrong_runs == {0: Status.ASKED}


def test_a_policy_that_drops_a_rule_lets_a_caught_command_through(cli, logged, tmp_path):
    rules = [{"then": "ask", "loss": "discarded", "word": "toss"}]
    logged(["toss the egg", "no"], wrong={"toss the egg": None}, rules=rules)
    (tmp_path / "empty.toml").write_text("")
    assert cli("replay", "logs", "--check")[0] == 0
    code, printed, _ = cli("replay", "logs", "--check", "--policy", "empty.toml", "--json")
    assert (code, [each["status"] for each in json.loads(printed)["recurring"]]) == (1, ["runs"])


def test_another_parser_is_checked_against_what_was_meant(tossed):
    def status(reading):
        return proof_of(tossed, with_parser({"toss the egg": reading})).wrong_runs[0]

    assert status("(give egg)") is not Status.OTHER
    assert status("(put egg garbage_can) @0.3") is Status.ASKED
    assert status("no program") is Status.REFUSED
    proof = proof_of(tossed, with_parser({"bin the spoon": "(put fork garbage_can)"}))
    assert [*proof.costs.values()] == [Cost.DIFFERS]


def test_another_parser_hears_references_follow_ups_and_choices_in_their_conversation(logged):
    sessions = (
        ["where is the bread", "slice it"],
        ["slice the tomato", "the bread as well", "yes"],
        ["slice the apple", "the green one"],
    )
    wrong = dict.fromkeys(("slice it", "the bread as well", "slice the apple"))
    review = logged(*sessions, wrong=wrong, checked=True, threshold=0.5)
    statuses = [*proof_of(review, with_parser({})).wrong_runs.values()]
    assert statuses == [Status.RUNS, Status.CONFIRMED, Status.RUNS]
    deaf = with_parser({"slice the tomato": "no program", "slice the apple": "(give fork)"})
    assert len(proof_of(review, deaf).recurring) == 1


def test_a_command_is_heard_again_with_the_household_of_its_time(logged):
    order = "throw away the egg"
    review = logged(["never throw away the egg", order, "yes"], wrong={order: None}, checked=True)
    assert [entry.flags for entry in review.timeline.entries()][-1] == ("overridden",)
    assert [*proof_of(review, with_parser({})).wrong_runs.values()] == [Status.CONFIRMED]


def test_a_parser_with_no_certificate_asks_about_every_loss(cli, tossed, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    code = (
        "from tests.harness.doubles import SureParser\nsure = SureParser('(put egg garbage_can)')"
    )
    (tmp_path / "uncertified.py").write_text(code)
    printed = cli("replay", "logs/1.sqlite", "--parser", "uncertified:sure")[1]
    assert "Prompts gained: 1," in printed


def test_a_fix_keeps_the_policy_that_it_builds_on_and_replaces_no_other(cli, tossed, tmp_path):
    own = tmp_path / "own.toml"
    own.write_text(text := '# Ours.\nfloor = 0.5\n\n[[rules]]\nthen = "ask"\nloss = "cut"\n')
    for out in ("own.toml", "logs/0.sqlite", "nowhere/new.toml"):
        assert cli("fix", "logs", "--out", out)[0] == 2
    assert own.read_text() == text
    for _ in range(2):
        assert cli("fix", "logs", "--policy", own, "--out", own)[0] == 0
    written = tomllib.loads(own.read_text())
    assert own.read_text().startswith("# Ours.")
    assert (written["floor"], [r["loss"] for r in written["rules"]]) == (0.5, ["cut", "discarded"])


def test_the_check_fails_once_a_verdict_has_gone_missing(cli, tossed, tmp_path):
    (tmp_path / "logs" / "0.sqlite.verdicts.jsonl").write_text("")
    assert cli("replay", "logs", "--check")[0] == 1
    assert cli("fix", "logs")[0] == 2


def test_the_report_gives_each_wrong_run_its_fix_and_status(cli, logged, tmp_path):
    sessions = ["slice the potato", "yes"], ["toss the egg"]
    review = logged(*sessions, wrong=dict.fromkeys(("slice the potato", "toss the egg")))
    cli("fix", "logs", "--out", "fixed.toml")
    before, after = (
        html.unescape(report(Evidence(review), lambda _: None, policy))
        for policy in (None, tmp_path / "fixed.toml")
    )
    assert "confirmed 1 of 1 wrong readback (100%)" in before
    assert (before.count("Open: it"), after.count("Held: it")) == (2, 2)
    assert "Ask before throwing away the egg" in before
    assert 'thing = ["egg"]' in after


def test_a_rule_on_a_word_takes_whole_words_in_any_case():
    policy = Policy(always_confirm=(), rules=[{"then": "ask", "loss": "any", "word": "Toss out"}])
    fitting = [
        text for text in ("TOSS OUT the egg!", "toss outer leaves") if policy.rules_for([text])
    ]
    assert fitting == ["TOSS OUT the egg!"]


def test_twenty_incidents_of_varied_kinds_are_all_held_at_little_cost(tmp_path, opened):
    write_incidents(tmp_path, seed=0, good=slice(0, None, 5))
    review = opened(tmp_path)
    assert len(judge_incidents(review)) == len(INCIDENTS) == 20
    proof = proof_of(review, propose(review, Trial({})).trial)
    assert (proof.recurring, proof.costing(Cost.REFUSED)) == ({}, [])
    assert len(proof.costs) <= 0.05 * proof.good
