"""Reads a log as entries, from the summaries alone, and links each to the records around it."""

import json
import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from pydantic_core import from_json

from console.gate.policy import Policy
from console.gate.rules import Decision
from console.log.format import FACT_BITS
from console.log.reader import LogReader
from console.review.timeline.entry import Entry
from robot_sim.world.kinds import shipped_kinds
from robot_sim.world.losses import LossKind

JUST_ABOVE = 0.02
SECONDS_A_WORD = 0.1  # 600 words a minute: faster than anyone reads with care
MISSED_WITHIN = 10  # inputs
EVEN_CHANCE = 0.5
_MOST_TIMED = 100  # a cancelled timer stays among them
_CORRECTED = FACT_BITS["corrected"]
_GRAVE = FACT_BITS["valuable"] | FACT_BITS["many"]
_PUT = re.compile(r"\(put (.+) \w+\)")
_GONE = frozenset((LossKind.DISCARDED, LossKind.BROKEN, LossKind.SOAKED))
_QUESTIONS = frozenset(("confirm", "clarify"))
_REGRETS = frozenset(("stop", "undo", "no", "cancel"))
_NO_COMMANDS = frozenset(("pause", "kept", "resumed"))  # rules


@dataclass(slots=True)
class _Session:
    """One session as far as it has been read, with the entries that later records may change."""

    operator: str = "?"
    policy: Policy = field(default_factory=Policy)
    last: Entry | None = None
    asked: Entry | None = None  # the readback that waits for a yes
    put: Entry | None = None  # the last question of any sort
    paused: Entry | None = None  # words that paused the robot, and are yet to be judged
    pending: tuple[Entry, ...] = ()  # a command and the choices that followed, before it runs
    running: tuple[Entry, ...] = ()  # the decision that set a plan off, and those that resumed it
    kept: tuple[str, ...] = ()
    ordered: str = ""  # the words of the last command that ran
    inputs: int = 0
    losing: tuple[tuple[int, Entry], ...] = ()  # recent plans that lost things, each with `inputs`
    timed: tuple[Entry, ...] = ()  # the commands behind timers that may be yet to fire

    def unsettled(self) -> Iterator[Entry]:
        losing = (entry for _, entry in self.losing)
        open_ = (self.last, self.asked, self.paused, *self.pending, *self.running, *losing)
        return filter(None, (*open_, *self.timed))


def read_timeline(log: LogReader) -> list[Entry]:
    """All in memory, for a short log. `TimelineIndex` serves long ones."""
    return [entry for new, _ in entry_batches(log) for entry in new]


def entry_batches(
    log: LogReader, skipped: Container[str] = ()
) -> Iterator[tuple[list[Entry], list[Entry]]]:
    """New entries, each time with the earlier ones that may have changed. `skipped` are sessions."""
    sessions: dict[str, _Session] = {}
    live: dict[str, _Session] = {}
    for rows in log.outline():
        new: list[Entry] = []
        earlier = [entry for session in live.values() for entry in session.unsettled()]
        for (seq, key, time, kind, _), summary in zip(
            rows, read_summaries([row[4] for row in rows]), strict=True
        ):
            if (session := live.get(key)) is None:
                if key in skipped:
                    continue
                session = live[key] = sessions.setdefault(key, _Session())
            try:
                if kind == "decided":
                    entry = Entry(seq, key, time, session.operator, session.policy, *summary)
                    _follow(session, entry)
                    new.append(entry)
                elif kind == "ended":
                    _interrupt(live.pop(key))
                else:
                    new += _other_record((seq, key, time), kind, session, summary)
            except (TypeError, ValueError, LookupError, AttributeError):
                log.damage = log.damage or f"record {seq} is damaged"
        yield new, earlier
    earlier = [entry for session in live.values() for entry in session.unsettled()]
    for session in live.values():
        _interrupt(session)
    yield [], earlier


def read_summaries(texts: list[str]) -> list[Any]:
    """One call reads them all, unless one is damaged: that one is None."""
    try:
        summaries: list[Any] = from_json(f"[{','.join(texts)}]")
        if len(summaries) == len(texts):
            return summaries
    except (ValueError, TypeError):
        pass
    half = len(texts) // 2
    return read_summaries(texts[:half]) + read_summaries(texts[half:]) if half else [None]


