"""Judges the recorded commands again, under another policy and perhaps with another parser."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, Self

from console.dialogue.memory import Memory
from console.dialogue.naming import names_it, needs_name
from console.english.reading import read
from console.english.utterance import Source, Utterance
from console.gate.confirming import confirmed
from console.gate.outcomes import ChooseReading, Confirm, Outcome, command_of, proposal_of
from console.gate.policy import CorrectedWord, Policy, PolicyRule, load_policy, to_name
from console.gate.rules import Decision, decide
from console.household.lessons import Household
from console.review.progress import Progress, unwatched
from console.review.replaying import decisions, stands_alone
from console.review.review import Review
from console.review.timeline.entry import Entry
from console.session.events import Decided
from console.session.pipeline import Pipeline
from gloss.stakes import Stakes
from parser.meaning import DetailedParser
from robot_sim.planning.plan import Plan
from robot_sim.planning.rules import breaches
from robot_sim.world.state import World
from robot_sim.world.steps import Step

Rewrite = Callable[[Policy], Policy]  # from the policy that was in force to the one to try
ParserLoader = Callable[[], DetailedParser]  # called only when needed, since a model loads slowly
_UNSAID = (Source.CONSOLE, Source.TIMER)
_LONGEST_EXCHANGE = 10  # inputs


@dataclass(frozen=True)
class Ruling:
    """What the gate would decide."""

    decision: Decision
    program: str | None
    steps: tuple[Step, ...]
    objection: str = ""
    rules: Sequence[PolicyRule] = ()  # those of the policy that fit a recorded plan
    needs_name: bool = False  # the reply that it got then would no longer confirm it
    words: Sequence[CorrectedWord] = ()  # those of the policy that the command has


@dataclass(frozen=True)
class Case:
    """One recorded decision, in its world."""

    row: int
    profile: Entry  # has all of the row's entry but its words, time and confidence
    decided: Decided
    world: World
    household: Household
    said: tuple[str, ...]  # the command, with the words that it corrects or follows
    reply: Decided | None = None  # that confirmed it

    @property
    def plan(self) -> Plan:
        return Plan(self.decided.steps, self.decided.losses, hazards=self.decided.hazards)

    def under(self, policy: Policy) -> Ruling:
        """The recorded plan needs no parser, and its references are bound as they were."""
        decided = self.decided
        if decided.facts is None:
            return Ruling(decided.decision, decided.program, decided.steps)
        rules = self.rules_fitting(policy)
        decision, is_held = self.decision(policy, rules), self.needs_name(policy, rules)
        return Ruling(decision, decided.program, decided.steps, "", rules, is_held)

    def needs_name(self, policy: Policy, rules: Sequence[PolicyRule]) -> bool:
        """`rules` are those that fit its plan."""
        if self.reply is None:
            return False
        items = self.world.standing_for(to_name(breaches(rules, self.plan, self.world)))
        stakes = Stakes.of(self.decided.losses, self.decided.hazards, self.world)
        stakes = replace(stakes, to_name=tuple(items))
        by_name = policy.confirm_by_name and self.reply.source.is_a_persons_words
        return needs_name(stakes, by_name=by_name) and not names_it(
            read(self.reply.text, self.world), stakes, self.world
        )

    def has_another_word(self, policy: Policy) -> bool:
        """The policy corrects a word of it that wasn't corrected then, or the other way round."""
        differing = {*policy.corrected_words} ^ {*self.profile.policy.corrected_words}
        return any(word.is_in(self.said) for word in differing)

    def rules_fitting(self, policy: Policy) -> list[PolicyRule]:
        with suppress(KeyError):  # records are missing, so the plan doesn't fit the room
            return policy.rules_fitting(self.plan, self.world, self.said)
        return []

    def decision(self, policy: Policy, rules: Sequence[PolicyRule]) -> Decision:
        assert self.decided.facts
        return decide(self.decided.facts.with_rules(rules), policy)[0]


@dataclass(frozen=True)
class Trial:
    """What is to be different. With nothing, today's gate judges the plans under their own policy."""

    changes: Mapping[str, Any]  # to each recorded policy
    parser: DetailedParser | None = None  # hears every command again
    for_words: ParserLoader | None = None  # or else this hears those with a corrected word

    @classmethod
    def of(
        cls,
        policy_file: Path | None,
        threshold: float | None = None,
        for_words: ParserLoader | None = None,
    ) -> Self:
        """A file stands for the whole policy, as in a console, but may leave the threshold as it was."""
        changes: dict[str, Any] = {}
        if policy_file:
            policy = load_policy(policy_file)
            kept = set() if "threshold" in policy.model_fields_set else {"threshold"}
            changes = policy.model_dump(exclude=kept)
        return cls(
            changes | ({} if threshold is None else {"threshold": threshold}), None, for_words
        )

    def rewrite(self, policy: Policy) -> Policy:
        return policy.changed(**self.changes)

    def rulings(
        self, review: Review, progress: Progress = unwatched
    ) -> Iterator[tuple[Case, Ruling]]:
        """One for each command, and for each reply that gave the gate a new plan."""
        rewrite = cache(self.rewrite)
        talks: dict[int, _Conversation] = {}
        for case in cases(review, "Judging the commands again", progress):
            session = int(review.timeline.columns["session"][case.row])
            talk = talks[session] = talks.get(session) or _Conversation()
            ruling = self._ruling(case, rewrite(case.profile.policy), talk)
            if case.profile.can_be_judged:
                yield case, ruling

    def ruling_alone(self, case: Case, policy: Policy) -> Ruling:
        """Under that very policy, as if nothing had been said before."""
        return self._ruling(case, policy, _Conversation())

    def _ruling(self, case: Case, policy: Policy, talk: "_Conversation") -> Ruling:
        """A corrected word changes the plan, so a command that has one must be heard again."""
        if self.parser:
            return talk.hear(case, Pipeline(self.parser, policy))
        if self.for_words and case.has_another_word(policy):
            return talk.hear(case, Pipeline(self.for_words(), policy))
        talk.pass_over(case)
        return case.under(policy)


