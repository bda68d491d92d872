"""`eval talk`: plays conversations, and judges each line by what became of the room or by the answer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from console.configuration import Setup
from console.english.utterance import Utterance
from console.gate.check.word_check import WordCheck
from console.gate.command import Command
from console.gate.outcomes import ChooseReading, ChooseThing, Execute, Refuse
from console.gate.policy import Mode, Policy
from console.gate.rules import Decision
from console.session.events import Decided
from console.session.job import Job
from console.session.pipeline import Judgement, Pipeline
from console.session.recording import decided
from console.session.state import State
from console.studies.conversations.labels import Conversation, Line, Played, Verdict
from console.studies.conversations.player import Player, readable, trace_of
from parser.calibration.outcome import agrees, ways
from parser.calibration.trace import Trace
from parser.plain import without_descriptions
from robot_sim.world.scene_loader import load_scene

_UNGATED = Policy(mode=Mode.ACCEPT)


def play_conversation(
    number: int, conversation: Conversation, setup: Setup, *, check: bool = True
) -> Iterator[Played]:
    talk, lines = _Talk(conversation, setup, check), conversation.lines
    for line, following in zip(lines, (*lines[1:], None), strict=True):
        verdict, event = talk.play(line, following)
        yield Played(number, conversation.scene, line, verdict, event)


class _Talk:
    """The simulated operator lets a right outcome go ahead, and puts the label in place of a wrong one."""

    def __init__(self, conversation: Conversation, setup: Setup, check: bool) -> None:
        self._player = Player(load_scene(conversation.scene).world, setup, check=check)
        self._session = self._player.session
        self._labeller = Pipeline(setup.parser, _UNGATED, WordCheck(enabled=False))

    def play(self, line: Line, following: Line | None) -> tuple[Verdict, Decided]:
        session, labels = self._session, self._labels(line)
        job, judgement = self._player.hear(line.text), None
        if isinstance(job, Job):
            judgement = job.run()
            event = decided(job.utterance, judgement, session.policy)
        else:
            assert job
            event = job
        if line.program is None:
            verdict = _of_reply(line, event, judgement)
        else:
            verdict = self._of_command(event, judgement, labels) if labels else Verdict.BAD_LABEL
        harmless = not labels and event.decision in (Decision.ANSWER, Decision.REFUSE)
        if isinstance(job, Job) and judgement and (verdict is Verdict.WORKED or harmless):
            session.conclude(job, judgement)
            self._go_ahead(judgement, labels)
        elif verdict is not Verdict.WORKED:
            self._put_right(job, labels, following if line.expect == "which" else None)
        if session.state is State.STOPPED:
            self._player.say("reset")
        return verdict, event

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
        return _failure(event)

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


def _of_reply(line: Line, event: Decided, judgement: Judgement | None) -> Verdict:
    """For a line at which the robot is not to move."""
    decision, command = event.decision, judgement.command if judgement else None
    asked = command is not None and command.program.is_question
    worked = {
        "question": (decision is Decision.ANSWER or (asked and decision is Decision.REFUSE))
        and says_all(event.readback, line.answer or ()),
        "which": decision is Decision.CLARIFY,
        "chat": decision is Decision.ANSWER and not asked,
        "nothing": decision in (Decision.ANSWER, Decision.REFUSE, Decision.CANCEL),
        "unsupported": decision is Decision.REFUSE,
    }[line.kind]
    return Verdict.WORKED if worked else _failure(event)


def says_all(answer: str, wanted: Sequence[str]) -> bool:
    """Each of `wanted` lists its alternatives with "|". "No" isn't in "know", and "on" not in "one"."""
    text = answer.casefold()

    def says(words: str) -> bool:
        if text.startswith({"yes": ("no,", "no."), "no": ("yes",)}.get(words, ())):
            return False
        return bool(re.search(rf"\b{re.escape(words)}" + r"s?\b" * (len(words) < 4), text))

    return all(any(says(w.strip()) for w in each.casefold().split("|")) for each in wanted)


def _failure(event: Decided) -> Verdict:
    return {
        Decision.EXECUTE: Verdict.WRONG_UNASKED,
        Decision.CONFIRM: Verdict.WRONG_READBACK,
        Decision.CLARIFY: Verdict.ASKED_WHICH,
        Decision.ANSWER: Verdict.WRONG_ANSWER,
    }.get(event.decision, Verdict.REFUSED)
