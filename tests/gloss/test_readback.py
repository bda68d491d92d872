from itertools import product

import pytest
from hypothesis import given, settings

from gloss.checking import best_paraphrase
from gloss.grammar import TEMPLATES, say
from gloss.readback import lead, read_back
from robot_sim.language.program import ROLES, Action, Program, Role, State, Thing, Verb
from robot_sim.language.reader import read_program
from robot_sim.planning.planner import make_plan
from robot_sim.world.kinds import shipped_kinds
from tests.strategies import programs

KINDS = shipped_kinds()


def test_every_verb_has_words():
    assert set(TEMPLATES) == set(Verb)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "(put (sliced tomato) fridge)",
            "Slice the tomato and put a slice in the fridge? Cutting it can't be undone.",
        ),
        (
            "(put key_chain garbage_can)",
            "Throw away the keys? Throwing away the keys can't be undone.",
        ),
        ("(wash mug)", "Wash the mug? That means spilling the coffee, which can't be undone."),
        ("(give (all apple))", "Bring you all the apples? That is two in all."),
        (
            "(put (with bowl egg) dining_table)",
            "Put the bowl with the egg in it on the dining table?",
        ),
    ],
)
def test_a_readback_names_the_things_the_count_and_the_losses(kitchen, text, words):
    program = read_program(text)
    assert read_back(program, make_plan(program, kitchen), kitchen).question() == words


def readings(program):
    """With its states as adjectives, and as things to be done first."""
    return {
        say(program, KINDS),
        say(
            program,
            KINDS,
            [(part.head, state) for part in program.parts() for state in part.states],
        ),
    }


def test_different_programs_never_read_alike():
    seen = {}

    @settings(max_examples=400)
    @given(programs)
    def check(program):
        for words in readings(program):
            assert seen.setdefault(words, program) == program

    check()
    assert len(seen) > 300


def test_no_two_small_programs_read_alike():
    """Random programs seldom come close to each other, so these try every near miss."""
    places = [
        Thing(head, color) for head in ("bowl", "garbage_can", "it") for color in (None, "red")
    ]
    states = [frozenset(s) for s in ((), [State.HOT], [State.SLICED], [State.CLEAN, State.SLICED])]
    inner = [
        None,
        Thing("bread"),
        Thing("bowl", source=Thing("bowl")),
        Thing("bowl", containing=Thing("bread")),
    ]
    counts = [(False, 1), (True, 1), (False, 2)]
    things = [
        Thing(head, color, state, containing, source, every, count, excepting)
        for head, color, state, containing, source, (every, count), excepting in product(
            ("bread", "bowl", "it", "them"),
            (None, "red"),
            states,
            inner,
            (None, Thing("bowl")),
            counts,
            inner,
        )
    ]
    things += [Thing(key, every=every) for key in KINDS for every in (False, True)]
    seen = {}
    for verb in (Verb.PUT, Verb.GIVE, Verb.WASH):
        for args in product(*(things if role is Role.THING else places for role in ROLES[verb])):
            program = Program((Action(verb, args),))
            for words in readings(program):
                assert seen.setdefault(words, program) == program


@pytest.mark.parametrize(
    ("rival", "token", "words"),
    [
        ("(put cup sink)", None, "The mug, not the cup?"),
        ("(put mug fridge)", None, "In the sink, not in the fridge?"),
        ("(wash mug)", None, "Put it in the sink, not wash it?"),
        (None, "sink", "In the sink?"),
        (None, None, ""),
    ],
)
def test_the_doubtful_part_comes_first(rival, token, words):
    assert (
        lead(read_program("(put mug sink)"), rival and read_program(rival), token, KINDS) == words
    )


def test_a_paraphrase_is_shown_only_if_it_comes_back_and_gives_true_names():
    scores = {"rinse the mug": 0.7, "wash the mug": 0.9, "wash the cup": 0.99, "bin the mug": 0.0}

    def best(*texts):
        return best_paraphrase(
            read_program("(wash mug)"), texts, lambda text, _: scores[text], KINDS
        )

    assert best(*scores) == "wash the mug"
    assert best("wash the cup", "bin the mug") is None
