"""What planning gives: a plan, or the reason why there is none."""

from dataclasses import dataclass

from robot_sim.language.program import Thing
from robot_sim.language.verbs import State
from robot_sim.world.hazards import Hazard
from robot_sim.world.losses import Loss
from robot_sim.world.steps import Step


@dataclass(frozen=True)
class PlannedAction:
    """What one action of a program came to, in ids. A slice may be one that the plan has yet to cut."""

    things: tuple[str, ...] = ()
    places: tuple[str, ...] = ()  # where the things go, or what is opened, switched or driven to
    means: tuple[str, ...] = ()  # the blades, pans, cloths and appliances used, named or not
    skipped: bool = False  # its "all" fitted nothing
    end: int = 0  # how many of the plan's steps are done once it is


@dataclass(frozen=True)
class Plan:
    steps: tuple[Step, ...]
    losses: tuple[Loss, ...] = ()
    side_effects: tuple[Loss, ...] = ()  # the losses that the program doesn't itself ask for
    things: tuple[str, ...] = ()  # ids of what the program is about
    places: tuple[str, ...] = ()
    made: tuple[tuple[str, State], ...] = ()  # kinds that were described as they were not yet
    totals: tuple[int, ...] = ()  # how many each "all" came to
    acts: tuple[PlannedAction, ...] = ()  # one for each action
    bound: tuple[tuple[tuple[str, ...], ...], ...] = ()  # the ids for each argument of each action
    notes: tuple[str, ...] = ()  # sentences for the readback: what is skipped, or done another way
    hazards: tuple[Hazard, ...] = ()  # those that it brings about or avoids; see `safe_ways`
    first: tuple[Step, ...] = ()  # what it does beforehand to be safe

    @property
    def irreversible(self) -> bool:
        return bool(self.losses)

    @property
    def offers_a_safe_way(self) -> bool:
        return bool(self.first and self.hazards)


class ImpossibleError(Exception):
    """The program can't be carried out here. The message, for the operator, says why."""


class NothingToDoError(ImpossibleError):
    """All is already as the program would leave it."""


class NothingFoundError(ImpossibleError):
    """No item fits the description `thing`. With `is_gone` one did, and was thrown away."""

    def __init__(self, message: str, thing: Thing, *, is_gone: bool = False) -> None:
        super().__init__(message)
        self.is_gone = is_gone
        self.thing = thing


class UnclearError(NothingFoundError):
    """Nothing that was spoken of can stand for the pronoun."""

    def __init__(self, pronoun: Thing) -> None:
        word = "the other one" if pronoun.head == "other" else pronoun.head
        super().__init__(f"I can't tell what “{word}” means here. Please name it.", pronoun)


class AmbiguousError(Exception):
    """A description fits items that differ. `options` has the id of one of each sort.

    `thing` is that description: the very object in the program that was planned.
    """

    def __init__(self, options: tuple[str, ...], thing: Thing | None = None) -> None:
        super().__init__(options)
        self.options = options
        self.thing = thing
