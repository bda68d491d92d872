"""A new verb has to be planned or answered, put into words, and taught to the parser."""

import re
from pathlib import Path
from random import Random

import pytest

import assets
from console.english.vocabulary import LooseVerb
from gloss.questions.programs import FORMS
from robot_sim.language.reader import WRAPPERS, read_program
from robot_sim.language.verbs import Verb
from robot_sim.planning.planner import _Planner
from robot_sim.world.scene_loader import load_scene
from tests.harness.random_programs import feasible_plans
from tests.robot_sim.playing import plan_of, run

QUESTIONS = {verb for verb in Verb if verb.is_question}
DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("verb", Verb)
def test_the_record_of_each_verb_is_complete(verb):
    record = verb.record
    assert ("{0}" in record.wording) == bool(record.roles), "its wording must name its argument"
    assert verb.is_question or record.words, "its record lists no words that ask for it"
    assert record.opposite in ("", *Verb, *LooseVerb)
    assert verb.is_question or hasattr(_Planner, f"_{record.planning}"), "the planner lacks it"


def test_every_question_has_an_answer():
    assert {*FORMS, Verb.WHY} == QUESTIONS


def test_every_action_comes_to_a_plan():
    planned, rng = set(), Random(0)
    for start in [load_scene(scene).world for scene in ("kitchen", "bedroom")] * 25:
        world = start
        for _ in range(8):
            program, plan = next(feasible_plans(rng, world))
            planned |= {action.verb for action in program.actions}
            world = run(plan, world)
        if planned == set(Verb) - QUESTIONS:
            return
    pytest.fail(f"never planned: {set(Verb) - QUESTIONS - planned}")


def test_the_parser_has_sentences_to_learn_every_verb_from():
    talk = "".join(path.read_text("utf-8") for path in (assets.ROOT / "talk").glob("*.txt"))
    untaught = {*Verb, *WRAPPERS} - {"any", *re.findall(r"\((\w+)", talk)}
    assert not untaught, "assets/talk has no sentences for these"


def test_the_manual_has_every_word_and_its_programs_are_valid():
    manual = (DOCS / "language.md").read_text("utf-8")
    assert set(re.findall(r"[(`](\w+)", manual)) >= {*Verb, *WRAPPERS}
    for text in re.findall(r"\| `(\(.*?\))` \|", manual):
        assert str(read_program(text)) == text


def test_the_scene_in_the_manual_loads_and_its_routine_works(tmp_path):
    text = re.search(r"```toml\n(.*?)```", (DOCS / "scenes.md").read_text("utf-8"), re.DOTALL)[1]
    (tmp_path / "shed.toml").write_text(text, "utf-8")
    world = load_scene(str(tmp_path / "shed.toml")).world
    tidy = run(plan_of(world, world.room.routines[0].program), world)
    assert not tidy.contents("desk")
    assert not tidy["desk"].dirty
