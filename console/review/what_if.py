"""Which recorded commands another threshold, policy or model would have decided otherwise."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from console.log.reader import LogReader
from console.review.replaying import decisions
from console.review.timeline import Entry
from console.session.gate import Decision, decide
from console.session.judge import Judge, context_of
from console.session.policy import Policy
from console.session.utterance import Utterance
from console.session.weighing import Scales
from parser.meaning import Parser

Rewrite = Callable[[Policy], Policy]  # from the policy that was in force to the one to try
_DECISIONS = tuple(Decision)


@dataclass(frozen=True, slots=True)
class Change:
    entry: Entry
    decision: Decision
    program: str | None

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


def tally(changes: Sequence[Change]) -> dict[str, int]:
    gained = sum(c.decision is Decision.CONFIRM and c.entry.decision != "confirm" for c in changes)
    saved = [
        c for c in changes if c.entry.decision == "confirm" and c.decision is not Decision.CONFIRM
    ]
    return {
        "decided_otherwise": len(changes),
        "prompts_gained": gained,
        "prompts_saved": len(saved),
        "rejected_but_would_run": sum(
            c.entry.answer == "no" and c.decision is Decision.EXECUTE for c in saved
        ),
    }


def summary(changes: Sequence[Change]) -> str:
    counts = tally(changes)
    text = (
        f"Decided otherwise: {len(changes)}. "
        f"Prompts gained: {counts['prompts_gained']}, saved: {counts['prompts_saved']}."
    )
    if counts["prompts_gained"]:
        text += " Where nobody was asked, the answer is unknown."
    if counts["rejected_but_would_run"]:
        text += f" {counts['rejected_but_would_run']} that the operator rejected would have run."
    return text


class WhatIf:
    """Groups commands that differ only in confidence, so that the gate is asked once for many."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        groups: dict[tuple[object, ...], list[Entry]] = defaultdict(list)
        policies: dict[int, int] = {}
        alike: dict[Policy, int] = {}
        for entry in entries:
            if entry.bits is not None:
                key = policies.get(id(entry.policy))
                if key is None:
                    key = policies[id(entry.policy)] = alike.setdefault(entry.policy, len(alike))
                groups[entry.losses, entry.victims, entry.bits, key].append(entry)
        self._groups: list[tuple[list[Entry], NDArray[np.float64], NDArray[np.int64]]] = [
            (
                group,
                np.array([e.confidence for e in group]),
                np.array([_DECISIONS.index(Decision(e.decision)) for e in group]),
            )
            for group in groups.values()
        ]

    def changes(self, rewrite: Rewrite) -> list[Change]:
        changes: list[Change] = []
        rewritten: dict[Policy, Policy] = {}
        for group, confidences, recorded in self._groups:
            facts, old = group[0].facts(), group[0].policy
            policy = rewritten.get(old) or rewritten.setdefault(old, rewrite(old))
            edges = sorted({0.0, policy.floor, policy.threshold_for(spoken=facts.spoken)})
            outcomes = np.array(
                [_DECISIONS.index(decide(replace(facts, confidence=e), policy)[0]) for e in edges]
            )
            decided = outcomes[np.searchsorted(edges, confidences, side="right") - 1]
            differing = np.flatnonzero(decided != recorded)
            pairs = zip(differing.tolist(), decided[differing].tolist(), strict=True)
            changes += [Change(group[n], _DECISIONS[d], group[n].program) for n, d in pairs]
        return changes


def with_model(
    log: LogReader, entries: Sequence[Entry], parser: Parser, rewrite: Rewrite
) -> Iterator[Change]:
    """Judges each fresh command anew, in its recorded world. Replies depend on the old model's questions."""
    by_seq = {entry.seq: entry for entry in entries}
    for seq, decided, world in decisions(log):
        if seq in by_seq and by_seq[seq].is_command:
            scales = Scales(world, rewrite(by_seq[seq].policy), parser.trained_kinds, decided.focus)
            judgement = Judge(parser, scales, context_of(world)).judge(
                Utterance(decided.text, decided.source, decided.hearing)
            )
            program = str(judgement.proposal.program) if judgement.proposal else None
            if (judgement.decision, program) != (decided.decision, decided.program):
                yield Change(by_seq[seq], judgement.decision, program)
