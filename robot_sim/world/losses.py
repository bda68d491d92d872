"""Effects that no plan can take back."""

from dataclasses import dataclass, field
from enum import StrEnum


class LossKind(StrEnum):
    CUT = "cut"
    COOKED = "cooked"
    DISCARDED = "discarded"
    SPILLED = "spilled"  # or mixed
    SOAKED = "soaked"
    BROKEN = "broken"
    CHANGED = "changed"  # by a scene's own action that no other takes back


@dataclass(frozen=True)
class Loss:
    kind: LossKind
    item: str
    thing: str  # the item's kind
    name: str  # as people would say it, without an article: "red apple", "coffee"
    liquid: bool = False  # it is the liquid in the item that is lost
    mixed: bool = False
    burnt: bool = False  # it is broken by a flame
    action: str = ""  # the scene's own that changes it
    doing: str = ""  # in the scene's words: "shredding {0}"
    poured_from: tuple[str, ...] = field(default=(), compare=False)  # as for the item
