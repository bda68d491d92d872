"""The room and the robot as Foxglove scene messages. There y points up the map, not down it."""

from functools import lru_cache
from typing import Any

from foxglove_schemas_protobuf.SceneEntity_pb2 import SceneEntity
from foxglove_schemas_protobuf.SceneEntityDeletion_pb2 import SceneEntityDeletion
from foxglove_schemas_protobuf.SceneUpdate_pb2 import SceneUpdate

from robot_sim.world.colors import SHADES, shade_of
from robot_sim.world.naming import name_of
from robot_sim.world.spots import spot_of
from robot_sim.world.state import HAND, Item, World

ROOM_FRAME = "room"
_TABLE, _THING = 0.8, 0.14  # metres: the height of furniture, and the width of a thing
_Place = tuple[float, float, float]


def pose(at: _Place) -> dict[str, Any]:
    position = {"x": at[0], "y": -at[1], "z": at[2]}
    return {"position": position, "orientation": {"x": 0, "y": 0, "z": 0, "w": 1}}


def scene(world: World, robot_frame: str) -> bytes:
    """All of it each time, since a viewer that seeks loads only a topic's last message."""
    width, depth, operator = world.room.width, world.room.depth, (*world.room.operator, 0.85)
    floor = (width / 2, depth / 2, -0.01), (width, depth, 0.02)
    parts = [
        SceneUpdate(
            deletions=[SceneEntityDeletion(type=SceneEntityDeletion.ALL)]
        ).SerializeToString(),
        _entity("@floor", ROOM_FRAME, "", "cubes", *floor, "#d8d2c4"),
        _entity(
            "@operator", ROOM_FRAME, "operator", "cylinders", operator, (0.4, 0.4, 1.7), "#8f9bab"
        ),
        _entity(
            "@robot", robot_frame, "robot", "cylinders", (0, 0, 0.35), (0.45, 0.45, 0.7), "#1f5fc4"
        ),
    ]
    # Serialized messages that are joined read as one.
    return b"".join((*parts, *(_item(world, item, robot_frame) for item in world)))


def _item(world: World, item: Item, robot_frame: str) -> bytes:
    shade = shade_of(item) if item.color in SHADES else SHADES["grey"]
    states = [
        state for state in ("broken", "soaked", "cooked", "open", "on") if getattr(item, state)
    ]
    name = name_of(world, item) + (f" ({', '.join(states)})" if states else "")
    holders = world.holders(item)
    fixtures = sum(holder.rect is not None for holder in holders)
    if rect := item.rect:
        height = _TABLE / 2 if fixtures else _TABLE
        at, size = (*rect.centre, _TABLE * fixtures + height / 2), (rect.width, rect.depth, height)
        return _entity(item.id, ROOM_FRAME, name, "cubes", at, size, shade)
    lift = _THING * (len(holders) - fixtures + 0.5)
    if world.base(item).place == HAND:
        frame, at = robot_frame, (0.0, 0.0, 0.9 + lift)
    else:
        frame, at = ROOM_FRAME, (*spot_of(world, item), _TABLE * min(fixtures, 1.5) + lift)
    return _entity(item.id, frame, name, "spheres", at, (_THING,) * 3, shade)


@lru_cache(4096)
def _entity(  # noqa: PLR0913, PLR0917 - all plain values, so that the result can be kept
    key: str, frame: str, name: str, shape: str, at: _Place, size: _Place, shade: str
) -> bytes:
    color = dict(zip("rgba", (part / 255 for part in bytes.fromhex(f"{shade[1:]}ff")), strict=True))
    solid = {"pose": pose(at), "size": dict(zip("xyz", size, strict=True)), "color": color}
    label = {
        "pose": pose((at[0], at[1], at[2] + size[2] / 2 + 0.05)),
        "billboard": True,
        "font_size": 0.06 if shape == "spheres" else 0.1,
        "color": {"r": 1, "g": 1, "b": 1, "a": 1},
        "text": name,
    }
    ends = {"bottom_scale": 1, "top_scale": 1} if shape == "cylinders" else {}
    entity: dict[str, Any] = {
        "id": key,
        "frame_id": frame,
        "frame_locked": True,
        shape: [solid | ends],
        "texts": [label] if name else [],
    }
    update = SceneUpdate(entities=[SceneEntity(**entity)])
    return bytes(update.SerializeToString())
