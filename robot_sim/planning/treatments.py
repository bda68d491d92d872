"""Cutting, heating, chilling, washing and filling. `means` is the id of what was named, if anything."""

from collections.abc import Sequence

from robot_sim.planning.plan import ImpossibleError
from robot_sim.planning.selection import preferring
from robot_sim.planning.skills import DryRun
from robot_sim.world.effects import HEATPROOF, WATER
from robot_sim.world.kinds import Kind, Trait
from robot_sim.world.naming import capitalised, listed, the
from robot_sim.world.state import FLOOR, Item, World
from robot_sim.world.steps import SLICES, Cut, Fill, Wipe


def can_cut(kind: Kind) -> bool:
    return Trait.BLADE in kind


def can_heat(kind: Kind) -> bool:
    heatproof = bool(kind.traits & {Trait.OVENPROOF, Trait.MICROWAVABLE})
    return Trait.HEATER in kind or (heatproof and (kind.holds_things or Trait.VESSEL in kind))


def can_chill(kind: Kind) -> bool:
    return Trait.COOLER in kind


def can_wash(kind: Kind) -> bool:
    return Trait.TAP in kind or Trait.CLEANER in kind


def can_fill(kind: Kind) -> bool:
    return Trait.TAP in kind or Trait.VESSEL in kind or bool(kind.entry.dispenses)


def is_kettle(kind: Kind) -> bool:
    return Trait.BOILER in kind and not kind.holds_things


def cut(run: DryRun, key: str, means: str | None = None, pieces: int | None = None) -> None:
    world, item = run.world, run.world[key]
    if Trait.SLICEABLE not in world.kind(item) or item.broken:
        raise ImpossibleError(
            f"I can't slice {the(world, item)}.{run.instead('slice', Trait.SLICEABLE)}"
        )
    blades = [world[means]] if means else [i for i in world.having(Trait.BLADE) if not i.broken]
    blade = _use(run, blades, "knife", "There is nothing here to cut with.")
    base = world.base(item)
    if not base.rect or Trait.SURFACE not in world.kind(base):
        run.set_aside(key)
    with run.borrowing(blade.id):
        run.go(key)
        run.take(Cut(key, pieces=pieces or SLICES))


def heat(run: DryRun, key: str, means: str | None = None) -> None:
    world, item = run.world, run.world[key]
    if is_kettle(world.kind(item)) and not item.liquid and _fixtures(world, Trait.TAP):
        run.notes.append("It is empty, so I'll fill it first.")
        fill(run, key)
    if means in (None, key):
        warm(run, key)
        return
    tool = world[means]
    kind = world.kind(tool)
    if kind.portable and item.liquid and Trait.VESSEL in kind:
        _heat_liquid(run, key, tool)
    elif kind.portable:
        _cook(run, key, _heater_for(run, tool), tool)
    elif Trait.DOOR in kind:
        run.means.append(tool.id)
        _run_alone(run, key, tool)
    else:
        needs_pan = Trait.SURFACE in kind and Trait.FOOD in world.kind(item)
        _cook(run, key, tool, _pan_for(run, item) if needs_pan else None)


def switch_kettle(run: DryRun, key: str, *, on: bool) -> None:
    """A kettle has no switch of its own, so this is about the stove."""
    base = run.world.base(run.world[key])
    if on:
        heat(run, key)
    elif Trait.HEATER in run.world.kind(base):
        run.switch(base.id, on=False)


def warm(run: DryRun, key: str) -> None:
    """As it is, in the heater that suits it."""
    _run_alone(run, key, _heater_for(run, run.world[key]))


def chill(run: DryRun, key: str, means: str | None = None) -> None:
    coolers = [run.world[means]] if means else _fixtures(run.world, Trait.COOLER)
    cooler = _use(run, coolers, "fridge", "There is nothing here to chill it with.")
    run.move(key, cooler.id)
    run.door(cooler.id, open_=False)


