"""The names in a scene that can't be said, since a stop is a stop wherever it stands."""

from console.english.replies import has_stop
from console.english.set_phrases import PlainWords
from robot_sim.world.state import World


def stop_clashes(world: World) -> list[str]:
    """One message for each such name."""
    messages = []
    for key in world.room.own_kinds:
        kind = world.room.kinds[key]
        names = (kind.name, *kind.entry.also)
        sayable = next((name for name in names if not _halts(name)), None)
        for name in filter(_halts, names):
            joined = "".join(filter(str.isalnum, name))
            example = "" if _halts(joined) else f', such as name = "{joined}"'
            rename = f"In the scene file, give [kinds.{key}] another name{example}."
            way_out = f"Call it “{sayable}”." if sayable else rename
            messages.append(
                f"“{name}” can't be said: it has a word that halts the robot. {way_out}"
            )
    return messages


def _halts(name: str) -> bool:
    return has_stop(PlainWords.of(name))
