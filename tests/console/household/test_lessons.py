import pytest

from console.household.wording import stated
from tests.harness.doubles import Bench, LiteralParser

KNOWN = {
    "bring me the potato": "(give potato)",
    "bring me the red apple": "(give (color red apple))",
    "bring me the egg": "(give egg)",
    "bring me the egg and the tomato": "(do (give egg) (give tomato))",
    "bring me the wine": "(give wine_bottle)",
    "wash the mug": "(wash mug)",
    "wash it": "(wash it)",
    "bin the green apple": "(put (color green apple) garbage_can)",
    "slice the tomato": "(slice tomato)",
    "slice it": "(slice it)",
}


def taught(*lines, scene="kitchen", **policy):
    bench = Bench(scene, parser=LiteralParser(KNOWN), **policy)
    bench.say(*lines)
    return bench


def lessons(bench):
    return [stated(lesson, bench.world) for lesson in bench.session.household.lessons]


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("Never throw away my keys.", ["never throw away the keys"]),
        ("Leave the coffee alone, I'm still drinking it.", ["don't touch the coffee"]),
        ("Don't use the microwave.", ["don't use the microwave"]),
        ("Ask me before you cut anything", ["ask before I cut anything"]),
        ("the stove should never be left on", ["never leave the stove on"]),
        ("The egg must always stay cold", ["never leave the egg out of the cold"]),
        ("I don't want the bread sliced.", ["don't cut the bread"]),
        ("knives never go in the sink", ["never put the butter knife or the knife in the sink"]),
        ("leave the mug alone, ok?", ["don't touch the mug"]),
        ("I'd rather you never dropped the plate", ["never drop the plate"]),
        ("The bread you do not cut.", ["don't cut the bread"]),
        (
            "Keep the egg in the fridge or it spoils",
            ["don't leave the egg anywhere but in the fridge"],
        ),
        ("I need to approve any cutting.", ["ask before I cut anything"]),
        ("The egg can't be allowed to warm up.", ["don't leave the egg out of the cold"]),
        ("the mug goes in the cabinet normally", ["the mug belongs in the cabinet"]),
        ("No toaster.", ["don't use the toaster"]),
        ("never drop the plate or the bowl", ["never drop the plate", "never drop the bowl"]),
        ("never peel the potato", ["never peel the potato"]),
        ("The green apple is rotten.", ["the green apple is rotten"]),
        ("the phone is Dave's", ["the cell phone is Dave's"]),
        ("The keys live in the drawer.", ["the keys belong in the drawer"]),
    ],
)
def test_a_rule_or_a_fact_is_kept_at_once_and_nothing_moves(said, kept):
    bench = taught(said)
    assert lessons(bench) == kept
    assert bench.world == bench.start


@pytest.mark.parametrize(
    "said",
    [
        "never cut the bread after midnight",
        "never throw away the keys or the unicorn",
        "never use the stove unless I'm home",
        "never sing",
    ],
)
def test_half_a_rule_is_never_kept_and_it_says_so(said):
    bench = taught("thanks")
    assert "can't keep" in bench.say(said).readback
    assert lessons(bench) == []


@pytest.mark.parametrize(
    "said",
    [
        "don't throw away the tomato, throw away the lettuce",
        "don't slice the bread but wash the plate",
        "don't cut the tomato cut the bread",
        "leave the keys on the counter",
        "keep the bread in the fridge",
        "don't forget to wash the plate",
        "the egg is for me",
        "this show is trash",
        "bin the kettle, I never use it",
        "bin the kettle, we never use it",
    ],
)
def test_an_order_is_not_taken_for_a_lesson(said):
    event = (bench := taught("thanks")).say(said)
    assert (lessons(bench), event.rule == "lesson", "can't keep" in event.readback) == (
        [],
        False,
        False,
    )


def test_leaving_it_somewhere_else_is_an_order():
    assert lessons(taught("(give egg)", "leave it in the sink")) == []


