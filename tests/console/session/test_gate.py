import pytest

from console.english.utterance import Hearing, Source, Utterance
from console.gate.policy import load_policy
from robot_sim.files import InputError
from robot_sim.world.kinds import shipped_kinds
from tests.harness.doubles import Bench, LiteralParser


def outcome(decided):
    return f"{decided.decision} {decided.rule}"


@pytest.mark.parametrize(
    ("line", "policy", "expected"),
    [
        ("Please, STOP!", {}, "stop stop"),
        ("stop " * 101, {}, "stop stop"),
        ("what can you do?", {}, "answer question"),
        ("nice weather", {}, "refuse unfit"),
        ("x" * 501, {}, "refuse unfit"),
        ("(pick laptop)", {}, "refuse unfit"),
        ("(slice egg)", {"forbid": ["cut"]}, "refuse unfit"),
        ("(wash cell_phone)", {"protect": ["cell phone"]}, "refuse unfit"),
        ("(slice apple)", {}, "clarify ambiguous"),
        ("(wash cell_phone)", {"threshold": 0.0}, "confirm surprise"),
        ("(drop plate)", {"threshold": 0.0}, "confirm always"),
        ("(slice egg) @0.949", {}, "confirm threshold"),
        ("(slice egg) @0.95", {}, "execute clear"),
        ("(slice egg) @1", {"threshold": 1.0}, "confirm threshold"),
        ("(pick egg) @0.39", {}, "confirm floor"),
        ("(slice egg) @0.39", {"threshold": 0.0}, "confirm floor"),
        ("(pick egg) @0.4", {"threshold": 1.0}, "execute clear"),
        ("(where egg)", {}, "answer question"),
    ],
)
def test_the_first_rule_that_fits_decides(line, policy, expected):
    assert outcome(Bench(**policy).say(line)) == expected


def test_an_empty_line_is_ignored():
    assert Bench().say("  ") is None


@pytest.mark.parametrize(
    ("text", "program", "rule"),
    [
        ("bin the vegetable", "(put tomato garbage_can)", "ambiguous"),
        ("bin the cooked potato", "(put (hot potato) garbage_can)", "surprise"),
        ("bin a cooked potato", "(put (hot potato) garbage_can)", "clear"),
        ("if need be, cut the egg", "(slice egg)", "mismatch"),
        ("cut the egg... wait!", "(slice egg)", "mismatch"),
        ("cut the egg, if you would", "(slice egg)", "clear"),
        ("tip out the coffee", "(pour mug sink)", "clear"),
        ("tip out the coffee wait i'm drinking it", "(pour mug sink)", "mismatch"),
        ("slice the egg actually it's fine", "(slice egg)", "mismatch"),
        ("slice the egg on second thought leave it", "(slice egg)", "mismatch"),
        ("actually slice the egg", "(slice egg)", "clear"),
    ],
)
def test_a_loss_on_what_was_not_named_was_hedged_or_was_spoken_of_as_done_is_held(
    text, program, rule
):
    assert Bench(parser=LiteralParser({text: program}), checked=True).say(text).rule == rule


def test_what_lies_in_a_binned_bowl_is_a_surprise():
    assert Bench().say("(put egg bowl)", "(put bowl garbage_can)").rule == "surprise"


def test_a_loss_on_an_own_kind_always_asks():
    assert outcome(Bench("lab", threshold=0.0).say("(put pipette garbage_can)")) == "confirm always"


@pytest.mark.parametrize("answer", ["2", "the second one", "green", "The green one.", "number two"])
def test_a_clarified_command_starts_again_at_the_top(answer):
    decided = Bench().say("(slice apple) @0.9", answer)
    assert (outcome(decided), decided.program) == (
        "confirm threshold",
        "(slice (color green apple))",
    )


@pytest.mark.parametrize("answer", ["yes", "3", "the apple", "that one"])
def test_an_answer_that_picks_nothing_asks_again(answer):
    assert Bench().say("(slice apple)", answer).decision == "clarify"


def test_after_a_no_the_runner_up_is_offered_once():
    bench = Bench()
    assert (
        bench.say("(slice egg) @0.5 | (slice tomato) @0.3 | (slice bread) @0.2", "no").program
        == "(slice tomato)"
    )
    assert bench.say("no").decision == "cancel"
    assert bench.say("(slice egg) @0.9 | (slice tomato) @0.001", "no").decision == "cancel"


def test_pronouns_follow_what_was_last_spoken_of():
    bench = Bench(threshold=0.5)
    assert (
        bench.say("(pick (color red apple))", "(put it sink)").program
        == "(put (color red apple) sink)"
    )
    assert bench.say("(put other sink)").program == "(put (color green apple) sink)"
    assert bench.say("(give (all apple))", "(chill them)").program == "(chill (count 2 apple))"
    assert outcome(bench.say("(where egg)", "(slice it)")) == "execute clear"


def test_it_is_not_an_earlier_thing_once_something_else_was_said():
    assert (
        Bench().say("(where egg)", "where is the cat", "(put it garbage_can)").decision == "confirm"
    )
    assert Bench().say("(pick egg)", "where is the cat", "(put it garbage_can)").rule == "surprise"


def test_undo_goes_back_one_command_at_a_time():
    bench = Bench()
    bench.say("(put tomato fridge)", "(pour mug bowl)", "undo", "please undo that")
    assert bench.world == bench.start
    assert outcome(bench.say("undo")) == "refuse unfit"


@pytest.mark.parametrize(
    ("lines", "decision"),
    [
        (["oops, could you undo that?"], "execute"),
        (["did you undo that"], "confirm"),
        (["what would you undo?"], "confirm"),
        (["undo?"], "confirm"),
        (["(slice egg) @0.5", "take that back"], "confirm"),
        (
            [Utterance("undo", Source.VOICE, Hearing("test", (("undo", 0.5), ("and", 0.5))))],
            "confirm",
        ),
    ],
)
def test_undo_runs_unasked_only_if_it_is_clearly_an_order(lines, decision):
    assert Bench().say("(put tomato fridge)", *lines).decision == decision


def test_undo_is_read_back_if_it_may_be_about_a_command_that_is_still_being_judged():
    bench = Bench()
    bench.say("(put tomato fridge)")
    bench.session.hear(Utterance("(pick egg)"))
    assert bench.say("undo").decision == "confirm"


def test_undo_says_when_a_later_loss_is_in_the_way():
    decided = Bench().say("(put tomato sink)", "(slice tomato)", "undo")
    assert (decided.decision, "later loss is in the way" in decided.readback) == ("refuse", True)


def test_a_policy_file_overrides_only_what_it_names(tmp_path):
    (tmp_path / "p.toml").write_bytes(b'\xef\xbb\xbfforbid = ["Cut"]\r\nfloor = 1\r\n')
    policy = load_policy(tmp_path / "p.toml")
    assert (policy.forbid, policy.floor, policy.always_confirm) == (("cut",), 1, ("broken",))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("treshold = 0.5", "treshold: unknown field; use format, threshold"),
        ("threshold = 95", "threshold: .*less than or equal to 1"),
        ("threshold = nan", "threshold"),
        ('forbid = ["burnt"]', r"forbid\[1\].*'cooked'"),
        ('protect = ["fone"]', "protect: unknown kind 'fone'.*cell_phone"),
    ],
)
def test_a_broken_policy_gets_the_file_the_field_and_the_choices(tmp_path, text, message):
    (tmp_path / "p.toml").write_text(text)
    with pytest.raises(InputError, match=f"p.toml: {message}"):
        load_policy(tmp_path / "p.toml", shipped_kinds())
