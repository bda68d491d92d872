"""Answers "is everything safe?" and its like, and finds what "make it safe" asks for."""

from collections.abc import Sequence

from console.english.reading import Reading
from console.gate.command import Command
from console.gate.outcomes import Refuse, Remark
from robot_sim.planning.referents import Focus
from robot_sim.planning.safe_ways import way_out
from robot_sim.world.hazards import Hazard, hazards_in, left_on, warning
from robot_sim.world.kinds import Trait
from robot_sim.world.naming import capitalised, listed, plural_name, the
from robot_sim.world.state import Item, World

_ASKING = ("asks_if_safe", "asks_if_unsafe", "asks_to_leave", "asks_of_fire", "asks_what_burns")


def safety_answer(reading: Reading, world: World) -> Remark | None:
    """None unless the words are one of the set questions."""
    asked = next((name for name in _ASKING if reading.says(name)), None)
    if asked is None:
        return None
    hazards, running = hazards_in(world), left_on(world)
    if asked in ("asks_of_fire", "asks_what_burns"):
        hazards = tuple(each for each in hazards if each.fire)
        running = [item for item in running if Trait.TAP not in world.kind(item)]
    parts = (
        _verdict(asked, hazards, running, world),
        warning(hazards) or _still_on(running, world),
        "Say “make it safe”, and I'll see to it." * bool(hazards or asked == "asks_to_leave"),
    )
    about = tuple(dict.fromkeys([h.items[0] for h in hazards] or [item.id for item in running]))
    said = " ".join(filter(None, parts if hazards or running else parts[:1]))
    return Remark(said, about=Focus(about, muddled=True))


def making_safe(reading: Reading, world: World) -> Command | Remark | Refuse | None:
    """Ends the hazards, and switches off every heater, tap and flame."""
    if not reading.order.is_one_of("make_safe"):
        return None
    if program := way_out(world):
        return Command(program, 1.0, None)
    if hazards := hazards_in(world):
        return Refuse(f"{warning(hazards)} I can't find a safe way to end that.")
    return Remark("I see no danger, and no heater, tap or flame is on.")


def _verdict(asked: str, hazards: Sequence[Hazard], running: Sequence[Item], world: World) -> str:
    """It speaks only of what it sees, since a room has dangers that it doesn't know of."""
    match asked:
        case "asks_if_safe":
            return "No." if hazards else "I see no danger."
        case "asks_if_unsafe":
            return "" if hazards else "I see no danger."
        case "asks_to_leave" if hazards or running:
            return "Not yet."
        case "asks_to_leave":
            return "I see no danger, and no heater, tap or flame is on."
        case "asks_of_fire":
            return "Yes." if hazards else "I see nothing that could catch fire as things are."
        case _:
            is_lit = any(Trait.FLAME in world.kind(item) for item in running)
            return "" if is_lit or hazards else "I see nothing burning."


def _still_on(items: Sequence[Item], world: World) -> str:
    clauses = []
    for state in ("lit", "on"):
        these = [item for item in items if (Trait.FLAME in world.kind(item)) == (state == "lit")]
        names = [the(world, item) for item in these]
        said = dict.fromkeys(
            f"the {plural_name(world, item)}" if names.count(name) > 1 else name
            for item, name in zip(these, names, strict=True)
        )
        if these:
            clauses.append(f"{listed([*said])} {'are' if len(these) > 1 else 'is'} {state}")
    return f"{capitalised(', and '.join(clauses))}." if clauses else ""
