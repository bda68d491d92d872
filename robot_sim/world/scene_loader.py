"""Builds the world that a scene describes, and checks that a robot could work in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from robot_sim.files import InputError
from robot_sim.language.program import PRONOUNS
from robot_sim.language.reader import RESERVED
from robot_sim.world import navigation
from robot_sim.world.effects import settled
from robot_sim.world.geometry import Rect
from robot_sim.world.kinds import Kind, Trait
from robot_sim.world.scene import (
    MAX_THINGS,
    FixtureEntry,
    Scene,
    ThingEntry,
    read_scene,
    scene_path,
)
from robot_sim.world.state import Item, Room, World

_DEEPEST = 6


@dataclass(frozen=True)
class LoadedScene:
    world: World
    examples: tuple[str, ...] = ()


class _FieldError(Exception):
    def __init__(self, field: str, problem: str) -> None:
        super().__init__(f"{field}: {problem}")


def load_scene(name: str) -> LoadedScene:
    """`name` is that of a shipped scene, or the path of a scene file. Raises InputError."""
    path = scene_path(name)
    scene = read_scene(path)
    try:
        return LoadedScene(_build(scene), scene.examples)
    except _FieldError as error:
        raise InputError(f"{path}: {error}") from error


def _build(scene: Scene) -> World:
    if sum(entry.count for entry in scene.things) > MAX_THINGS:
        raise _FieldError("things", f"a scene holds at most {MAX_THINGS} things")
    room = Room(scene.name, *scene.size, scene.operator, scene.kinds)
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
    world = World(room, scene.robot, items)
    for item in world:
        if not item.rect:
            _check_place(world, item, f"{fields[item.id]}.place")
    _check_layout(world, fields)
    return settled(world)


def _check_own_kinds(room: Room) -> None:
    owners: dict[str, str] = {}
    for key in room.own_kinds:
        if key in RESERVED or key in PRONOUNS:
            raise _FieldError(f"kinds.{key}", "this word is part of the language; choose another")
        for name in room.kinds[key].names:
            if owners.setdefault(name.lower(), key) != key:
                raise _FieldError(f"kinds.{key}", f"{name!r} also names {owners[name.lower()]}")


def _kind(room: Room, entry: FixtureEntry | ThingEntry, field: str) -> Kind:
    portable = isinstance(entry, ThingEntry)
    choices = [key for key, kind in room.kinds.items() if kind.portable == portable]
    if entry.kind in choices:
        return room.kinds[entry.kind]
    if entry.kind in room.kinds:
        raise _FieldError(
            f"{field}.kind",
            f"{entry.kind} belongs under [[{'fixtures' if portable else 'things'}]]",
        )
    guess = "".join(f" Did you mean {key}?" for key in get_close_matches(entry.kind, choices, 1))
    problem = (
        f"unknown kind {entry.kind!r}.{guess} Declare it under [kinds], or use {', '.join(choices)}"
    )
    raise _FieldError(f"{field}.kind", problem)


def _item(key: str, entry: FixtureEntry | ThingEntry, kind: Kind, field: str) -> Item:
    color = entry.color or kind.entry.color
    for name, trait in (("open", Trait.DOOR), ("on", Trait.DEVICE), ("liquid", Trait.VESSEL)):
        if getattr(entry, name, None) and trait not in kind:
            raise _FieldError(f"{field}.{name}", f"{kind.key} lacks the trait '{trait}'")
    if isinstance(entry, FixtureEntry):
        return Item(
            key, kind.key, color, rect=Rect(*entry.at, *entry.size), open=entry.open, on=entry.on
        )
    return Item(key, kind.key, color, entry.place, liquid=entry.liquid, clean=entry.clean)


def _check_place(world: World, item: Item, field: str) -> None:
    holder = world.items.get(item.place)
    if holder is None or not world.kind(holder).holds_things:
        choices = [i.id for i in world if world.kind(i).holds_things and "#" not in i.id]
        raise _FieldError(
            field, f"{item.place!r} is no place in this scene; use {', '.join(choices)}"
        )
    if not holder.rect and world.kind(item).size > world.kind(holder).size:
        raise _FieldError(field, f"{item.kind} is too large for {holder.kind}")
    for _ in range(_DEEPEST):
        if (holder := world.items.get(holder.place)) is None:
            return
    raise _FieldError(field, f"things lie inside each other in a circle, or over {_DEEPEST} deep")


def _check_layout(world: World, fields: dict[str, str]) -> None:
    floor = world.floor()
    rects = {f"{fields[item.id]}.at": item.rect for item in world if item.rect}
    rects["operator"] = world.room.operator_rect
    for field, rect in rects.items():
        if not all(map(floor.bounds.grown(1e-6).contains, rect.corners)):
            raise _FieldError(
                field, f"outside the room of {world.room.width:g} by {world.room.depth:g} m"
            )
        if clash := next(
            (f for f, other in rects.items() if f != field and rect.overlaps(other)), None
        ):
            raise _FieldError(field, f"overlaps {clash.removesuffix('.at')}")
    if not floor.is_free(world.robot):
        raise _FieldError("robot", f"needs {navigation.RADIUS} m of free floor all round")
    for field, rect in rects.items():
        stand = navigation.stand(floor, rect)
        if stand is None or navigation.route(floor, world.robot, stand) is None:
            raise _FieldError(field, "the robot can't reach it; leave a way 0.7 m wide")
