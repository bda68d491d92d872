"""Builds the world that a scene describes, and checks that a robot could work in it."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches

import assets
from robot_sim.files import InputError
from robot_sim.language.program import PRONOUNS
from robot_sim.language.reader import RESERVED
from robot_sim.world import navigation
from robot_sim.world.action_checks import actions_of, check_states
from robot_sim.world.conditions import check_hazards
from robot_sim.world.effects import settled
from robot_sim.world.geometry import Rect
from robot_sim.world.kinds import Kind, Trait, key_of
from robot_sim.world.routine import Routine
from robot_sim.world.routine_checks import check_routines
from robot_sim.world.scene import (
    MAX_THINGS,
    FieldError,
    FixtureEntry,
    Scene,
    ThingEntry,
    read_scene,
    scene_path,
)
from robot_sim.world.spots import laid_out
from robot_sim.world.state import FLOOR, RULES, Item, Room, World

_DEEPEST = 6


@dataclass(frozen=True)
class LoadedScene:
    world: World
    examples: tuple[str, ...] = ()
    name: str = ""  # as it was given to `load_scene`


def load_scene(name: str) -> LoadedScene:
    """`name` is that of a shipped scene, or the path of a scene file. Raises InputError."""
    path = scene_path(name)
    scene = read_scene(path)
    try:
        return LoadedScene(_build(scene), scene.examples, name)
    except FieldError as error:
        raise InputError(f"{path}: {error}") from error


def _build(scene: Scene) -> World:
    if sum(entry.count for entry in scene.things) > MAX_THINGS:
        raise FieldError("things", f"a scene holds at most {MAX_THINGS} things")
    routines = tuple(Routine(entry.say, entry.program) for entry in scene.routines)
    room = Room(scene.name, *scene.size, scene.operator, scene.kinds, routines, RULES)
    room = replace(room, own_hazards=scene.hazards)
    _check_own_kinds(room)
    ids, items, fields = iter(scene.ids()), {}, {}
    tables: dict[str, Sequence[FixtureEntry | ThingEntry]] = {
        "fixtures": scene.fixtures,
        "things": scene.things,
    }
    for table, entries in tables.items():
        for number, entry in enumerate(entries, 1):
            for key in next(ids):
                fields[key] = f"{table}[{number}]"
                items[key] = _item(key, entry, _kind(room, entry, fields[key]), fields[key])
    world = World(replace(room, actions=actions_of(scene, room.kinds)), scene.robot, items)
    check_hazards(world.room)
    for item in world:
        check_states(item.own_states, item.kind, world.room, f"{fields[item.id]}.states")
        if not item.rect:
            _check_place(world, item, f"{fields[item.id]}.place")
            _check_home_and_spot(world, item, fields[item.id])
    _check_layout(world, fields)
    check_routines(world)
    return settled(laid_out(_with_homes(world)))


def _with_homes(world: World) -> World:
    """With no `home`, a thing is kept with others of its kind or group, or else where it starts."""

    def is_stored(item: Item) -> bool:
        kind = world.kind(world[item.place]) if item.place in world.items else None
        return kind is not None and Trait.DOOR in kind and Trait.DEVICE not in kind

    stores: dict[str, str] = {}
    for item in world:
        if item.home:
            stores.setdefault(item.kind, item.home)
        elif is_stored(item):
            for word in (item.kind, *world.kind(item).entry.is_a):
                stores.setdefault(word, item.place)

    def home(item: Item) -> str:
        if is_stored(item):
            return item.place
        words = (item.kind, *world.kind(item).entry.is_a)
        return next((stores[word] for word in words if word in stores), item.place)

    return world.changed(replace(i, home=home(i)) for i in world if not i.rect and not i.home)


def _check_home_and_spot(world: World, item: Item, field: str) -> None:
    homes = [i.id for i in world.contents(FLOOR) if world.kind(i).holds_things]
    if item.home and item.home not in homes:
        raise FieldError(
            f"{field}.home",
            f"{item.home!r} is no fixture that holds things; use {', '.join(homes)}",
        )
    rect = world[item.place].rect
    if item.at and not rect:
        raise FieldError(f"{field}.at", f"a thing in or on {item.place} has no spot of its own")
    if item.at and rect and not rect.contains(item.at):
        across, down = (
            f"{rect.x:g} to {rect.x + rect.width:g}",
            f"{rect.y:g} to {rect.y + rect.depth:g}",
        )
        raise FieldError(
            f"{field}.at", f"outside {item.place}, which spans {across} across and {down} down"
        )


def _check_own_kinds(room: Room) -> None:
    owners: dict[str, str] = {}
    for key in room.own_kinds:
        if key in RESERVED or key in PRONOUNS:
            raise FieldError(f"kinds.{key}", "this word is part of the language; choose another")
        shape = room.own_kinds[key].shape
        if shape and key_of(shape) not in (known := _shapes(room.kinds[key])):
            raise FieldError(
                f"kinds.{key}.shape",
                f"unknown shape {shape!r} for such a kind; use {', '.join(known)}",
            )
        for name in room.kinds[key].names:
            if owners.setdefault(name.lower(), key) != key:
                raise FieldError(f"kinds.{key}", f"{name!r} also names {owners[name.lower()]}")


def _shapes(kind: Kind) -> list[str]:
    tables = tomllib.loads((assets.ROOT / "shapes.toml").read_text(encoding="utf-8"))
    table = tables["things" if kind.portable else "fixtures"]
    suited = (key for key in table if ("door" in table[key]) == (Trait.DOOR in kind))
    return sorted(name for key in suited for name in key.split())


def _kind(room: Room, entry: FixtureEntry | ThingEntry, field: str) -> Kind:
    portable = isinstance(entry, ThingEntry)
    choices = [key for key, kind in room.kinds.items() if kind.portable == portable]
    if entry.kind in choices:
        return room.kinds[entry.kind]
    if entry.kind in room.kinds:
        raise FieldError(
            f"{field}.kind",
            f"{entry.kind} belongs under [[{'fixtures' if portable else 'things'}]]",
        )
    guess = "".join(f" Did you mean {key}?" for key in get_close_matches(entry.kind, choices, 1))
    problem = (
        f"unknown kind {entry.kind!r}.{guess} Declare it under [kinds], or use {', '.join(choices)}"
    )
    raise FieldError(f"{field}.kind", problem)


def _item(key: str, entry: FixtureEntry | ThingEntry, kind: Kind, field: str) -> Item:
    color = entry.color or kind.entry.color
    opens = Trait.LID if kind.portable else Trait.DOOR
    for name, trait in (("open", opens), ("on", Trait.DEVICE), ("liquid", Trait.VESSEL)):
        if getattr(entry, name, None) and trait not in kind:
            raise FieldError(f"{field}.{name}", f"{kind.key} lacks the trait '{trait}'")
    item = Item(key, kind.key, color, open=entry.open, on=entry.on, dirty=entry.dirty)
    item = replace(item, own_states=tuple(sorted({*entry.states})))
    if isinstance(entry, FixtureEntry):
        return replace(item, rect=Rect(*entry.at, *entry.size))
    if entry.clean and entry.dirty:
        raise FieldError(f"{field}.dirty", "a thing can't be both clean and dirty")
    if entry.at and entry.count > 1:
        raise FieldError(f"{field}.at", "several things can't share one spot; list them one by one")
    return replace(
        item,
        place=entry.place,
        at=entry.at,
        liquid=entry.liquid,
        servings=kind.entry.servings if entry.liquid else 1,
        clean=entry.clean,
        home=entry.home,
    )


def _check_place(world: World, item: Item, field: str) -> None:
    holder = world.items.get(item.place)
    if holder is None or not world.kind(holder).holds_things:
        choices = [i.id for i in world if world.kind(i).holds_things and "#" not in i.id]
        raise FieldError(
            field, f"{item.place!r} is no place in this scene; use {', '.join(choices)}"
        )
    if not holder.rect and world.kind(item).size > world.kind(holder).size:
        raise FieldError(field, f"{item.kind} is too large for {holder.kind}")
    for _ in range(_DEEPEST):
        if (holder := world.items.get(holder.place)) is None:
            return
    raise FieldError(field, f"things lie inside each other in a circle, or over {_DEEPEST} deep")


def _check_layout(world: World, fields: dict[str, str]) -> None:
    floor = world.floor()
    rects = {f"{fields[item.id]}.at": item.rect for item in world if item.rect}
    rects["operator"] = world.room.operator_rect
    for field, rect in rects.items():
        if not all(map(floor.bounds.grown(1e-6).contains, rect.corners)):
            raise FieldError(
                field, f"outside the room of {world.room.width:g} by {world.room.depth:g} m"
            )
        if clash := next(
            (f for f, other in rects.items() if f != field and rect.overlaps(other)), None
        ):
            raise FieldError(field, f"overlaps {clash.removesuffix('.at')}")
    if not floor.is_free(world.robot):
        raise FieldError("robot", f"needs {navigation.RADIUS} m of free floor all round")
    for field, rect in rects.items():
        stand = navigation.stand(floor, rect)
        if stand is None or navigation.route(floor, world.robot, stand) is None:
            raise FieldError(field, "the robot can't reach it; leave a way 0.7 m wide")
