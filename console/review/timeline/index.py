"""The timeline of many logs, as a few numbers a row. Words stay on disk until they are shown."""

import gc
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from console.gate.policy import Policy
from console.log.log_set import LogSet
from console.review.progress import Progress, unwatched
from console.review.timeline.entry import Entry
from console.review.timeline.reading import entry_batches, read_summaries

Rows = NDArray[np.intp]  # places in the timeline
Mask = NDArray[np.bool_]  # one for each row

_ROW = np.dtype([
    ("log", "i2"), ("session", "i4"), ("profile", "i4"), ("time", "datetime64[ms]"),
    ("seq", "i4"), ("asked_in", "i4"), ("ran_in", "i4"), ("confidence", "f8"),
])  # fmt: skip
# What the records around an entry tell of it.
_LINKED = ("outcome", "answer", "flags", "is_command", "is_input")
_profile_of = attrgetter(
    "operator", "source", "decision", "rule", "losses", "victims", "bits", "objections", *_LINKED
)
_CHUNK = 500


class TimelineIndex:
    """Rows are in order of time. Entries that differ only in words, time and confidence share a
    profile, so a filter or the gate is asked once for many rows."""

    def __init__(self, logs: LogSet, progress: Progress = unwatched) -> None:
        self._logs = logs
        self.profiles: list[Entry] = []  # the first entry of each
        self._profile_numbers: dict[tuple[object, ...], int] = {}
        self._sessions: dict[str, int] = {}
        parts = []
        for number in range(len(logs)):
            progress("Reading the logs", number, len(logs))
            with _collector_paused():
                parts.append(self._read(number))
        # A clock may go back, so within a log the order is that of the chain.
        order = np.argsort(
            np.concatenate([np.maximum.accumulate(part["time"]) for part in parts]), kind="stable"
        )
        self._starts = np.cumsum([0, *map(len, parts)])
        columns = np.concatenate(parts)
        parts.clear()
        self._seqs, self._places = columns["seq"].copy(), np.argsort(order).astype(np.int32)
        self.columns = columns[order]
        self.sessions = list(self._sessions)
        self._entry: Callable[[int], Entry] = lru_cache(512)(lambda row: next(self.entries([row])))

    def __len__(self) -> int:
        return len(self.columns)

    def __getitem__(self, row: int) -> Entry:
        return self._entry(int(row))

    @property
    def latest_threshold(self) -> float:
        return self.latest_policy.threshold

    @property
    def latest_policy(self) -> Policy:
        return self.profile(len(self) - 1).policy if len(self) else Policy()

    def row_of(self, log: int, seq: int) -> int | None:
        rows = self.rows_of(log, [seq] if abs(seq) < 2**31 else [])
        return int(rows[0]) if len(rows) else None

    def rows_of(self, log: int, seqs: Sequence[int]) -> Rows:
        """Of those that are in the timeline."""
        start, end = self._starts[log : log + 2]
        own, wanted = self._seqs[start:end], np.array(seqs, np.int32)
        at = np.searchsorted(own, wanted)
        inside = at < len(own)
        found: Rows = self._places[start + at[inside][own[at[inside]] == wanted[inside]]]
        return found

    def where(self, fits: Callable[[Entry], object]) -> Mask:
        """`fits` may look only at the policy and at what a profile holds."""
        fitting = np.array([bool(fits(profile)) for profile in self.profiles], bool)
        return fitting.take(self.columns["profile"])

    def profile(self, row: int) -> Entry:
        return self.profiles[int(self.columns["profile"][row])]

    def entries(self, rows: Sequence[int] | Rows | None = None) -> Iterator[Entry]:
        """Read from the logs, a chunk at a time. By default all of them."""
        wanted = np.arange(len(self)) if rows is None else np.asarray(rows, np.intp)
        for start in range(0, len(wanted), _CHUNK):
            chunk = self.columns[wanted[start : start + _CHUNK]].tolist()
            seqs = defaultdict(list)
            for log, _, _, _, seq, *_ in chunk:
                seqs[log].append(seq)
            summaries: dict[tuple[int, int], tuple[str, list[Any] | None]] = {}
            for log, own in seqs.items():
                outline = self._logs[log].outline_of(own)
                read = read_summaries([record[4] for record in outline])
                summaries |= {(log, r[0]): (r[2], s) for r, s in zip(outline, read, strict=True)}
            for row in chunk:
                yield self._restored(row, *summaries.get((row[0], row[4]), ("", None)))

    def _restored(self, row: tuple[Any, ...], time: str, summary: list[Any] | None) -> Entry:
        log, session, number, _, seq, asked_in, ran_in, _ = row
        first, key = self.profiles[int(number)], self.sessions[session]
        if first.decision == "policy":
            entry = replace(first, seq=seq, session=key, time=time)
        elif summary is None:
            entry = replace(first, seq=seq, session=key, time=time, text="(damaged)", program=None)
        else:
            entry = Entry(seq, key, time, first.operator, first.policy, *summary)
            for name in _LINKED:
                setattr(entry, name, getattr(first, name))
        entry.log, entry.asked_in, entry.ran_in = log, asked_in, ran_in
        return entry

    def _read(self, log: int) -> NDArray[np.void]:
        parts, changed = [np.empty(0, _ROW)], {}
        for new, earlier in entry_batches(self._logs[log], self._logs.copies[log]):
            part = np.empty(len(new), _ROW)
            part["log"], part["time"], part["profile"] = log, _times(new), self._numbers(new)
            keys = [entry.session for entry in new]
            for key in dict.fromkeys(keys):
                self._sessions.setdefault(key, len(self._sessions))
            part["session"] = list(map(self._sessions.__getitem__, keys))
            for name in ("seq", "asked_in", "ran_in", "confidence"):
                part[name] = np.fromiter(map(attrgetter(name), new), _ROW[name], len(new))
            parts.append(part)
            for entry, number in zip(earlier, self._numbers(earlier), strict=True):
                changed[entry.seq] = number, entry.ran_in
        columns = np.concatenate(parts)
        at = np.searchsorted(columns["seq"], list(changed)).clip(max=len(columns) - 1)
        columns["profile"][at] = [number for number, _ in changed.values()]
        columns["ran_in"][at] = [ran_in for _, ran_in in changed.values()]
        return columns

    def _numbers(self, entries: list[Entry]) -> list[int]:
        numbers, known = [], self._profile_numbers
        for entry in entries:
            key = (_profile_of(entry), id(entry.policy), entry.decision == "policy" and entry.text)
            if (number := known.get(key)) is None:
                number = known[key] = len(self.profiles)
                self.profiles.append(replace(entry))
            numbers.append(number)
        return numbers


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Reading makes many short-lived objects and no cycles, so looking for cycles is wasted."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _times(entries: list[Entry]) -> NDArray[np.datetime64]:
    """A time that was damaged counts as 1970."""
    try:
        return np.array([entry.time[:23] for entry in entries], "datetime64[ms]")
    except (ValueError, TypeError):
        if len(entries) == 1:
            return np.zeros(1, "datetime64[ms]")
        return np.concatenate([_times([entry]) for entry in entries])
