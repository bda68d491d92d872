"""What the console says when it has no program: the reason, and what would work."""

from parser.meaning import NoProgram, Reason
from robot_sim.world.kinds import Trait
from robot_sim.world.naming import the
from robot_sim.world.state import World

_SKILLS = (
    "I can fetch, put, slice, heat, chill, wash, pour, open and switch things: "
    "right away, and with no conditions."
)
HELP = (
    f"{_SKILLS} You can ask where something is, what is in it, or what I'm holding. "
    "“Undo” takes back a command that lost nothing."
)


def explain(refused: NoProgram, world: World, text: str = "") -> str:
    match refused.reason:
        case Reason.NEGATED:
            return "All right, I won't. Tell me what to do instead, if anything."
        case Reason.UNKNOWN_THING:
            what = f"“{refused.word}”" if refused.word else "one of those things"
            return f"I don't know {what}, so I did nothing. Use a name that is on the map."
        case Reason.BEYOND:
            return f"That is beyond me, so I did none of it. {_SKILLS}"
        case Reason.NOT_A_COMMAND:
            return f"I didn't take that as a command.{_example(world)}"


def _example(world: World) -> str:
    thing = next((i for i in world if not i.rect and not world.is_discarded(i)), None)
    place = next(
        (i for i in world.having(Trait.SURFACE) if i.rect and thing and i.id != thing.place), None
    )
    return f" Try “put {the(world, thing)} on {the(world, place)}”." if thing and place else ""
