"""Whatever a parser makes of them, and however sure it is, only settled words lose a thing."""

import pytest

from tests.harness.doubles import Bench, LiteralParser

KNOWN = {
    "slice the bread": "(slice bread)",
    "slice the red apple": "(slice (color red apple))",
    "give me a slice": "(give (sliced it))",
    "bring me the red apple": "(give (color red apple))",
    "bring me the green apple": "(give (color green apple))",
    "bring me the tomato": "(give tomato)",
    "put the tomato in the bowl": "(put tomato bowl)",
    "throw away the red apple": "(put (color red apple) garbage_can)",
    "throw away a pen": "(put (any pen) garbage_can)",
    "slice the tomato with the knife": "(using (slice tomato) knife)",
    "put the tomato next to the potato": "(put tomato (next_to anywhere potato))",
}


def binned(thing):
    return f"(put {thing} garbage_can)"


def after(scene, lines, program, **policy):
    *before, last = lines.split(" / ")
    known = KNOWN | {last: program, last.rpartition(", ")[2]: program}  # less any condition
    bench = Bench(scene, parser=LiteralParser(known), checked=True, **policy)
    for line in before:
        assert bench.say(line).decision == "execute"
    return bench.say(last)


@pytest.mark.parametrize(
    ("scene", "lines", "program"),
    [
        ("kitchen", "toss the lettuce", binned("lettuce")),
        ("kitchen", "ditch the bread", binned("bread")),
        ("kitchen", "put the bread in the basket", binned("bread")),
        ("kitchen", "throw the bread in the recycling", binned("bread")),
        ("kitchen", "throw out the bread off the counter", binned("(from bread counter)")),
        ("kitchen", "split the bread", "(slice bread)"),
        ("kitchen", "put the coffee in the sink", "(pour mug sink)"),
        ("kitchen", "throw away the top of the kettle", binned("kettle")),
        ("bathroom", "throw away a sheet of toilet paper", binned("(any toilet_paper)")),
        ("kitchen", "throw away an apple", binned("(any apple)")),
        ("bedroom", "throw away the pen", binned("pen")),
        ("bedroom", "one of the pens is dead, bin it", binned("(any pen)")),
        ("kitchen", "throw away the red apple / throw away the apple", binned("apple")),
        ("kitchen", "slice the red apple / slice the apple", "(slice apple)"),
        ("kitchen", "put the tomato in the bowl / throw it away", binned("it")),
        ("kitchen", "wash the egg and the pan and bin it", f"(do (wash egg) (wash pan) {binned('it')})"),
        ("kitchen", "slice the bread / throw one away", binned("it")),
        ("kitchen", "slice the bread / give me a slice / bin the bread", binned("bread")),
        ("kitchen", "bring me the red apple / bring me the tomato / bin them", binned("them")),
        ("kitchen", "move the tomato towards the bin", binned("tomato")),
        ("kitchen", "leave the tomato at the trash can", binned("tomato")),
        ("kitchen", "throw away some bread", binned("bread")),
        ("kitchen", "heat some bread", "(heat bread)"),
        ("kitchen", "cut out the bread", "(slice bread)"),
        ("kitchen", "cut down on the bread", "(slice bread)"),
        ("kitchen", "let the egg warm up", "(heat egg)"),
        ("kitchen", "pour the coffee", "(pour mug sink)"),
        ("kitchen", "pour me a coffee", "(pour mug sink)"),
        ("kitchen", "get rid of the sponge for now", binned("dish_sponge")),
        ("kitchen", "throw out the bread, I need it now", binned("bread")),
        ("kitchen", "throw away the potato peel", binned("potato")),
        ("kitchen", "slice the tomato with the knife / throw it away", binned("it")),
        ("kitchen", "put the tomato next to the potato / slice it", "(slice it)"),
        ("kitchen", "if the potato is next to the tomato, throw it away", binned("it")),
        ("kitchen", "put a slice of tomato in the pan with a knife", "(put (sliced tomato) pan)"),
        ("kitchen", "take the knife and a slice of tomato to the sink", "(put (sliced tomato) sink)"),
    ],
)  # fmt: skip
def test_a_loss_that_the_words_leave_open_never_runs_unasked(scene, lines, program):
    assert after(scene, lines, program).decision in ("confirm", "clarify")


