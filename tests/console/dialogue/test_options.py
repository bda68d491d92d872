from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from console.dialogue.choices import read_choice
from console.english.reading import read
from console.gate.command import Command
from console.gate.offers import MAX_OPTIONS
from console.gate.outcomes import ChooseThing
from gloss.options import options_for
from robot_sim.language.reader import read_program
from robot_sim.world.kinds import Trait
from robot_sim.world.scene_loader import load_scene
from robot_sim.world.state import FLOOR, HAND, OPERATOR, Item
from tests.harness.doubles import Bench

_WORLDS = [load_scene(name).world for name in ("kitchen", "bathroom", "living_room", "lab")]


def picked(answer, keys, world):
    program = read_program("(give it)")
    thing, options = program.actions[0].args[0], options_for(keys, world)
    question = ChooseThing("", Command(program, 1, None), thing, tuple(keys), options)
    choice = read_choice(read(answer, world), question, world)
    return choice and [keys[number] for number in choice.numbers]


def with_candles(world, *changes):
    candles = [
        Item(f"c{n}", "candle", "white", **{"place": "counter", "at": (1 + n / 5, 0.3), **change})
        for n, change in enumerate(changes)
    ]
    return [candle.id for candle in candles], world.changed(candles)


@st.composite
def offers(draw):
    """Copies of a few things, in any state and place, and some of them or of the room on offer."""
    world = draw(st.sampled_from(_WORLDS))
    things = [item for item in world if not item.rect]
    models = draw(st.lists(st.sampled_from(things), min_size=1, max_size=2))
    holders = [item.id for item in world if world.kind(item).holds_things]
    places = draw(
        st.lists(st.sampled_from([*holders, HAND, OPERATOR, FLOOR]), min_size=1, max_size=3)
    )
    metres, copies = st.sampled_from([1.0, 1.02, 1.2, 1.5, 2.0, 2.5]), []
    for number in range(draw(st.integers(2, MAX_OPTIONS + 2))):
        model, place = draw(st.sampled_from(models)), draw(st.sampled_from(places))
        has_spot = place == FLOOR or (place in holders and world[place].rect)
        at = (draw(metres), draw(metres)) if has_spot else None
        flags = dict.fromkeys(
            draw(st.sets(st.sampled_from(["on", "open", "dirty"]), max_size=1)), True
        )
        whole = model.id if Trait.SLICEABLE in world.kind(model) and draw(st.booleans()) else None
        copies.append(replace(model, id=f"c{number}", place=place, at=at, slice_of=whole, **flags))
    others = draw(st.lists(st.sampled_from(list(world.items)), max_size=3, unique=True))
    return [*others, *(item.id for item in copies)][:MAX_OPTIONS], world.changed(copies)


@settings(max_examples=100, deadline=None)
@given(offers())
def test_options_differ_and_each_is_picked_by_its_own_words(offer):
    keys, world = offer
    options = options_for(keys, world)
    assert len(set(options)) == len(keys)
    for key, option in zip(keys, options, strict=True):
        assert read(option, world).reply is None
        assert picked(option, keys, world) == [key], options


@pytest.mark.parametrize(
    ("changes", "options"),
    [
        ([{"on": True}, {}], "the lit candle, the unlit candle"),
        ([{}, {}, {}], "the left candle, the middle candle, the right candle"),
        ([{"at": (1, 0.2)}, {"at": (1, 0.5)}], "the back candle, the front candle"),
        (
            [{}, {}, {"place": OPERATOR, "at": None}],
            "the left candle on the counter, the right candle on the counter, the candle with you",
        ),
    ],
)
def test_an_option_has_only_the_detail_that_tells_it_apart(kitchen, changes, options):
    assert ", ".join(options_for(*with_candles(kitchen, *changes))) == options


@pytest.mark.parametrize(
    ("answer", "number"),
    [
        ("the lit one", 4),
        ("the second from the left", 1),
        ("the one with me", 5),
        ("the one with you", 5),
        ("the left one", 0),
        ("the second", 1),
    ],
)
def test_the_telling_words_of_an_option_are_enough(kitchen, answer, number):
    keys, world = with_candles(
        kitchen, {}, {}, {}, {}, {"on": True}, {"place": OPERATOR, "at": None}
    )
    assert picked(answer, keys, world) == [keys[number]]


def test_slices_that_lie_together_are_one_option():
    bench = Bench()
    bench.say("(slice bread)", "(give (sliced bread))")
    by_place = {item.place: item.id for item in bench.world if item.slice_of}
    keys = [by_place.pop(OPERATOR), *by_place.values()]
    assert options_for(keys, bench.world) == (
        "the bread slice with you",
        "the two bread slices on the counter",
    )
    assert picked("the slice with you", keys, bench.world) == keys[:1]
    assert picked("the slices on the counter", keys, bench.world) == keys[1:]
    assert picked("the two slices on the counter", keys, bench.world) == keys[1:]


@pytest.mark.parametrize(
    "answer", ["I want the red one", "I'll have the green one", "I'd like the first"]
)
def test_wanting_a_thing_is_no_choice_for_its_loss(answer):
    assert Bench().say("(put apple garbage_can)", answer).decision == "confirm"
    assert Bench().say("(give apple)", answer).decision == "execute"
