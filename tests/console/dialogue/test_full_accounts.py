"""The console tells all that it will do, drops no words in silence, and gives no misreading as a fact."""

import pytest

from tests.harness.doubles import Bench, LiteralParser


def talk(scene, *lines):
    """A line is a literal program, words with no program, or "words = program"."""
    pairs = [line.partition(" = ") for line in lines]
    known = {words: program for words, _, program in pairs if program}
    bench = Bench(scene, parser=LiteralParser(known), checked=bool(known))
    return bench.say(*(words for words, _, _ in pairs))


@pytest.mark.parametrize(
    ("scene", "lines", "told"),
    [
        ("kitchen", ["(put fork microwave)", "(heat potato)"], "move the fork from the microwave to"),
        ("kitchen", ["(put tomato pan)", "(using (heat egg) pan)"], "move the tomato from the pan to"),
        ("kitchen", ["(heat (empty kettle))"], "I'll boil the kettle. It is empty, so I'll fill it first."),
        ("lab", ["(wash (all glassware))"], "That is the flask. The beaker is not dirty."),
        ("kitchen", ["(slice bread)", "(do (slice bread) (slice tomato))"], "The bread is already sliced."),
        ("kitchen", ["clear the table"], "That is seven things: "),
        ("kitchen", ["(put_away (all (from anything counter)))"], "the knife goes in the drawer"),
        ("kitchen", ["tidy up"], "the knife go in the drawer"),
        ("bathroom", ["(give (except (all candle) (leftmost candle)))"], "all the candles except"),
    ],
)  # fmt: skip
def test_a_statement_tells_what_is_moved_added_and_left_out(scene, lines, told):
    decided = talk(scene, *lines)
    assert decided.decision == "execute"
    assert told in decided.readback


def test_everything_on_the_table_is_not_what_is_on_both_tables():
    program = "(put_away (all (from anything table)))"
    assert len(talk("living_room", f"clear the table = {program}").options) == 2
    assert talk("living_room", f"clear the tables = {program}").decision == "execute"
    chosen = talk("living_room", f"clear the table = {program}", "the side table")
    assert chosen.readback.endswith("That is the watch. It goes on the shelf.")


def test_in_the_toilet_is_not_on_it():
    assert (
        talk("bathroom", "put the sponge in the toilet = (put dish_sponge toilet)").rule
        == "mismatch"
    )


@pytest.mark.parametrize(
    ("scene", "line", "answer"),
    [
        ("bedroom", "empty the mug = (give (empty mug)) @0.1", "There is no drain here for the tea."),
        ("kitchen", "cut off the dead ones = (give (broken cup)) @0.1", "I didn't follow that"),
        ("kitchen", "heat the oven = (heat stove) @0.6", "I took that as “heat the stove”."),
        ("bedroom", "(give (all (from anything mug)))", "There is nothing in the mug but tea"),
        ("bathroom", "(give (except (all candle) candle))", "If I leave out the candles,"),
        ("bathroom", "(switch_off (all candle))", "There is nothing to do: the candles are"),
    ],
)  # fmt: skip
def test_a_refusal_is_true_of_the_room_and_of_the_words(scene, line, answer):
    decided = talk(scene, line)
    assert decided.decision == "refuse"
    assert decided.readback.startswith(answer)


def test_a_runner_up_that_fits_the_words_is_offered_for_a_doubtful_program_that_cannot_be_done():
    decided = talk("kitchen", "wash the plate = (slice plate) @0.5 | (wash plate) @0.45")
    assert (decided.decision, decided.readback) == ("confirm", "Wash the plate?")


@pytest.mark.parametrize(
    ("scene", "lines", "program"),
    [
        ("bathroom", ["(switch_on (any candle))", "(give (turned_off it))"], "(give (turned_off candle))"),
        ("kitchen", ["(put tomato bowl)", "(pour it plate)"], "(pour bowl plate)"),
        ("kitchen", ["get the egg = (give egg)", "no the pan = (amend_thing pan)"], "(give pan)"),
    ],
)  # fmt: skip
def test_a_follow_up_finds_the_thing_that_can_be_meant(scene, lines, program):
    assert talk(scene, *lines).program == program


@pytest.mark.parametrize(
    "text",
    [
        "guests in ten minutes! Wash the plate",
        "Wash the plate, mum comes tomorrow",
        "mum arrives in five minutes so Wash the plate",
        "I need it in five minutes. Wash the plate",
    ],
)
def test_the_time_in_a_remark_neither_hides_nor_delays_the_order(text):
    parser = LiteralParser({"Wash the plate": "(wash plate)"})
    decided = Bench(parser=parser, checked=True).say(text)
    assert decided.decision == "confirm"
    assert decided.readback.startswith("I'm passing over")


def test_otherwise_is_kept_where_the_condition_has_no_comma():
    bench = Bench(parser=LiteralParser({"wash it": "(wash it)"}), checked=True)
    decided = bench.say("if the plate is clean put the egg on it, otherwise wash it")
    assert decided.program == "(wash plate)"


@pytest.mark.parametrize(
    "text",
    [
        "cook the potato but keep it whole",
        "fry the egg when I say so",
        "fry the egg tomorrow",
        "get rid of the coffee stain",
    ],
)
def test_an_order_is_not_taken_for_a_lesson_or_a_routine_that_leaves_words_out(text):
    assert talk("kitchen", text).decision == "refuse"


def test_clearing_everything_forgets_no_lesson():
    assert talk("kitchen", "never touch the bread", "clear everything").rule != "lesson"


def test_a_rule_at_a_question_is_about_one_of_its_options():
    decided = talk("kitchen", "(put apple garbage_can)", "keep the red one")
    assert "the red apple" in decided.readback
    assert "tomato" not in decided.readback


