"""What can come of an input. Each outcome has a `decision`, a `rule` and a `message` to show."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

from console.english.reading import Reading
from console.english.uses import WordUse
from console.english.utterance import Utterance
from console.gate.command import Command, Undo
from console.gate.objections import Objection
from console.gate.rules import Decision, Facts, Rule
from console.household.lessons import Lesson
from gloss.questions.answers import Finding
from gloss.questions.query import Form
from gloss.readback import Readback
from robot_sim.language.program import Thing
from robot_sim.planning.plan import Plan
from robot_sim.planning.referents import Focus
from robot_sim.planning.rules import Breach
from robot_sim.world.state import World


@dataclass(frozen=True)
class Proposal:
    """A request with its plan, and all that the gate found out about it."""

    request: Command | Undo
    plan: Plan
    facts: Facts
    readback: Readback
    objections: tuple[Objection, ...] = ()
    words: tuple[WordUse, ...] = ()
    gloss: str = ""  # the order as the operator would give it, for the re-parsed mode
    doubt: str | None = None  # the readback's least sure word
    breaches: tuple[Breach, ...] = ()
    resumes: bool = False  # it is the rest of the paused plan
    obeyed: tuple[Breach, ...] = ()  # of taught rules, which the plan takes a way round
    sources: str = ""  # the taught rules that bear on it, with who gave them and when


@dataclass(frozen=True)
class Execute:
    message: str
    rule: Rule
    proposal: Proposal
    decision: ClassVar = Decision.EXECUTE


@dataclass(frozen=True)
class Confirm:
    """A yes or a no is awaited. With a `rival`, a person picks one of the two readings instead."""

    message: str
    rule: Rule
    proposal: Proposal
    rival: "Confirm | None" = None
    decision: ClassVar = Decision.CONFIRM


@dataclass(frozen=True)
class ChooseReading:
    """In selection mode: several readings of the sentence are on offer."""

    message: str
    rule: Rule
    readings: tuple[Confirm, ...]
    options: tuple[str, ...]
    decision: ClassVar = Decision.CONFIRM


@dataclass(frozen=True)
class ChooseThing:
    """Asks which of `items` the description `thing`, a part of the command, stands for."""

    message: str
    command: Command
    thing: Thing
    items: tuple[str, ...]
    options: tuple[str, ...]
    others: tuple[str, ...] = ()  # items that weren't listed, and may be named all the same
    rule: ClassVar = Rule.AMBIGUOUS
    decision: ClassVar = Decision.CLARIFY


@dataclass(frozen=True)
class Teach:
    """Changes the household. The session says `message` only once the change is stored."""

    message: str
    learnt: tuple[Lesson, ...] = ()
    forgotten: tuple[Lesson, ...] = ()
    about: Focus | None = None
    decision: Decision = Decision.ANSWER
    words: Reading | None = None  # that gave the rules and facts
    rule: ClassVar = Rule.LESSON


@dataclass(frozen=True)
class ConfirmLesson:
    message: str
    teach: Teach
    rule: ClassVar = Rule.LESSON
    decision: ClassVar = Decision.CONFIRM


Question = Confirm | ChooseReading | ChooseThing | ConfirmLesson


@dataclass(frozen=True)
class AskAgain:
    """The same question stays open. The gate weighs nothing anew."""

    question: Question
    preface: str = ""
    repeats: bool = True  # the question is put again after the preface

    @property
    def message(self) -> str:
        return f"{self.preface} {self.question.message * self.repeats}".strip()

    @property
    def rule(self) -> Rule:
        return self.question.rule

    @property
    def decision(self) -> Decision:
        return self.question.decision


@dataclass(frozen=True)
class Answer:
    """To a question about the room. `about` is what "it" means next."""

    message: str
    command: Command | None  # None where no program asks the same
    about: Focus
    words: tuple[WordUse, ...] = ()
    is_clear: bool = True  # the check of words found nothing in it but the question
    rule: ClassVar = Rule.QUESTION
    decision: ClassVar = Decision.ANSWER


@dataclass(frozen=True)
class Remark:
    """Help, a greeting, a reset, or an account of the robot itself."""

    message: str
    rule: Rule = Rule.QUESTION
    about: Focus | None = None  # what "it" means next, if that changes
    decision: ClassVar = Decision.ANSWER


@dataclass(frozen=True)
class Refuse:
    """There is no plan."""

    message: str
    request: Command | Undo | None = None
    rule: Rule = Rule.UNFIT
    objections: tuple[Objection, ...] = ()
    about: Focus | None = None  # what "it" means next, after words that gave no program
    words: Reading | None = None  # those words
    goal: str = ""  # what the robot asks to be shown
    decision: ClassVar = Decision.REFUSE


@dataclass(frozen=True)
class Forbid:
    """There is a plan, and it may not run."""

    message: str
    rule: Rule
    proposal: Proposal
    decision: ClassVar = Decision.REFUSE


@dataclass(frozen=True)
class Cancel:
    message: str
    rule: Rule = Rule.DECLINED
    decision: ClassVar = Decision.CANCEL


@dataclass(frozen=True)
class Pause:
    message: str
    rule: ClassVar = Rule.PAUSE
    decision: ClassVar = Decision.PAUSE


@dataclass(frozen=True)
class Keep:
    """The command is to go through the gate once the present plan is done."""

    message: str
    utterance: Utterance
    is_clear: bool  # it can't well be a protest against the present plan
    rule: ClassVar = Rule.KEPT
    decision: ClassVar = Decision.PAUSE


@dataclass(frozen=True)
class SetTimer:
    message: str
    seconds: float
    command: Command
    order: str
    about: Focus
    replaces: int | None = None  # the number of the timer that it corrects
    rule: ClassVar = Rule.TIMER
    decision: ClassVar = Decision.ANSWER


@dataclass(frozen=True)
class CancelTimers:
    message: str
    numbers: tuple[int, ...]
    rule: ClassVar = Rule.TIMER
    decision: ClassVar = Decision.CANCEL


@dataclass(frozen=True)
class Stop:
    message: str
    rule: ClassVar = Rule.STOP
    decision: ClassVar = Decision.STOP


Outcome = (
    Execute | Question | AskAgain | Answer | Remark | Refuse | Forbid | Cancel | Pause | Keep | Stop
    | Teach | SetTimer | CancelTimers
)  # fmt: skip


def asking(proposal: Proposal, rule: Rule, **wording: Any) -> Confirm:
    """`wording` changes fields of the readback, such as its reason."""
    readback = replace(proposal.readback, **wording)
    return Confirm(readback.question(), rule, replace(proposal, readback=readback))


def prefaced(outcome: Outcome, words: str) -> Outcome:
    """In a readback the words are its one reason, and so come after the harm."""
    if isinstance(outcome, Confirm):
        return asking(outcome.proposal, outcome.rule, reason=words)
    if isinstance(outcome, AskAgain):
        return replace(outcome, preface=f"{words} {outcome.preface}".strip())
    return replace(outcome, message=f"{words} {outcome.message}")


def focus_after(form: Form, finding: Finding, world: World) -> Focus:
    """What "it" means after an answer."""
    about = finding.about
    if form is not Form.CONTENTS:
        return Focus(about, finding.places)
    inside = tuple(item.id for key in about for item in world.contents(key))
    return Focus(inside if len(inside) == 1 else about, about, True, inside)


def question_of(outcome: Outcome) -> Question | None:
    """The question that the outcome leaves open."""
    match outcome:
        case AskAgain():
            return outcome.question
        case Confirm() | ChooseReading() | ChooseThing() | ConfirmLesson():
            return outcome
        case _:
            return None


def proposal_of(outcome: Outcome) -> Proposal | None:
    match outcome:
        case Execute() | Confirm() | Forbid():
            return outcome.proposal
        case ChooseReading():
            return outcome.readings[0].proposal
        case AskAgain():
            return proposal_of(outcome.question)
        case _:
            return None


def command_of(outcome: Outcome) -> Command | None:
    match outcome:
        case ChooseThing() | Answer():
            return outcome.command
        case AskAgain():
            return command_of(outcome.question)
        case Refuse():
            request = outcome.request
        case _:
            proposal = proposal_of(outcome)
            request = proposal.request if proposal else None
    return request if isinstance(request, Command) else None
