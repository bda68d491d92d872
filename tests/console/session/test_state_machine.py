from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from console.english.utterance import Source, Utterance
from console.gate.policy import Mode
from console.session.job import Job
from console.session.journal import LogError
from parser.protocol import ExternalParser
from robot_sim.language.program import PRONOUNS
from robot_sim.language.reader import read_program
from robot_sim.planning.plan import AmbiguousError, ImpossibleError, NothingFoundError
from robot_sim.planning.planner import make_plan
from tests.harness.doubles import Bench, LiteralParser
from tests.harness.faulty import FAULTS, FaultyBody, LyingParser
from tests.harness.promises import CLEAR_YES, Watcher
from tests.harness.random_programs import random_program

_NO_YES = [
    "no", "maybe", "yes but no", "yes?", "cancel", "say again", "mumble", "crash", "1", "2", "undo",
    "hang on", "carry on", "carry on", "(where egg)", "and then (pick egg)", "thanks", "why?",
]  # fmt: skip
_SETTLED = {
    "open the fridge": "(open fridge)",
    "close the fridge": "(close fridge)",
    "turn on the tap": "(switch_on sink)",
    "wash the bowl": "(wash bowl)",
    "slice the bread": "(slice bread)",
    "bring me the tomato": "(give tomato)",
    "throw away the potato": "(put potato garbage_can)",
}
_UNSETTLED = {
    "toss the lettuce": "(put lettuce garbage_can)",
    "put the tomato in the basket": "(put tomato garbage_can)",
    "throw away the salt": "(put salt_shaker garbage_can)",
    "throw one away": "(put it garbage_can)",
    "throw away the rest": "(put (all bread) garbage_can)",
    "split the potato": "(slice potato)",
}
_TRUTHS = {
    "is the fridge open?": lambda world: world["fridge"].open,
    "is the bowl dirty?": lambda world: world["bowl"].dirty,
    "are the stove and the tap off?": lambda world: not (world["stove"].on or world["sink"].on),
    "is the egg fresh?": lambda _: None,
}
_confidences = st.sampled_from([0.1, 0.5, 0.5, 0.94, 0.99, 1.0])


def definite(program):
    return program.rewrite(lambda part: replace(part, whichever=False))


