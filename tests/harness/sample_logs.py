"""Logs of simulated operators, in which the parser misreads two commands."""

from collections.abc import Iterable, Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from console.log.writer import LogWriter
from console.session.events import Event, Started
from tests.harness.doubles import Bench

WRONG_RUNS = ("throw away the potato", "slice the lettuce")
_READINGS = {
    "slice the tomato": "(slice tomato) @0.995",
    "slice the bread": "(slice bread) @0.97",
    "heat the egg": "(heat egg) @0.8",
    "put the fork in the sink": "(put fork sink) @0.99",
    "where is the mug": "(where mug) @0.99",
    "throw away the potato": "(put tomato garbage_can) @0.98 | (put potato garbage_can) @0.01",
    "slice the lettuce": "(slice potato) @0.96 | (slice lettuce) @0.03",
}
_LINES = {
    "operator-1": ("slice the tomato", "heat the egg", "yes", "where is the mug", "sing a song"),
    "operator-2": ("put the fork in the sink", WRONG_RUNS[0], "slice the bread"),
    "operator-3": ("heat the egg", "no", WRONG_RUNS[1], "slice the tomato"),
}


def write_events(path: Path, events: Iterable[Event], operator: str) -> None:
    with closing(LogWriter(path)) as log:
        for event in events:
            log.append(replace(event, operator=operator) if isinstance(event, Started) else event)


def write_week(folder: Path, lines: Mapping[str, Iterable[str]] = _LINES) -> list[Path]:
    """One log for each operator. The check of words is left out, so that the misreadings run."""
    paths = []
    for operator, said in lines.items():
        bench = Bench()
        for line in said:
            bench.say(_READINGS.get(line, line))
        bench.session.close()
        paths.append(folder / f"{operator}.sqlite")
        write_events(paths[-1], map(_in_words, bench.log.events), operator)
    return paths


def _in_words(event: Event) -> Event:
    words = {reading: text for text, reading in _READINGS.items()}
    if event.type == "decided" and event.text in words:
        return replace(event, text=words[event.text], words=())
    return event
