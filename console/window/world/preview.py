"""How a plan that is being asked about would leave the room."""

from dataclasses import dataclass

from console.session.events import Decided
from gloss.losses import fate_of
from gloss.stakes import Stakes
from robot_sim.world.effects import apply
from robot_sim.world.state import HAND, Item, World


@dataclass(frozen=True, eq=False)
class Preview:
    after: World
    ghosts: tuple[Item, ...]  # as they would be, where that is another shape or another place
    spills: tuple[Item, ...]  # the vessels that would leave a puddle
    fates: dict[str, str]  # by whole thing, the gravest first: "will be broken"


def preview_of(decided: Decided, world: World) -> Preview | None:
    """None where nothing is at stake, or where there are several plans to choose from."""
    stakes, after = Stakes.of(decided.losses, decided.hazards, world), world
    if decided.options or not (stakes.lost or stakes.endangered):
        return None
    for step in decided.steps:
        after, _ = apply(after, step)
    fates = {item.whole: fate_of(loss, world.room) for item, loss in stakes.lost}
    at_stake = {*fates, *(item.whole for item in stakes.endangered)}
    pairs = [(world.items.get(i.id), i) for i in after if i.whole in at_stake and not i.rect]
    changed = (new for old, new in pairs if not old or _looks(old) != _looks(new))
    ghosts = (item for item in changed if after.base(item).place != HAND)
    spills = (new for old, new in pairs if new.spilled_at != (old and old.spilled_at))
    return Preview(after, tuple(ghosts), tuple(spills), fates)


def _looks(item: Item) -> tuple[object, ...]:
    return item.place, item.at, item.broken
