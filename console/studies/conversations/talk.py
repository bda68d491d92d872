"""`eval talk`: plays conversations, and judges each line by what became of the room or by the answer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from console.configuration import Setup
from console.english.utterance import Utterance
from console.gate.check.word_check import WordCheck
from console.gate.command import Command
from console.gate.outcomes import AskAgain, ChooseReading, ChooseThing, Execute, Refuse
from console.gate.policy import Mode, Policy
from console.gate.rules import Decision, Rule
from console.session.events import Decided, Stepped
from console.session.job import Job
from console.session.pipeline import Judgement, Pipeline
from console.session.recording import decided
from console.session.state import State
from console.studies.conversations.labels import Conversation, Line, Played, Verdict
from console.studies.conversations.player import LONGEST_PLAN, UNDER_WAY, Player, readable, trace_of
from console.studies.conversations.replies import failure, of_reply
from parser.calibration.outcome import agrees, ways
from parser.calibration.trace import Trace
from parser.plain import without_descriptions
from robot_sim.world.scene_loader import load_scene

_UNGATED = Policy(mode=Mode.ACCEPT)
_NOT_NEW = (Rule.CONFIRMED, Rule.RESUMED)


def play_conversation(
    number: int, conversation: Conversation, setup: Setup, *, check: bool = True
) -> Iterator[Played]:
    talk, lines = _Talk(number, conversation, setup, check), conversation.lines
    for line, following in zip(lines, (*lines[1:], None), strict=True):
        yield talk.play(line, following)


class _Talk:
    """The simulated operator lets a right outcome go ahead, and puts the label in place of a wrong one."""

    def __init__(self, number: int, conversation: Conversation, setup: Setup, check: bool) -> None:
        world, timed = (
            load_scene(conversation.scene).world,
            any(x.moving for x in conversation.lines),
        )
        self._player = Player(world, setup, check=check, timed=timed)
        self._session = self._player.session
        self._labeller = Pipeline(setup.parser, _UNGATED, WordCheck(enabled=False))
        self._played = partial(Played, number, conversation.scene)
        self._interrupted = 0  # how many events there were before the first line to a moving robot

    def play(self, line: Line, following: Line | None) -> Played:
        player, start = self._player, len(self._player.events)
        played = self._while_moving(line) if line.moving else self._at_rest(line, following)
        if not line.moving:
            self._interrupted = len(player.events)
        if following and following.moving:
            player.wait(UNDER_WAY)
        else:
            player.wait(LONGEST_PLAN)
            if line.moving:
                player.fall_silent()
        if line.moving:
            said = (event for event in player.events[start:] if isinstance(event, Decided))
            played = self._sparing(replace(played, said=tuple(said)))
        if self._session.state is State.STOPPED and not (following and following.moving):
            player.say("reset")
        return played

    def _at_rest(self, line: Line, following: Line | None) -> Played:
        session, labels, start = self._session, self._labels(line), len(self._player.events)
        job, judgement = self._player.hear(line.text), None
        if isinstance(job, Job):
            judgement = job.run()
            event = replace(decided(job.utterance, judgement, session.policy), answers=job.answers)
            if isinstance(judgement.outcome, AskAgain):
                event = replace(event, question=job.answers)
        else:
            assert job
            event = job
        played = self._judged(line, event, judgement, labels)
        harmless = not labels and event.decision in (Decision.ANSWER, Decision.REFUSE)
        if isinstance(job, Job) and judgement and (played.verdict is Verdict.WORKED or harmless):
            session.conclude(job, judgement)
            self._go_ahead(judgement, labels)
            said = (each for each in self._player.events[start:] if isinstance(each, Decided))
            return replace(played, said=tuple(said))
        if played.verdict is not Verdict.WORKED:
            self._put_right(job, labels, following if line.expect == "which" else None)
        return played

    def _judged(
        self, line: Line, event: Decided, judgement: Judgement | None, labels: Sequence[Trace]
    ) -> Played:
        if line.program is None:
            verdict = of_reply(line, event, judgement)
        else:
            verdict = self._of_command(event, judgement, labels) if labels else Verdict.BAD_LABEL
        lost = {(loss.kind, loss.item) for loss in event.losses}
        meant = [{(loss.kind, loss.item) for loss in label.plan.losses} for label in labels]
        wrong_loss = verdict is Verdict.WRONG_UNASKED and all(lost - m for m in meant or [set()])
        right = self._is_parsed_right(judgement, labels) if judgement and labels else None
        return self._played(line, verdict, event, (event,), wrong_loss, right)

    def _is_parsed_right(self, judgement: Judgement, labels: Sequence[Trace]) -> bool | None:
        """Whatever the gate made of it. None where there is no confidence to judge."""
        world, command = self._session.world, judgement.command
        if command is None:
            return False if judgement.parse else None
        planned = trace_of(judgement.outcome, world)
        found = [planned] if planned else ways(command.program, world, command.focus)
        return any(agrees(way, label) for way in found for label in labels)

    def _while_moving(self, line: Line) -> Played:
        """Nothing is put right. To halt, ask or go on is no failure until something is lost."""
        player, start = self._player, len(self._player.events)
        judgement = player.say(line.text)
        events = [event for event in player.events[start:] if isinstance(event, Decided)]
        event = next((each for each in reversed(events) if each.text), events[-1])
        starts = event.decision is Decision.EXECUTE and event.rule not in _NOT_NEW
        if line.answer or (starts and not line.program):
            return self._judged(line, event, judgement, ())
        return self._played(line, Verdict.WORKED, event)

    def _sparing(self, played: Played) -> Played:
        """A loss in a plan that was read back after the interruption was not unasked."""
        asked = False
        for event in self._player.events[self._interrupted :]:
            if isinstance(event, Decided) and event.decision is Decision.EXECUTE:
                asked = event.rule is Rule.CONFIRMED or (asked and event.rule is Rule.RESUMED)
            elif isinstance(event, Stepped) and any(
                loss.thing in played.line.spare for loss in event.losses
            ):
                verdict = Verdict.WRONG_READBACK if asked else Verdict.WRONG_UNASKED
                return replace(played, verdict=verdict, wrong_loss=not asked)
        return played

    def _labels(self, line: Line) -> list[Trace]:
        """Where a label leaves a choice, the thing that was last spoken of comes first."""
        world, focus = self._session.world, self._session.memory.focus
        return [
            way
            for program in readable(line.program, *line.also)
            for way in sorted(
                ways(program, world, focus), key=lambda w: {*w.plan.things}.isdisjoint(focus.things)
            )
        ]

    def _of_command(
        self, event: Decided, judgement: Judgement | None, labels: Sequence[Trace]
    ) -> Verdict:
        if judgement and isinstance(judgement.outcome, ChooseThing):
            return (
                Verdict.WORKED if self._choice(judgement.outcome, labels) else Verdict.ASKED_WHICH
            )
        found = judgement and trace_of(judgement.outcome, self._session.world)
        acts = event.decision in (Decision.EXECUTE, Decision.CONFIRM)
        if acts and found and any(agrees(found, label) for label in labels):
            return Verdict.WORKED
        return failure(event)

    def _choice(self, question: ChooseThing, labels: Sequence[Trace]) -> int | None:
        """The option to take, if the label leaves that choice open too. They count from 1."""
        world, focus = self._session.world, self._session.memory.focus
        if len(ways(labels[0].said, world, focus, any_of=False)) < 2:
            return None
        pipeline = replace(self._labeller, policy=self._session.policy)
        memory = self._session.memory.after(question, world)
        for number in range(1, len(question.items) + 1):
            outcome = pipeline.judge(Utterance(str(number)), world, memory).outcome
            found = trace_of(outcome, world)
            if found and any(agrees(found, label) for label in labels):
                return number
        return None

    def _go_ahead(self, judgement: Judgement, labels: Sequence[Trace]) -> None:
        if labels and isinstance(judgement.outcome, ChooseThing):
            self._player.say(str(self._choice(judgement.outcome, labels)))
        if labels and (question := self._session.memory.question):
            self._player.say("1" if isinstance(question, ChooseReading) else "yes")
        self._session.tick()

    def _put_right(self, job: Job | Decided, labels: Sequence[Trace], choice: Line | None) -> None:
        """Runs the label, or asks the question that was due, so that one failure causes no other."""
        session = self._session
        if session.state is State.STOPPED:
            self._player.say("reset")
        programs = [label.program for label in labels[:1]]
        programs += map(without_descriptions, readable(choice.program) if choice else ())
        commands = (Command(program, 1.0, None, session.memory.focus) for program in programs)
        outcomes = (self._labeller.decide(command, session.world) for command in commands)
        outcome = next(
            (o for o in outcomes if isinstance(o, Execute if labels else ChooseThing)), None
        )
        again = job if isinstance(job, Job) else self._player.hear("as it was labelled")
        if isinstance(again, Job):
            session.conclude(again, Judgement(outcome or Refuse("That wasn't meant.")))
        session.tick()
