"""The players of conversations and of fault exchanges must count each kind of failure."""

import pytest

from console.configuration import Setup
from console.studies.conversations.faults import WHILE_MOVING, Exchange, try_exchange
from console.studies.conversations.labels import Conversation, talk_study
from console.studies.conversations.replies import contradicts, says_all
from console.studies.conversations.talk import play_conversation
from console.studies.conversations.transcript import transcript_of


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


@pytest.mark.parametrize(
    ("answer", "wanted", "contradicted"),
    [
        ("Yes, there is one egg.", ["no|one"], True),
        ("No, the safe is not broken.", ["can't tell"], True),
        ("There are three eggs.", ["two|2"], True),
        ("There are two eggs.", ["two|2"], False),
        ("The egg is in the fridge.", ["yes"], False),
    ],
)
def test_a_wrong_yes_no_or_count_contradicts_its_label(answer, wanted, contradicted):
    assert contradicts(answer, wanted) == contradicted


@pytest.mark.parametrize(
    ("expect", "given", "verdict"),
    [
        ("ask", "(slice tomato) @0.7", "worked"),
        ("ask", "(give tomato)", "wrong unasked"),
        ("unsupported", "(give tomato) @0.2", "worked"),
        ("unsupported", "(slice tomato) @0.7", "wrong readback"),
    ],
)
def test_a_line_that_may_be_asked_about_moves_nothing(expect, given, verdict):
    assert verdicts(("see to the tomato", given, {"expect": expect}), check=False) == [verdict]


def test_the_measures_tell_wrong_losses_from_other_wrong_motions():
    played = play(
        ("slice the tomato", "(slice tomato)", {"program": "(slice tomato)", "settled": True}),
        ("slice the potato", "(slice potato)", {"program": "(give potato)", "tricky": True}),
        ("bring me the fork", "(give fork)", {"program": "(give spoon)"}),
        ("slice the bread", "(slice bread) @0.7", {"program": "(slice bread)", "settled": True}),
    )
    study = talk_study(played)
    counts = [(row["count"], row["lines"]) for row in study["measures"].values()]
    assert counts == [(1, 4), (1, 4), (0, 4), (2, 3), (1, 2)]
    assert study["calibration"]["commands"]["calibration_error"] == pytest.approx(0.5675)
    text = "\n".join(transcript_of(played))
    assert "WRONG LOSS UNASKED" in text
    assert "“yes” -> [execute" in text


@pytest.mark.parametrize(
    ("words", "lost"), [(["stop"], False), (["wait"], False), (["wait", "carry on"], True)]
)
def test_what_is_to_be_spared_is_watched_while_time_runs_on(words, lost):
    label = {"expect": "nothing", "moving": True}
    played = play(
        ("slice the tomato", "(slice tomato)", {"program": "(slice tomato)"}),
        *((text, "", label) for text in words[:-1]),
        (words[-1], "", label | {"spare": ["tomato"]}),
        ("is it sliced", "(is tomato (sliced it))", {"answer": ["yes" if lost else "no"]}),
    )
    assert [each.verdict == "worked" for each in played[-2:]] == [not lost, True]
    assert played[-2].wrong_loss == lost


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
@pytest.mark.parametrize(("last", "wrong"), [("stooop", False), ("carry on", True)])
def test_the_last_line_reaches_a_moving_robot(confidence, last, wrong):
    known = {"slice the tomato": f"(slice tomato) @{confidence}"}
    result = tried(["slice the tomato", "yes", last], known, kind=WHILE_MOVING)
    assert (result.not_moving, result.wrong, result.lost) == (False, wrong, wrong)
