"""The commands that ran, and the way back from the last reversible one."""

from dataclasses import dataclass, replace

from console.gate.rules import Facts
from console.session.proposal import Judgement, refusal
from console.session.weighing import Scales
from gloss.losses import loss_sentence
from gloss.readback import Readback
from robot_sim.planning.plan import ImpossibleError
from robot_sim.planning.undo import plan_undo
from robot_sim.world.losses import Loss
from robot_sim.world.state import World

MAX_HISTORY = 50


@dataclass(frozen=True)
class Deed:
    order: str
    before: World
    after: World
    losses: tuple[Loss, ...]


def judge_undo(history: tuple[Deed, ...], scales: Scales, *, spoken: bool = False) -> Judgement:
    kinds = scales.world.room.kinds
    number = next((n for n in reversed(range(len(history))) if not history[n].losses), None)
    lost = loss_sentence(history[-1].losses, kinds) if history else ""
    if number is None:
        return refusal(
            f"{lost} There is nothing else to undo." if lost else "There is nothing to undo."
        )
    deed = history[number]
    try:
        plan = plan_undo(deed.before, deed.after, scales.world)
    except ImpossibleError as error:
        # It is given up, so that the next undo can reach the command before it.
        return replace(refusal(f"I can't undo “{deed.order}”. {error}"), undoes=number)
    washed = any(deed.after[item.id].clean != item.clean for item in deed.before)
    earlier = "It is the last one that can be undone." * bool(lost)
    details = [loss_sentence(plan.losses, kinds), earlier, "What was washed stays clean." * washed]
    facts = Facts.of(plan, 1.0, surprise=plan.irreversible, spoken=spoken)
    readback = Readback(f"undo “{deed.order}”", " ".join(filter(None, details)))
    return replace(scales.gate(plan, facts, readback), undoes=number)
