"""Plans the rest of a paused plan again, from where the robot now stands."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from console.gate.outcomes import Confirm, Execute, Forbid, Proposal, Refuse
from console.gate.plan_rules import breaches
from console.gate.policy import Policy
from console.gate.rules import Decision, Facts, Rule, decide
from console.gate.wording import forbidden
from gloss.losses import loss_sentence
from gloss.readback import Readback
from robot_sim.planning.plan import Plan
from robot_sim.world.effects import apply
from robot_sim.world.losses import Loss
from robot_sim.world.navigation import route
from robot_sim.world.state import World
from robot_sim.world.steps import Drive, Step


def judge_resuming(
    paused: Proposal, rest: Sequence[Step], lost: Sequence[Loss], world: World, policy: Policy
) -> Execute | Confirm | Forbid | Refuse:
    """`rest` are the steps still to do, and `lost` is what the plan has lost so far."""
    planned = _dry_run(rest, world)
    if planned is None:
        return Refuse("I can't find a way on from here. Say “cancel”, or give me a new command.")
    plan = replace(paused.plan, steps=planned.steps, losses=planned.losses)
    details = loss_sentence(plan.losses, world.room.kinds)
    readback = Readback(f"carry on and {paused.readback.order}", details)
    found = breaches(policy.all_rules, plan, world)
    facts = Facts.of(plan, paused.facts.confidence, found, surprise=True, corrected=True)
    proposal = Proposal(paused.request, plan, facts, readback, breaches=found)
    decision, rule = decide(facts, policy)
    if decision is Decision.REFUSE:
        return Forbid(forbidden(proposal, rule, world), rule, proposal)
    if Counter((*lost, *plan.losses)) == Counter(paused.plan.losses):
        return Execute("Carrying on.", Rule.RESUMED, proposal)
    return Confirm(f"Things have changed. {readback.question()}", Rule.SURPRISE, proposal)


def _dry_run(steps: Sequence[Step], world: World) -> Plan | None:
    planned: list[Step] = []
    losses: list[Loss] = []
    for foreseen in steps:
        step = foreseen
        if isinstance(step, Drive) and step.route[0] != world.robot:
            way = route(world.floor(), world.robot, step.route[-1])
            if way is None:
                return None
            step = replace(step, route=way if len(way) > 1 else way * 2)
        world, lost = apply(world, step)
        planned.append(step)
        losses += lost
    return Plan(tuple(planned), tuple(losses))
