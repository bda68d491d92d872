from dataclasses import replace
from pathlib import Path

import pytest

import assets
from console.configuration import Setup
from console.studies.trials import case_of, try_case
from parser.context import context_of
from parser.corpus.rows import read_corpus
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
    ],
)
def test_it_reads_what_people_say(parser, kitchen, text, meaning):
    assert str(parser.parse(text, context_of(kitchen)).best.meaning) == meaning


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
    text, context = "empty the coffee", context_of(kitchen)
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
