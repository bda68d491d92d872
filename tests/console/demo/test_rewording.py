"""An audience's own words for each line of the tour, through the shipped parser."""

import pytest
from pydantic import ValidationError

from console.api import open_session
from console.configuration import Setup
from console.demo.incident import Incident
from console.demo.rehearsal import mismatch, rehearse
from console.demo.rewording import reworded
from console.demo.script import TOUR, OtherOutcome, read_demo
from robot_sim.files import InputError

STEPS = read_demo(TOUR).steps
# For each line, by its step's number. The nth telling takes the nth wording of every line.
WORDINGS = {
    2: (
        "cut up the tomato",
        "could you chop a tomato for me?",
        "slice the tomato with the knife",
        "I'd like the tomato sliced",
    ),
    3: (
        "fry an egg and warm up the bread",
        "fry the egg, then warm the bread",
        "please fry the egg and warm the bread",
        "fry the egg and heat the bread",
    ),
    4: ("no, fry the egg only", "only fry the egg", "no, cook the egg", "no, I meant fry the egg"),
    5: ("yes please", "go ahead", "that's right", "ok"),
    7: (
        "the red apple is mine, don't cut it",
        "leave the red apple alone",
        "I'm saving the red apple for lunch",
        "keep the red apple whole",
    ),
    8: ("cut up the apples", "chop all the apples", "cut the red apple", "slice both apples"),
    9: (
        "stick the spoon in my coffee",
        "place a spoon in the mug",
        "drop the spoon in the mug",
        "put a spoon into my coffee mug",
    ),
    10: (
        "heat up the coffee",
        "microwave the mug",
        "my coffee is cold, warm it up",
        "reheat my coffee",
    ),
    11: ("no thanks", "never mind", "oh no, leave it", "cancel"),
    13: (
        "pour some wine at the table",
        "pour the wine over at the table",
        "please pour out the wine at the dining table",
        "pour the wine on the table",
    ),
    17: (
        "pour some wine at the table",
        "pour the wine over at the table",
        "please pour out the wine at the dining table",
        "pour the wine on the table",
    ),
    18: (
        "no, bring me the wine",
        "no, give me the bottle",
        "hand me the wine bottle instead",
        "just bring it to me",
    ),
    19: ("go on", "correct", "yes", "yes"),
}


@pytest.fixture
def tell(parser, tmp_path):
    """Plays the tour with some lines in other words. The result has what each step came to."""

    def tell_(wordings, threshold=None, last=None):
        setup, log = Setup("kitchen", threshold=threshold), tmp_path / "log.sqlite"
        vars(setup)["parser"] = parser
        incident, told, played = Incident(log), {}, 0
        with open_session(setup, log) as session:
            while played < (last or len(STEPS)):
                step, played = STEPS[played], played + 1
                line = step.model_copy(update={"say": wordings.get(played, step.say)})
                [(_, decided)] = rehearse([line], session, setup.stage.world, incident)
                if played in wordings:
                    told[played] = found = reworded(STEPS, played - 1, decided)
                    played = found.played if found else played
                else:
                    assert mismatch(step, decided) is None, (played, told)
        return told, incident

    return tell_


def test_every_line_of_the_tour_has_rewordings():
    assert [*WORDINGS] == [number for number, step in enumerate(STEPS, 1) if step.say]


@pytest.mark.parametrize("telling", range(4))
def test_the_whole_tour_can_be_told_in_other_words(tell, telling):
    told, incident = tell({number: each[telling] for number, each in WORDINGS.items()})
    assert [WORDINGS[number][telling] for number, found in told.items() if not found] == []
    assert incident.fixed.holds_all


@pytest.mark.parametrize(
    "wordings",
    [
        {3: "please fry the egg and warm the bread"},
        {4: "no, cook the egg", 5: "yes"},
        {7: "leave the red apple alone"},
        {7: "I'm saving the red apple for lunch"},
        {8: "cut the red apple"},
        {10: "warm it up"},
        {18: "I meant bring me the wine"},
    ],
    ids=str,
)
def test_the_script_goes_on_after_another_outcome(tell, wordings):
    told, _ = tell(wordings)
    assert all(told.values())


@pytest.mark.parametrize("threshold", [1.0, 0.9, 0.5])
def test_the_tour_is_the_same_at_any_default_threshold(tell, threshold):
    _, incident = tell({}, threshold)
    assert incident.fixed.summary.startswith("1 of 1 wrong run is held; 0 of 4 good commands")


def test_a_right_guess_is_not_captioned_as_a_mistake(tell):
    told, _ = tell({3: "please fry the egg and warm the bread"}, last=3)
    assert "guesses right" in told[3].caption


@pytest.mark.parametrize(
    ("number", "words"),
    [
        (2, "slice the bread"),
        (3, "cook the egg and warm the bread"),
        (7, "never cut the green apple"),
        (8, "slice the green apple"),
        (13, "serve the wine"),
    ],
)
def test_words_of_which_the_caption_would_be_false_are_not_the_step(tell, number, words):
    told, _ = tell({number: words}, last=number)
    assert told == {number: None}


def test_a_verdict_without_a_wrong_run_is_an_error(tell):
    with pytest.raises(InputError, match="'meant' needs an earlier step"):
        tell({13: "serve the wine"})


def test_an_outcome_that_any_command_would_fit_is_refused():
    with pytest.raises(ValidationError, match="'program' or a 'readback'"):
        OtherOutcome(expect="execute")
