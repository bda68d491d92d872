"""The search under the grammar, with a scripted model whose tokens are characters."""

import math
from random import Random

import pytest

from parser.corpus.talk import talk_lines
from parser.language_model import notation
from parser.language_model.examples import Example, ExampleIndex, shipped_examples
from parser.language_model.search import MOST_TOKENS, search
from robot_sim.language.reader import read_program
from robot_sim.world.scene_loader import load_scene


class Scripted:
    """Gives each of its answers the stated probability, and any other character next to none."""

    end_ids = (0,)

    def __init__(self, answers):
        self.answers, self.written = {f"{a}\0": p for a, p in answers.items()}, [""]

    def ids_of(self, words):
        return tuple(words.encode())

    def log_probabilities(self, beam, ids):
        written = self.written[beam]
        so_far = self.mass(written) if written else 1
        return [math.log(self.mass(written + chr(n)) / (so_far or 1) or 1e-6) for n in ids]

    def mass(self, start):
        return sum(p for answer, p in self.answers.items() if answer.startswith(start))

    def extend(self, beams, ids):
        self.written = [self.written[b] + chr(n) for b, n in zip(beams, ids, strict=True)]


def readings(answers, heads=("egg", "fridge", "pan", "pen", "pencil", "sink")):
    model = Scripted(answers)
    return search(model, model, heads)


def test_each_reading_has_the_probability_of_its_answer():
    found = readings({"give pen": 0.2, "give pencil": 0.5, "none": 0.3})
    assert [program for program, _ in found] == ["(give pencil)", None, "(give pen)"]
    assert [probability for _, probability in found] == pytest.approx([0.5, 0.3, 0.2])


def test_what_the_grammar_forbids_is_not_shared_out_among_the_rest():
    assert readings({"slice banana": 0.97, "slice egg": 0.03}) == [
        ("(slice egg)", pytest.approx(0.03))
    ]


def test_two_ways_to_write_one_program_add_up():
    found = readings({"heat egg then put it sink": 0.3, "put hot egg sink": 0.4})
    assert found == [("(put (hot egg) sink)", pytest.approx(0.7))]


def test_an_answer_that_is_too_long_is_not_replaced_by_its_beginning():
    assert readings({"open fridge": 0.1, "open fridge" + " then close fridge" * 9: 0.9}) == []


def test_what_is_asked_of_a_thing_describes_it():
    found = readings({"is egg hot pan": 0.9, "is egg hot it": 0.1})
    assert found == [("(is egg (hot it))", pytest.approx(0.1))]


def test_what_the_examples_show_can_be_decoded():
    labels = {line.text: line.meaning for line in talk_lines("train")}
    shown = [
        e for e in shipped_examples()[::8] if e.answer != "none" and len(e.answer) < MOST_TOKENS
    ]
    assert len(shown) > 100
    for example in shown:
        label = labels[example.text]
        assert readings({example.answer: 1.0}, sorted(label.kinds())) == [(str(label), 1.0)]


@pytest.mark.parametrize("program", ["(give (any blade))", "(using (open safe) key_chain)"])
def test_a_program_that_the_grammar_lacks_is_no_example(program):
    assert not notation.can_be_written(read_program(program))


@pytest.mark.parametrize("scene", ["kitchen", "lab"])
def test_a_model_that_babbles_still_gives_only_programs_about_the_room(scene):
    world, rng, found = load_scene(scene).world, Random(0), set()
    for _ in range(10):
        model = Scripted({})
        model.log_probabilities = lambda _, ids: [-rng.random() / 9 for _ in ids]
        found |= {program for program, _ in search(model, model, notation.heads_of(world))}
    named = set().union(*(read_program(program).kinds() for program in found - {None}))
    present = {item.kind for item in world}
    assert named & present
    assert [head for head in named if not world.room.members(head) & present] == []


def test_rare_words_choose_the_examples_and_the_nearest_comes_last():
    texts = ("please boil the kettle", "please open the door", "boil eggs", "please shut the lid")
    index = ExampleIndex([Example(text, "") for text in texts])
    assert [e.text for e in index.nearest("Boil the KETTLE", 2)] == ["boil eggs", texts[0]]
