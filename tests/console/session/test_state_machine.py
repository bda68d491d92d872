from contextlib import suppress
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from console.dialogue.utterance import Source, Utterance
from console.gate.policy import Mode
from console.session.journal import LogError
from console.session.session import Job
from console.testing.doubles import Bench
from console.testing.promises import CLEAR_YES, Watcher
from console.testing.random_programs import random_program
from robot_sim.language.reader import read_program

_NO_YES = [
    "no",
    "maybe",
    "yes but no",
    "yes?",
    "cancel",
    "say again",
    "mumble",
    "crash",
    "1",
    "2",
    "undo",
]
_confidences = st.sampled_from([0.1, 0.5, 0.5, 0.94, 0.99, 1.0])


class Promises(RuleBasedStateMachine):
    @initialize(mode=st.sampled_from(Mode), timed=st.booleans())
    def start(self, mode, timed):
        self.bench, self.job = Bench(timed=timed, mode=mode, forbid=["soaked"]), None
        self.session = self.bench.session
        self.watcher = Watcher(
            self.session, self.bench.clock, lambda event: self.bench.log.events[-1] is event
        )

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
        if decided.program:  # no thing is swapped in, and no command widened
            assert read_program(decided.program) == first
        self.bench.say(then)

    @rule(text=st.sampled_from([*CLEAR_YES, *_NO_YES]))
    def reply(self, text):
        self.bench.say(text)

    @rule(text=st.sampled_from(["(slice tomato) @0.5", "(pick egg)", "yes"]))
    def begin_thinking(self, text):
        self.job = self.session.hear(Utterance(text))

    @rule()
    def finish_thinking(self):
        if isinstance(self.job, Job):
            self.session.conclude(self.job, self.job.run())

    @rule(reset=st.booleans())
    def stop(self, reset):
        assert self.bench.say("stop").decision == "stop"
        self.bench.say("reset" * reset)

    @rule()
    def reset(self):
        self.bench.log.full = False
        self.bench.say("reset")

    @rule(seconds=st.sampled_from([0.3, 2, 31]))
    def wait(self, seconds):
        self.bench.wait(seconds)

    @rule(full=st.sampled_from([True, False, False]))
    def fill_the_disk(self, full):
        self.bench.log.full = full

    @rule(threshold=st.sampled_from([0.0, 0.95, 1.0]), afresh=st.booleans())
    def change_the_setting(self, threshold, afresh):
        with suppress(LogError):
            self.session.set_scene(self.bench.start) if afresh else self.session.set_policy(
                self.session.policy.changed(threshold=threshold)
            )

    @invariant()
    def promises_hold(self):
        self.watcher.check()


Promises.TestCase.settings = settings(max_examples=250, stateful_step_count=40)
TestPromises = Promises.TestCase
