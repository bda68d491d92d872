"""Plans the rest of a paused plan again, from where the robot now stands."""

from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace

from console.gate.command import Command
from console.gate.outcomes import Confirm, Execute, Forbid, Proposal, Refuse, asking
from console.gate.policy import Mode, Policy
from console.gate.rules import Decision, Facts, Rule, decide
from console.gate.sparing import without
from console.gate.taught_rules import TaughtRules
from console.gate.wording import forbidden
from gloss.readback import Readback, warned
from robot_sim.language.program import Action, Program
from robot_sim.planning.plan import AmbiguousError, ImpossibleError, Plan
from robot_sim.planning.planner import make_plan
from robot_sim.planning.rules import breaches
from robot_sim.planning.safe_ways import ended_by
from robot_sim.world.effects import apply
from robot_sim.world.hazards import Hazard, hazards_of
from robot_sim.world.losses import Loss
from robot_sim.world.navigation import route
from robot_sim.world.state import World
from robot_sim.world.steps import Drive, Step


@dataclass(frozen=True)
class PausedPlan:
    proposal: Proposal
    began_in: World
    rest: Sequence[Step]  # the steps still to do
    lost: Sequence[Loss]  # so far
    approved: Sequence[Loss]  # all that it may lose without a further question
    hazards: Sequence[Hazard] = ()  # those that were last read back

    @property
    def ahead(self) -> list[Loss]:
        return list((Counter(self.approved) - Counter(self.lost)).elements())


def judge_resuming(
    paused: PausedPlan, world: World, policy: Policy, taught: TaughtRules, *, questioned: bool
) -> Execute | Confirm | Forbid | Refuse:
    """`questioned` says that there was talk since it paused. A loss ahead is then read back."""
    planned, before = _dry_run(paused.rest, world), paused.proposal
    if planned is None:
        return Refuse("I can't find a way on from here. Say “cancel”, or give me a new command.")
    plan = replace(before.plan, steps=planned.steps, losses=planned.losses, first=())
    # What the pause switched off comes on again, which is no news if the plan is to end that hazard.
    ending = ended_by(before.plan.steps, paused.began_in)
    plan = replace(plan, hazards=tuple(h for h in hazards_of(plan.steps, world) if h not in ending))
    readback = warned(Readback(f"carry on and {before.readback.order}"), plan, world)
    overridden = {(each.rule, each.item) for each in before.breaches}
    unheard = (b for b in breaches(taught.rules, plan, world) if (b.rule, b.item) not in overridden)
    found = (*breaches(policy.all_rules, plan, world), *unheard)
    facts = Facts.of(plan, before.facts.confidence, found, surprise=True, corrected=True)
    proposal = Proposal(before.request, plan, facts, readback, breaches=found, resumes=True)
    proposal = taught.reminded(proposal, world)
    decision, rule = decide(facts, policy)
    if decision is Decision.REFUSE:
        return Forbid(forbidden(proposal, rule, world), rule, proposal)
    if facts.taught:
        return asking(proposal, Rule.TAUGHT)
    agreed = {each for each in paused.hazards if not each.avoided and not questioned}
    if not agreed.issuperset(plan.hazards) and policy.mode is not Mode.ACCEPT:
        return asking(proposal, Rule.HAZARD)
    if Counter(plan.losses) != Counter(paused.ahead):
        return asking(proposal, Rule.SURPRISE, reason="Things have changed.")
    if questioned and plan.losses and policy.mode is not Mode.ACCEPT:
        return asking(proposal, Rule.SURPRISE)
    return Execute("Carrying on.", Rule.RESUMED, proposal)


def rest_without(paused: PausedPlan, world: World, spared: Set[str]) -> Command | None:
    """What is still to do of the command, as a command of its own. None if nothing is."""
    command, plan = paused.proposal.request, paused.proposal.plan
    assert isinstance(command, Command)
    done = len(plan.steps) - sum(not getattr(step, "remote", False) for step in paused.rest)
    gone = {item.id for item in world if world.is_discarded(item)}
    left = without(command.program, plan, paused.began_in, spared | gone)
    to_do = [each for each, planned in zip(left, plan.acts, strict=True) if planned.end > done]
    if to_do:  # some things of the action that was under way may be done with
        to_do[0] = [action for action in to_do[0] if _has_steps(action, world)]
    actions = tuple(action for each in to_do for action in each)
    rest = Command(Program(actions), command.confidence, None, spared=frozenset(spared))
    rest = replace(rest, then=command.then, spoken=command.spoken, said=command.said)
    return replace(rest, corrected=True) if actions else None


def _has_steps(action: Action, world: World) -> bool:
    try:
        return bool(make_plan(Program((action,)), world).steps)
    except ImpossibleError:
        return False
    except AmbiguousError:
        return True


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
