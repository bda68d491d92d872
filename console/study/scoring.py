"""What would have run after each answer: the chosen reading, or the parse of its gloss."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from console.gate.policy import Mode, Policy
from console.studies.trials import try_case
from console.study.prompts import case_for
from console.study.records import Answer, Participant
from console.study.study_file import Study
from parser.meaning import DetailedParser
from robot_sim.files import InputError
from robot_sim.world.state import World

SYSTEMS = (Mode.CHOSEN, Mode.REPARSED)
_RUN_ALL = Policy(mode=Mode.ACCEPT)


@dataclass(frozen=True)
class Run:
    program: str
    right: bool


@dataclass(frozen=True)
class Scored:
    pseudonym: str
    answer: Answer
    runs: dict[Mode, Run | None]  # for each of the systems; None where nothing runs

    @property
    def readback_right(self) -> bool:
        return self.answer.choices[0].right

    @property
    def accepted(self) -> bool:
        return self.answer.picked == 1


def score(
    participants: Iterable[Participant], study: Study, world: World, parser: DetailedParser
) -> Iterator[Scored]:
    """Practice is left out. A rewriting is parsed under both systems. Raises InputError."""

    @cache
    def parsed(trial: int, text: str) -> Run | None:
        case = replace(case_for(study.trials[trial - 1], world), text=text)
        tried = try_case(case, parser, _RUN_ALL)
        if tried.judgement.exception:
            raise InputError(f"the parser failed on “{text}”, so there are no figures")
        return Run(str(tried.found), tried.right) if tried.plan else None

    for participant in participants:
        for answer in (answer for answer in participant.answers if not answer.practice):
            if answer.trial > len(study.trials) or answer.condition not in study.conditions:
                raise InputError(
                    f"an answer of {participant.pseudonym} is to no trial of this study"
                )
            runs: tuple[Run | None, Run | None]
            if choice := answer.choice:
                runs = Run(choice.program, choice.right), parsed(answer.trial, choice.gloss)
            else:
                rewriting = parsed(answer.trial, answer.rewritten) if answer.rewritten else None
                runs = rewriting, rewriting
            yield Scored(participant.pseudonym, answer, dict(zip(SYSTEMS, runs, strict=True)))
