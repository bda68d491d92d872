from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given, settings

from gloss.checking import best_paraphrase
from gloss.grammar import say
from gloss.readback import read_back
from robot_sim.language.program import Action, Condition, Program, Relation, Thing
from robot_sim.language.reader import read_program
from robot_sim.language.verbs import Role, State, Verb
from robot_sim.planning.planner import make_plan
from robot_sim.world.kinds import shipped_kinds
from tests.robot_sim.playing import after
from tests.strategies import programs

KINDS = shipped_kinds()
NEAR_MISSES = [
    *({"relation": r, "landmark": Thing("mug") if r.has_landmark else None} for r in Relation),
    *({"conditions": frozenset({condition})} for condition in Condition),
    {"whichever": True},
    {"every": True},
]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "(put (sliced tomato) fridge)",
            "Slice the tomato and put a slice in the fridge?",
        ),
        (
            "(put key_chain garbage_can)",
            "Throw away the keys?",
        ),
        ("(wash mug)", "This will spill the coffee. Wash the mug?"),
        ("(give (all apple))", "Bring you all the apples? That is two in all."),
        (
            "(put (with bowl egg) dining_table)",
            "Put the bowl with the egg in it on the dining table?",
        ),
        ("(give (any (color green fruit)))", "Bring you the green apple?"),
        (
            "(give (all fruit))",
            "Bring you all the pieces of fruit? That is the red apple and the green apple.",
        ),
        ("(using (heat egg) pan)", "This will cook the egg. Fry it in the pan?"),
        (
            "(pieces 4 (slice bread))",
            "Slice the bread into four pieces?",
        ),
        ("(using (fill cup) coffee_machine)", "Fill the cup with coffee from the coffee machine?"),
        ("(pour wine_bottle cup)", "Pour from the wine bottle into the cup?"),
        ("(put_away knife)", "Put away the knife? It goes in the drawer."),
        (
            "(put mug (next_to anywhere garbage_can))",
            "Put the mug next to the garbage can? It goes on the floor.",
        ),
        ("(give (next_to knife bread))", "Bring you the knife that is next to the bread?"),
        ("(put fork (clean plate))", "Put the fork on a clean plate? I'll wash the plate first."),
        ("(go me)", "Come to you?"),
        (
            "(do (give fork) (give spoon) (wash counter))",
            "Bring you the fork and the spoon, then wipe the counter?",
        ),
        (
            "(do (wash (all (dirty kitchenware))) (put them cabinet))",
            "Wash the plate and the bowl, then put them in the cabinet?",
        ),
        (
            "(do (close (all (opened door))) (go sink))",
            "Go to the sink? No door here is open. I'll skip that part.",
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

    @settings(max_examples=200)
    @given(programs)
    def check(program):
        for words in readings(program):
            assert seen.setdefault(words, program) == program

    check()
    assert len(seen) > 150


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
            [*((each,) if each else () for each in inner), (Thing("bread"), Thing("bowl"))],
        )
    ]
    things += [Thing(key, every=every) for key in KINDS for every in (False, True)]
    seen = {}
    few = [Thing(head) for head in ("bread", "bowl", "fruit", "anything", "it")]
    few += [replace(thing, **change) for thing in few for change in NEAR_MISSES]
    places += [Thing("me"), Thing("anywhere")]
    places += [replace(place, **change) for place in places[::7] for change in NEAR_MISSES[:6]]
    actions = [Action(Verb.GIVE, (thing,)) for thing in things]
    for verb, means in product(set(Verb) - {Verb.IS}, (None, Thing("pan"), Thing("toaster"))):
        for args in product(*(few if role is Role.THING else places for role in verb.roles)):
            actions += [] if means and len(args) != 1 else [Action(verb, args, means)]
    for action in actions:
        program = Program((action,))
        for words in readings(program):
            assert seen.setdefault(words, program) == program


def test_a_paraphrase_is_shown_only_if_it_comes_back_and_gives_true_names():
    scores = {"rinse the mug": 0.7, "wash the mug": 0.9, "wash the cup": 0.99, "bin the mug": 0.0}

    def best(*texts):
        return best_paraphrase(
            read_program("(wash mug)"), texts, lambda text, _: scores[text], KINDS
        )

    assert best(*scores) == "wash the mug"
    assert best("wash the cup", "bin the mug") is None


@pytest.mark.parametrize(
    "text",
    ["(give (any mug))", "(give (all dish))", "(using (wash mug) sink)", "(give (leftmost mug))"],
)
def test_what_only_the_plan_can_spell_out_is_never_paraphrased(text):
    said = ["bring me the mug dishes sink"]
    assert best_paraphrase(read_program(text), said, lambda *_: 1.0, KINDS) is None


def test_a_count_takes_in_the_whole_things_as_well_as_the_slices(kitchen):
    world = after(kitchen, "(slice (color red apple))")
    program = read_program("(put (all apple) garbage_can)")
    details = read_back(program, make_plan(program, world), world).details
    assert details.startswith("That is three red apple slices and the green apple.")