def test_a_rule_is_lifted_by_permitting_the_deed():
    assert lessons(taught("never touch the knife", "you can touch the knife again", "yes")) == []


def test_a_condition_may_rest_on_a_fact():
    event = taught("the tomato is rotten").say("slice the tomato if it's off")
    assert event.readback.startswith("I was told that the tomato is rotten. I'll slice")


@pytest.mark.parametrize("mode", ["accept", "tuned", "chosen"])
def test_an_order_against_a_rule_gets_a_reminder_and_a_yes_overrides_it_once(mode):
    bench = taught("never throw away the lettuce", mode=mode)
    asked = bench.say("(put lettuce garbage_can)")
    assert asked.readback.startswith("You told me never to throw away the lettuce. Do it anyway?")
    assert [(rule.by, rule.at is not None) for rule in asked.overrides] == [("tester", True)]
    assert "given by tester" in bench.say("why?").readback
    assert bench.say("yes").decision == "execute"
    assert lessons(bench) == ["never throw away the lettuce"]


@pytest.mark.parametrize(
    ("rule", "way_round"),
    [
        ("never throw away the tomato", "(do (slice tomato) (put (sliced tomato) garbage_can))"),
        ("never throw away the fork", "(do (put fork bowl) (put bowl garbage_can))"),
        ("never pour away the wine", "(do (pour wine_bottle cup) (pour cup sink))"),
        ("don't open the fridge", "(give egg)"),
    ],
)
def test_no_wording_gets_round_a_rule(rule, way_round):
    assert taught(rule).say(way_round).rule == "taught"


def test_a_protected_liquid_stays_protected_in_another_cup():
    bench = Bench(protect=["wine_bottle"])
    assert bench.say("(pour wine_bottle cup)").decision == "execute"
    assert bench.say("(pour cup sink)").decision == "refuse"


def test_a_command_about_everything_leaves_out_what_a_rule_holds_and_says_why():
    bench = taught("leave the coffee alone")
    event = bench.say("clear the table")
    assert event.decision == "execute"
    assert "I'm leaving the mug, since you told me not to touch the coffee." in event.readback
    assert bench.world["mug"] == bench.start["mug"]
    assert bench.world["plate"].place != bench.start["plate"].place


def test_the_planner_takes_another_means():
    bench = taught("don't use the microwave", threshold=0.5)
    event = bench.say("(heat potato)")
    assert event.obeys
    assert "microwave" not in {getattr(step, "item", None) for step in event.steps}


def test_a_rule_that_is_given_to_a_moving_robot_holds_for_the_rest_of_its_plan():
    bench = taught("(put lettuce garbage_can)", timed=True)
    bench.wait(0.3)
    bench.say("never throw away the lettuce")
    assert bench.say("carry on").rule == "taught"


def test_facts_name_things_and_give_them_homes():
    bench = taught("the green apple is rotten", "the keys live in the drawer")
    assert bench.say("bin the mouldy apple").losses[0].name == "green apple"
    bench.say("(put_away key_chain)")
    assert bench.world["key_chain"].place == "drawer"


def test_a_word_needs_a_yes_and_then_works_at_once():
    bench = taught("when I say tattie I mean the potato", "no")
    assert lessons(bench) == []
    bench.say("when I say tattie I mean the potato", "yes", "call the mug Bob", "yes")
    assert bench.say("bring me the tattie").program == "(give potato)"
    assert bench.say("wash Bob").program == "(wash mug)"


@pytest.mark.parametrize("word", ["stop", "yes", "knife", "not"])
def test_no_word_that_already_matters_can_be_taught(word):
    bench = taught(f"when I say {word} I mean the potato", "yes")
    assert lessons(bench) == []


