"""The things that runs really lost or moved, by the steps that were taken."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from console.log.log_set import LogSet
from console.review.timeline.index import Mask, TimelineIndex
from console.session.events import Stepped
from robot_sim.world.kinds import shipped_kinds
from robot_sim.world.state import Item
from robot_sim.world.steps import Drop, Grasp, Release


@dataclass(frozen=True)
class Handled:
    lost: tuple[str, ...] = ()
    moved: tuple[str, ...] = ()  # and not lost

    @classmethod
    def by(cls, steps: Sequence[Stepped]) -> Self:
        losses = [loss for stepped in steps for loss in stepped.losses]
        gone = {loss.item for loss in losses if not loss.liquid}
        lost = tuple(dict.fromkeys(loss.name for loss in losses))
        items = [item for stepped in steps for item in _moved(stepped) if item.id not in gone]
        liquids = [item.liquid for item in items if item.liquid and item.liquid not in lost]
        return cls(lost, tuple(dict.fromkeys((*(_name(item.kind) for item in items), *liquids))))

    def notes(self) -> list[str]:
        lists = {"lost": self.lost, "moved": self.moved}
        return [f"{title}: {', '.join(names)}" for title, names in lists.items() if names]


def rows_handling(name: str, logs: LogSet, timeline: TimelineIndex) -> Mask:
    """The commands and replies behind each run that lost or moved a thing or liquid of this name."""
    name = name.casefold().strip().removeprefix("the ")
    kinds = {key for key, kind in shipped_kinds().items() if name in (*kind.names, kind.plural)}
    kinds |= {name.replace(" ", "_"), name.replace(" ", "_").removesuffix("s")}  # a scene's own
    columns, found = timeline.columns, np.zeros(len(timeline), bool)
    numbers = {key: number for number, key in enumerate(timeline.sessions)}
    for number, log in enumerate(logs):
        ran = np.flatnonzero((columns["log"] == number) & (columns["ran_in"] > 0))
        runs = _placed(columns["session"][ran], columns["ran_in"][ran])
        steps = [(numbers[key], seq) for key, seq in log.handling(kinds, name) if key in numbers]
        if steps and len(runs):
            starts = np.unique(runs)
            at = np.searchsorted(starts, _placed(*np.array(steps).T)) - 1
            found[ran[np.isin(runs, starts[at[at >= 0]])]] = True
    return found


def _moved(stepped: Stepped) -> list[Item]:
    if not isinstance(step := stepped.step, Grasp | Release | Drop):
        return []
    return [*(item for item in stepped.changed if item.id == step.item), *stepped.carried]


def _placed(sessions: np.ndarray, seqs: np.ndarray) -> np.ndarray:
    """One number each, in whose order a step comes after the decision that set it off."""
    placed: np.ndarray = (sessions.astype(np.int64) << 32) + seqs
    return placed


def _name(key: str) -> str:
    kind = shipped_kinds().get(key)
    return kind.name if kind else key.replace("_", " ")
