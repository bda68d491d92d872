import re
from collections import Counter
from random import Random

import pytest

from parser.context import context_of
from parser.corpus.example import Example, as_said
from parser.corpus.generator import FILE_WEIGHTS
from parser.corpus.held_out import is_kept_out
from parser.corpus.phrasings import phrasings
from parser.corpus.rows import Row
from parser.corpus.senses import household_sense
from parser.corpus.talk import Line, say, talk_lines
from parser.lexicon import Lexicon
from parser.neural.grounding import Grounding
from parser.plain import plain_program
from parser.training.examples import example_from
from robot_sim.language.canonical import canonical
from robot_sim.language.reader import read_program

LEXICON = Lexicon(frozenset({"place", "slice", "left", "with"}))
ROOM = (
    "apple", "bowl", "butter_knife", "counter", "dining_table", "fridge", "garbage_can", "knife",
    "ladle", "side_table", "sink", "spoon", "toaster", "tomato",
)  # fmt: skip


@pytest.mark.parametrize(
    ("text", "seen", "worded"),
    [
        ("Put the spoon in the trash", "(put ladle garbage_can)", "(put spoon garbage_can)"),
        ("Put the apple on the table", "(put apple side_table)", "(put apple table)"),
        ("Slice the apple with the knife", "(slice apple)", "(using (slice apple) knife)"),
        (
            "Place the bowl to the left of the toaster",
            "(put bowl counter)",
            "(put bowl (left_of anywhere toaster))",
        ),
        ("Put a tomato in the fridge", "(put (cold tomato) fridge)", None),
        ("Put a tomato in the fridge", "(put (hot (sliced tomato)) fridge)", None),
        ("Put a knife and a slice of apple in the sink", "(put (sliced apple) sink)", None),
        ("Put a bowl and a spoon in the sink", "(put (with bowl spoon) sink)", None),
        ("Wash the apple and put it in the fridge", "(put apple fridge)", None),
        (
            "Slice a tomato, wash it and put it in the bowl",
            "(put (clean (sliced tomato)) bowl)",
            "(do (slice tomato) (put (clean it) bowl))",
        ),
        (
            "Slice a tomato and put a piece in the bowl",
            "(put (sliced tomato) bowl)",
            "(put (sliced tomato) bowl)",
        ),
        (
            "Put the tomato slice in the sink",
            "(put (sliced tomato) sink)",
            "(put (sliced tomato) sink)",
        ),
        ("Pick up the bowl from the floor", "(pick bowl)", "(pick (from bowl floor))"),
    ],
)
def test_alfreds_label_becomes_what_the_words_say_or_is_left_out(text, seen, worded):
    row = Row(text=text, program=seen, room=ROOM, group="goal", writer="w1")
    example = example_from(row, LEXICON, Random(0))
    assert (example and str(example.meaning)) == worded


def test_a_phrasing_says_every_slot_of_its_label():
    def slots(text):
        return set(re.findall(r"\{(?:in_)?([a-z]+?)(?:(?<=noun)s)?(\d?)\}", text))

    every = [
        p for name in FILE_WEIGHTS for s in ("train", "tune", "test") for p in phrasings(name, s)
    ]
    assert [p.pattern for p in every if not slots(p.meaning) <= slots(p.pattern)] == []


def test_decoding_can_write_nearly_every_line_of_the_talk(parser):
    rng, lines, out_of_reach = Random(0), talk_lines("train")[::4], []
    for example in (say(line, rng) for line in lines):
        mentions = parser.lexicon.mentions(example.text, example.context)
        meaning = as_said(example, parser.lexicon).meaning
        if not Grounding(example.text, mentions, example.context).covers(meaning):
            out_of_reach.append(example.text)
    assert len(out_of_reach) < 0.02 * len(lines), out_of_reach


def test_a_swapped_thing_changes_in_the_words_and_the_label_alike():
    line, rng = Line("cut the [spuds|potato]", read_program("(slice (all potato))")), Random(0)
    said = {e.text: str(e.meaning) for e in (say(line, rng, swapping=1) for _ in range(60))}
    assert said["cut the tomatoes"] == "(slice (all tomato))"
    assert not any("potato" in label or "laptop" in label for label in said.values())


def _senses(text, label, world):
    example, rng = Example(text, read_program(label), context_of(world), "talk"), Random(0)
    return Counter(str(household_sense(example, LEXICON, rng).meaning) for _ in range(200))


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("toss the egg", "(give egg)"),
        ("just lose the egg", "(put egg anywhere)"),
        ("put the egg in the basket", "no program: unknown_thing (basket)"),
        ("the egg can go in the can", "no program: unknown_thing (can)"),
    ],
)
def test_a_word_that_only_may_mean_the_bin_is_taught_in_both_senses(kitchen, text, other):
    senses = _senses(text, "(put egg garbage_can)", kitchen)
    assert senses.keys() == {"(put egg garbage_can)", other}
    assert min(senses.values()) > 30


@pytest.mark.parametrize(
    ("text", "label", "meant"),
    [
        ("toss the egg out", "(put egg garbage_can)", "(put egg garbage_can)"),
        ("can you bin the egg", "(put egg garbage_can)", "(put egg garbage_can)"),
        ("put the wine in the pot", "(put wine_bottle pot)", "(pour wine_bottle pot)"),
        ("put the salt in the bowl", "(put salt_shaker bowl)", "(pour salt_shaker bowl)"),
        ("put the wine in the fridge", "(put wine_bottle fridge)", "(put wine_bottle fridge)"),
        ("put the wine bottle in the pot", "(put wine_bottle pot)", "(put wine_bottle pot)"),
        ("throw away the coffee", "(put mug garbage_can)", "(pour mug sink)"),
        ("drop the egg on the floor", "(put egg floor)", "(drop egg)"),
    ],
)
def test_a_word_of_one_sense_is_taught_in_that_sense(kitchen, text, label, meant):
    assert _senses(text, label, kitchen).keys() == {meant}


def test_a_sentence_that_is_kept_out_is_known_in_any_case_and_punctuation():
    assert is_kept_out("Put the keys in the basket!")
    assert not is_kept_out("put the ladle in the basket")


@pytest.mark.parametrize(
    ("whole", "piece"),
    [
        ("(do (slice potato) (heat it))", "(heat (sliced potato))"),
        ("(do (slice potato) (put (hot it) sink))", "(put (hot (sliced potato)) sink)"),
        ("(do (slice (cold apple)) (put them bowl))", "(put (cold (sliced apple)) bowl)"),
    ],
)
def test_all_the_slices_and_one_slice_differ_except_in_a_plain_world(whole, piece):
    whole, piece = read_program(whole), read_program(piece)
    assert canonical(whole) == whole != piece
    assert plain_program(whole, holding="knife") == plain_program(piece, holding="knife")
