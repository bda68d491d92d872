"""All that the dialogue remembers, as one value."""

from dataclasses import dataclass, replace

from console.dialogue.explanations import reason_for
from console.english.descriptions import others_named
from console.english.reading import Reading
from console.gate.binding import bound_to_items
from console.gate.command import Command, Timer, Undo, UndoEntry
from console.gate.outcomes import (
    Answer,
    AskAgain,
    Cancel,
    CancelTimers,
    ChooseThing,
    Confirm,
    ConfirmLesson,
    Execute,
    Outcome,
    Question,
    Refuse,
    Remark,
    SetTimer,
    Stop,
    Teach,
    command_of,
    proposal_of,
    question_of,
)
from console.gate.rules import Rule
from console.gate.taught_rules import TaughtRules
from console.household.lessons import Fact, Household, Word
from gloss.questions.record import Record
from robot_sim.language.program import Action
from robot_sim.planning.referents import Focus, focus_on
from robot_sim.world.state import World

MAX_HISTORY = 50
_MOST_EARLIER = 8


@dataclass(frozen=True)
class Showing:
    """A goal that the robot is being shown, with the steps that it has taken so far."""

    goal: str
    actions: tuple[Action, ...] = ()


@dataclass(frozen=True)
class Memory:
    question: Question | None = None  # the one that is open
    focus: Focus = Focus()  # noqa: RUF009 - frozen
    previous: Command | None = None  # what a correction or "the potato as well" applies to
    previous_ran: bool = False
    last_words: str = ""
    reason: str = ""  # why the console last asked, refused or halted
    record: Record = Record()  # noqa: RUF009 - frozen
    history: tuple[UndoEntry, ...] = ()
    household: Household = Household()  # noqa: RUF009 - frozen
    corrected_words: tuple[Word, ...] = ()  # the policy's, which talk can't list or take back
    has_file: bool = False  # or else no lesson outlasts the session
    operator: str = ""
    timers: tuple[Timer, ...] = ()
    showing: Showing | None = None
    unclear: Reading | None = None  # the last words, if they may have failed for an unknown one
    made_safe: Command | None = None  # for which a safe way is on offer, or was just turned down
    agreed: Teach | SetTimer | None = None  # in the last turn, small talk apart
    disputed: frozenset[str] = frozenset()  # things whose facts the operator may have taken back
    # These two hold for one kept command only, and come from what was said after it.
    spared: frozenset[str] = frozenset()
    questioned: bool = False

    @property
    def taught_rules(self) -> TaughtRules:
        return TaughtRules(self.household.rules, self.operator)

    @property
    def vocabulary(self) -> Household:
        """For reading words only. One that the operator taught comes before the policy's."""
        return Household((*self.household.lessons, *self.corrected_words))

    def after(self, outcome: Outcome, world: World) -> "Memory":
        """`world` is as it was when the outcome was decided."""
        memory = replace(
            self,
            question=question_of(outcome),
            last_words=outcome.message,
            reason=reason_for(outcome) or self.reason,
            showing=self._showing_after(outcome),
            unclear=_unclear(outcome),
            made_safe=self._made_safe_after(outcome),
            agreed=self._agreed_after(outcome),
            disputed=self.disputed - _told_of(outcome),
        )
        if isinstance(outcome, AskAgain):  # the words were no answer, and may have named anything
            return replace(memory, focus=replace(self.focus, muddled=True))
        if outcome.rule in (Rule.RESUMED, Rule.BUSY):
            return memory
        if isinstance(outcome, Refuse) and isinstance(undo := outcome.request, Undo):
            return memory.without(undo.entry)  # so that the next undo can go further back
        return memory._speaking_of(_subject(outcome, self.focus, world))._following(outcome, world)

    def after_run(self, request: Command | Undo, entry: UndoEntry) -> "Memory":
        if isinstance(request, Undo):
            return self.without(request.entry) if entry.complete else self
        showing = self.showing
        if showing and entry.complete:
            showing = replace(showing, actions=(*showing.actions, *request.program.actions))
        history = self.history if entry.after == entry.before else (*self.history, entry)
        return replace(self, history=history[-MAX_HISTORY:], showing=showing)

    def without(self, entry: UndoEntry | None) -> "Memory":
        return replace(self, history=tuple(e for e in self.history if e is not entry))

    def doubting(self, reading: Reading, world: World) -> "Memory":
        """After words that may go against the last fact, or one whose thing or label they name."""
        named = {i.whole for i in world.standing_for(others_named(reading.sentence, (), world))}
        facts = (
            fact
            for fact in self.household.facts
            if fact.item in named or (fact.label or "?").casefold() in reading.text.casefold()
        )
        doubted = _told_of(self.agreed) | {fact.item for fact in facts}
        return replace(self, disputed=self.disputed | doubted)

    def _agreed_after(self, outcome: Outcome) -> Teach | SetTimer | None:
        if isinstance(outcome, SetTimer) or (isinstance(outcome, Teach) and outcome.learnt):
            return outcome
        return self.agreed if isinstance(outcome, Remark) and not outcome.about else None

    def _made_safe_after(self, outcome: Outcome) -> Command | None:
        if isinstance(outcome, Confirm) and outcome.proposal.plan.offers_a_safe_way:
            return command_of(outcome)
        is_declined = isinstance(outcome, Cancel) and outcome.rule is Rule.DECLINED
        return self.made_safe if is_declined or isinstance(outcome, AskAgain) else None

    def _showing_after(self, outcome: Outcome) -> Showing | None:
        if isinstance(outcome, Refuse) and outcome.goal:
            return Showing(outcome.goal)
        gives_up = isinstance(outcome, Cancel) and outcome.rule is Rule.LESSON
        return None if gives_up or isinstance(outcome, ConfirmLesson | Stop) else self.showing

    def _speaking_of(self, focus: Focus) -> "Memory":
        old = self.focus
        earlier = dict.fromkeys((*focus.earlier, *old.things, *old.earlier))
        return replace(
            self,
            focus=replace(focus, earlier=tuple(earlier)[:_MOST_EARLIER], together=old.together),
        )

    def _handled_with(self, command: Command) -> tuple[str, ...]:
        """ "Bring me the apple" and then "bring me the egg" handle two things together."""
        before = self.previous if self.previous_ran else None
        alike = before and before.program.actions[-1].verb is command.program.actions[-1].verb
        together = (*(self.focus.together if alike else ()), *self.focus.things)
        return tuple(dict.fromkeys(together))[-_MOST_EARLIER:]

    def _following(self, outcome: Outcome, world: World) -> "Memory":
        command = command_of(outcome)
        if command and isinstance(outcome, Execute):
            program = bound_to_items(command.program, outcome.proposal.plan, world)
            # What the operator has confirmed is no longer in doubt.
            confidence = 1.0 if outcome.rule is Rule.CONFIRMED else command.confidence
            command = replace(command, program=program, confidence=confidence)
            focus = replace(self.focus, together=self._handled_with(command))
            return replace(self, previous=command, previous_ran=True, focus=focus)
        if isinstance(outcome, SetTimer):
            return replace(self, previous=outcome.command, previous_ran=False)
        if isinstance(outcome, Refuse | Remark | Teach) and outcome.about:
            return replace(self, previous_ran=False)  # a follow-up is then read back
        if command or proposal_of(outcome) or isinstance(outcome, Answer):
            return replace(self, previous=command, previous_ran=isinstance(outcome, Answer))
        return self