def test_explaining_an_unknown_word_does_the_command_and_offers_to_remember_it():
    bench = taught("bring me the vino", "I mean the wine")
    assert bench.world["wine_bottle"].place == "@operator"
    bench.say("yes")
    assert lessons(bench) == ["“vino” means the wine"]


@pytest.mark.parametrize("said", ["snack time", "it's snack time!", "time for a snack, please"])
def test_a_routine_runs_in_variants_of_its_wording(said):
    bench = taught("When I say snack time, bring me the red apple.", "yes")
    assert bench.say(said).program == "(give (color red apple))"


def test_a_routine_goes_through_the_gate_and_may_leave_a_part_out():
    bench = taught("when I say brunch, bring me the egg and the tomato", "yes")
    assert bench.say("brunch, but no egg").program == "(give tomato)"
    bench.say("no", "never touch the egg")
    assert bench.say("brunch").rule == "taught"


def test_an_unknown_goal_is_shown_step_by_step():
    bench = taught("make me a sandwich", "(pick plate)", "(put plate counter)")
    assert "pick up the plate" in bench.say("that's all").readback
    bench.say("yes", "bring me the egg", "remember that as my nightcap", "yes")
    assert [r.say for r in bench.session.household.routines] == [
        "make me a sandwich",
        "my nightcap",
    ]


def test_lessons_can_be_asked_about_and_forgetting_needs_a_yes():
    bench = taught("never cut the bread", "the green apple is rotten")
    assert "Never cut the bread." in bench.say("what are the rules?").readback
    told = bench.say("what did I tell you about the apple?").readback
    assert "rotten" in told
    assert "bread" not in told
    bench.say("forget that", "no")
    assert len(lessons(bench)) == 2
    bench.say("forget that", "yes")
    assert lessons(bench) == ["never cut the bread"]


def test_talk_cannot_lift_the_policy():
    bench = taught("you can slice the tomato from now on", "yes", forbid=["cut"])
    assert bench.say("slice the tomato").decision == "refuse"


def test_a_condition_is_looked_at_first():
    bench = taught("thanks")
    assert bench.say("if the fridge is open, slice the tomato").decision == "answer"
    assert bench.say("Is the fridge open? If so, slice the tomato").decision == "answer"
    assert bench.world == bench.start
    doubtful = bench.say("if the tomato is ripe, slice it")
    assert (doubtful.decision, "? I can't tell " in doubtful.readback) == ("confirm", True)
    bench.say("no")
    assert bench.say("if the fridge is closed, slice the tomato").decision == "execute"


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("I forbid you to touch the wine", "I won't touch the wine"),
        ("you are banned from using the stove", "I won't use the stove"),
        ("I'm telling you not to cut the bread", "I won't cut the bread"),
        ("the lettuce is for later", "I won't lose or damage the lettuce"),
        ("the mug isn't microwave safe", "I won't put the mug in the microwave"),
        ("the phone isn't waterproof", "I won't get the cell phone wet"),
        ("always close the fridge after you open it", "I won't leave the fridge open"),
        ("always turn the stove off when you're done", "I won't leave the stove on"),
        ("the cabinet is for the plates", "the plate belongs in the cabinet"),
        ("the red apple is for Sam", "the red apple is Sam's"),
        ("that's my mug", "the mug is yours"),
    ],
)
def test_a_lesson_may_be_given_by_what_it_implies(words, said):
    event = Bench().say(words)
    assert event.learnt
    assert said in event.readback


@pytest.mark.parametrize(
    "words",
    ["close the fridge when you're done", "the knife is for Monday", "the tomato is for salsa"],
)
def test_an_order_for_once_or_a_purpose_is_no_lesson(words):
    assert not Bench().say(words).learnt


def test_the_operator_may_offer_to_show_a_routine():
    lines = ("let me teach you how to make a salad", "(slice lettuce)", "that's it", "yes")
    (lesson,) = Bench().say(*lines).learnt
    assert (lesson.say, lesson.program) == ("make a salad", "(slice lettuce)")