class Promises(RuleBasedStateMachine):
    @initialize(mode=st.sampled_from(Mode), timed=st.sampled_from([True, True, False]))
    def start(self, mode, timed):
        self.bench, self.job = self.new_bench(mode=mode, forbid=["soaked"], step_timeout=10), None
        self.session, self.body = self.bench.session, FaultyBody(self.bench.clock)
        if timed:
            self.session.set_body(self.body)
        events = self.bench.log.events
        self.watcher = Watcher(self.session, self.bench.clock, lambda event: event in events[-9:])
        self.reactions = []
        self.session.subscribe(self.react)

    def new_bench(self, **policy):
        return Bench(**policy)

    def react(self, event):
        if self.reactions and self.reactions[0][0] == event.type:
            _, text = self.reactions.pop(0)
            if text is None:
                raise RuntimeError("the listener broke")
            self.say(text)

    def say(self, text):
        """Words that are no confirmation here are kept from looking like one to the watcher."""
        is_yes = (
            text == "carry on" and self.session.state == "waiting" and not self.session.has_plan
        )
        return self.bench.say("yes" if is_yes else text)

    @rule(
        seed=st.integers(),
        confidence=_confidences,
        source=st.sampled_from(Source),
        then=st.sampled_from([*CLEAR_YES, "", "no"]),
    )
    def command(self, seed, confidence, source, then):
        first, second = (random_program(Random(seed + n), self.session.world) for n in (0, 1))
        decided = self.bench.say(
            Utterance(f"{first} @{confidence} | {second} @{(1 - confidence) / 2}", source)
        )
        has_pronoun = any(part.head in PRONOUNS for part in first.parts())  # which gets settled
        taken = decided and decided.program and not has_pronoun and read_program(decided.program)
        if taken and definite(taken) != definite(first):
            # Another thing may only be offered, and only where nothing fits the description.
            # So may a runner-up that loses nothing, where a doubtful reading has no plan.
            assert decided.decision != "execute"
            is_runner_up = confidence <= 0.5 and not decided.losses
            with pytest.raises(
                (ImpossibleError, AmbiguousError) if is_runner_up else NothingFoundError
            ):
                make_plan(first, self.session.world)
        self.bench.say(then)

    @rule(text=st.sampled_from([*CLEAR_YES, *_NO_YES]))
    def reply(self, text):
        self.say(text)

    @rule(text=st.sampled_from(["(slice tomato) @0.5", "(pick egg)", "yes", "(where egg)"]))
    def begin_thinking(self, text):
        self.job = self.session.hear(Utterance(text))

    @rule()
    def finish_thinking(self):
        if isinstance(self.job, Job):
            self.session.conclude(self.job, self.job.run())

    @rule()
    def start_to_speak(self):
        self.session.interrupt(Source.VOICE)

    @rule(reset=st.booleans())
    def stop(self, reset):
        assert self.bench.say("stop").decision == "stop"
        self.bench.say("reset" * reset)

    @rule()
    def mend_and_reset(self):
        self.bench.log.full, self.body.fault = False, None
        self.bench.say("reset")

    @rule(seconds=st.sampled_from([0.3, 0.3, 2, 31]))
    def wait(self, seconds):
        motions, still = self.body.motions, self.session.state in ("paused", "stopped", "waiting")
        reacts = bool(self.reactions)
        self.bench.wait(seconds)
        assert reacts or not still or self.body.motions == motions

    @rule(fault=st.sampled_from(["disk", *FAULTS]))
    def break_something(self, fault):
        self.bench.log.full = fault == "disk"
        self.body.fault = None if fault == "disk" else fault

    @rule(
        event=st.sampled_from(["decided", "stepped", "finished"]),
        text=st.sampled_from([None, "stop", "yes", "hang on", "carry on", "(pick egg)"]),
    )
    def have_a_listener_call_back_in(self, event, text):
        self.reactions.append((event, text))

    @rule(threshold=st.sampled_from([0.0, 0.95, 1.0]), afresh=st.booleans())
    def change_the_setting(self, threshold, afresh):
        with suppress(LogError):
            if afresh:
                self.session.set_scene(self.bench.start)
            else:
                self.session.set_policy(self.session.policy.changed(threshold=threshold))

    @invariant()
    def promises_hold(self):
        self.watcher.check()


class PromisesInWords(Promises):
    """The commands are English, the check of words is on, and the parser is sure of the worst."""

    def new_bench(self, **policy):
        return Bench(parser=LiteralParser(_SETTLED | _UNSETTLED), checked=True, **policy)

    @rule(
        text=st.sampled_from([*_SETTLED, *_UNSETTLED]),
        later=st.booleans(),
        then=st.sampled_from(["yes", "", "no"]),
    )
    def command(self, text, later, then):
        self.bench.say(f"and then {text}" if later and self.session.has_plan else text, then)

    @rule(text=st.sampled_from([*_TRUTHS]))
    def ask(self, text):
        is_alone = not self.reactions  # a listener that calls back in may change the world
        decided = self.bench.say(text)
        if is_alone and decided and decided.decision == "answer":
            truth = _TRUTHS[text](self.session.world)
            assert decided.readback.startswith({True: "Yes", False: "No", None: "I can't"}[truth])

    @invariant()
    def no_unsettled_loss_ran_unasked(self):
        unasked = (e for e in self.bench.log.events if e.type == "decided" and e.rule == "clear")
        assert not [event.text for event in unasked if event.losses and event.text in _UNSETTLED]


PromisesInWords.TestCase.settings = settings(max_examples=60, stateful_step_count=40)
TestPromisesInWords = PromisesInWords.TestCase
Promises.TestCase.settings = settings(max_examples=150, stateful_step_count=40)
TestPromises = Promises.TestCase


def test_nothing_that_a_lying_parser_makes_up_is_lost_unasked():
    bench = Bench(parser=ExternalParser(LyingParser()), threshold=0.5)
    watcher = Watcher(bench.session, bench.clock, lambda event: event in bench.log.events[-9:])
    outcomes = [bench.say(text) for text in ["open the drawer", "where is the egg?"] * 150]
    watcher.check()
    assert sum(decided.irreversible for decided in outcomes) > 10
    assert [d.program for d in outcomes if d.decision == "execute" and d.irreversible] == []