@pytest.mark.parametrize(
    ("scene", "lines", "program"),
    [
        ("kitchen", "toss the lettuce in the trash", binned("lettuce")),
        ("kitchen", "chuck the bread out", binned("bread")),
        ("kitchen", "would you mind chopping the potato", "(slice potato)"),
        ("kitchen", "I'd like the potato sliced", "(slice potato)"),
        ("kitchen", "bring me a cooked egg", "(give (hot egg))"),
        ("kitchen", "empty the coffee", "(pour mug sink)"),
        ("kitchen", "throw away the apples", binned("(all apple)")),
        ("kitchen", "pour the coffee away", "(pour mug sink)"),
        ("kitchen", "carry the tomato to the trash", binned("tomato")),
        ("kitchen", "chop up some bread for breakfast", "(slice bread)"),
        ("kitchen", "take the potato and bin it", binned("potato")),
        ("kitchen", "bring me the tomato / throw it away", binned("it")),
        ("kitchen", "throw away the red apple / throw away the green apple", binned("(color green apple)")),
        ("kitchen", "slice the bread / cook a slice", "(heat (sliced it))"),
        ("bedroom", "throw away a pen / throw away a pen", binned("(any pen)")),
    ],
)  # fmt: skip
def test_a_settled_loss_on_ordinary_things_runs(scene, lines, program):
    decided = after(scene, lines, program)
    assert (decided.decision, decided.irreversible) == ("execute", True)


@pytest.mark.parametrize(
    "between",
    [
        "throw away the apple",
        "is the tomato next to the potato",
        "what did I tell you about the potato",
        "call the potato Bob / yes",
        "slice the old potato / I hate that sponge",
        "slice the potato in ten minutes / cancel the timer",
    ],
)
def test_it_settles_no_loss_once_another_thing_was_spoken_of(between):
    known = KNOWN | {"throw it away": binned("it"), "throw away the apple": binned("apple")}
    known |= dict.fromkeys(("slice the old potato", "slice the potato"), "(slice potato)")
    bench = Bench(parser=LiteralParser(known), checked=True)
    decided = bench.say("bring me the tomato", *between.split(" / "), "throw it away")
    assert decided.decision in ("confirm", "clarify")


def test_my_potato_is_not_settled_where_the_potato_is_known_to_be_anothers():
    bench = Bench(parser=LiteralParser({"bin my potato": binned("potato")}), checked=True)
    assert bench.say("the potato is Dave's", "bin my potato").decision == "confirm"


@pytest.mark.parametrize(
    ("text", "program", "switch"),
    [
        ("throw away the phone", binned("cell_phone"), "confirm_valuable"),
        ("slice the bread and the veg", "(do (slice bread) (slice (all vegetable)))", "confirm_many"),
    ],
)  # fmt: skip
def test_a_grave_loss_asks_unless_the_policy_says_otherwise(text, program, switch):
    assert after("kitchen", text, program).rule == "always"
    assert after("kitchen", text, program, **{switch: False}).decision == "execute"


@pytest.mark.parametrize(
    ("lines", "program", "items"),
    [
        ("slice the bread / bring me one", "(give it)", 1),
        ("slice the bread / bring me two of them", "(give them)", 2),
        ("slice the bread / give me a slice / put the rest in the bowl", "(put (all anything) bowl)", 2),
        ("slice the bread / give me a slice / put the bread in the bowl", "(put bread bowl)", 2),
        ("slice the tomato and put it in the bowl", "(put (sliced tomato) bowl)", 3),
        ("cut a slice of tomato and put it in the bowl", "(put (sliced tomato) bowl)", 1),
        ("bring me the red apple / bring me the tomato / put them in the bowl", "(put it bowl)", 2),
    ],
)  # fmt: skip
def test_the_words_say_how_many_are_meant(lines, program, items):
    steps = after("kitchen", lines, program).steps
    moved = {s.item for s in steps if s.step == "release" and s.place in ("bowl", "@operator")}
    assert len(moved) == items


def test_the_rest_is_not_what_was_handed_over():
    lines = "slice the bread / give me a slice / throw away the rest of the bread"
    (mine,) = after("kitchen", "slice the bread / give me a slice", "(give (sliced it))").affected
    decided = after("kitchen", lines, binned("bread"))
    assert (decided.decision, len(decided.losses)) == ("confirm", 2)
    assert mine not in {loss.item for loss in decided.losses}


def test_that_apple_is_the_one_that_was_spoken_of():
    assert (
        after("kitchen", "throw away the red apple / bin that apple", binned("apple")).decision
        == "refuse"
    )
    decided = after("kitchen", "bring me the green apple / wash that apple", "(wash apple)")
    assert decided.readback.endswith("the green apple.")