def wash(run: DryRun, key: str, means: str | None = None) -> None:
    world, item = run.world, run.world[key]
    tool = world[means] if means else None
    taps = [tool] if tool and tool.rect else _fixtures(world, Trait.TAP)
    if item.rect and tool and tool.rect:
        raise ImpossibleError(
            f"I can't take {the(world, item)} to {the(world, tool)}, but I can wipe it."
        )
    if item.rect or not taps or (tool and not tool.rect):
        wiper = _wipe(run, item, tool)
        if not item.rect and not tool:
            run.notes.append(f"There is no tap here, so I'll wipe it with {the(world, wiper)}.")
        if not (item.liquid and taps):  # what has a drink in it needs a rinse as well
            return
    run.clear_away([food for food in run.world.contents(key) if food.cooked])
    _run_alone(run, key, _use(run, taps, "sink", ""))


def fill(run: DryRun, key: str, means: str | None = None) -> None:
    world, item = run.world, run.world[key]
    kind = world.kind(item)
    if Trait.TAP in kind and means in (None, key):
        run.switch(key, on=True)
        return
    if Trait.DRAIN in kind and not kind.holds_things:
        _water(run, item, means)
        return
    if Trait.VESSEL not in kind or item.broken or item.rect:
        raise ImpossibleError(
            f"I can't fill {the(world, item)}.{run.instead('fill', Trait.VESSEL)}"
        )
    if not means and is_full_of(world, item, WATER):
        return
    sources = [world[means]] if means else _fixtures(world, Trait.TAP)
    source = _use(run, sources, "sink", f"There is no tap here.{_pourable(world, item)}")
    drink = world.kind(source).entry.dispenses
    liquid = drink or (WATER if source.rect else source.liquid)
    if not liquid:
        raise ImpossibleError(
            capitalised(f"{the(world, source)} is empty.") + _pourable(world, item)
        )
    stale = drink and item.liquid and item.warmth != "hot"
    if item.liquid == liquid and not stale and (drink or is_full_of(world, item, liquid)):
        return
    if stale or item.liquid not in (None, liquid):
        run.pour(key, drain_for(run, item).id)
    if drink:
        _run_alone(run, key, source)
    elif source.rect:
        run.fetch(key)
        run.go(source.id)
        run.take(Fill(key, source.id))
    else:
        run.pour(source.id, key)


def _water(run: DryRun, plant: Item, means: str | None) -> None:
    world = run.world
    cans = [world[means]] if means else [i for i in world.having(Trait.VESSEL) if i.liquid == WATER]
    lacking = f"I have no water for {the(world, plant)}."
    run.pour(_use(run, [can for can in cans if can.liquid], "watering_can", lacking).id, plant.id)


def is_full_of(world: World, item: Item, liquid: str) -> bool:
    return item.liquid == liquid and item.servings >= world.kind(item).entry.servings


def drain_for(run: DryRun, item: Item) -> Item:
    world = run.world
    drains = [i for i in _fixtures(world, Trait.DRAIN) if world.kind(i).holds_things]
    drains = preferring(drains, lambda drain: drain.kind == "sink")
    if drain := run.nearest(preferring(drains, lambda drain: Trait.TAP in world.kind(drain))):
        return drain
    raise ImpossibleError(f"There is no drain here for the {item.liquid}. Say where to pour it.")


def _pourable(world: World, item: Item) -> str:
    full = list(dict.fromkeys(the(world, i) for i in world if i.liquid and i.id != item.id))[:3]
    return f" I can pour from {listed(full, 'or')}." if full else ""


def _fixtures(world: World, trait: Trait) -> list[Item]:
    return [item for item in world.contents(FLOOR) if item.rect and trait in world.kind(item)]


def _use(run: DryRun, items: Sequence[Item], usual: str, otherwise: str) -> Item:
    """The nearest of the usual kind, or else of any."""
    if found := run.nearest(preferring(items, lambda item: item.kind == usual)):
        run.means.append(found.id)
        return found
    raise ImpossibleError(otherwise)


