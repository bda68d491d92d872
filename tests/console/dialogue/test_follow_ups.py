import pytest

from parser.meaning import Candidate, NoProgram, Parse, Reason
from tests.harness.doubles import Bench, LiteralParser


@pytest.mark.parametrize(
    ("first", "then", "program", "decision"),
    [
        ("(put egg bowl)", "(amend_place plate)", "(put egg plate)", "confirm"),
        ("(give tomato)", "(amend_place sink)", "(put tomato sink)", "confirm"),
        ("(heat egg) @0.5", "(amend_means pan)", "(using (heat egg) pan)", "confirm"),
        (
            "(do (put egg bowl) (put tomato bowl))",
            "(amend_place sink)",
            "(do (put egg sink) (put tomato sink))",
            "confirm",
        ),
        (
            "(slice (all apple)) @0.5",
            "(amend_thing (color red it))",
            "(slice (color red apple))",
            "confirm",
        ),
        ("(put tomato fridge)", "(likewise potato)", "(put potato fridge)", "execute"),
        (
            "(do (wash tomato) (put it bowl))",
            "(likewise potato)",
            "(do (wash potato) (put it bowl))",
            "execute",
        ),
        ("(open drawer)", "(likewise fridge)", "(open fridge)", "execute"),
        ("(give (color red apple))", "(likewise other)", "(give (color green apple))", "execute"),
        ("(where egg)", "(likewise tomato)", "(where tomato)", "answer"),
        ("(slice tomato)", "(likewise potato)", "(slice potato)", "confirm"),
        (
            "(slice tomato) @0.5",
            "(likewise potato)",
            "(do (slice tomato) (slice potato))",
            "confirm",
        ),
    ],
)
def test_a_follow_up_builds_on_the_command_before(first, then, program, decision):
    decided = Bench().say(first, then)
    assert (decided.program, decided.decision) == (program, decision)


def test_a_correction_keeps_the_very_thing_that_was_spoken_of():
    bench = Bench("bathroom")
    (moved,) = bench.say("(put (any candle) cabinet)").affected
    bench.say("(go counter)", "(where (from candle cabinet))", "(put it garbage_can) @0.5")
    bench.say("(amend_place sink)", "yes")
    assert bench.world[moved].place == "sink"


def test_a_correction_follows_a_thing_that_has_been_moved():
    bench = Bench()
    bench.say("(put (from egg fridge) sink)", "(amend_place bowl)", "yes")
    assert bench.world["egg"].place == "bowl"


def test_a_correction_fails_where_its_thing_is_gone():
    bench = Bench("bathroom")
    decided = bench.say("(put (any candle) garbage_can)", "(amend_place sink)")
    assert (decided.decision, "thrown away" in decided.readback) == ("refuse", True)


@pytest.mark.parametrize("text", ["thanks!", "Good morning, robot", "great, thank you so much"])
def test_small_talk_gets_an_answer_and_keeps_the_subject(text):
    bench = Bench()
    assert bench.say("(where egg)", text).decision == "answer"
    assert bench.say("(pick it)").program == "(pick egg)"


def test_why_gives_the_reason_and_leaves_the_question_open():
    bench = Bench()
    assert "60% sure" in bench.say("(slice tomato) @0.6", "why do you ask?").readback
    confirmed = bench.say("yes")
    assert (confirmed.decision, confirmed.answers) == ("execute", 1)
    assert "slice the tomato" in bench.say("(last_action)").readback


def test_a_routine_needs_no_parser_and_its_losses_are_read_back():
    decided = Bench().say("Could you make me some toast, please?")
    assert (decided.decision, "toast" in decided.readback) == ("confirm", True)


@pytest.mark.parametrize("text", ["don't make toast", "make toast?", "make toast at noon"])
def test_a_routine_never_runs_on_other_words_than_its_own(text):
    bench = Bench(parser=LiteralParser(), threshold=0.0)
    assert bench.say(text).decision != "execute"


class Ignorant(LiteralParser):
    def parse(self, text, context):
        if "cheese" in text:
            return Parse((Candidate(NoProgram(Reason.UNKNOWN_THING, "cheese"), 0.9),))
        return super().parse(text, context)


def test_whether_there_is_an_unknown_thing_is_answered_and_it_then_means_no_other():
    bench = Bench(parser=Ignorant())
    answer = bench.say("(where egg)", "ok, have we got any cheese?")
    assert answer.decision == "answer"
    assert answer.readback == "I can't tell for sure, but I know of no “cheese” here."
    assert bench.say("(put it garbage_can)").decision != "execute"
    assert bench.say("cancel", "fetch the cheese").decision == "refuse"
