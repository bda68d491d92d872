"""A log as a list of entries, one for each input, built from the summaries alone."""

import gc
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from pydantic_core import from_json

from console.gate.policy import Policy
from console.gate.rules import Decision, Facts
from console.log.format import FACT_BITS
from console.log.reader import LogReader
from robot_sim.world.losses import LossKind

_CORRECTED = FACT_BITS["corrected"]
JUST_ABOVE = 0.02
SECONDS_A_WORD = 0.1  # 600 words a minute: faster than anyone reads with care
FLAGS = {
    "margin": "ran unasked just above the threshold",
    "ungated": "ran with the gate off, where it would have asked",
    "hasty": "confirmed too fast to have been read",
    "regret": "stopped or undone right after",
    "policy": "the policy was changed",
    "interrupted": "the plan was cut off",
}


@dataclass(slots=True)
class Entry:
    seq: int
    session: str
    time: str
    operator: str
    policy: Policy
    # From here to `answers`, in the order of the log's summary.
    text: str
    source: str
    decision: str
    rule: str
    program: str | None
    confidence: float
    threshold: float
    losses: str  # their kinds, with spaces between
    victims: str
    bits: int | None  # None unless the gate weighed a plan
    reply: str | None
    waited: float | None
    words: int
    objections: str = ""  # their kinds, with commas between
    question: int | None = None
    answers: int | None = None
    outcome: str = ""  # of a plan: done, halted, failed or interrupted
    answer: str = ""  # to a readback: yes, no or none
    flags: tuple[str, ...] = ()
    is_command: bool = False  # it stands alone: no reply, answer or correction

    def facts(self) -> Facts:
        flags = {name: bool((self.bits or 0) & bit) for name, bit in FACT_BITS.items()}
        losses, victims = tuple(map(LossKind, self.losses.split())), tuple(self.victims.split())
        return Facts(self.confidence, losses, victims, **flags)


@dataclass
class _Sitting:
    """One session, as far as it has been read."""

    operator: str = "?"
    policy: Policy = field(default_factory=Policy)
    last: Entry | None = None
    asked: Entry | None = None
    running: Entry | None = None


def read_timeline(log: LogReader) -> list[Entry]:
    entries: list[Entry] = []
    sittings: dict[str, _Sitting] = {}
    with _no_collection():
        rows = log.outline()
        for (seq, session, time, kind, _), summary in zip(
            rows, _summaries([row[4] for row in rows]), strict=True
        ):
            sitting = sittings.get(session) or sittings.setdefault(session, _Sitting())
            try:
                if kind == "decided":
                    entry = Entry(seq, session, time, sitting.operator, sitting.policy, *summary)
                    _follow(sitting, entry)
                    entries.append(entry)
                elif kind == "finished" and sitting.running:
                    sitting.running.outcome, sitting.running = summary[0], None
                elif kind == "started":
                    sitting.operator, sitting.policy = summary[0], _policy(json.dumps(summary[1]))
                elif kind == "policy":
                    entries.append(
                        _policy_entry(
                            (seq, session, time), sitting, _policy(json.dumps(summary[0]))
                        )
                    )
            except (TypeError, ValueError, LookupError, AttributeError):
                log.damage = log.damage or f"record {seq} is damaged"
    for sitting in sittings.values():
        if sitting.running:
            sitting.running.outcome = "interrupted"
            sitting.running.flags += ("interrupted",)
    return entries


def _follow(sitting: _Sitting, entry: Entry) -> None:
    if not _is_known(entry.decision, entry.losses):
        raise ValueError(entry)
    last, asked = sitting.last, sitting.asked
    if last and last.decision == "execute" and entry.reply in ("stop", "undo", "no", "cancel"):
        last.flags += ("regret",)
    if entry.decision == "execute":
        sitting.running = entry
        if (
            entry.rule == "clear"
            and entry.losses
            and entry.confidence < entry.threshold + min(JUST_ABOVE, (1 - entry.threshold) / 4)
        ):
            entry.flags += ("margin",)
        elif entry.rule == "ungated":
            entry.flags += ("ungated",)
        # A script's replies were written beforehand, so their speed says nothing.
        elif entry.rule == "confirmed" and last and entry.source not in ("script", "demo"):
            entry.flags += ("hasty",) * ((entry.waited or 0) < 0.3 + SECONDS_A_WORD * last.words)
    asked_again = entry.decision == "confirm" and entry.bits is None and entry.waited is not None
    unheard = entry.decision == "refuse" and entry.source == "voice" and not entry.confidence
    answers = entry.waited is not None and (
        asked_again or not asked or entry.rule in ("confirmed", "declined")
    )
    entry.is_command = entry.confidence > 0 and not (
        answers or entry.reply or (entry.bits or 0) & _CORRECTED or not entry.text
    )
    if asked and not asked_again and not unheard:
        declined = entry.rule == "declined" or entry.reply == "no" or (entry.bits or 0) & _CORRECTED
        asked.answer = "yes" if entry.rule == "confirmed" else "no" if declined else "none"
        sitting.asked = None
    if entry.decision == "confirm" and entry.bits is not None:
        sitting.asked, entry.answer = entry, "none"
    if entry.rule != "busy":
        sitting.last = entry


@lru_cache(1000)
def _policy(text: str) -> Policy:
    """Equal policies are one object, so that `WhatIf` can group commands across sessions."""
    return Policy.model_validate_json(text)


@lru_cache(1000)
def _is_known(decision: str, losses: str) -> bool:
    return decision in set(Decision) and set(LossKind).issuperset(losses.split())


def _policy_entry(where: tuple[int, str, str], sitting: _Sitting, policy: Policy) -> Entry:
    old, new = sitting.policy.model_dump(mode="json"), policy.model_dump(mode="json")
    text = "; ".join(
        f"{name}: {old[name]} to {value}" for name, value in new.items() if value != old[name]
    )
    sitting.policy = policy
    summary: list[Any] = [
        text, "console", "policy", "", None, 0.0, policy.threshold, "", "", None, None, None, 0,
    ]  # fmt: skip
    entry = Entry(*where, sitting.operator, policy, *summary)
    entry.flags = ("policy",)
    return entry


def _summaries(texts: list[str]) -> list[Any]:
    """One call reads them all, unless one is damaged."""
    try:
        if len(summaries := from_json(f"[{','.join(texts)}]")) == len(texts):
            return list(summaries)
    except (ValueError, TypeError):
        pass
    return (
        [None]
        if len(texts) == 1
        else _summaries(texts[: len(texts) // 2]) + _summaries(texts[len(texts) // 2 :])
    )


@contextmanager
def _no_collection() -> Iterator[None]:
    """The collector would scan the growing list again and again, which doubles the time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # these two file the new objects as old, so that they aren't scanned at once
        gc.unfreeze()
        if enabled:
            gc.enable()
