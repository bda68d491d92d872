"""What the named colours and the liquids look like, on the map and in 3D."""

from robot_sim.world.state import Item

SHADES = {
    "red": "#e0483c", "green": "#5cb04a", "blue": "#4a86d9", "yellow": "#f2cb3c", "orange": "#ee8b2d",
    "purple": "#9370c9", "pink": "#ef9ab8", "brown": "#b98552", "black": "#555c66", "white": "#f4f5f7",
    "grey": "#a2a9b3", "silver": "#c8ced6", "gold": "#d9ac3a",
}  # fmt: skip
_LIQUIDS = {
    "coffee": "#5b3a22",
    "tea": "#b5722b",
    "wine": "#8a1f3d",
    "milk": "#fbf8ee",
    "mixture": "#7a7045",
}


def shade_of(item: Item) -> str:
    """What is cooked is browned."""
    shade = SHADES[item.color]
    if not item.cooked:
        return shade
    browned = (
        round(0.45 * own + 0.55 * brown)
        for own, brown in zip(bytes.fromhex(shade[1:]), (110, 62, 24), strict=True)
    )
    return f"#{bytes(browned).hex()}"


def liquid_shade(liquid: str) -> str:
    return _LIQUIDS.get(liquid, "#58aee8")
