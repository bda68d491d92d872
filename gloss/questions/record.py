"""What the robot has really done, taken from each step as it finished."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from gloss.questions.properties import is_plant
from robot_sim.world.effects import WATER
from robot_sim.world.kinds import Trait
from robot_sim.world.losses import Loss, LossKind
from robot_sim.world.naming import name_of, the, whereabouts
from robot_sim.world.state import OPERATOR, Item, World
from robot_sim.world.steps import Door, Drive, Drop, Grasp, Pour, Release, Step, Switch, Wipe, Work

MAX_DEEDS, MAX_RUNS = 2000, 200
_OF_LOSS = {
    LossKind.CUT: "slice",
    LossKind.COOKED: "cook",
    LossKind.DISCARDED: "discard",
    LossKind.SPILLED: "spill",
    LossKind.SOAKED: "soak",
    LossKind.BROKEN: "break",
}
LOSING = frozenset({*_OF_LOSS.values(), "pour_away"})


@dataclass(frozen=True)
class DeedVerb:
    past: str
    participle: str = ""  # where it differs
    about: str | None = None  # the property that it bears on
    also: frozenset[str] = frozenset()  # other deeds that count as this one


VERBS = {
    "discard": DeedVerb("threw away", "thrown away"),
    "slice": DeedVerb("sliced", about="sliced"),
    "cook": DeedVerb("cooked", about="cooked"),
    "pour_away": DeedVerb("poured away", about="empty", also=frozenset({"spill"})),
    "spill": DeedVerb("spilled", about="empty"),
    "soak": DeedVerb("soaked", about="wet"),
    "break": DeedVerb("broke", "broken", "broken"),
    "drop": DeedVerb("dropped"),
    "wash": DeedVerb("washed", about="clean"),
    "heat": DeedVerb("heated", about="hot", also=frozenset({"cook"})),
    "chill": DeedVerb("chilled", about="cold"),
    "pour": DeedVerb("poured", about="empty"),
    "empty": DeedVerb("emptied", about="empty", also=frozenset({"pour"})),
    "water": DeedVerb("watered"),
    "fill": DeedVerb("filled", about="empty"),
    "give": DeedVerb("brought you"),
    "put": DeedVerb("put"),
    "pick": DeedVerb("picked up"),
    "open": DeedVerb("opened", about="open"),
    "close": DeedVerb("closed", about="open"),
    "switch_on": DeedVerb("switched on", about="on"),
    "switch_off": DeedVerb("switched off", about="on"),
    "move": DeedVerb("moved", also=frozenset({"pick", "put", "give", "drop", "discard"})),
    "lose": DeedVerb("lost", also=LOSING),
}
VERBS["touch"] = DeedVerb("touched", also=frozenset(VERBS))


def deed_verb(key: str) -> DeedVerb:
    """The key of a scene's own action is its past tense."""
    return VERBS.get(key) or DeedVerb(key)


@dataclass(frozen=True)
class Deed:
    verb: str  # for `deed_verb`
    item: Item  # as it was just before
    name: str
    liquid: str | None = None  # it was done to this, and not to the item that held it
    places: tuple[str, ...] = ()  # the ids of what it ended in or on
    where: str = ""
    run: int = 0
    is_loss: bool = False
    before: World | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Run:
    number: int
    order: str
    complete: bool | None = None  # None while it is under way
    unasked: str = ""  # why the robot did it, if nobody asked


@dataclass(frozen=True)
class Record:
    runs: tuple[Run, ...] = ()
    deeds: tuple[Deed, ...] = ()
    is_whole: bool = True  # nothing has been forgotten yet

    @property
    def liquids(self) -> frozenset[str]:
        return frozenset(deed.liquid for deed in self.deeds if deed.liquid)

    def begun(self, order: str, unasked: str = "") -> "Record":
        run = Run(self.runs[-1].number + 1 if self.runs else 1, order, unasked=unasked)
        return replace(self, runs=(*self.runs, run)[-MAX_RUNS:])

    def ended(self, *, complete: bool) -> "Record":
        last = (replace(run, complete=complete) for run in self.runs[-1:])
        return replace(self, runs=(*self.runs[:-1], *last))

    def after(self, step: Step, losses: Sequence[Loss], before: World, after: World) -> "Record":
        if isinstance(step, Drive):
            return self
        found = (*_handled(step, before, after), *_changed(before, after))
        if isinstance(step, Work):
            done = _deed(before.room.action(step.action).done, step.item, before)
            found += (replace(done, is_loss=any(loss.action for loss in losses)),)
        lost = (loss for loss in losses if loss.item in before.items and not loss.action)
        found += tuple(_lost(loss, step, before) for loss in lost)
        # What a stop switches off after an order is done is no part of that order.
        run = self.runs[-1].number if self.runs and not self.runs[-1].complete else 0
        deeds = (*self.deeds, *(replace(deed, run=run, before=before) for deed in found))
        return Record(self.runs, deeds[-MAX_DEEDS:], self.is_whole and len(deeds) <= MAX_DEEDS)


def _deed(verb: str, key: str, world: World) -> Deed:
    return Deed(verb, world[key], name_of(world, world[key]))


def _handled(step: Step, before: World, after: World) -> Iterator[Deed]:
    match step:
        case Grasp() | Drop() | Release():
            for item in (before[step.item], *before.all_contents(step.item)):
                yield _carried(step, item.id, before, after)
        case Door():
            yield _deed("open" if step.open else "close", step.item, before)
        case Switch():
            yield _deed("switch_on" if step.on else "switch_off", step.item, before)
            if step.on and Trait.TAP in before.kind(before[step.item]):
                yield from (_deed("wash", i.id, before) for i in before.all_contents(step.item))
        case Wipe():
            yield _deed("wash", step.item, before)
        case Pour():
            deed, into = _deed("pour", step.item, before), before[step.place]
            link = "on" if is_plant(before.kind(into)) else "in" if into.rect else "into"
            where = f"{'into' if into.liquid else link} {the(before, into)}"
            yield replace(deed, liquid=deed.item.liquid, places=(into.id,), where=where)
            if is_plant(before.kind(into)) and deed.item.liquid == WATER:
                yield _deed("water", into.id, before)


def _carried(step: Grasp | Drop | Release, key: str, before: World, after: World) -> Deed:
    if not isinstance(step, Release):
        return _deed("pick" if isinstance(step, Grasp) else "drop", key, before)
    if step.place == OPERATOR:
        return _deed("give", key, before)
    places = tuple(holder.id for holder in after.holders(after[key]))
    return replace(_deed("put", key, before), places=places, where=whereabouts(after, after[key]))


def _changed(before: World, after: World) -> Iterator[Deed]:
    for new in after:
        if (old := before.items.get(new.id, new)) is new:
            continue
        changes = {
            "wash": new.clean and not old.clean,
            "heat": new.warmth == "hot" != old.warmth,
            "chill": new.warmth == "cold" != old.warmth,
            "fill": new.liquid and (not old.liquid or new.servings > old.servings),
        }
        yield from (_deed(verb, new.id, before) for verb, done in changes.items() if done)


def _lost(loss: Loss, step: Step, world: World) -> Deed:
    verb = _OF_LOSS[loss.kind]
    drains = isinstance(step, Pour) and world.kind(world[step.place]).traits & {
        Trait.DRAIN,
        Trait.BIN,
    }
    deed = _deed("pour_away" if verb == "spill" and drains else verb, loss.item, world)
    return replace(deed, liquid=loss.name if loss.liquid else None, is_loss=True)
