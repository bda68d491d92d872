"""Goes through the things of one action, and brings each into the state that was asked for."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

from robot_sim.language.program import Action, Thing
from robot_sim.language.verbs import MAKES, State, Verb
from robot_sim.planning import selection, treatments
from robot_sim.planning.choosing import Chooser, Test, means_all, never, portable
from robot_sim.planning.plan import ImpossibleError
from robot_sim.planning.skills import DryRun
from robot_sim.world.kinds import Kind, Trait
from robot_sim.world.losses import LossKind
from robot_sim.world.naming import listed, the
from robot_sim.world.state import Item, World
from robot_sim.world.steps import SLICES

# What a means can serve for: a state, or None for filling.
_SERVES: dict[State | None, tuple[str, Callable[[Kind], bool]]] = {
    State.SLICED: ("cut", treatments.can_cut),
    State.HOT: ("heat", treatments.can_heat),
    State.COLD: ("chill", treatments.can_chill),
    State.CLEAN: ("wash", treatments.can_wash),
    None: ("fill", treatments.can_fill),
}


class Goals:
    def __init__(self, run: DryRun) -> None:
        self._run = run
        self.chooser = Chooser(run)
        self.asked_for: set[tuple[LossKind, str, bool]] = set()
        self.made: list[tuple[str, State]] = []
        self.totals: list[int] = []
        self.things: list[str] = []  # of the present action
        self.contents: list[str] = []  # things that only went into another: not "it" or "them"
        self.means: dict[State | None, str] = {}
        self._pieces: int | None = None
        self._verb: Verb | None = None

    @property
    def _world(self) -> World:
        return self._run.world

    def begin(self, action: Action) -> None:
        """Settles the means of an action. One that it couldn't use is refused, never left out."""
        self.things, self.contents, self.means, self._pieces = [], [], {}, action.pieces
        self._verb = action.verb
        if not action.means or action.verb.is_own:
            return
        world = self._world
        own = action.verb in MAKES or action.verb is Verb.FILL
        uses = [MAKES.get(action.verb)] if own else []
        uses += [state for state in State if action.args and state in action.args[0].states]

        def serves(item: Item) -> list[State | None]:
            return [use for use in uses if _SERVES[use][1](world.kind(item)) and not item.broken]

        tool = self.chooser.place(action.means, lambda item: bool(serves(item)))
        if served := serves(tool):
            self.means[served[0]] = tool.id
        elif uses:
            verb, able = _SERVES[uses[0]]
            others = [i for i in world if able(world.kind(i)) and not world.is_discarded(i)]
            names = list(dict.fromkeys(the(world, i) for i in sorted(others, key=portable)))[:4]
            instead = f" I can use {listed(names, 'or')}." if names else ""
            raise ImpossibleError(f"I can't {verb} anything with {the(world, tool)}.{instead}")
        else:
            raise ImpossibleError(
                f"I can't use {the(world, tool)} for that, but I can do it without."
            )

    def each(
        self,
        thing: Thing,
        *,
        done: Test = never,
        suits: Test = portable,
        narrow: Callable[[list[Item]], list[Item]] | None = None,
        one_slice: bool = False,
    ) -> Iterator[str]:
        """Chooses the items one by one and meets their goals. It passes over those that are `done`.

        `narrow` picks, from all that "all" fits, those to act on.
        """
        pool, wanted = self.chooser.pool(thing, suits, handed_over=self._verb is Verb.PUT_BACK)
        if narrow and means_all(thing) and not (pool := narrow(pool)):
            return
        if State.SLICED in thing.states and thing.count > SLICES * len(pool):
            self._pieces = self._pieces or math.ceil(thing.count / len(pool))
        number = 0
        for chosen in self.chooser.things(pool, wanted, done, one_slice=one_slice):
            for position, key in enumerate(chosen):
                item = self._world[key]
                if item.rect and not suits(item) and not (self._verb and self._verb.is_own):
                    raise ImpossibleError(
                        f"I can't pick up {the(self._world, item)}: it is fixed in place."
                    )
                chosen[position] = self._meet(key, wanted)
                self.things.append(chosen[position])
                yield chosen[position]
            number += 1
        self.totals += [number] * thing.every

    def make(self, key: str, state: State) -> str:
        """The id of the item, or of a slice of it, once it is so."""
        run, means = self._run, self.means.get(state)
        match state:
            case State.SLICED:
                self.ask_for(LossKind.CUT, key)
                treatments.cut(run, key, means, self._pieces)
                return next(item.id for item in self._world if item.slice_of == key)
            case State.HOT:
                for piece in self.fitted(key, means):
                    self.ask_for(LossKind.COOKED, piece)
                    treatments.heat(run, piece, means)
                return key if key in self._world.items else piece
            case State.COLD:
                treatments.chill(run, key, means)
            case State.CLEAN:
                treatments.wash(run, key, means)
        return key

    def ask_for(self, kind: LossKind, key: str) -> None:
        self.asked_for.add((kind, key, False))

    def fitted(self, key: str, heater: str | None) -> list[str]:
        """A loaf is sliced for the toaster. Nobody asked for that cut, so it is a side effect."""
        world, item = self._world, self._world[key]
        slots = heater in world.items and heater and Trait.SLOTS in world.kind(world[heater])
        if not slots or item.slice_of or Trait.SLICEABLE not in world.kind(item):
            return [key]
        treatments.cut(self._run, key)
        return [piece.id for piece in self._world if piece.slice_of == key]

    def _meet(self, key: str, thing: Thing) -> str:
        if {State.HOT, State.COLD} <= thing.states:
            raise ImpossibleError("Nothing can be both hot and cold.")
        for state in reversed(State) if thing.states else ():
            item = self._world[key]
            if state in thing.states and state not in item.states:
                self.made.append((item.kind, state))
                key = self.make(key, state)
            elif state in thing.states and state is State.HOT and item.warmth != "hot":
                self.make(key, state)
        if inside := thing.containing:
            self._put_inside(inside, key)
        return key

    def _put_inside(self, inside: Thing, key: str) -> None:
        if selection.unmet(self._world, self._world[key], Thing("it", containing=inside)):
            known = len(self.things)
            for content in self.each(inside, done=lambda item: key in (item.place, item.id)):
                self._run.move(content, key)
            self.contents += self.things[known:]
            del self.things[known:]
        for item in self._world.contents(key):
            if selection.is_so(self._world, item, replace(inside, source=None)):
                self.ask_for(LossKind.DISCARDED, item.id)
