"""What the console would do with one input, if it were the first of a session."""

from dataclasses import replace

from console.configuration import Setup
from console.english.utterance import Utterance
from console.household.lessons import Household
from console.session.events import Decided
from console.session.recording import decided
from console.studies.trials import Case


def judge_alone(utterance: Utterance, case: Case, setup: Setup) -> Decided:
    pipeline = replace(case.pipeline(setup.parser, setup.policy), paraphraser=setup.paraphraser)
    is_home = case.world.room == setup.stage.world.room  # a corpus row may bring its own
    memory = replace(
        case.memory,
        household=setup.lessons if is_home else Household(),
        has_file=setup.household is not None,
        operator=setup.operator,
    )
    return decided(utterance, pipeline.judge(utterance, case.world, memory), setup.policy)
