"""Stand-ins for the parser, the log and the clock."""

from dataclasses import replace

from console.log.writer import LogWriter
from console.session.journal import LogError
from console.session.policy import Policy
from console.session.session import Equipment, Session
from parser.lexicon import Lexicon
from parser.meaning import Candidate, NoProgram, Parse, Reason
from robot_sim.body import InstantBody, TimedBody
from robot_sim.kinds import shipped_kinds
from robot_sim.reader import ProgramError, read_program
from robot_sim.staging import load_scene

_LEXICON = Lexicon(())


class LiteralParser:
    """Reads "(slice tomato) @0.8 | (slice potato) @0.1". Anything else is no command."""

    trained_kinds = frozenset(shipped_kinds())

    def __init__(self, known=None):
        self.known = known or {}

    def parse(self, text, context):
        if text == "crash":
            raise RuntimeError("the parser broke")
        readings = [part.partition("@") for part in self.known.get(text, text).split("|")]
        try:
            candidates = [
                Candidate(read_program(program), float(sure or 0.99))
                for program, _, sure in readings
            ]
        except ProgramError:
            candidates = [Candidate(NoProgram(Reason.NOT_A_COMMAND), 0.99)]
        return Parse(tuple(candidates), _LEXICON.mentions(text.replace("_", " "), context))


class MemoryLog:
    def __init__(self):
        self.events, self.full = [], False

    def append(self, event):
        if self.full:
            raise LogError("the disk is full")
        self.events.append(event)


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


class Bench:
    """A started session with its parts in reach."""

    def __init__(self, scene="kitchen", *, timed=False, parser=None, log=None, **policy):
        self.clock, self.log = Clock(), log or MemoryLog()
        body = TimedBody(self.clock) if timed else InstantBody()
        equipment = Equipment(parser or LiteralParser(), self.log, body, self.clock)
        equipment = replace(equipment, paraphraser=policy.pop("paraphraser", None))
        self.start = load_scene(scene).world
        self.session = Session(self.start, Policy(**{"threshold": 0.95} | policy), equipment)
        self.session.start("tester", "literal")

    @property
    def world(self):
        return self.session.world

    def say(self, *lines):
        return [self.session.submit(line) for line in lines][-1]

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.clock.now += 0.1
            self.session.tick()


def write_log(path, *lines, **policy):
    """A closed log of one session. The result is its head."""
    bench = Bench(log=LogWriter(path), **policy)
    bench.say(*lines)
    bench.session.close()
    bench.log.close()
    return bench.log.head
