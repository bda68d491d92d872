import re
from random import Random

import pytest

from parser.corpus.example import as_said
from parser.corpus.generator import FILE_WEIGHTS
from parser.corpus.phrasings import phrasings
from parser.corpus.rows import Row
from parser.corpus.talk import Line, say, talk_lines
from parser.lexicon import Lexicon
from parser.neural.grounding import Grounding
from parser.training.examples import example_from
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