def test_with_no_file_a_lesson_is_said_to_end_with_the_scene_too():
    assert "until the scene starts afresh" in talk("kitchen", "never touch the bread").readback


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        (["(put tomato garbage_can)", "(give knife)", "why did you bin it?"], "I threw away the tomato"),
        (["(put tomato garbage_can)", "why did you bin my tomato? I wanted it"], "throw away the tomato"),
        (["why did you throw it away?"], "I haven't done that to anything."),
        (["(give knife)", "why did you do that?"], "I was asked to bring you the knife"),
        (["(give knife)", "what am I holding?"], "The knife is with you."),
        (["(give knife)", "undo", "what did you undo"], "undo “bring you the knife”"),
    ],
)  # fmt: skip
def test_a_question_about_what_was_done_is_answered(lines, answer):
    decided = talk("kitchen", *lines)
    assert decided.decision == "answer"
    assert answer in decided.readback


def test_a_what_if_names_the_danger():
    bench = Bench(parser=LiteralParser({"start the microwave": "(switch_on microwave)"}))
    assert "it would be dangerous" in bench.say("what if you start the microwave?").readback


def test_two_more_are_two_others_of_that_kind():
    lines = (
        "bring me a sample = (give (any sample_vial))",
        "bring me two more = (give (count 2 it))",
    )
    assert talk("lab", *lines).program == "(give (count 2 sample_vial))"


def test_all_the_glassware_does_not_leave_out_a_full_beaker_unasked():
    decided = talk("lab", "wash all the glassware = (wash (all glassware))")
    assert decided.decision == "confirm"
    assert "leave the beaker with its buffer" in decided.readback


def test_the_dirty_one_is_the_one_of_several_that_is_dirty():
    lines = "(put (all (from anything bathtub)) cart)", "(give (dirty it))"
    assert talk("bathroom", *lines).program == "(give (dirty cloth))"


def test_a_way_round_a_rule_is_neither_pointless_nor_dangerous():
    assert talk("lab", "keep the samples cold", "spin the samples").rule == "taught"
    boiling = talk("kitchen", "never use the stove", "(heat kettle)")
    assert boiling.rule == "taught"
    assert "microwave" not in boiling.readback


def test_the_kettle_is_boiled_in_no_pot():
    decided = talk("kitchen", "fill the kettle = (fill kettle)", "boil it = (using (heat it) pot)")
    assert decided.decision == "execute"
    assert "pot" not in decided.readback


def test_the_other_one_of_a_kind_is_found_after_talk_of_something_else():
    decided = talk(
        "kitchen",
        "bring me the red apple = (give (color red apple))",
        "where is the egg?",
        "bring me the other apple = (give other)",
    )
    assert "green apple" in decided.readback


@pytest.mark.parametrize("aside", ["where is the green apple?", "(where apple)"])
def test_a_choice_stays_open_while_the_operator_asks_about_the_room(aside):
    assert talk("kitchen", "(give apple)", aside).readback.endswith("or the green apple?")
    assert talk("kitchen", "(give apple)", aside, "the green one").decision == "execute"


def test_a_question_without_its_mark_teaches_no_word():
    assert talk("kitchen", "what colour is the tomato").readback == "The tomato is red."


@pytest.mark.parametrize("opening", ["do you want to", "you could", "is it possible to"])
def test_a_suggestion_settles_no_loss(opening):
    assert talk("kitchen", f"{opening} slice the tomato = (slice tomato)").rule == "surprise"


@pytest.mark.parametrize(("seconds", "rule"), [(60, "clear"), (600, "surprise")])
def test_it_settles_no_loss_after_a_long_silence(seconds, rule):
    bench = Bench(parser=LiteralParser({"throw it away": "(put it garbage_can)"}), checked=True)
    bench.say("where is the tomato?")
    bench.clock.now += seconds
    assert bench.say("throw it away").rule == rule


def test_both_is_an_answer_and_no_misreading():
    assert talk("kitchen", "bring me the apple = (give apple)", "both").decision == "execute"


def test_the_fruit_is_all_of_it():
    decided = talk("kitchen", "put the fruit in the fridge = (put fruit fridge)")
    assert decided.readback.endswith("That is the red apple and the green apple.")


def test_cooked_food_is_not_washed_with_its_pan():
    assert "move the egg" in talk("kitchen", "(using (heat egg) pan)", "(wash pan)").readback


def test_a_thing_that_nobody_named_is_not_simply_said_to_be_absent():
    decided = talk("living_room", "throw away the wipes = (put wine_bottle garbage_can)")
    assert decided.readback.startswith("I took that as")


def test_the_cooked_one_is_the_one_that_is_cooked():
    lines = (
        "slice the tomato = (slice tomato)",
        "cook a slice of tomato = (heat (sliced tomato))",
        "bring me the raw tomato slices = (give (all (raw (sliced tomato))))",
        "bring me the cooked one = (give (hot it))",
    )
    decided = talk("kitchen", *lines)
    assert decided.decision == "execute", decided.readback
    assert not decided.losses


@pytest.mark.parametrize(
    ("scene", "plural", "kind"),
    [("kitchen", "knives", "butter_knife"), ("living_room", "boxes", "tissue_box")],
)
def test_a_rule_about_a_plural_covers_all_that_go_by_that_noun(scene, plural, kind):
    assert talk(scene, f"never throw away {plural}", f"(put {kind} garbage_can)").rule == "taught"


def test_it_says_why_a_bath_that_was_run_is_not_full():
    lines = "(put (all (from anything bathtub)) cart)", "(fill bathtub)", "(switch_off bathtub)"
    assert "keeps no water" in talk("bathroom", *lines, "is the bath full?").readback
