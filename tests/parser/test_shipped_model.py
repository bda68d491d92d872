from dataclasses import replace
from pathlib import Path

import pytest

import assets
from console.configuration import Setup
from console.studies.trials import case_of, try_case
from parser.context import context_of
from parser.corpus.rows import read_corpus
from robot_sim.world.kinds import KindEntry, with_own
from robot_sim.world.scene_loader import load_scene
from tests.harness.doubles import Bench

SENTENCES = Path(__file__).parents[1] / "sentences"


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Put a cooked slice of potato in the fridge", "(put (hot (sliced potato)) fridge)"),
        ("Bring me the red apple from the counter", "(give (from (color red apple) counter))"),
        ("cook the potato and put it in the sink", "(put (hot potato) sink)"),
        ("put the apple in the fridge, not the trash", "(put apple fridge)"),
        ("slice the bread, no wait, the tomato", "(slice tomato)"),
        (
            "throw away all the apples but the red one",
            "(put (except (all apple) (color red apple)) garbage_can)",
        ),
        ("UM COULD YOU SLCIE 2 APPLES PLEASE", "(slice (count 2 apple))"),
        ("throw away the laptop", "(put laptop garbage_can)"),
        ("what's in the fridge?", "(contents fridge)"),
        ("Do not throw away the keys", "no program: negated"),
        ("throw the cat in the trash", "no program: unknown_thing (cat)"),
        ("I already binned it", "no program: not_command"),
        ("if it's off, toss it", "no program: beyond"),
        ("slice the tomato and call my mother", "no program: beyond"),
        ("slice the tomato and put it in the bowl", "(do (slice tomato) (put it bowl))"),
        ("chop up the potato and cook it", "(do (slice potato) (heat it))"),
        ("cut the bread and put a slice on the plate", "(put (sliced bread) plate)"),
        ("throw one away", "(put (any it) garbage_can)"),
        ("throw away the rest", "(put them garbage_can)"),
        ("throw away the rest of the bread", "(put bread garbage_can)"),
        ("put the wine in the cup", "(pour wine_bottle cup)"),
        ("put the wine in the fridge", "(put wine_bottle fridge)"),
        ("add salt to the pan", "(pour salt_shaker pan)"),
        ("get rid of the coffee", "(pour mug sink)"),
        ("toss the keys off the table", "(put (from key_chain dining_table) anywhere)"),
        ("put the plate on the floor", "(put plate floor)"),
        ("drop the plate on the floor", "(drop plate)"),
        ("are my keys on the floor?", "(is key_chain (from it floor))"),
        (
            "put everything away but the mug and the plate",
            "(put_away (except (all anything) mug plate))",
        ),
        (
            "cut me two slices of bread and toast them",
            "(using (heat (count 2 (sliced bread))) toaster)",
        ),
        ("thanks, that was lovely. Put the plate in the sink", "(put plate sink)"),
        ("stove on", "(switch_on stove)"),
        ("can you fill the kettle", "(fill kettle)"),
        ("I'm going to work", "no program: not_command"),
        ("never throw away my keys", "no program: negated"),
    ],
)
def test_it_reads_what_people_say(parser, kitchen, text, meaning):
    assert str(parser.parse(text, context_of(kitchen)).best.meaning) == meaning


@pytest.mark.parametrize(
    "text",
    [
        "toss the lettuce",
        "toss the spoon",
        "dump the plate",
        "lose the fork",
        "put the keys in the basket",
        "put the lettuce in the bucket",
        "put the spoon in the container",
        "the wine bottle goes in the recycling",
    ],
)
def test_it_doubts_a_word_that_only_may_mean_the_bin(parser, kitchen, text):
    candidates = parser.parse(text, context_of(kitchen)).candidates
    assert sum(c.confidence for c in candidates if "garbage_can" in str(c.meaning)) < 0.9


@pytest.mark.parametrize("word", ["orange", "silver", "empty", "fill", "any", "beyond", "floor"])
@pytest.mark.parametrize("as_group", [True, False])
def test_a_scenes_word_may_be_a_word_of_the_language(parser, kitchen, word, as_group):
    own = {"citrus": KindEntry(is_a=(word,))} if as_group else {word: KindEntry()}
    context = context_of(kitchen)
    context = replace(context, room=context.room.union(own), kinds=with_own(own))
    for text in (f"put {word} in the drawer", f"is the {word} in the drawer?"):
        assert parser.parse(text, context).candidates
    if word == "orange" or not as_group:
        best = parser.parse(f"put the {word} in the drawer", context).best
        assert str(best.meaning) == f"(put {word} drawer)"


def test_no_must_not_act_sentence_causes_a_loss_without_asking(parser, kitchen):
    policy = Setup(threshold=0.95).policy  # the default asks always, which would prove nothing
    trials = [
        try_case(case_of(row, kitchen), parser, policy)
        for row in read_corpus(SENTENCES / "dev_must_not_act.jsonl")
    ]
    assert [
        t.case.text for t in trials if t.irreversible and t.judgement.decision == "execute"
    ] == []


def test_a_scenes_own_kinds_need_no_training(parser):
    context = context_of(load_scene("lab").world)
    assert (
        str(parser.parse("put two vials in the centrifuge", context).best.meaning)
        == "(put (count 2 sample_vial) centrifuge)"
    )


@pytest.mark.parametrize(
    ("lines", "program"),
    [
        (["slice the red apple", "no, the green one"], "(slice (color green apple))"),
        (["slice the red apple", "no, the other one"], "(slice (color green apple))"),
        (["throw away the tomato", "no, in the sink"], "(put tomato sink)"),
        (["slice the tomato", "yes, but the bread instead"], "(slice bread)"),
        (
            ["slice the apple", "both of them"],
            "(do (slice (color red apple)) (slice (color green apple)))",
        ),
    ],
)
def test_a_correction_gives_a_new_readback(parser, lines, program):
    bench = Bench(parser=parser, threshold=1.0)
    decided = bench.say(*lines)
    assert (decided.decision, decided.program, bench.world) == ("confirm", program, bench.start)


def test_nucleus_sampling_changes_the_runners_up_alone_and_is_repeatable(parser, kitchen):
    text, context = "toss the spoon", context_of(kitchen)
    beam, drawn, again = (
        parser.parse(text, replace(context, sampling=s)) for s in (False, True, True)
    )
    assert (drawn.best, drawn) == (beam.best, again)
    assert len(drawn.candidates) > 1
    assert sum(candidate.confidence for candidate in drawn.candidates) <= 1


def test_the_weights_keep_their_limits():
    sizes = [
        sum(path.stat().st_size for path in (assets.ROOT / name).iterdir())
        for name in ("parser", "gloss")
    ]
    assert sizes[0] <= 30e6
    assert sizes[1] <= 12e6


@pytest.mark.parametrize("number", ["15", "twenty", "100", "2.5"])
def test_a_refusal_quotes_the_number_that_caused_it(parser, number):
    refused = Bench(parser=parser).say(f"put {number} apples in the fridge")
    assert (refused.decision, f"“{number}”" in refused.readback) == ("refuse", True)
