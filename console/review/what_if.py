"""Which recorded commands another threshold, policy or model would have decided otherwise."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise, repeat
from typing import NamedTuple

import numpy as np

from console.dialogue.memory import Memory
from console.dialogue.utterance import Utterance
from console.gate.policy import Policy
from console.gate.rules import Decision, decide
from console.log.reader import LogReader
from console.review.replaying import decisions
from console.review.timeline import Entry
from console.session.pipeline import Pipeline
from parser.meaning import DetailedParser

Rewrite = Callable[[Policy], Policy]  # from the policy that was in force to the one to try


class Turn(NamedTuple):
    was: str
    would: str
    answer: str  # the operator's, if there was a readback


@dataclass(frozen=True, slots=True)
class Change:
    entry: Entry
    decision: Decision
    program: str | None

    @property
    def turn(self) -> Turn:
        return Turn(self.entry.decision, self.decision, self.entry.answer)

    def explanation(self) -> str:
        was, entry = self.entry.decision, self.entry
        if self.decision is Decision.CONFIRM and was != "confirm":
            return "would have asked; nobody was asked, so the answer is unknown"
        if self.decision is Decision.EXECUTE and was == "confirm" and self.program == entry.program:
            said = {"yes": "the operator said yes", "no": "THE OPERATOR SAID NO"}.get(
                entry.answer, "no answer was given"
            )
            return f"would have run unasked; {said}"
        other = f" {self.program}" if self.program and self.program != entry.program else ""
        return f"would have been: {self.decision}{other}"


@dataclass(frozen=True)
class Tally:
    decided_otherwise: int = 0
    prompts_gained: int = 0
    prompts_saved: int = 0
    rejected_but_would_run: int = 0

    @classmethod
    def of(cls, turns: Counter[Turn]) -> "Tally":
        def count(fits: Callable[[Turn], bool]) -> int:
            return sum(number for turn, number in turns.items() if fits(turn))

        return cls(
            turns.total(),
            count(lambda turn: turn.would == "confirm" != turn.was),
            count(lambda turn: turn.was == "confirm" != turn.would),
            count(lambda turn: turn == ("confirm", "execute", "no")),
        )

    def __str__(self) -> str:
        text = (
            f"Decided otherwise: {self.decided_otherwise}. "
            f"Prompts gained: {self.prompts_gained}, saved: {self.prompts_saved}."
        )
        if self.prompts_gained:
            text += " Where nobody was asked, the answer is unknown."
        if self.rejected_but_would_run:
            text += f" {self.rejected_but_would_run} that the operator rejected would have run."
        return text


@dataclass(frozen=True)
class Changes:
    """Each is made only when it is asked for: one drag can change a hundred thousand."""

    tally: Tally = field(default_factory=Tally)
    entries: Sequence[Entry] = ()
    would: Mapping[int, Decision] = field(default_factory=dict)  # by seq

    def __iter__(self) -> Iterator[Change]:
        return filter(None, map(self.of, self.entries))

    def of(self, entry: Entry) -> Change | None:
        decision = self.would.get(entry.seq)
        return Change(entry, decision, entry.program) if decision else None

    def among(self, entries: Iterable[Entry]) -> list[Entry]:
        return [entry for entry in entries if entry.seq in self.would]


class WhatIf:
    """Groups commands that differ only in confidence, so that the gate is asked once for many."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        groups: dict[tuple[object, ...], list[Entry]] = defaultdict(list)
        for e in entries:
            if e.bits is not None:
                groups[e.losses, e.victims, e.bits, e.decision, e.answer, id(e.policy)].append(e)
        self._entries = entries
        self._groups = [
            (group[0], np.array([e.confidence for e in group]), np.array([e.seq for e in group]))
            for group in groups.values()
        ]

    def changes(self, rewrite: Rewrite) -> Changes:
        would: dict[int, Decision] = {}
        turns: Counter[Turn] = Counter()
        rewritten = cache(rewrite)
        for first, confidences, seqs in self._groups:
            facts, policy = first.facts(), rewritten(first.policy)
            edges = sorted({0.0, policy.floor, policy.threshold_for(spoken=facts.spoken)})
            for low, high in pairwise([*edges, math.inf]):
                decision, _ = decide(replace(facts, confidence=low), policy)
                if decision != first.decision:
                    changed = seqs[(low <= confidences) & (confidences < high)].tolist()
                    would.update(zip(changed, repeat(decision)))
                    turns[Turn(first.decision, decision, first.answer)] += len(changed)
        return Changes(Tally.of(turns), self._entries, would)


def with_model(
    log: LogReader, entries: Sequence[Entry], parser: DetailedParser, rewrite: Rewrite
) -> Iterator[Change]:
    """Judges each fresh command anew, in its recorded world. Replies depend on the old model's questions."""
    by_seq = {entry.seq: entry for entry in entries}
    for seq, decided, world in decisions(log):
        if seq in by_seq and by_seq[seq].is_command:
            pipeline = Pipeline(parser, rewrite(by_seq[seq].policy))
            utterance = Utterance(decided.text, decided.source, decided.hearing)
            judgement = pipeline.judge(utterance, world, Memory(focus=decided.focus))
            program = str(judgement.command.program) if judgement.command else None
            if (judgement.decision, program) != (decided.decision, decided.program):
                yield Change(by_seq[seq], judgement.decision, program)
