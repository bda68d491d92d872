"""Scene files: validated TOML that describes a room and what is in it."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

import assets
from robot_sim.files import InputError, read_toml
from robot_sim.world.hazard_entry import HazardEntry
from robot_sim.world.kinds import AnyCaseColor, Key, KindEntry, Name, OneOrMore, key_of

MAX_THINGS = 1000
DEFAULT_SCENE = "kitchen"
_LONGEST_LINE, _LONGEST_WORDING = 80, 300
_JOINERS = dict.fromkeys((0x200C, 0x200D))  # part of ordinary Persian, Hindi and emoji
_FOLDER = assets.ROOT / "scenes"


def _checked_text(text: str, longest: int = _LONGEST_LINE) -> str:
    line = " ".join(text.split())
    printable = line.translate(_JOINERS).isprintable()
    if not printable or not any(map(str.isalnum, line)) or len(line) > longest:
        raise ValueError(
            f"{text[:50]!r} won't do: write 1 to {longest} printable characters, "
            "with a letter or a digit among them"
        )
    return line


Line = Annotated[str, AfterValidator(_checked_text)]
Wording = Annotated[str, AfterValidator(lambda text: _checked_text(text, _LONGEST_WORDING))]
Keys = Annotated[tuple[Key, ...], OneOrMore]
Metres = Annotated[float, Field(ge=0, le=100)]
Extent = Annotated[float, Field(ge=0.2, le=100)]


class FieldError(Exception):
    """A scene file is well formed, but one of its fields can't be right."""

    def __init__(self, field: str, problem: str) -> None:
        super().__init__(f"{field}: {problem}")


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
    dirty: bool = False
    states: Keys = ()


class ThingEntry(_Table):
    kind: Key
    id: Key | None = None
    place: Key
    count: int = Field(1, ge=1, le=MAX_THINGS)
    color: AnyCaseColor | None = None
    liquid: Name | None = None
    clean: bool = False
    dirty: bool = False
    open: bool = False
    on: bool = False
    at: tuple[Metres, Metres] | None = None
    home: Key | None = None
    states: Keys = ()


class RoutineEntry(_Table):
    say: Annotated[tuple[Wording, ...], OneOrMore, Field(min_length=1, max_length=100)]
    program: str


class ActionEntry(_Table):
    say: Annotated[tuple[Wording, ...], OneOrMore, Field(min_length=1, max_length=100)]
    on: Annotated[Keys, Field(min_length=1)]
    at: Key | None = None
    tool: Key | None = Field(None, alias="with")
    makes: Key | None = None
    undoes: Key | None = None
    blocks: Keys = ()


class Scene(_Table):
    format: Literal[1, 2, 3] = 3  # each only adds to the one before
    name: Line
    size: tuple[Extent, Extent]
    robot: tuple[Metres, Metres]
    operator: tuple[Metres, Metres]
    examples: tuple[Annotated[str, StringConstraints(max_length=200)], ...] = ()
    kinds: dict[Key, KindEntry] = {}
    hazards: dict[Key, HazardEntry] = Field({}, max_length=100)
    fixtures: tuple[FixtureEntry, ...] = Field((), max_length=60)
    things: tuple[ThingEntry, ...] = Field((), max_length=MAX_THINGS)
    routines: tuple[RoutineEntry, ...] = Field((), max_length=100)
    actions: dict[Key, ActionEntry] = Field({}, max_length=100)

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