def _other_record(
    where: tuple[int, str, str], kind: str, session: _Session, summary: Any
) -> list[Entry]:
    if kind == "finished":
        for running in session.running:
            running.outcome = summary[0]
        session.running = ()
    elif kind == "checkpoint" and summary:  # the scene starts afresh
        session.losing, session.ordered = (), ""
    elif kind == "started":
        session.operator, session.policy = summary[0], _policy(json.dumps(summary[1]))
    return [_policy_entry(where, session, summary[0])] if kind == "policy" else []


def _follow(session: _Session, entry: Entry) -> None:
    if not _is_known(entry.decision, entry.losses):
        raise ValueError(entry)
    is_due = entry.source == "timer"
    entry.is_input = not is_due and (entry.text != "" or entry.source != "console")
    if session.paused or session.kept or entry.decision == "pause":
        _count_once(session, entry)
    last = session.last
    if entry.reply in _REGRETS and last and last.decision == "execute":
        last.flags += ("regret",)
    _look_back(session, entry)
    answering = (entry.waited is not None or session.asked) and _link_answer(session, entry)
    corrected = (entry.bits or 0) & _CORRECTED
    entry.is_command = (entry.confidence > 0 and not is_due) and not (
        answering or entry.reply or corrected or not entry.text or entry.rule in _NO_COMMANDS
    )
    _note_pending(session, entry)
    if entry.decision == "execute":
        _set_off(session, entry)
    elif entry.decision in _QUESTIONS:
        session.put = entry
        if entry.decision == "confirm" and entry.bits is not None:
            session.asked, entry.answer = entry, "none"
    if entry.rule != "busy" and entry.decision != "pause":
        session.last = entry


def _note_pending(session: _Session, entry: Entry) -> None:
    if entry.source == "timer":
        _link_timer(session, entry)
    elif entry.is_command or (entry.bits or 0) & _CORRECTED or (entry.reply and entry.weighed):
        session.pending = (entry,)
    elif entry.weighed:
        session.pending += (entry,)
    if (entry.decision, entry.rule) == ("answer", "timer"):
        session.timed = (*session.timed, *session.pending[:1])[-_MOST_TIMED:]


def _link_timer(session: _Session, entry: Entry) -> None:
    """The run belongs to the command that set the timer, which is the one that gets the verdict."""
    setter = next((each for each in reversed(session.timed) if each.text == entry.set_by), None)
    session.timed = tuple(each for each in session.timed if each is not setter)
    session.pending = (setter, entry) if setter else (entry,)
    entry.asked_in = setter.seq if setter else 0


def _look_back(session: _Session, entry: Entry) -> None:
    """What an operator says next is the best sign that a run was not what they wanted."""
    if not entry.is_input or entry.reply or entry.decision == "pause":
        return
    session.inputs += 1
    last = session.last
    if last and last.decision == "execute" and last.rule != "resumed":
        is_repeated = entry.text == session.ordered and entry.decision != "execute"
        last.flags += ("restated",) * bool(is_repeated or (entry.bits or 0) & _CORRECTED)
        last.flags += ("sought",) * _seeks(entry, last)
    if session.losing and session.inputs - session.losing[0][0] > MISSED_WITHIN:
        session.losing = session.losing[1:]
    if entry.decision != "execute":
        for _, run in session.losing:
            if "missed" not in run.flags and _misses(entry, run):
                run.flags += ("missed",)


def _seeks(entry: Entry, run: Entry) -> bool:
    """It asks for the thing that the run has just put somewhere, or where that is."""
    put = None if run.losses else _PUT.fullmatch(run.program or "")
    return bool(put and entry.program in (f"(where {put[1]})", f"(give {put[1]})"))


def _misses(entry: Entry, run: Entry) -> bool:
    """People go on talking of what was cut, cooked or poured, so there only a refusal counts."""
    is_gone = not _GONE.isdisjoint(run.losses.split()) and entry.decision != "confirm"
    said = f"{entry.text} {entry.program or ''}"
    return (is_gone or entry.decision == "refuse") and bool(_naming(run.victims).search(said))


@lru_cache(1000)
def _naming(victims: str) -> re.Pattern[str]:
    kinds = shipped_kinds()
    names = {
        name
        for key in victims.split()
        for name in (key, key.replace("_", " "), *(kinds[key].names if key in kinds else ()))
    }
    return re.compile(rf"\b({'|'.join(map(re.escape, names))})(e?s)?\b", re.IGNORECASE)


