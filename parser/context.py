"""What a parser is told of a world."""

from collections import defaultdict

from parser.meaning import Context
from robot_sim.world.state import World


def context_of(world: World) -> Context:
    liquids = defaultdict(set)
    for item in world:
        if item.liquid and not world.is_discarded(item):
            liquids[item.liquid].add(item.kind)
    return Context(
        room=frozenset(item.kind for item in world),
        holding=world.held.kind if world.held else None,
        kinds=world.room.kinds,
        liquids={liquid: frozenset(kinds) for liquid, kinds in liquids.items()},
        world=world,
    )
