import html
import json
import os
import re
import tomllib
from contextlib import closing

import pytest

from console.english.utterance import Source, Utterance
from console.gate.policy import Policy, load_policy
from console.log.writer import LogWriter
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
    proposal = propose(review, Trial({}))
    proof = proof_of(review, proposal.trial)
    assert (proof.wrong_runs, proof.costs) == ({0: Status.NAMED}, {})
    assert any(option.remedy.forbids for option in proposal.fixes[0].options)


@pytest.mark.parametrize("source", [Source.KEYBOARD, Source.BUTTON, Source.SCRIPT])
@pytest.mark.parametrize(
    ("order", "about"), [("(slice tomato)", {"loss": "cut"}), ("(give tomato)", {"step": "give"})]
)
def test_a_rule_that_wants_the_name_takes_no_bare_yes_from_anyone(source, order, about):
    bench = Bench(rules=[{"then": "ask", "by_name": True, **about}], confirm_by_name=False)
    assert bench.say(order).to_name == ("tomato",)
    assert "“yes, the tomato”" in bench.say(Utterance("yes", source)).readback
    assert bench.say(Utterance("yes, the tomato", source)).rule == "confirmed"


def test_a_rule_that_wants_a_lesser_things_name_still_needs_the_gravest():
    bench = Bench(rules=[{"then": "ask", "by_name": True, "loss": "any", "thing": "egg"}])
    bench.say("(do (put egg garbage_can) (put key_chain garbage_can))")
    assert "“yes, the keys”" in bench.say(Utterance("yes")).readback
    assert bench.say(Utterance("yes, the egg")).decision != "execute"


def test_a_word_that_was_taken_for_the_wrong_thing_is_corrected(cli, tmp_path):
    """With the shipped parser, through the commands that a reviewer gives."""
    (tmp_path / "lines.txt").write_text("bin the spud\n")
    cli("run", "lines.txt", "--threshold", "0.5", "--log", "one.sqlite")
    cli("verdict", "one.sqlite", "3", "--wrong", "--program", "(put tomato garbage_can)")
    assert "Fix: Take “spud” to mean the tomato." in cli("fix", "one.sqlite", "-o", "new.toml")[1]
    code, printed, _ = cli("replay", "one.sqlite", "--check", "--policy", "new.toml", "--json")
    assert (code, json.loads(printed)["wrong_runs"][0]["status"]) == (0, "understood")
    printed = cli("run", "lines.txt", "--policy", "new.toml", "--log", "two.sqlite")[1]
    assert "confirm: Throw away the tomato?" in printed


SPUD = [{"word": "spud", "means": "the tomato"}]
WITH_SPUD = KNOWN | {
    "slice the spud": "(slice potato)",
    "the spud as well": "(likewise potato)",
    "the tomato as well": "(likewise tomato)",
    "slice the bread": "(slice bread)",
    "slice the tomatoes": "(slice tomato)",
    "bring me the tomato": "(give tomato)",
}


def test_a_corrected_word_loosens_nothing():
    def decision(text, **policy):
        bench = Bench(parser=LiteralParser(WITH_SPUD), corrected_words=SPUD, **policy)
        return bench.say(text).decision

    orders = "slice the tomato", "bring me the spud", "slice the spud", "slice the spuds"
    assert [*map(decision, orders)] == ["execute", "execute", "confirm", "confirm"]
    for word in ("spud", "tomato"):
        ban = {"then": "forbid", "step": "give", "word": word}
        assert decision("bring me the spud", rules=[ban]) == "refuse"


@pytest.mark.parametrize("word", ["stop", "yes", "not", "slice", "potato", "cups"])
def test_a_policy_corrects_no_word_that_already_matters(cli, tmp_path, word):
    (tmp_path / "bad.toml").write_text(f'[[corrected_words]]\nword = "{word}"\nmeans = "the mug"')
    code, _, problem = cli("parse", os.devnull, "--policy", "bad.toml")
    assert (code, "corrected_words[1]" in problem) == (2, True)


def test_the_check_hears_a_corrected_word_in_its_conversation(tmp_path, opened, judge):
    parser, order = LiteralParser(WITH_SPUD), "the spud as well"
    write_log(tmp_path / "a.sqlite", "slice the bread", order, "yes", parser=parser)
    judge(review := opened(tmp_path), order, program=read_program("(slice tomato)"))
    proof = proof_of(review, Trial({"corrected_words": SPUD}, for_words=lambda: parser))
    assert (proof.wrong_runs, proof.costs) == ({1: Status.UNDERSTOOD}, {})


def test_the_check_fails_once_a_corrected_word_is_taken_out(tmp_path, opened, judge):
    parser, order = LiteralParser(WITH_SPUD), "slice the spud"
    write_log(tmp_path / "a.sqlite", order, "no", parser=parser, corrected_words=SPUD)
    judge(review := opened(tmp_path), order)
    proof = proof_of(review, Trial({"corrected_words": ()}, for_words=lambda: parser))
    assert proof.recurring == {0: Status.OTHER}


def test_a_word_is_not_corrected_where_a_good_command_has_it(tmp_path, opened, judge):
    parser = LiteralParser(WITH_SPUD | {"bring me the spud": "(give potato)"})
    write_log(tmp_path / "a.sqlite", "bring me the spud", "slice the spud", parser=parser)
    judge(review := opened(tmp_path), "slice the spud", program=read_program("(slice tomato)"))
    proposal = propose(review, Trial({}, for_words=lambda: parser))
    last = proposal.fixes[1].options[-1]
    assert (proposal.policy.corrected_words, last.remedy.word.word, last.also_holds) == (
        (),
        "spud",
        [0],
    )


def test_a_timers_run_belongs_to_the_command_that_set_it(tmp_path, opened, judge):
    order, parser = "toss the egg in five seconds", LiteralParser(KNOWN)
    with closing(LogWriter(tmp_path / "a.sqlite")) as log:
        bench = Bench(log=log, parser=parser)
        bench.say("slice the potato", order, "(give mug)")
        bench.wait(6)
        bench.session.close()
    judge(review := opened(tmp_path), order)
    entries = list(review.timeline.entries())
    assert [entry.is_command for entry in entries] == [True, True, True, False]
    assert [entry.ran_in == entries[3].seq for entry in entries] == [False, True, False, True]
    assert review.row_to_judge(3) == 1
    for word in ("toss", "five seconds"):
        rules = [{"then": "ask", "loss": "any", "word": word}]
        proof = proof_of(review, Trial({"rules": rules}))
        assert (proof.wrong_runs, proof.good) == ({1: Status.ASKED}, 1)
        bench = Bench(parser=parser, rules=rules)
        bench.say(order)
        bench.wait(6)
        assert bench.log.events[-1].decision == "confirm"


def test_a_policy_with_only_rules_is_no_household(cli, tmp_path):
    rules = '[[rules]]\nthen = "forbid"\nloss = "cut"\n'
    (tmp_path / "lines.txt").write_text("stop\n")
    for opening, code in (("", 2), ("format = 3\n", 2), ("format = 1\n", 0)):
        (tmp_path / "file.toml").write_text(opening + rules)
        found, _, problem = cli("parse", "lines.txt", "--household", "file.toml")
        assert (found, "looks like a policy" in problem) == (code, bool(code))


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
    assert proof_of(review, propose(review, Trial({})).trial).wrong_runs == {0: Status.REFUSED}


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
    assert (before.count("Open: it"), after.count("Fixed: it")) == (2, 2)
    assert all("Ask when a command would throw away the egg." in page for page in (before, after))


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
