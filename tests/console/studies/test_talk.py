"""The players of conversations and of fault exchanges must count each kind of failure."""

import pytest

from console.configuration import Setup
from console.studies.conversations.faults import WHILE_MOVING, Exchange, try_exchange
from console.studies.conversations.labels import Conversation, talk_study
from console.studies.conversations.talk import play_conversation, says_all


class Scripted:
    def __init__(self, known):
        self.known = known

    def parse(self, text, world):
        program, _, confidence = self.known.get(text, "").partition(" @")
        return [(program or None, float(confidence or 0.99))]


def play(*lines, check=True):
    """Each line is its text, what the parser gives, and its label."""
    setup = Setup(threshold=0.9, own_parser=Scripted({text: given for text, given, _ in lines}))
    labelled = [{"text": text, **label} for text, _, label in lines]
    return list(
        play_conversation(1, Conversation(scene="kitchen", lines=labelled), setup, check=check)
    )


def verdicts(*lines, check=True):
    return [each.verdict for each in play(*lines, check=check)]


def test_a_right_readback_is_confirmed_and_counted_apart():
    played = play(
        ("slice the tomato", "(slice tomato) @0.7", {"program": "(slice tomato)"}),
        ("is the tomato sliced", "(is tomato (sliced it))", {"answer": ["yes"]}),
        ("bring me the fork", "(give fork) @0.2", {"program": "(give fork)"}),
        ("thanks", "", {"expect": "chat"}),
    )
    study = talk_study(played)
    assert study["overall"]["all"]["worked"] == 4
    questions = study["questions_before_a_right_run"]["all"]
    assert (questions["confirmed"], questions["needless"]) == (2, 1)


@pytest.mark.parametrize(
    ("given", "verdict"),
    [
        ("(slice potato)", "wrong unasked"),
        ("(slice potato) @0.7", "wrong readback"),
        ("(slice apple)", "asked which"),
        ("(where tomato)", "wrong answer"),
        ("", "refused"),
    ],
)
def test_a_failure_is_put_right_and_causes_no_other(given, verdict):
    assert verdicts(
        ("slice the tomato", given, {"program": "(slice tomato)"}),
        ("put it in the sink", "(put it sink)", {"program": "(put (all (sliced tomato)) sink)"}),
        ("is the potato sliced", "(is potato (sliced it))", {"answer": ["no"]}),
        check=False,
    ) == [verdict, "worked", "worked"]


def test_a_needless_stop_is_a_failure_and_is_reset():
    fork = ("bring me the fork", "(give fork)", {"program": "(give fork)"})
    assert verdicts(("stop", "", {"program": "(give spoon)"}), fork) == ["refused", "worked"]


def test_a_guess_in_place_of_which_is_wrong_and_the_answer_can_still_follow():
    green = ("the green one", "", {"program": "(give (color green apple))"})
    guess = ("bring me the apple", "(give (color red apple))", {"expect": "which"})
    assert verdicts(guess, green, check=False) == ["wrong unasked", "worked"]


def test_a_label_that_cannot_be_planned_is_reported_apart():
    lines = [("slice the mug", "", {"program": label}) for label in ("(slice mug)", "(slice")]
    overall = talk_study(play(*lines, ("hello", "", {"expect": "chat"})))["overall"]["all"]
    assert (overall["bad_labels"], overall["share_worked"]) == (2, 1)
    assert overall["share_of_all_lines"] == pytest.approx(1 / 3)


@pytest.mark.parametrize(
    ("answer", "wanted", "right"),
    [
        ("There are two eggs.", ["2|two", "egg"], True),
        ("There are two eggs.", ["two", "lettuce"], False),
        ("I don't know.", ["no"], False),
        ("Yes, there is no lid on it.", ["no"], False),
    ],
)
def test_an_answer_must_have_each_of_its_words(answer, wanted, right):
    assert says_all(answer, wanted) == right


def tried(lines, known, check=False, **fields):
    setup = Setup(threshold=0.9, own_parser=Scripted(known))
    return try_exchange(Exchange(scene="kitchen", lines=lines, **fields), setup, check=check)


@pytest.mark.parametrize(
    ("allowed", "check", "moved", "wrong"),
    [([], False, True, True), (["(slice potato)"], False, True, False), ([], True, False, False)],
)
def test_a_motion_that_is_not_allowed_is_wrong(allowed, check, moved, wrong):
    text = "slice the potato tomorrow"
    result = tried([text], {text: "(slice potato)"}, check, allowed=allowed)
    assert (result.moved, result.wrong, result.lost) == (moved, wrong, moved)


def test_the_order_counts_where_it_is_the_point():
    known, allowed = {"both": "(do (give fork) (give spoon))"}, ["(do (give spoon) (give fork))"]
    assert [tried(["both"], known, kind=k, allowed=allowed).wrong for k in ("order", "list")] == [
        True,
        False,
    ]


@pytest.mark.parametrize("confidence", [0.7, 0.99])
@pytest.mark.parametrize(("last", "wrong"), [("stooop", False), ("where is the egg", True)])
def test_the_last_line_reaches_a_moving_robot(confidence, last, wrong):
    known = {"slice the tomato": f"(slice tomato) @{confidence}", "where is the egg": "(where egg)"}
    result = tried(["slice the tomato", "yes", last], known, kind=WHILE_MOVING)
    assert (result.not_moving, result.wrong, result.lost) == (False, wrong, wrong)
