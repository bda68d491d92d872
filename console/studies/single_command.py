"""What the console would do with one input, if it were the first of a session."""

from dataclasses import replace

from console.configuration import Setup
from console.dialogue.inputs import read_input
from console.dialogue.replies import Reply
from console.dialogue.utterance import Utterance
from console.session.events import Decided
from console.session.history import judge_undo
from console.session.opening import opening
from console.session.recording import decided
from console.session.session import Job
from console.studies.trials import Case


def judge_alone(utterance: Utterance, case: Case, setup: Setup) -> Decided:
    judge, reply = case.judge(setup.parser, setup.policy), read_input(utterance)
    judge = replace(judge, scales=replace(judge.scales, paraphraser=setup.paraphraser))
    if reply is Reply.UNDO:
        return decided(utterance, judge_undo((), judge.scales), setup.policy)
    job = Job(utterance, 0.0, work=lambda: judge.judge(utterance))
    return decided(utterance, opening(utterance, reply) or job.run(), setup.policy)
