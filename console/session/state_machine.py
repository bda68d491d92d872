"""The session's state, and each way in which an input or a clock can change it."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from console.dialogue.memory import Memory
from console.dialogue.second_thoughts import may_object
from console.dialogue.teaching.teacher import offer
from console.english.descriptions import others_named
from console.english.replies import Reply
from console.english.said import Said
from console.english.utterance import Source, Utterance
from console.faults import traceback_of
from console.gate.command import Command, Timer, Undo, UndoEntry
from console.gate.confirming import time_to_answer
from console.gate.outcomes import (
    Answer,
    AskAgain,
    Cancel,
    CancelTimers,
    Execute,
    Forbid,
    Keep,
    Outcome,
    Pause,
    Refuse,
    Remark,
    SetTimer,
    Stop,
    Teach,
    prefaced,
    proposal_of,
)
from console.gate.policy import Policy
from console.gate.resuming import judge_resuming, rest_without
from console.gate.rules import Rule
from console.gate.sparing import involved, leaving_out
from console.gate.timing import when_due
from console.household.lessons import Lesson, Word
from console.household.store import HouseholdStore
from console.household.wording import stated
from console.session import pausing
from console.session.at_once import decide_at_once, is_stop
from console.session.events import Decided, Finished
from console.session.executor import Executor
from console.session.job import Job
from console.session.journal import Journal, LogError
from console.session.kept import MAX_KEPT, Kept, KeptCommands
from console.session.learning import changed_elsewhere, restore, store_lessons
from console.session.left_on import LeftOn
from console.session.parts import Parts
from console.session.pipeline import Judgement, Pipeline
from console.session.recording import decided
from console.session.runner import Runner
from console.session.state import State
from console.session.timers import Timers
from gloss.grammar import say
from robot_sim.language.program import Program
from robot_sim.world.naming import the
from robot_sim.world.state import World

_STRAY = (Reply.YES, Reply.AGAIN, Reply.HELP)
_STALE = 300  # seconds after which "it" settles no loss


class StateMachine:
    """Each public method is one whole transition. Nobody is told of it here: `Session` does that."""

    def __init__(self, world: World, policy: Policy, parts: Parts, store: HouseholdStore) -> None:
        self.policy, self.journal, self.store = policy, Journal(parts.log), store
        self.memory = Memory(household=store.household, has_file=store.path is not None)
        executor = Executor(world, parts.body, parts.clock, parts.sleep)
        self.runner = Runner(executor, self.journal, self._on_end)
        self.kept = KeptCommands()
        self.timers = Timers(parts.clock)
        self._left_on = LeftOn(self.timers, parts.clock)
        self.timed_from = 0.0
        self._parts, self._clock = parts, parts.clock
        self._stopped = False
        self._interrupted = False  # speech paused the robot, and its words are still to come
        self._job: Job | None = None
        self._question, self._asked_at = 0, 0.0  # the last one's number and time
        self._due: Timer | None = None  # the timer whose command the open question is about
        self._word: Word | None = None  # to offer, now that the command with it is done

    @property
    def world(self) -> World:
        return self.runner.executor.world

    @property
    def state(self) -> State:
        if self._stopped:
            return State.STOPPED
        if self.runner.moving:
            return State.MOVING
        if self._job:
            return State.THINKING
        if self.memory.question:
            return State.WAITING
        return State.PAUSED if self.runner.paused else State.READY

    @property
    def seconds_allowed(self) -> float:
        return time_to_answer(self.memory.question, self.policy.timeout)

    @property
    def _pipeline(self) -> Pipeline:
        parts = self._parts
        return Pipeline(parts.parser, self.policy, parts.check, parts.paraphraser)

    def hear(self, utterance: Utterance, kept: Kept | None = None) -> Job | Decided:
        """Decides at once whatever needs no parser: above all, a stop or a pause."""
        job, state = self._job_for(utterance), self.state
        interrupting = state is State.MOVING or (self._interrupted and state is State.PAUSED)
        self._interrupted = False
        if is_stop(job.said, State.MOVING if interrupting else state, self.world):
            return self._stop(job)
        if state is State.MOVING:
            job = replace(job, pause=self._pause(job))
        if refusal := self._read_household():
            return self._settle(job, Judgement(refusal))
        if self.runner.paused and (event := self._hear_paused(job)):
            return event
        if job.pause and self._stopped:  # braking failed
            return job.pause
        if outcome := decide_at_once(job.said, self.state, self.world, self.memory):
            return self._settle_at_once(job, outcome)
        self._drop_job()
        if self._clock() - self.timed_from > _STALE and not kept:
            self.memory = replace(self.memory, focus=replace(self.memory.focus, muddled=True))
        if job.said.reply is Reply.UNDO:
            self.runner.abandon()  # so that what it did so far is what gets undone
        if kept:
            self.memory = self.kept.memory_for(kept, self.memory)
        memory = replace(
            self.memory, record=self.runner.executor.record, timers=self.timers.running
        )
        keeps = self.runner.paused and not memory.question and job.said.afterwards
        retracts = job.said.reply is Reply.UNDO and state is State.THINKING
        corrects = interrupting or retracts or bool(keeps)
        work = partial(self._pipeline.follow, job.said, self.world, memory, interrupting=corrects)
        self._job = replace(job, work=work, interrupting=interrupting)
        # No second reply may answer the question.
        self.memory = replace(memory, question=None, spared=frozenset(), questioned=False)
        return self._job

    def conclude(self, job: Job, judgement: Judgement) -> Decided | None:
        if job is not self._job:
            return None
        self._job = None
        if not self.runner.paused or judgement.question:
            return self._settle(job, judgement)
        if pausing.is_remark(judgement):
            self.kept.question()
            self.timers.note(doubt=True)
            return job.pause or self._settle(
                job, Judgement(Pause(f"Still paused. {pausing.HOW_TO_GO_ON}"))
            )
        if isinstance(judgement.outcome, Keep) and len(self.kept) == MAX_KEPT:
            full = f"I can keep only {MAX_KEPT} commands for later."
            judgement = Judgement(Refuse(full, rule=Rule.BUSY))
        if isinstance(judgement.outcome, Cancel) and job.resumes:  # going on was turned down
            return self._settle_at_once(job, judgement.outcome)
        is_safe = job.interrupting and not self.runner.paused_plan.ahead
        goes_on = is_safe and pausing.lets_it_go_on(job.said, judgement, self.policy.floor)
        if not goes_on and not isinstance(judgement.outcome, Keep | Execute):
            self.kept.question()
        outcome = judgement.outcome if goes_on else pausing.still_paused(judgement.outcome)
        if isinstance(outcome, Cancel) and job.answers:  # the new command was turned down
            outcome = replace(outcome, message=f"I won't do that. {pausing.HOW_TO_GO_ON}")
        event = self._settle(job, replace(judgement, outcome=outcome))
        if goes_on and event.rule is outcome.rule:
            self._resume(self._job_for(Utterance("", Source.CONSOLE)))
        return event

    def follow_up(self) -> bool:
        """At rest: judges the command of a timer that is due, or offers a word. False for neither."""
        self._left_on.note(self.world, self.runner.executor.kept_on)
        self._left_on.set_timers(self.world, self.policy)
        if timer := self.timers.take_due():
            why = self._left_on.reason_for(timer, self.world) or "The time is up."
            job, focus = self._job_for(Utterance(timer.order, Source.TIMER)), self.memory.focus
            outcome: Outcome | None = self._read_household()
            if outcome is None or timer.only_switches_off:  # a damaged file leaves no stove on
                judge = partial(self._pipeline.decide, world=self.world, memory=self.memory)
                outcome = when_due(timer, self.world, judge)
            self._settle(job, Judgement(prefaced(outcome, why)))
            # The operator may not have noticed, so "it" is in doubt.
            self.memory = replace(
                self.memory, focus=replace(focus, muddled=True), previous_ran=False
            )
            self._due = timer if self.memory.question else None
            return True
        word, self._word = self._word, None
        if word:
            job = self._job_for(Utterance("", Source.CONSOLE))
            self._settle(job, Judgement(offer(word, self.world, self.memory)))
        return word is not None

    def forget(self, lesson: Lesson, source: Source) -> Decided:
        """It leaves an open question as it is, since that can only have been stricter."""
        teach = Teach(f"Forgotten: {stated(lesson, self.world)}.", forgotten=(lesson,))
        outcome = store_lessons(teach, self.store, self.memory.operator)
        self.memory = replace(self.memory, household=self.store.household)
        return self._report(outcome, self._job_for(Utterance("", source)), remember=False)

    def cancel_timers(self, numbers: Collection[int] | None = None) -> None:
        self._left_on.note(self.world, self.runner.executor.kept_on)  # what is off needs no word
        for timer in self.timers.cancel(numbers):
            message = f"The timer is cancelled, so I won't {timer.order}."
            self._report(CancelTimers(message, (timer.number,)), remember=False)

    def interrupt(self, source: Source) -> Decided | None:
        if not self.runner.moving:
            return None
        self._interrupted = True
        return self._pause(self._job_for(Utterance("", source)))

    def check_taps(self) -> None:
        self._left_on.note(self.world, self.runner.executor.kept_on)
        if not self._stopped and (tap := self._left_on.overflowing(self.world)):
            self.halt(f"{the(self.world, tap)} was about to overflow")

    def check_timeout(self) -> None:
        waits = self.state in (State.WAITING, State.PAUSED)
        if waits and self._clock() >= self.timed_from + self.seconds_allowed:
            lapse = f", so the timer to {self._due.order} has lapsed" if self._due else ""
            self.cancel(f"no answer came in time{lapse}", Rule.TIMEOUT)

    def cancel(self, why: str, rule: Rule = Rule.VOIDED, exception: str | None = None) -> None:
        """Voids the input that is being judged, the open question and the paused plan."""
        self._drop_job()
        if self.memory.question or self.runner.paused:
            self._report(Cancel(f"Cancelled: {why}.", rule), exception=exception)
            self.runner.abandon()
            self._drop_kept()

    def halt(self, why: str, exception: str | None = None) -> Decided:
        """A stop that nobody said."""
        return self._stop(None, f"Halted: {why}.", exception)

    def on_listener_fault(self, error: Exception, is_first: bool) -> None:
        """At rest only the first is reported, or a listener that always fails would never end."""
        problem, exception = "a listener failed", traceback_of(error)
        if self.runner.moving or self.runner.paused:
            self.runner.fail(f"I halted, because {problem}.", exception)
        elif self.state in (State.WAITING, State.THINKING):
            self.cancel(problem, exception=exception)
        elif is_first:
            nothing = Cancel(f"Nothing was under way when {problem}.", Rule.VOIDED)
            self._report(nothing, exception=exception)
        self._drop_kept()

    def enter(self, world: World, store: HouseholdStore) -> None:
        """Starts afresh in another scene."""
        body = self.runner.executor.body
        self.runner.executor = Executor(world, body, self._clock, self._parts.sleep)
        self.store, self._word, old = store, None, self.memory
        self.memory = Memory(
            last_words=old.last_words,
            operator=old.operator,
            household=store.household,
            has_file=store.path is not None,
        )
        self._drop_kept()

    def _read_household(self) -> Refuse | None:
        """A change may be a new rule, so no earlier readback can be confirmed after it."""
        change = changed_elsewhere(self.store, self.memory.household)
        self.memory = replace(self.memory, household=self.store.household)
        if isinstance(change, Teach):
            self._report(change, remember=False)
            self._drop_job()
            if self.memory.question:
                self.cancel("my lessons changed")
        return change if isinstance(change, Refuse) else None

    def _hear_paused(self, job: Job) -> Decided | None:
        utterance, question = job.utterance, self.memory.question
        may_retract = question is None or pausing.resumes(question)
        reading = job.said.reading
        may_retract = may_retract and not (reading.is_too_long or reading.words.has("for_good"))
        if may_retract and (event := self._retract(job)):
            return event
        if question:
            unclear = pausing.unclear_carry_on(question, job.said)
            return self._settle(job, Judgement(unclear)) if unclear else None
        if job.said.is_carry_on:
            self._drop_job()
            return self._resume(job)
        if pausing.only_pauses(job.said):
            self._drop_job()
            words = f"{utterance.fault or ''} Still paused. {pausing.HOW_TO_GO_ON}".strip()
            return job.pause or self._settle(job, Judgement(Pause(words)))
        self.runner.questioned = True
        return None

    def _retract(self, job: Job) -> Decided | None:
        """Takes what the words take back out of the plan and the kept commands, and asks about the rest."""
        paused, world = self.runner.paused_plan, self.world
        if not (items := pausing.taken_back(job.said, paused, world, has_kept=bool(self.kept))):
            return None
        self._drop_job()
        spared, left_out = {item.whole for item in items}, leaving_out(items, world)
        self.kept.question(spared)
        job = replace(job, answers=None)
        if spared.isdisjoint(involved(paused.proposal.plan, paused.began_in)):
            self.runner.questioned, self.memory = True, replace(self.memory, question=None)
            return self._settle(job, Judgement(Pause(f"{left_out} {pausing.HOW_TO_GO_ON}")))
        if (rest := rest_without(paused, world, spared)) is None:
            return self._settle_at_once(job, Cancel(f"{left_out} That leaves nothing to do."))
        # The old plan ends here, so that no later "carry on" can bring the retracted part back.
        kept, self.kept = self.kept, KeptCommands()
        self.runner.abandon()
        self.kept = kept
        outcome = self._pipeline.decide(rest, world, self.memory)
        return self._settle(job, Judgement(prefaced(outcome, left_out)))

    def _stop(
        self, job: Job | None, opening: str = "Halted.", exception: str | None = None
    ) -> Decided:
        halt = self.runner.executor.halt()
        self._stopped = True
        self._drop_job()
        closing = "Say “reset” to go on." if job else pausing.switched_off(halt.steps, self.world)
        outcome = Stop(" ".join(filter(None, (opening, *halt.problems, closing))))
        event = self._report(outcome, job, exception=exception or halt.exception)
        self.runner.end_halted(halt)
        self._drop_kept()
        self.cancel_timers()
        return event

    def _pause(self, job: Job) -> Decided:
        braking = self.runner.executor.pause()
        event = self._report(pausing.pause_for(braking.steps, self.world, job.utterance.fault), job)
        self.runner.report(braking)
        self.timed_from = self._clock()
        return event

    def _resume(self, job: Job) -> Decided:
        paused, questioned = self.runner.paused_plan, self.runner.questioned
        outcome = judge_resuming(
            paused, self.world, self.policy, self.memory.taught_rules, questioned=questioned
        )
        return self._settle(job, Judgement(outcome))

    def _settle_at_once(self, job: Job, outcome: Outcome) -> Decided:
        # A stray "yes" or a failed clip is no new command, so it voids nothing.
        stray = job.utterance.fault or (self._job and job.said.reply in _STRAY)
        if stray and not isinstance(outcome, Cancel):
            return self._report(outcome, job, remember=False)
        self._drop_job()
        paused = self.runner.paused
        event = self._settle(job, Judgement(pausing.still_paused(outcome) if paused else outcome))
        if isinstance(outcome, Cancel):
            self.runner.abandon()
            self._drop_kept()
        return event

    def _settle(self, job: Job, judgement: Judgement) -> Decided:
        """Puts the decision on disk, and only then acts on it."""
        outcome = judgement.outcome
        if isinstance(outcome, Teach):
            outcome = store_lessons(outcome, self.store, self.memory.operator)
            judgement = replace(judgement, outcome=outcome)
        if isinstance(outcome, Execute) and not outcome.proposal.resumes:
            self.runner.abandon()
        number = self._question + (not isinstance(outcome, AskAgain))
        event = replace(
            self._event(job, judgement), question=number if judgement.question else None
        )
        # What was kept may depend on a command that is now left undone.
        drops_kept = not self.runner.paused and _leaves_a_command_undone(job, judgement, event)
        if drops_kept and isinstance(outcome, Execute):
            self._drop_kept()  # first, so that nothing is logged between a decision and its motion
        try:
            self.journal.record(event)
        except LogError as error:
            if isinstance(outcome, Teach):
                restore(self.store, outcome)
            self.memory = replace(self.memory, question=None)
            refusal = Refuse(f"The log can't be written, so nothing moves: {error}")
            event = self._event(job, Judgement(refusal))
            self.journal.tell(event)
            self._drop_kept()
            return event
        self._note_second_thoughts(job, outcome)
        self.memory = replace(
            self.memory.after(outcome, self.world), household=self.store.household
        )
        self._due = self._due if isinstance(outcome, AskAgain) else None
        self._stopped &= outcome.rule is not Rule.RESET
        self.timed_from = self._clock()
        if drops_kept:
            self._drop_kept()
        if judgement.question:
            self._question, self._asked_at = number, self.timed_from
        self._act_on(outcome)
        return event

    def _note_second_thoughts(self, job: Job, outcome: Outcome) -> None:
        """A loss that rests on an earlier timer or fact is settled only while nothing bears on it."""
        world, reading, proposal = self.world, job.said.reading, proposal_of(outcome)
        if reading.is_too_long:  # it is never read, and may have said anything
            self.timers.note(doubt=True)
            return
        is_an_answer = job.answers is not None and job.said.reply
        if not is_an_answer and may_object(job.said, outcome):
            self.timers.note(doubt=True)
            self.memory = self.memory.doubting(reading, world)
        if proposal:
            self.timers.note(things=involved(proposal.plan, world))
        if not isinstance(outcome, Answer | Remark) and self.timers.running:
            about = outcome.about.things if isinstance(outcome, Teach) and outcome.about else ()
            named = world.standing_for((*about, *others_named(reading.sentence, (), world)))
            self.timers.note(things={item.whole for item in named})

    def _act_on(self, outcome: Outcome) -> None:
        match outcome:
            case Execute():
                if not outcome.proposal.resumes:
                    self.kept.note_start(self.memory)
                self.runner.start(outcome)
            case Keep():
                self.kept.add(outcome.utterance, self.memory)
            case SetTimer():
                self.timers.cancel([outcome.replaces] if outcome.replaces else [])
                self.timers.set(outcome.seconds, outcome.command, outcome.order)
            case CancelTimers():
                self.timers.cancel(outcome.numbers)

    def _report(
        self,
        outcome: Outcome,
        job: Job | None = None,
        *,
        remember: bool = True,
        exception: str | None = None,
    ) -> Decided:
        """For an outcome that holds whether or not it can be logged."""
        job = job or self._job_for(Utterance("", Source.CONSOLE))
        event = self._event(job, Judgement(outcome, exception=exception))
        if remember:
            self.memory = self.memory.after(outcome, self.world)
        self.journal.report(event)
        return event

    def _on_end(self, event: Finished, request: Command | Undo, entry: UndoEntry) -> None:
        self.memory = self.memory.after_run(request, entry)
        if event.outcome == "failed":
            self._stopped, self.memory = True, replace(self.memory, question=None)
            self._drop_job()
            self.cancel_timers()
        if event.outcome != "done":
            self._drop_kept()
        elif isinstance(request, Command):
            self._word = request.lesson
            if request.then and (later := request.then.command):
                self.timers.set(
                    request.then.seconds, later, say(later.program, self.world.room.kinds)
                )

    def _job_for(self, utterance: Utterance) -> Job:
        now = self._clock()
        job = Job(Said.of(utterance, self.world), now)
        if self.memory.question:
            return replace(
                job,
                waited=now - self._asked_at,
                answers=self._question,
                resumes=pausing.resumes(self.memory.question),
            )
        return job

    def _event(self, job: Job, judgement: Judgement) -> Decided:
        outcome = judgement.outcome
        command = outcome.command if isinstance(outcome, SetTimer) else judgement.command
        is_new = judgement.parse and isinstance(judgement.parse.best.meaning, Program)
        replaces = (
            is_new and command and not command.corrected and not isinstance(outcome, AskAgain)
        )
        return replace(
            decided(job.utterance, judgement, self.policy),
            focus=self.memory.focus,
            reply=job.said.reply,
            waited=job.waited,
            answers=None if replaces else job.answers,
            took=round(self._clock() - job.began, 4),
        )

    def _drop_job(self) -> None:
        job, self._job = self._job, None
        if job:
            self._report(
                Cancel("Dropped: something else came first.", Rule.VOIDED), job, remember=False
            )
            if not self.runner.paused:
                self._drop_kept()

    def _drop_kept(self) -> None:
        while self.kept:
            dropped = Cancel("Dropped: what it was waiting for wasn't done.", Rule.VOIDED)
            self._report(
                dropped, Job(Said.of(self.kept.take().utterance), self._clock()), remember=False
            )


def _leaves_a_command_undone(job: Job, judgement: Judgement, event: Decided) -> bool:
    """It was turned down, or its open question was passed over for something else."""
    passed_over = job.answers is not None and (event.answers is None or not judgement.command)
    return passed_over or isinstance(judgement.outcome, Refuse | Forbid | Cancel)
