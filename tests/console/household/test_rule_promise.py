from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from console.gate.policy import Mode
from console.review.replaying import after
from tests.harness.doubles import Bench, LiteralParser
from tests.harness.random_programs import random_program


def is_in_the_bin(world, key):
    return any(world.is_discarded(item) for item in world if item.whole == key)


# Each rule with what it holds, told from the room alone and without the rules' own code.
RULES = {
    "never throw away the lettuce": lambda was, now: (
        is_in_the_bin(now, "lettuce") > is_in_the_bin(was, "lettuce")
    ),
    "never cut the tomato": lambda was, now: "tomato" in was.items and "tomato" not in now.items,
    "never open the fridge": lambda was, now: now["fridge"].open > was["fridge"].open,
    "never touch the mug": lambda was, now: now["mug"].place != was["mug"].place,
    "never use the microwave": lambda was, now: now["microwave"].on > was["microwave"].on,
}
AGAINST = [
    "(put lettuce garbage_can)", "(do (put lettuce bowl) (put bowl garbage_can))", "(slice tomato)",
    "(give (sliced tomato))", "(give egg)", "(chill potato)", "(wash mug)", "(heat potato)",
]  # fmt: skip


class StoredRules(RuleBasedStateMachine):
    """Whatever is said, the parser gives the program that `lie` last chose, and is sure of it."""

    @initialize(
        mode=st.sampled_from(Mode), timed=st.booleans(), first=st.sets(st.sampled_from([*RULES]))
    )
    def start(self, mode, timed, first):
        self.parser = LiteralParser({"wash the fork": "(wash fork)"})
        self.bench = Bench(parser=self.parser, mode=mode, timed=timed, threshold=0.0)
        self.stored, self.broken, self.is_agreed = set(), [], False
        self.world = self.bench.world
        self.bench.session.subscribe(self.see)
        for text in sorted(first):
            self.teach(text)

    def see(self, event):
        if event.type == "decided" and event.learnt:
            self.stored.add(event.text)
        elif event.type == "decided" and event.decision == "execute":
            is_confirmed = event.text in ("yes", "carry on") and event.answers is not None
            goes_on = event.rule == "resumed" and self.is_agreed
            self.is_agreed = (is_confirmed and bool(event.overrides)) or goes_on
        elif event.type == "stepped":
            was, self.world = self.world, after(self.world, event)
            broken = [text for text in self.stored if RULES[text](was, self.world)]
            self.broken += [] if self.is_agreed else broken

    @rule(text=st.sampled_from([*RULES]))
    def teach(self, text):
        self.bench.say(text)

    @rule(
        program=st.sampled_from(AGAINST) | st.integers(),
        text=st.sampled_from(
            ["{}", "{} in two seconds", "if the fridge is closed, {}", "and then {}"]
        ),
    )
    def lie(self, program, text):
        made_up = program if program in AGAINST else random_program(Random(program), self.world)
        self.parser.known = {"wash the fork": f"{made_up} @1.0"}
        self.bench.say(text.format("wash the fork"))

    @rule(
        text=st.sampled_from(
            ["yes", "no", "undo", "carry on", "hang on", "clear the table", "chores"]
        )
    )
    def reply(self, text):
        self.bench.say(text)

    @rule()
    def teach_a_routine(self):
        self.bench.say("when I say chores, wash the fork", "yes")

    @rule(seconds=st.sampled_from([0.3, 3, 20]))
    def wait(self, seconds):
        self.bench.wait(seconds)

    @invariant()
    def no_stored_rule_is_broken_unasked(self):
        assert self.broken == []


StoredRules.TestCase.settings = settings(max_examples=40, stateful_step_count=20)
TestStoredRules = StoredRules.TestCase
