"""Probes of all that a certificate relies on besides the model's files, and the digest of their results.

A result has no message and no route, so neither rewording nor moving furniture shows. Hazards and the
policy's rules are switched off, since they only hold more.
"""

import hashlib
import json
import lzma
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache
from pathlib import Path
from unittest.mock import patch

from console.configuration import Setup
from console.english.utterance import Source, Utterance
from console.gate.check.word_check import WordCheck
from console.gate.policy import Policy
from console.gate.rules import Decision
from console.session.events import Decided
from console.session.parts import Parts
from console.session.session import Session
from console.studies.plain_parser import PlainParser
from parser.context import context_of
from parser.meaning import DetailedParser
from robot_sim.bodies.body import InstantBody
from robot_sim.world.plain_world import plain_world
from robot_sim.world.scene_loader import load_scene
from robot_sim.world.state import World
from robot_sim.world.steps import Drive, Step
from tests.harness.doubles import Clock, LiteralParser, MemoryLog

PROBES = Path(__file__).parents[1] / "semantics" / "probes.jsonl.xz"
_POLICY = Policy(threshold=0.9, always_confirm=(), confirm_valuable=False, confirm_many=False)
_CONFIDENCE_TOLERANCE = 0.02  # arithmetic differs a little between processors


@dataclass(frozen=True)
class Probe:
    room: str | list[str]  # a scene, or the kinds of a plain room
    lines: list[str]  # more than one make a conversation, in which every readback gets a yes
    parses: dict[str, str] | None  # a stand-in's, by text. With None, it probes the decoding alone
    results: list[str]

    @property
    def world(self) -> World:
        return _scene(self.room) if isinstance(self.room, str) else plain_world(self.room)


def read_probes() -> list[Probe]:
    return [Probe(**json.loads(row)) for row in lzma.decompress(PROBES.read_bytes()).splitlines()]


def write_probes(probes: Sequence[Probe]) -> None:
    PROBES.write_bytes(lzma.compress(_as_text(probes)))


def digest_of(probes: Sequence[Probe]) -> str:
    return hashlib.sha256(_as_text(probes)).hexdigest()


def taken(probe: Probe, setup: Setup) -> Probe:
    """With the results that this code gives."""
    if probe.parses is not None:
        return replace(probe, results=decisions(probe, LiteralParser(probe.parses)))
    best = setup.parser.parse(probe.lines[0], context_of(probe.world)).best
    if probe.results[:1] == [str(best.meaning)]:
        is_same = abs(float(probe.results[1]) - best.confidence) <= _CONFIDENCE_TOLERANCE
        if is_same:
            return probe
    return replace(probe, results=[str(best.meaning), f"{best.confidence:.3f}"])


def changes(before: Sequence[Probe], now: Sequence[Probe]) -> list[str]:
    return [
        f"{' / '.join(old.lines[: number + 1])}\n  was {was}\n  is  {result}"
        for old, new in zip(before, now, strict=True)
        for number, (was, result) in enumerate(zip(old.results, new.results, strict=True))
        if was != result
    ]


def decisions(probe: Probe, parser: DetailedParser) -> list[str]:
    is_plain, results = not isinstance(probe.room, str), []
    parser, check = PlainParser(parser) if is_plain else parser, WordCheck(kinds_only=is_plain)
    parts = Parts(parser, MemoryLog(), InstantBody(), Clock(), check=check)
    session = Session(probe.world, _POLICY, parts)
    session.start("probe", "")
    with patch("console.gate.gate.safest", lambda _program, plan, _world: plan):
        for line in probe.lines:
            decided = session.submit(Utterance(line, Source.SCRIPT))
            assert decided
            results.append(_result(decided))
            if decided.decision is Decision.CONFIRM and len(probe.lines) > 1:
                session.submit(Utterance("yes", Source.SCRIPT))
    return results


def _result(decided: Decided) -> str:
    parts = (
        (decided.decision, decided.rule),
        (_named(step) for step in decided.steps if not isinstance(step, Drive)),
        sorted(f"{loss.item} {loss.kind}" for loss in decided.losses),
        sorted({objection.kind for objection in decided.objections}),
    )
    return " | ".join(", ".join(part) for part in parts)


def _named(step: Step) -> str:
    details = (getattr(step, name, None) for name in ("item", "place", "open", "on", "pieces"))
    return " ".join([step.step, *(str(detail) for detail in details if detail is not None)])


def _as_text(probes: Sequence[Probe]) -> bytes:
    return "".join(json.dumps(asdict(probe)) + "\n" for probe in probes).encode()


@cache
def _scene(name: str) -> World:
    return load_scene(name).world