def _count_once(session: _Session, entry: Entry) -> None:
    """Words that pause the robot are logged again when judged, and a kept command once more."""
    paused, session.paused = session.paused, None
    if paused and entry.is_input and paused.text in ("", entry.text):
        paused.is_input = False
    if entry.rule == "pause":
        session.paused = entry
    elif entry.rule == "kept":
        session.kept += (entry.text,)
    elif entry.decision == "stop":
        session.kept = ()
    elif (
        entry.is_input
        and entry.text
        and (at := [n for n, text in enumerate(session.kept) if entry.text in text])
    ):
        entry.is_input = paused is not None
        session.kept = session.kept if paused else session.kept[at[0] + 1 :]


def _link_answer(session: _Session, entry: Entry) -> bool:
    """Whether it answers a question, rather than putting a new command in its place."""
    asked, put, waited = session.asked, session.put, entry.waited is not None
    asked_again = entry.decision == "confirm" and entry.bits is None and waited
    settles = entry.rule in ("confirmed", "declined")
    answering = waited and (asked_again or settles or not asked)
    if put and put.question is not None:  # since format 2 the log says which, if any
        if entry.answers == put.question:
            entry.asked_in = put.seq
        elif not asked_again and not settles:
            answering = False
    elif put and waited and (answering or entry.reply or (entry.bits or 0) & _CORRECTED):
        entry.asked_in = put.seq
    unheard = entry.decision == "refuse" and entry.source == "voice" and not entry.confidence
    if asked and not asked_again and not unheard:
        declined = entry.rule == "declined" or entry.reply == "no" or (entry.bits or 0) & _CORRECTED
        asked.answer = "yes" if entry.rule == "confirmed" else "no" if declined else "none"
        session.asked = None
    return answering


def _set_off(session: _Session, entry: Entry) -> None:
    session.running += (entry,)
    if entry.rule == "resumed":
        return
    entry.ran_in = entry.seq
    for command in session.pending:
        command.ran_in = entry.seq
    weighed = session.pending[-1] if session.pending else entry
    session.ordered, session.pending = (*session.pending, entry)[0].text, ()
    if weighed.victims:
        session.losing += ((session.inputs, weighed),)
    entry.flags += ("objected",) * bool(entry.rule == "confirmed" and weighed.objections)
    entry.flags += ("overridden",) * bool((weighed.bits or 0) & FACT_BITS["taught"])
    entry.flags += ("hazard",) * bool((weighed.bits or 0) & FACT_BITS["hazard"])
    entry.flags += ("grave",) * bool((weighed.bits or 0) & _GRAVE)
    if entry.rule == "clear":
        entry.flags += ("unsure",) * (entry.confidence < EVEN_CHANCE)
        margin = min(JUST_ABOVE, (1 - entry.threshold) / 4) if entry.losses else None
        if margin is not None and entry.confidence < entry.threshold + margin:
            entry.flags += ("margin",)
    elif entry.rule == "ungated":
        entry.flags += ("ungated",)
    # A script's replies were written beforehand, so their speed says nothing.
    elif entry.rule == "confirmed" and session.last and entry.source not in ("script", "demo"):
        hasty = (entry.waited or 0) < 0.3 + SECONDS_A_WORD * session.last.words
        entry.flags += ("hasty",) * hasty


def _interrupt(session: _Session) -> None:
    for entry in session.running:
        entry.outcome = "interrupted"
        entry.flags += ("interrupted",)
    session.running = ()


@lru_cache(1000)
def _policy(text: str) -> Policy:
    """Equal policies are one object, so that commands can be grouped across sessions."""
    return Policy.model_validate_json(text)


@lru_cache(1000)
def _is_known(decision: str, losses: str) -> bool:
    return decision in set(Decision) and set(LossKind).issuperset(losses.split())


def _policy_entry(where: tuple[int, str, str], session: _Session, logged: object) -> Entry:
    policy = _policy(json.dumps(logged))
    old, new = session.policy.model_dump(mode="json"), policy.model_dump(mode="json")
    text = "; ".join(
        f"{name}: {old[name]} to {value}" for name, value in new.items() if value != old[name]
    )
    session.policy = policy
    summary: list[Any] = [
        text, "console", "policy", "", None, 0.0, policy.threshold, "", "", None, None, None, 0,
    ]  # fmt: skip
    entry = Entry(*where, session.operator, policy, *summary)
    entry.flags = ("policy",)
    return entry
