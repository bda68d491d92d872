import pytest

from console.dialogue.choices import chosen_number
from console.english.reading import read
from tests.harness.doubles import Bench, LiteralParser

DOUBTFUL = "(slice egg) @0.5 | (slice tomato) @0.3 | (slice bread) @0.1 | (slice potato) @0.05"


def test_accept_runs_without_asking_but_keeps_what_is_forbidden():
    assert Bench(mode="accept").say(DOUBTFUL).decision == "execute"
    assert Bench(mode="accept", forbid=["cut"]).say(DOUBTFUL).decision == "refuse"


def test_tuned_refuses_what_is_doubtful():
    bench = Bench(mode="tuned")
    assert [bench.say(line).decision for line in (DOUBTFUL, "yes", "(slice egg)")] == [
        "refuse",
        "refuse",
        "execute",
    ]


def test_chosen_runs_on_a_yes():
    assert Bench().say(DOUBTFUL, "yes").program == "(slice egg)"


def test_reparsed_runs_if_the_readback_comes_back_the_same():
    bench = Bench(mode="re-parsed", parser=LiteralParser({"slice the egg": "(slice egg)"}))
    assert bench.say(DOUBTFUL, "yes").decision == "execute"


def test_reparsed_asks_again_if_it_gives_another_program():
    bench = Bench(mode="re-parsed", parser=LiteralParser({"slice the egg": "(heat egg)"}))
    again = bench.say(DOUBTFUL, "yes")
    assert (again.decision, again.program, bench.world) == ("confirm", "(heat egg)", bench.start)
    assert bench.say("yes").program == "(heat egg)"


def test_selection_lists_readings_until_their_confidences_pass_the_mark():
    bench = Bench(mode="selection")
    assert [option.split("?")[0] for option in bench.say(DOUBTFUL).options] == [
        "Slice the egg",
        "Slice the tomato",
        "Slice the bread",
    ]
    assert bench.say("yes").decision == "confirm"
    chosen = bench.say("the second one")
    assert (chosen.decision, chosen.program) == ("execute", "(slice tomato)")


def test_in_selection_a_rewrite_is_parsed_afresh():
    assert Bench(mode="selection").say(DOUBTFUL, "(slice potato)").program == "(slice potato)"


def test_a_neural_readback_keeps_the_grammars_sentence_about_losses():
    bench = Bench(paraphrase="neural", paraphraser=lambda *_: "cut up the egg")
    assert bench.say("(slice egg) @0.5").readback == "This will slice the egg. Cut up the egg?"
    bench = Bench(paraphrase="neural", paraphraser=lambda *_: None)
    assert bench.say("(slice egg) @0.5").readback.startswith("Slice the egg?")


@pytest.mark.parametrize("words", ["that one please", "that's the one", "I want that one", "2?"])
def test_pointing_or_asking_picks_no_option(words):
    assert chosen_number(read(words), 3) is None
