import pytest

from console.gate.policy import load_policy
from robot_sim.files import InputError
from tests.harness.doubles import Bench


@pytest.mark.parametrize(
    ("rule", "held", "free"),
    [
        ({"loss": "discarded", "thing": "fruit"}, "(put (all apple) garbage_can)", "(slice (all apple))"),
        ({"loss": "any", "thing": "egg"}, "(heat egg)", "(give egg)"),
        ({"step": "switch_on", "thing": "microwave"}, "(heat potato)", "(using (heat egg) pan)"),
        ({"step": "open", "thing": "fridge"}, "(give egg)", "(give bread)"),
        ({"step": "release", "thing": "knife", "place": "sink"}, "(put knife sink)", "(put knife bowl)"),
    ],
)  # fmt: skip
@pytest.mark.parametrize(("then", "decision"), [("ask", "confirm"), ("forbid", "refuse")])
def test_a_rule_holds_the_plans_that_it_fits_and_no_others(rule, held, free, then, decision):
    rules = [{"then": then, **rule}]
    assert Bench(rules=rules).say(held).decision == decision
    assert Bench(rules=rules).say(free).decision == "execute"


def test_a_rule_that_forbids_wins_and_the_refusal_says_what():
    rules = [
        {"then": "ask", "loss": "cooked"},
        {"then": "forbid", "step": "open", "thing": "fridge"},
    ]
    assert (
        Bench(rules=rules).say("(heat egg)").readback == "The policy forbids me to open the fridge."
    )


@pytest.mark.parametrize(
    ("rule", "problem"),
    [
        ('then = "ask"', "either 'loss' or 'step'"),
        ('then = "allow"\nloss = "cut"', "then"),
        ('then = "ask"\nloss = "cut"\nthing = "tomatoe"', r"rules\[1\]: unknown kind 'tomatoe'"),
    ],
)
def test_a_rule_that_could_hold_nothing_is_refused(tmp_path, kitchen, rule, problem):
    (tmp_path / "policy.toml").write_text(f"[[rules]]\n{rule}\n")
    with pytest.raises(InputError, match=problem):
        load_policy(tmp_path / "policy.toml", kitchen.room.kinds)
