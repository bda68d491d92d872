"""What a plan puts at stake, gravest first, and the words for its harm."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from gloss.inventory import grouped
from gloss.losses import act_of, doing_of, lost_things
from gloss.phrases import kind_of, number_word
from robot_sim.world.hazards import Hazard
from robot_sim.world.losses import Loss, LossKind
from robot_sim.world.naming import capitalised, listed, name_of
from robot_sim.world.state import Item, World

MOST_NAMED = 3  # things of one harm; any more are counted
LONGEST_ACT = 36  # characters on a button
_GRAVEST_FIRST = (
    LossKind.BROKEN, LossKind.SOAKED, LossKind.DISCARDED, LossKind.CHANGED, LossKind.SPILLED,
    LossKind.CUT, LossKind.COOKED,
)  # fmt: skip


@dataclass(frozen=True)
class Harm:
    """One sort of loss, with all that it falls on."""

    act: str  # "throw away {0}"
    doing: str  # "throwing away {0}"
    things: tuple[str, ...]  # "the keys", "two eggs"
    count: int  # a vessel and its liquid are one thing, and so are the slices of one whole

    @property
    def is_counted(self) -> bool:
        return self.count > MOST_NAMED and len(self.things) > MOST_NAMED

    @property
    def objects(self) -> str:
        if self.is_counted:
            return f"{number_word(self.count)} things, including {listed(self.things[:2])}"
        return listed(self.things)

    @property
    def phrase(self) -> str:
        """ "throw away 26 things, including the cell phone and the keys"."""
        return self.act.format(self.objects)

    @property
    def in_full(self) -> str:
        return self.act.format(listed(self.things))


@dataclass(frozen=True)
class Stakes:
    harms: tuple[Harm, ...] = ()
    dangers: tuple[str, ...] = ()  # "The lit candle could set the sofa on fire."
    lost: tuple[tuple[Item, Loss], ...] = ()  # each whole thing, with its gravest loss
    endangered: tuple[Item, ...] = ()  # by a hazard that the plan doesn't avoid
    is_valuable: bool = False  # a loss falls on a valuable thing
    to_name: tuple[Item, ...] = ()  # what a rule of the policy wants named in a yes

    @classmethod
    def of(cls, losses: Sequence[Loss], hazards: Sequence[Hazard], world: World) -> Self:
        kinds = world.room.kinds

        def gravity(loss: Loss) -> tuple[bool, int]:
            return not kind_of(loss.thing, kinds).is_valuable, _GRAVEST_FIRST.index(loss.kind)

        losses = sorted(losses, key=gravity)
        harms = tuple(
            Harm(
                act,
                doing_of(group[0]),
                tuple(lost_things(group, kinds)),
                len(_by_whole(group, world)),
            )
            for act, group in grouped(losses, lambda loss: act_of(loss, world.room)).items()
        )
        brought = [key for hazard in hazards if not hazard.avoided for key in hazard.items]
        return cls(
            harms,
            tuple(dict.fromkeys(hazard.text for hazard in hazards)),
            _by_whole(losses, world),
            tuple(world.standing_for(list(dict.fromkeys(brought)))),
            any(kind_of(loss.thing, kinds).is_valuable for loss in losses),
        )

    def act(self, world: World) -> str:
        """What a yes does, for its button. It is empty for a plan that harms nothing."""
        if self.endangered:
            return f"Take the risk with the {self.names(world)[0]}"
        if not self.harms:
            return ""
        harm, *others = self.harms
        things = f"{number_word(harm.count)} things" if harm.is_counted else harm.objects
        if len(act := harm.act.format(things)) > LONGEST_ACT or others:
            act = f"{harm.act.format(things if harm.is_counted else harm.things[0])}, and more"
        return capitalised(act)

    def names(self, world: World) -> list[str]:
        """What the gravest thing, or any in danger, may be called. The first is how it is read back."""
        items = self.endangered or (self.lost[0][0],)
        own = name_of(world, items[0]) if self.endangered else self.lost[0][1].name
        kinds = map(world.kind, items)
        return [own, *(name for kind in kinds for name in (*kind.names, kind.plural))]


def _by_whole(losses: Sequence[Loss], world: World) -> tuple[tuple[Item, Loss], ...]:
    found: dict[str, tuple[Item, Loss]] = {}
    for loss in losses:
        if item := world.origin_of(loss.item):
            found.setdefault(item.whole, (item, loss))
    return tuple(found.values())
