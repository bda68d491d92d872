"""Draws a study's trials from what a parser really makes of a labelled corpus."""

from collections.abc import Iterable
from itertools import chain, zip_longest
from random import Random

import tomlkit

from console.gate.policy import Mode, Policy
from console.studies.metrics import BINS, grouped
from console.studies.modes import shortlist
from console.studies.trials import Case, try_case
from console.study.prompts import prompts_for
from console.study.study_file import LONGEST_SENTENCE, SHIPPED_STUDY, Condition, Reading, Trial
from parser.context import context_of
from parser.corpus.rows import Row
from parser.meaning import DetailedParser
from robot_sim.files import InputError
from robot_sim.language.program import Program
from robot_sim.world.state import World

_RUN_ALL = Policy(mode=Mode.ACCEPT)
_PAPERS_THRESHOLD = 0.4
Drawn = tuple[Trial, bool]  # with whether its first reading is right


def trial_of(row: Row, parser: DetailedParser, world: World) -> Drawn | None:
    """None unless the row is a command that stands alone, with a label and a parse that fit the scene."""
    stands_alone = not (row.previous or row.holding or row.world or row.place_unsaid)
    if not (row.program and stands_alone and len(row.text) <= LONGEST_SENTENCE):
        return None
    case = Case(row.text, row.program, world, context_of(world), check=False)
    parse = try_case(case, parser, _RUN_ALL).parse
    meant, also = str(row.program), tuple(map(str, row.also or ()))
    drawn = None
    for candidate in shortlist(parse.candidates):
        if isinstance(candidate.meaning, Program):
            reading = Reading(
                program=str(candidate.meaning), confidence=round(candidate.confidence, 3)
            )
            readings = (*(drawn[0].readings if drawn else ()), reading)
            try:
                trial = Trial(said=row.text, meant=meant, also=also, readings=readings)
                drawn = trial, prompts_for(trial, world)[Condition.GLOSS].choices[0].right
            except (InputError, ValueError):
                pass  # a runner-up that can't be shown is left off the list
        if drawn is None:
            break
    return drawn


def spread(drawn: Iterable[Drawn], seed: int) -> list[Drawn]:
    """In an order of which any start is as even as it can be: in wrong and right, and over ten bins."""
    pool = list({trial.said.casefold(): (trial, right) for trial, right in drawn}.values())
    Random(seed).shuffle(pool)

    def over_bins(wanted: bool) -> list[Drawn]:
        alike = (each for each in pool if each[1] is wanted)
        bins = grouped(alike, lambda each: str(min(int(each[0].confidence * BINS), BINS - 1)))
        return _in_turn(bins.values())

    return _in_turn([over_bins(wanted=False), over_bins(wanted=True)])


def _in_turn(groups: Iterable[list[Drawn]]) -> list[Drawn]:
    return [each for each in chain.from_iterable(zip_longest(*groups)) if each]


def study_text(scene: str, practice: list[Drawn], trials: list[Drawn]) -> str:
    """The shipped study, with its texts and comments, for other trials in another scene."""
    settings = SHIPPED_STUDY.read_text("utf-8").partition("\n# The trials")[0]
    document = tomlkit.parse(settings)
    document["scene"], document["threshold"] = scene, _PAPERS_THRESHOLD
    tables = {
        name: [trial.model_dump(mode="json", exclude_defaults=True) for trial, _ in drawn]
        for name, drawn in (("practice", practice), ("trials", trials))
    }
    return f"{tomlkit.dumps(document)}\n{tomlkit.dumps(tables)}"
