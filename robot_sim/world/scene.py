"""Scene files: validated TOML that describes a room and what is in it."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

import assets
from robot_sim.files import InputError, read_toml
from robot_sim.world.kinds import AnyCase, AnyCaseColor, KindEntry, Name, key_of

MAX_THINGS = 1000
DEFAULT_SCENE = "kitchen"
_FOLDER = assets.ROOT / "scenes"


Key = Annotated[str, AnyCase, StringConstraints(pattern=r"^[a-z][a-z0-9_]{0,39}$")]
Metres = Annotated[float, Field(ge=0, le=100)]
Extent = Annotated[float, Field(ge=0.2, le=100)]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class FixtureEntry(_Table):
    kind: Key
    id: Key | None = None
    at: tuple[Metres, Metres]
    size: tuple[Extent, Extent] = (1.0, 0.9)
    color: AnyCaseColor | None = None
    open: bool = False
    on: bool = False


class ThingEntry(_Table):
    kind: Key
    id: Key | None = None
    place: Key
    count: int = Field(1, ge=1, le=MAX_THINGS)
    color: AnyCaseColor | None = None
    liquid: Name | None = None
    clean: bool = False


class Scene(_Table):
    format: Literal[1] = 1
    name: Name
    size: tuple[Extent, Extent]
    robot: tuple[Metres, Metres]
    operator: tuple[Metres, Metres]
    examples: tuple[Annotated[str, StringConstraints(max_length=200)], ...] = ()
    kinds: dict[Key, KindEntry] = {}
    fixtures: tuple[FixtureEntry, ...] = Field((), max_length=60)
    things: tuple[ThingEntry, ...] = Field((), max_length=MAX_THINGS)

    def ids(self) -> list[list[str]]:
        """For each fixture, then each thing: the ids of its items. The first mug is `mug`."""
        seen: Counter[str] = Counter()
        result = []
        entries: list[FixtureEntry | ThingEntry] = [*self.fixtures, *self.things]
        for entry in entries:
            base, count = (
                entry.id or entry.kind,
                entry.count if isinstance(entry, ThingEntry) else 1,
            )
            result.append(
                [f"{base}#{n + 1}" if n else base for n in range(seen[base], seen[base] + count)]
            )
            seen[base] += count
        return result


def shipped_scenes() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


def scene_path(name: str) -> Path:
    """A shipped scene by name, or a file."""
    key = key_of(name.replace("-", " "))
    if key in shipped_scenes():
        return _FOLDER / f"{key}.toml"
    if not Path(name).exists():
        raise InputError(
            f"no scene {name!r}; give a TOML file or one of {', '.join(shipped_scenes())}"
        )
    return Path(name)


def read_scene(path: Path) -> Scene:
    return read_toml(path, Scene)