def _heater_for(run: DryRun, item: Item) -> Item:
    world = run.world
    heaters = [
        h
        for h in _fixtures(world, Trait.HEATER)
        if item.slice_of or Trait.SLOTS not in world.kind(h)
    ]
    heaters = preferring(heaters, lambda heater: Trait.SLOTS not in world.kind(heater))
    on_a_hob = Trait.OVENPROOF in world.kind(item)
    heaters = preferring(heaters, lambda heater: (Trait.DOOR not in world.kind(heater)) == on_a_hob)
    return _use(run, heaters, "microwave", "There is nothing here to heat it with.")


def _pan_for(run: DryRun, item: Item) -> Item | None:
    world = run.world
    pans = [p for p in world.having(Trait.OVENPROOF) if world.kind(p).holds_things and not p.rect]
    pans = preferring(pans, lambda pan: pan.id == item.place)
    pans = preferring(pans, lambda pan: not pan.liquid and not world.contents(pan.id))
    return run.nearest(preferring(pans, lambda pan: Trait.BOILER not in world.kind(pan)))


def _heat_liquid(run: DryRun, key: str, vessel: Item) -> None:
    """In another vessel, and back into its own."""
    run.means.append(vessel.id)
    if vessel.liquid:
        run.pour(vessel.id, drain_for(run, vessel).id)
    run.pour(key, vessel.id)
    warm(run, vessel.id)
    run.pour(vessel.id, key)


def _cook(run: DryRun, key: str, heater: Item, pan: Item | None) -> None:
    """The food stays in the pan or the toaster. Only what the heat would harm is taken off first."""
    run.check_fit(run.world[key], pan or heater)
    run.means += [pan.id, heater.id] if pan else [heater.id]
    run.switch(heater.id, on=False)
    needed = {key, pan.id} if pan else {key}
    for holder in (pan, heater) if pan else (heater,):
        others = (item for item in run.world.contents(holder.id) if item.id not in needed)
        run.clear_away([item for item in others if _is_harmed(run.world, item, but_for=key)])
    if pan:
        boils = Trait.BOILER in run.world.kind(pan) and Trait.ABSORBENT not in run.world.kind(
            run.world[key]
        )
        if boils and not pan.liquid and _fixtures(run.world, Trait.TAP):
            fill(run, pan.id)
        run.move(pan.id, heater.id)
    run.move(key, (pan or heater).id)
    run.switch(heater.id, on=True)
    run.switch(heater.id, on=False)


def _is_harmed(world: World, holder: Item, *, but_for: str) -> bool:
    items = (item for item in (holder, *world.all_contents(holder.id)) if item.id != but_for)
    return any(
        not item.cooked
        if Trait.FOOD in world.kind(item)
        else not world.kind(item).traits & HEATPROOF
        for item in items
    )


def _wipe(run: DryRun, item: Item, named: Item | None) -> Item:
    world = run.world
    tools = [named] if named else world.having(Trait.CLEANER)
    tools = [tool for tool in tools if tool.id != item.id]
    tools = preferring(tools, lambda tool: "cleaning_cloth" in world.kind(tool).groups)
    tools = preferring(tools, lambda tool: tool.kind != "hand_towel")
    lacking = "nothing here to wipe" if item.rect else "nothing here to wash"
    tool = _use(
        run, preferring(tools, lambda t: not t.dirty), "dish_sponge", f"There is {lacking} it with."
    )
    with run.borrowing(tool.id), run.reaching(item.id):
        run.take(Wipe(item.id))
    return tool


def _run_alone(run: DryRun, key: str, appliance: Item) -> None:
    """Run an appliance for one thing alone, and take it out again."""
    run.check_fit(run.world[key], appliance)
    run.clear_away([other for other in run.world.contents(appliance.id) if other.id != key])
    run.move(key, appliance.id)
    run.door(appliance.id, open_=False)
    run.switch(appliance.id, on=True)
    run.switch(appliance.id, on=False)
    run.fetch(key)