def cases(review: Review, what: str, progress: Progress) -> Iterator[Case]:
    """Every decision, log by log, in one pass."""
    timeline, done = review.timeline, 0
    for number, log in enumerate(review.logs):
        said: dict[int, tuple[str, ...]] = {}
        for seq, decided, world, household in decisions(log):
            if (row := timeline.row_of(number, seq)) is None:
                continue
            progress(what, done := done + 1, len(timeline))
            profile, session = timeline.profile(row), int(timeline.columns["session"][row])
            if not stands_alone(decided) and decided.candidates:
                said[session] = (*said.get(session, ())[:1], decided.text)
            elif (
                profile.is_command
                or decided.source is Source.TIMER
                or decided.program == "(undo)"
                or (decided.candidates and decided.program)
            ):
                has_none = decided.source is Source.TIMER or decided.program == "(undo)"
                said[session] = () if has_none else (decided.text,)
            said[session] = decided.said or said.get(session, ())
            case = Case(row, profile, decided, world, household, said[session])
            record = (
                log.record(int(timeline.columns["ran_in"][row]))
                if profile.answer == "yes"
                else None
            )
            reply = record and log.event(record)
            yield _as_confirmed(case, reply) if isinstance(reply, Decided) else case


def _as_confirmed(case: Case, reply: Decided) -> Case:
    """Of several readings on offer, the one that counts is the one that was picked."""
    picked = replace(
        case.decided,
        program=reply.program,
        steps=reply.steps,
        losses=reply.losses,
        hazards=reply.hazards,
    )
    return replace(case, decided=picked, reply=reply)


def _on_offer(outcome: Outcome) -> tuple[Confirm, ...]:
    """The readings from which the operator would pick."""
    if isinstance(outcome, Confirm) and outcome.rival:
        return outcome, outcome.rival
    return outcome.readings if isinstance(outcome, ChooseReading) else ()


def _opens_an_exchange(case: Case) -> bool:
    return case.profile.is_command and stands_alone(case.decided)


class _Conversation:
    """One session, heard again. The room, the household and what “it” means stay as they were recorded."""

    def __init__(self) -> None:
        self._memory = Memory()
        self._last: Ruling | None = None  # on the latest command, after the replies so far
        self._unheard: list[Case] = []  # since the last command that stood alone

    def pass_over(self, case: Case) -> None:
        """It is heard only if a follow-up needs it."""
        earlier = () if _opens_an_exchange(case) else self._unheard[-_LONGEST_EXCHANGE:]
        self._unheard = [*earlier, case]

    def hear(self, case: Case, pipeline: Pipeline) -> Ruling:
        for earlier in () if _opens_an_exchange(case) else self._unheard:
            self._hear(earlier, pipeline)
        self._unheard = []
        return self._hear(case, pipeline)

    def _hear(self, case: Case, pipeline: Pipeline) -> Ruling:
        decided, profile, memory = case.decided, case.profile, self._memory
        if decided.source is Source.TIMER:  # a reply to it is none to the command before
            self._memory, self._last = replace(memory, question=None), None
        if not decided.text or decided.source in _UNSAID or decided.program == "(undo)":
            return case.under(pipeline.policy)
        is_answer = decided.waited is not None and not profile.is_command
        if is_answer and not memory.question:  # this parser would not have asked
            return self._last or case.under(pipeline.policy)
        if not (is_answer or profile.can_be_judged):
            return case.under(pipeline.policy)
        question = memory.question if is_answer else None
        memory = replace(memory, question=question, focus=decided.focus, showing=None)
        memory = replace(memory, household=case.household, operator=profile.operator)
        utterance = Utterance(decided.text, decided.source, decided.hearing)
        outcome = pipeline.judge(utterance, case.world, memory).outcome
        outcome = next(
            (o for o in _on_offer(outcome) if o.proposal.plan.steps == decided.steps), outcome
        )
        proposal, command, policy = proposal_of(outcome), command_of(outcome), pipeline.policy
        is_same = proposal is not None and proposal.plan.steps == decided.steps
        self._last = Ruling(
            outcome.decision,
            str(command.program) if command else None,
            proposal.plan.steps if proposal else (),
            " ".join(each.message for each in proposal.objections[:1]) if proposal else "",
            needs_name=is_same and case.needs_name(policy, case.rules_fitting(policy)),
            words=[word for word in policy.corrected_words if word.is_in(case.said)],
        )
        if isinstance(outcome, Confirm) and decided.decision is Decision.EXECUTE:
            outcome = confirmed(outcome)  # the recorded room goes on as if it had run
        self._memory = memory.after(outcome, case.world)
        return self._last
