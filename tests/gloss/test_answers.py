import pytest

from gloss.questions.answers import answer_program
from robot_sim.language.reader import read_program
from tests.robot_sim.playing import after


def ask(world, text):
    return answer_program(read_program(text), world).words


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("(is fridge (opened it))", "No, the fridge is closed."),
        ("(is mug (full it))", "Yes, the mug has coffee in it."),
        ("(is mug (hot it))", "No, the mug is at room temperature."),
        ("(is cup (clean it))", "Yes, the cup is clean."),
        ("(is tomato (clean it))", "No, the tomato is unwashed."),
        ("(is key_chain (from it table))", "Yes, the keys are on the dining table."),
        ("(is egg (from it counter))", "No, the egg is in the fridge."),
        ("(is knife (next_to it bread))", "Yes, the knife is next to the bread."),
        ("(is (all dish) (clean it))", "No, the bowl and the plate are dirty."),
        ("(is apple (color red it))", "The red apple is red. The green apple is green."),
        ("(exists (from egg fridge))", "Yes. There is a cold egg in the fridge."),
        ("(exists (turned_on anything))", "No. Nothing here is switched on."),
        ("(exists pillow)", "No. There is no pillow here."),
        ("(how_many fruit)", "Two. There is a red apple and a green apple on the dining table."),
        ("(how_many (sliced bread))", "None. There is no bread slice here."),
        ("(which (dirty dish))", "The bowl and the plate are dirty."),
        ("(which (next_to anything bowl))", "The knife and the salt shaker are next to the bowl."),
        ("(which mug)", "There is a white mug with coffee in it on the dining table."),
        ("(where blade)", "The knife is on the counter. The butter knife is in the drawer."),
        ("(contents cabinet)", "In the cabinet: a pot and a cup."),
        ("(holding)", "Nothing. My hand is empty."),
    ],
)
def test_an_answer_says_what_is_so(kitchen, question, words):
    assert ask(kitchen, question) == words


@pytest.mark.parametrize(
    ("done", "question", "words"),
    [
        ("(open fridge)", "(is (all door) (closed it))", "No, the fridge is open."),
        ("(switch_on stove)", "(which (turned_on anything))", "The stove is on."),
        ("(pieces 4 (slice bread))", "(how_many (sliced bread))", "Four."),
        ("(slice bread)", "(is bread (sliced it))", "Yes, the bread is sliced."),
        ("(put egg garbage_can)", "(exists egg)", "No, the egg has been thrown away."),
        ("(put egg garbage_can)", "(where egg)", "The egg is in the garbage can."),
        ("(put egg garbage_can)", "(how_many (from anything garbage_can))", "One."),
        ("(go sink)", "(where_robot)", "I'm next to the sink"),
        ("(go me)", "(where_robot)", "I'm next to you"),
    ],
)
def test_an_answer_follows_what_was_done(kitchen, done, question, words):
    assert ask(after(kitchen, done), question).startswith(words)


def test_an_answer_tells_what_it_is_about(kitchen):
    assert answer_program(read_program("(which (dirty dish))"), kitchen).about == ("bowl", "plate")


def test_a_question_about_an_absent_thing_says_so(kitchen):
    assert ask(kitchen, "(is laptop (opened it))") == "There is no laptop here."
