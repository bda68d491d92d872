"""Stand-ins for the parser, the log and the clock."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from console.english.said import Said
from console.english.utterance import Hearing, Source, Utterance
from console.gate.check.word_check import WordCheck
from console.gate.policy import Policy
from console.log.writer import LogWriter
from console.session.events import Event
from console.session.journal import LogError
from console.session.parts import Parts
from console.session.session import Session
from parser.lexicon import Lexicon
from parser.meaning import Amendment, Candidate, Context, NoProgram, Parse, Reason
from robot_sim.bodies.body import InstantBody, TimedBody
from robot_sim.language.program import Program
from robot_sim.language.reader import ProgramError, read_program, read_thing
from robot_sim.language.verbs import Role
from robot_sim.world.kinds import shipped_kinds
from robot_sim.world.scene_loader import load_scene
from robot_sim.world.state import World

_LEXICON = Lexicon(())


class LiteralParser:
    """Reads "(slice tomato) @0.8 | (slice potato) @0.1". Anything else is no command."""

    trained_kinds = frozenset(shipped_kinds())

    def __init__(self, known: Mapping[str, str] | None = None) -> None:
        self.known = known or {}

    def parse(self, text: str, context: Context) -> Parse:
        if text == "crash":
            raise RuntimeError("the parser broke")
        readings = [part.partition("@") for part in self.known.get(text, text).split("|")]
        try:
            candidates = [
                Candidate(_meaning(program.strip(), context), float(sure or 0.99))
                for program, _, sure in readings
            ]
        except ProgramError:
            candidates = [Candidate(NoProgram(Reason.NOT_A_COMMAND), 0.99)]
        return Parse(tuple(candidates), _LEXICON.mentions(text.replace("_", " "), context))


def _meaning(text: str, context: Context) -> Program | Amendment:
    found = re.fullmatch(r"\((likewise|amend_(\w+)) (.+)\)", text)
    if found is None:
        return read_program(text, context.world.room.verbs if context.world else ())
    return Amendment(Role(found[2] or Role.THING), read_thing(found[3]), additive=not found[2])


class SureParser:
    """Someone else's parser, which gives one program at 0.99 whatever is said."""

    def __init__(self, program: object) -> None:
        self._program = str(program)

    def parse(self, text: str, world: World) -> list[tuple[str, float]]:
        return [(self._program, 0.99)]


class MemoryLog:
    def __init__(self) -> None:
        self.events: list[Event] = []
        self.full = False

    def append(self, event: Event) -> None:
        if self.full:
            raise LogError("the disk is full")
        self.events.append(event)


class Clock:
    now = 0.0

    def __call__(self) -> float:
        return self.now

    def sleep(self, seconds: float) -> None:
        self.now += seconds


class Bench:
    """A started session with its parts in reach."""

    def __init__(
        self,
        scene: str = "kitchen",
        *,
        timed: bool = False,
        parser: Any = None,
        log: Any = None,
        household: Path | None = None,
        **policy: Any,
    ) -> None:
        self.clock, self.log = Clock(), log or MemoryLog()
        body = policy.pop("body", None) or (TimedBody(self.clock) if timed else InstantBody())
        parser = parser or LiteralParser()
        # A literal program has no words to check.
        checked = policy.pop("checked", not isinstance(parser, LiteralParser))
        parts = Parts(
            parser,
            self.log,
            body,
            self.clock,
            policy.pop("paraphraser", None),
            WordCheck(enabled=checked),
            self.clock.sleep,
        )
        self.start = load_scene(scene).world
        self.session = Session(
            self.start, Policy(**{"threshold": 0.95, **policy}), parts, household
        )
        self.session.start("tester", "literal")

    @property
    def world(self) -> World:
        return self.session.world

    def say(self, *lines: str | Utterance) -> Any:
        return [self.session.submit(line) for line in lines][-1]

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds * 10)):
            self.clock.now += 0.1
            self.session.tick()


def write_log(path: Path, *lines: str, **policy: Any) -> str:
    """A closed log of one session. The result is its head."""
    log = LogWriter(path)
    bench = Bench(log=log, **policy)
    bench.say(*lines)
    bench.session.close()
    log.close()
    return log.head


def spoken(hearing: Hearing) -> Said:
    return Said.of(Utterance(hearing.alternatives[0][0], Source.VOICE, hearing))
