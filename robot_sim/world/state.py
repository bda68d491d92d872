"""The state of the room. A world is a value: a change makes a new one."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from robot_sim.language.verbs import State, Verb
from robot_sim.world.geometry import Point, Rect
from robot_sim.world.groups import members
from robot_sim.world.hazard_entry import HazardEntry
from robot_sim.world.kinds import Kind, KindEntry, Kinds, Trait, with_own
from robot_sim.world.navigation import Floor
from robot_sim.world.own_action import OwnAction, opposite_of
from robot_sim.world.routine import Routine

# Places that are not items. No item's id starts with "@".
HAND, OPERATOR, FLOOR = "@hand", "@operator", "@floor"

RULES = 3  # the present edition of the rules in `effects`


@dataclass(frozen=True)
class Location:
    place: str
    at: Point | None = None


@dataclass(frozen=True)
class Item:
    id: str
    kind: str
    color: str
    place: str = FLOOR
    rect: Rect | None = None  # of a fixture
    at: Point | None = None  # of a thing that lies directly on the floor, or on or in a fixture
    open: bool = False
    on: bool = False
    liquid: str | None = None
    warmth: Literal["hot", "cold"] | None = None
    clean: bool = False
    cooked: bool = False
    soaked: bool = False
    broken: bool = False
    slice_of: str | None = None  # the id that the whole had
    dirty: bool = False  # a thing that is neither dirty nor `clean` has just not been washed
    servings: int = 1  # how much liquid it has, if it has any
    home: str | None = None  # where it is kept
    # Where it was before the robot last moved it. Two worlds that differ only in this are the same.
    came_from: Location | None = field(default=None, compare=False)
    spilled: str | None = None  # a liquid that ran out of it and has not been wiped up
    spilled_at: Point | None = None
    own_states: tuple[str, ...] = ()  # from the scene's own actions, in alphabetical order
    # The kinds of vessel that its liquid began in, so that a rule about one follows the liquid.
    poured_from: tuple[str, ...] = field(default=(), compare=False)

    def changed(self, changes: Mapping[str, object]) -> "Item":
        """As `dataclasses.replace`, in a fifth of the time. Every step of every dry run needs it."""
        item = object.__new__(Item)
        vars(item).update(vars(self), **changes)
        return item

    @property
    def whole(self) -> str:
        """Its id, or that of the thing that it was cut from."""
        return self.slice_of or self.id

    @property
    def states(self) -> frozenset[State]:
        """Those that a description may ask for. What was cooked still answers to "the cooked one"."""
        holds = {
            State.HOT: self.warmth == "hot" or self.cooked,
            State.COLD: self.warmth == "cold",
            State.CLEAN: self.clean,
            State.SLICED: self.slice_of is not None,
        }
        return frozenset(state for state, true in holds.items() if true)


class _Members(dict[str, frozenset[str]]):
    def __init__(self, kinds: Kinds) -> None:
        self._kinds = kinds

    def __missing__(self, head: str) -> frozenset[str]:
        return self.setdefault(head, members(self._kinds, head))


@dataclass(frozen=True)
class Room:
    """What no step changes."""

    name: str
    width: float
    depth: float
    operator: Point
    own_kinds: dict[str, KindEntry] = field(default_factory=dict)
    routines: tuple[Routine, ...] = ()
    rules: int = 1  # a room in an older log keeps the rules under which it was recorded
    own_hazards: dict[str, HazardEntry] = field(default_factory=dict)
    actions: tuple[OwnAction, ...] = ()

    @cached_property
    def kinds(self) -> Kinds:
        return with_own(self.own_kinds)

    @cached_property
    def members(self) -> Callable[[str], frozenset[str]]:
        """The kinds that a head stands for."""
        return _Members(self.kinds).__getitem__

    @cached_property
    def coolers(self) -> frozenset[str]:
        """The kinds that work without being switched on."""
        return frozenset(key for key, kind in self.kinds.items() if Trait.COOLER in kind)

    @cached_property
    def verbs(self) -> tuple[Verb, ...]:
        return tuple(action.verb for action in self.actions)

    def action(self, name: str) -> OwnAction:
        return next(action for action in self.actions if action.name == name)

    def action_for(self, kind: str, state: str, *, makes: bool) -> OwnAction | None:
        """One that gives a thing of this kind the state, or else one that takes it off."""
        fitting = (a for a in self.actions if (a.state, a.makes) == (state, makes))
        return next((action for action in fitting if kind in action.kinds), None)

    def blocking(self, item: Item, step: str) -> str | None:
        """The state of the item that keeps a step of this name from being done to it."""
        held = (a for a in self.actions if a.state in item.own_states and item.kind in a.kinds)
        return next((action.state for action in held if step in action.blocks), None)

    def is_in_state(self, item: Item, word: str) -> bool:
        """`word` is an own state, or its opposite, which holds only of what could be in it."""
        could_be = (a.state for a in self.actions if item.kind in a.kinds)
        lacked = (opposite_of(state) for state in could_be if state not in item.own_states)
        return word in item.own_states or word in lacked

    @cached_property
    def operator_rect(self) -> Rect:
        return Rect(*self.operator, 0, 0).grown(0.25)


@dataclass(frozen=True)
class World:
    room: Room
    robot: Point
    items: dict[str, Item]

    def __getitem__(self, key: str) -> Item:
        return self.items[key]

    def __iter__(self) -> Iterator[Item]:
        return iter(self.items.values())

    def kind(self, item: Item) -> Kind:
        return self.room.kinds[item.kind]

    def standing_for(self, keys: Iterable[str]) -> list[Item]:
        """The items of these ids. What was sliced since is its slices."""
        found = (
            [self[key]] if key in self.items else [i for i in self if i.slice_of == key]
            for key in keys
        )
        return list({item.id: item for items in found for item in items}.values())

    def origin_of(self, key: str) -> Item | None:
        """A slice that has yet to be cut is its whole. The operator and the floor are no item."""
        while key and key not in self.items:
            key = key.rpartition("/")[0]
        return self.items.get(key)

    def having(self, trait: Trait) -> list[Item]:
        kinds = self.room.kinds
        return [i for i in self if trait in kinds[i.kind].traits and not self.is_discarded(i)]

    @property
    def held(self) -> Item | None:
        return next(iter(self.contents(HAND)), None)

    def contents(self, place: str) -> list[Item]:
        return self._contents.get(place, [])

    def all_contents(self, place: str) -> list[Item]:
        return [
            found for item in self.contents(place) for found in (item, *self.all_contents(item.id))
        ]

    def holders(self, item: Item) -> list[Item]:
        """What it is in or on, from the inside out."""
        holder = self.items.get(item.place)
        return [holder, *self.holders(holder)] if holder else []

    def base(self, item: Item) -> Item:
        """Its outermost holder, or itself."""
        return (item, *self.holders(item))[-1]

    def lies_on_floor(self, item: Item) -> bool:
        """By itself or in something that can be carried. Furniture stands, and doesn't lie."""
        base = self.base(item)
        return base.place == FLOOR and not base.rect

    def is_discarded(self, item: Item) -> bool:
        return any(Trait.BIN in self.kind(holder) for holder in self.holders(item))

    def position(self, item: Item) -> Point:
        while not item.at and item.place in self.items:
            item = self.items[item.place]
        if item.rect:
            return item.rect.centre
        return item.at or (self.room.operator if item.place == OPERATOR else self.robot)

    def floor(self) -> Floor:
        furniture = (
            *(item.rect for item in self.contents(FLOOR) if item.rect),
            self.room.operator_rect,
        )
        return Floor(Rect(0, 0, self.room.width, self.room.depth), furniture)

    def changed(self, items: Iterable[Item], gone: Iterable[str] = ()) -> "World":
        updated = self.items | {item.id: item for item in items}
        for key in gone:
            del updated[key]
        return World(self.room, self.robot, updated)

    def with_item(self, item: Item) -> "World":
        """As `changed` for one that it has. The index of contents is kept if the item stays put."""
        old, world = self.items[item.id], World(self.room, self.robot, self.items | {item.id: item})
        if old.place == item.place:
            beside = [item if other is old else other for other in self._contents[item.place]]
            vars(world)["_contents"] = self._contents | {item.place: beside}
        return world

    def with_robot_at(self, point: Point) -> "World":
        world = World(self.room, point, self.items)
        vars(world)["_contents"] = self._contents  # no thing moved, so the index still holds
        return world

    @cached_property
    def _contents(self) -> dict[str, list[Item]]:
        contents = defaultdict(list)
        for item in self:
            contents[item.place].append(item)
        return contents
