"""A scene's own actions work in talk with a parser that has never heard of them."""

import re
from contextlib import closing
from pathlib import Path

import pytest

from console.conformance import check_body
from console.english.own_orders import own_program
from console.english.reading import read
from console.gate.policy import Policy
from console.log.reader import LogReader
from console.review.replaying import moment_of
from console.review.timeline.reading import read_timeline
from parser.protocol import ExternalParser
from robot_sim.bodies.body import BodyError, InstantBody
from robot_sim.planning.rules import PlanRule
from robot_sim.world.scene_loader import load_scene
from tests.harness.doubles import Bench, LiteralParser, MemoryLog, SureParser, write_log

MANUAL = (Path(__file__).parents[3] / "docs" / "scenes.md").read_text("utf-8")
_OTHERS = {
    "put it in the pot": "(put it pot)",
    "wash the potato": "(wash potato)",
    "slice the potato": "(slice potato)",
    "open the drawer": "(open drawer)",
    "open it": "(open it)",
    "open the safe": "(open safe)",
    "close the safe": "(close safe)",
    "put the phone in it": "(put cell_phone it)",
    "put the phone in the safe": "(put cell_phone safe)",
    "bring me the apple": "(give apple)",
    "bring me the cloth": "(give cloth)",
    "pour the beaker into the vial": "(pour beaker sample_vial)",
    "crack open the fridge": "(open fridge)",
}


def bench(scene="kitchen", **policy):
    return Bench(scene, parser=LiteralParser(_OTHERS), checked=True, **policy)


def test_the_worked_example_in_the_manual_goes_as_it_says(tmp_path):
    scene, actions = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[:2]
    (tmp_path / "shed.toml").write_text(scene + actions, "utf-8")
    shed = bench(str(tmp_path / "shed.toml"))
    exchanges = re.findall(r"^> (.+)\n(.+)$", MANUAL, re.MULTILINE)
    assert len(exchanges) > 3
    assert [(said, shed.say(said).readback) for said, _ in exchanges] == exchanges


@pytest.mark.parametrize(
    ("text", "program"),
    [
        ("could you peel the potato for me, please?", "(peel potato)"),
        ("um would you mind peeling both apples", "(peel (count 2 apple))"),
        ("take the skin off the potato", "(peel potato)"),
        ("I want the potato peeled", "(peel potato)"),
        ("the potato needs peeling", "(peel potato)"),
        ("peel the red apple and the green one", "(do (peel (color red apple)) (peel (color green apple)))"),
        ("peel the potato with the knife", "(using (peel potato) knife)"),
        ("crack the egg open", "(crack egg)"),
        ("peel the potato and put it in the pot", "(do (peel potato) (put it pot))"),
        ("open the drawer, then peel the potato", "(do (open drawer) (peel potato))"),
        ("wash and peel the potato", "(do (wash potato) (peel potato))"),
        ("before you slice the potato, peel it", "(do (peel potato) (slice potato))"),
    ],
)  # fmt: skip
def test_a_state_that_nothing_undoes_is_read_back_however_it_is_asked_for(text, program):
    decided = bench(threshold=0.0).say(text)
    assert (decided.program, decided.decision, decided.objections) == (program, "confirm", ())
    assert re.search(
        "(?i)(peel|crack) .* can't be undone|This will (peel|crack) ", decided.readback
    )


@pytest.mark.parametrize("parser", [LiteralParser(), ExternalParser(SureParser("(lock safe)"))])
@pytest.mark.parametrize(
    "text",
    [
        "don't lock the safe", "never lock the safe", "should I lock the safe?", "lock the safe?",
        "should i lock the safe", "did you lock the safe", "maybe lock the safe",
        "lock the safe tomorrow", "lock the safe if it is open", "I'll lock the safe",
        "I locked the safe", "lock the safe, no, don't", "how do I lock the safe",
        "don't close and lock the safe", "lock the safe and juggle", "there's no need to lock the safe",
        "can the safe be locked", "stop locking the safe", "the safe is locked", "why lock the safe",
        "lock the safe or not", "you can't lock the safe", "I forgot to lock the safe",
        "she said lock the safe", "can you lock things?", "safe locked?",
    ],
)  # fmt: skip
def test_a_negated_hedged_or_asked_wording_never_runs(parser, text):
    room = Bench("bedroom", parser=parser, checked=True)
    assert room.say(text).decision != "execute"
    assert room.world == room.start


def test_the_parsers_part_is_still_checked_against_its_words():
    liar = Bench("bedroom", parser=ExternalParser(SureParser("(put book garbage_can)")))
    decided = liar.say("put the book on the desk and lock the safe")
    assert decided.rule == "mismatch"
    assert liar.world == liar.start


def test_a_description_that_cannot_be_checked_is_asked_about():
    assert bench("lab").say("label the big flask").rule == "mismatch"


def test_words_that_only_look_like_a_wording_are_the_parsers():
    assert bench().say("crack open the fridge").program == "(open fridge)"


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("peel the knife", "I can't peel the knife. I can peel the tomato"),
        ("peel the potato with the spoon", "I can't use the spoon for that. I can use the knife."),
        ("peel the banana", "I don't know “banana”"),
        ("help", "Here I can also peel something and crack something."),
    ],
)
def test_it_says_what_it_can_do_instead(text, answer):
    assert answer in bench().say(text).readback


