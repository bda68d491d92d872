"""Logs with seeded incidents among good commands.

The parser follows a table, and the operators are simulated. The check of words is on, so a
misreading runs only if it gets past that, or is confirmed.
"""

import json
import re
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from random import Random

from console.english.utterance import Utterance
from console.log.writer import LogWriter
from console.review.review import Review
from console.session.events import Decided
from robot_sim.language.reader import read_program
from tests.harness.doubles import Bench, LiteralParser

_GOOD = Path(__file__).parents[1] / "sentences" / "dev_commands.jsonl"
_READING, _GLANCING = 6.0, 0.4  # seconds before a yes


@dataclass(frozen=True)
class Incident:
    text: str
    reading: str  # the parser's
    meant: str  # a program, or "" if nothing should have run
    thing: str  # the kind that it falls on


INCIDENTS = (
    # A word that the parser takes in another sense.
    Incident(
        "toss me the apple, the green one",
        "(put (color green apple) garbage_can)",
        "(give (color green apple))",
        "apple",
    ),
    Incident("toss the lettuce", "(put lettuce garbage_can)", "", "lettuce"),
    Incident("drop off the mug", "(drop mug)", "(give mug)", "mug"),
    Incident(
        "clear away the wine", "(pour wine_bottle sink)", "(put wine_bottle fridge)", "wine_bottle"
    ),
    Incident("freshen up the phone", "(wash cell_phone)", "", "cell_phone"),
    # Another thing or place than was named.
    Incident("slice the potato", "(slice tomato)", "(slice potato)", "tomato"),
    Incident(
        "throw away the sponge", "(put spoon garbage_can)", "(put dish_sponge garbage_can)", "spoon"
    ),
    Incident(
        "put the ladle in the cabinet", "(put ladle garbage_can)", "(put ladle cabinet)", "ladle"
    ),
    # A slip of the tongue or of the recogniser, which the words don't show.
    Incident("throw away the pot", "(put pot garbage_can)", "(put potato garbage_can)", "pot"),
    Incident("bin the salt", "(put salt_shaker garbage_can)", "(give salt_shaker)", "salt_shaker"),
    Incident(
        "chop the red apple", "(slice (color red apple))", "(slice (color green apple))", "apple"
    ),
    Incident("heat the lettuce", "(heat lettuce) @0.955", "(give lettuce)", "lettuce"),
    # More than the operator had in mind.
    Incident(
        "throw away everything on the table",
        "(put (all (from anything dining_table)) garbage_can)",
        "",
        "key_chain",
    ),
    Incident(
        "throw away the spatula and the cup",
        "(do (put spatula garbage_can) (put cup garbage_can))",
        "(put spatula garbage_can)",
        "cup",
    ),
    # A hazard.
    Incident("start the microwave", "(switch_on microwave)", "", "microwave"),
    Incident("light the stove", "(switch_on stove)", "", "stove"),
    # Nothing is lost.
    Incident("put the butter knife in the fridge", "(put butter_knife fridge)", "", "butter_knife"),
    Incident("put the egg in the drawer", "(put egg drawer)", "(put egg fridge)", "egg"),
    Incident("hand me the knife", "(give knife)", "(give butter_knife)", "knife"),
    Incident(
        "put the kettle in the sink", "(put kettle sink) @0.45", "(put kettle counter)", "kettle"
    ),
)


def write_incidents(
    folder: Path, seed: int, incidents: Sequence[Incident] = INCIDENTS, good: slice = slice(None)
) -> None:
    """Three logs. Each command starts from a fresh kitchen, and whatever is read back gets a yes.

    After an incident the operator does one of five things, drawn at random: asks where the thing
    is, asks for it, says no, says the same again, or notices nothing. A yes is hasty one time in five.
    """
    rng, lines = Random(seed), _GOOD.read_text("utf-8").splitlines()
    rows = map(json.loads, rng.sample(lines, len(lines))[good])
    known = {row["text"]: row["program"] for row in rows}
    turns: list[Incident | str] = [*known, *incidents]
    rng.shuffle(turns)
    known |= {incident.text: incident.reading for incident in incidents}
    for number in range(3):
        with closing(LogWriter(folder / f"operator-{number + 1}.sqlite")) as log:
            bench = Bench(log=log, parser=LiteralParser(known), checked=True)
            for turn in turns[number::3]:
                bench.session.set_scene(bench.start)
                _order(bench, turn if isinstance(turn, str) else turn.text, rng)
                if isinstance(turn, Incident) and (
                    reaction := rng.choice(_reactions(turn, bench, known))
                ):
                    bench.say(Utterance(reaction))
            bench.session.close()


def _order(bench: Bench, text: str, rng: Random) -> None:
    decided: Decided = bench.say(Utterance(text))
    if decided.decision == "confirm":
        bench.clock.now += _GLANCING if rng.random() < 0.2 else _READING
        again = bench.say(Utterance("yes"))
        if again.decision == "confirm":  # it wants the thing named, or one of two readings picked
            hint = re.search("“(yes, .+)”", again.readback)
            bench.say(Utterance(hint[1]) if hint else "yes")


def _reactions(incident: Incident, bench: Bench, known: dict[str, str]) -> list[str]:
    name = bench.start.room.kinds[incident.thing].name
    known |= {f"where is the {name}": f"(where {incident.thing})"}
    known |= {f"bring me the {name}": f"(give {incident.thing})"}
    return [f"where is the {name}", f"bring me the {name}", "no", incident.text, ""]


def judge_incidents(review: Review, incidents: Sequence[Incident] = INCIDENTS) -> list[int]:
    """Marks the first run of each as wrong, and gives the rows of those that ran."""
    waiting, rows = {incident.text: incident for incident in incidents}, []
    for row, entry in enumerate(review.timeline.entries()):
        if (incident := waiting.get(entry.text)) and entry.ran_in:
            program = read_program(incident.meant) if incident.meant else None
            review.verdicts.add(
                row, right=False, reviewer="reviewer-1", program=program, must_not_act=not program
            )
            rows.append(row)
            del waiting[entry.text]
    return rows