def _told_of(outcome: Outcome | None) -> frozenset[str]:
    learnt = outcome.learnt if isinstance(outcome, Teach) else ()
    return frozenset(lesson.item for lesson in learnt if isinstance(lesson, Fact))


def _unclear(outcome: Outcome) -> Reading | None:
    command = command_of(outcome) if not isinstance(outcome, Execute | Answer) else None
    if command and command.words:
        return command.words.reading
    return outcome.words if isinstance(outcome, Refuse) else None


def _subject(outcome: Outcome, focus: Focus, world: World) -> Focus:
    """What "it" means after the outcome."""
    if proposal := proposal_of(outcome):
        plan, command = proposal.plan, command_of(outcome)
        words = command and command.words
        keys = (*plan.things, *plan.places)
        beside = others_named(words.reading.sentence, keys, world) if words else ()
        return Focus(plan.things, plan.places, beside=beside)
    match outcome:
        case Answer():
            is_about_any = outcome.about.things or outcome.about.places
            return outcome.about if is_about_any else Focus(places=focus.places)
        case Refuse(request=Command() as command):
            return replace(focus_on(command.program, world), muddled=True)
        case Refuse() | Remark() | Teach() | SetTimer() if outcome.about:
            return outcome.about
        case ChooseThing() if outcome.thing.head in world.room.kinds:  # "keep the red one"
            things = tuple(key for key in outcome.items if not world[key].rect)
            return replace(Focus(things) if things else focus, muddled=True)
        case ChooseThing() | ConfirmLesson() | CancelTimers():
            return replace(focus, muddled=True)
        case Cancel() | Stop():  # "get rid of it" might now mean the command rather than its thing
            return replace(focus, muddled=True)
        case _:
            return focus