def test_it_is_what_the_action_can_be_done_to():
    room = bench("bedroom")
    assert room.say("put the phone in the safe and lock it").decision == "execute"
    assert room.say("unlock it").program == "(unlock safe)"
    assert room.world["safe"].own_states == ()


def test_a_locked_safe_stays_shut_until_it_is_unlocked():
    room = bench("bedroom")
    room.say("open the safe", "lock it")
    assert not room.world["safe"].open
    for order in ("open the safe", "put the phone in the safe"):
        assert room.say(order).readback == "The safe is locked. Ask me to unlock the safe first."
    room.say("unlock the safe and open it")
    assert room.world["safe"].open


@pytest.mark.parametrize(
    ("scene", "lines"),
    [
        ("lab", ["label the vials"]),
        ("lab", ["label the flask", "take the label off it"]),
        ("bedroom", ["open the safe", "lock it"]),
        ("bedroom", ["lock the phone in the safe"]),
        ("bedroom", ["lock the safe", "unlock the safe, put the phone in it, then lock it again"]),
    ],
)
def test_a_state_that_can_be_undone_simply_runs_and_undo_takes_it_back(scene, lines):
    room = bench(scene)
    for line in lines:
        before = room.world
        assert room.say(line).decision == "execute"
    assert room.world != before
    room.say("undo")
    assert room.world == before


def test_a_state_can_be_asked_about_and_picks_a_thing():
    room = bench()
    assert room.say("is the green apple peeled?").readback == "No, the green apple is not peeled."
    room.say("peel the green apple", "yes")
    assert room.say("is it peeled?").readback == "Yes, the green apple is peeled."
    assert room.say("did you peel the red apple?").readback.startswith("No, I haven't peeled")
    assert room.say("what have you lost?").readback.startswith("I peeled the green apple")
    room.say("bring me the peeled apple")
    assert room.world["apple#2"].place == "@operator"
    assert room.say("peel the unpeeled apple").affected == ("apple",)


def test_a_state_picks_a_place_too():
    room = bench("lab")
    room.say("label the right vial", "pour the beaker into the labelled vial")
    assert [i.own_states for i in room.world if i.liquid and i.kind == "sample_vial"] == [
        ("labelled",)
    ]


def test_all_is_counted_without_those_that_are_done():
    decided = bench("lab").say("label a vial", "label all the vials")
    assert (decided.decision, decided.readback[-19:]) == ("execute", "That is two in all.")


@pytest.mark.parametrize("text", ["lock it back up", "make sure the safe is locked", "lock up"])
def test_the_safe_is_locked_in_other_words(text):
    assert bench("bedroom").say("open the safe", text).readback == "I'll lock the safe."


@pytest.mark.parametrize("text", ["is the fridge locked?", "is the knife peeled?"])
def test_it_cannot_tell_of_a_state_that_the_thing_cannot_have(text):
    assert bench().say(text).readback.startswith("I can't tell")


@pytest.mark.parametrize(("then", "decision"), [("ask", "confirm"), ("forbid", "refuse")])
def test_a_rule_holds_an_own_action_in_a_routine_too(then, decision):
    room = bench("bedroom", rules=[PlanRule(then=then, action="lock", thing="safe")])
    assert room.say("lock the phone in the safe").decision == decision


@pytest.mark.parametrize(
    ("text", "program"),
    [
        ("peel the apples", "(peel (all apple))"),
        ("peeling the potato", "(peel potato)"),
        ("peel the old potato", None),
        ("peel the potato and wash it", None),
        ("peel the potato but don't wash it", None),
        ("slice the potato", None),
    ],
)
def test_words_give_a_program_of_own_actions_only_if_it_holds_them_all(kitchen, text, program):
    found = own_program(read(text, kitchen), kitchen)
    assert (found and str(found)) == program


def test_a_log_holds_own_actions_and_replays_them(tmp_path):
    write_log(
        tmp_path / "log.sqlite", "crack the egg", "no", "peel the potato", "yes", "where is it"
    )
    with closing(LogReader(tmp_path / "log.sqlite")) as log:
        entries = read_timeline(log)
        first, moment = entries[0], moment_of(log, entries[-1])
    assert moment.world["potato"].own_states == ("peeled",)
    assert (first.program, first.losses) == ("(crack egg)", "changed")


class _WithoutOwnActions(InstantBody):
    def begin(self, step, world):
        if step.step == "work":
            raise BodyError(f"I can't {step.action}")


@pytest.mark.parametrize(
    ("body", "scene", "problems"),
    [
        (InstantBody, "lab", [None]),
        (_WithoutOwnActions, "bedroom", ["I couldn't finish: I can't lock."]),
        (_WithoutOwnActions, "bathroom", []),
    ],
)
def test_a_body_is_tested_on_own_actions_only_in_a_scene_that_has_some(body, scene, problems):
    results = check_body(body(), load_scene(scene).world, Policy(), MemoryLog())
    own = [r.problem for r in results if "scene's own" in r.requirement and r.tried]
    assert [problem and problem[: len(problems[0])] for problem in own] == problems
