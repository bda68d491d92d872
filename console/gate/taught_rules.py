"""Holds plans to the operator's own rules: it takes a way round one, or else reminds of it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from console.gate.outcomes import Proposal
from console.gate.ways_round import ways_round
from console.household.lessons import TaughtRule
from console.household.wording import reminder, with_source
from gloss.rules import deed
from robot_sim.language.program import Program
from robot_sim.planning.plan import AmbiguousError, ImpossibleError, Plan
from robot_sim.planning.planner import make_plan
from robot_sim.planning.rules import Breach, breaches
from robot_sim.planning.safe_ways import with_hazards
from robot_sim.world.naming import capitalised, listed, the_whole
from robot_sim.world.state import World

_MOST_NAMED = 3  # rules in one reminder


@dataclass(frozen=True)
class WayRound:
    program: Program
    plan: Plan
    obeyed: tuple[Breach, ...]
    left_out: frozenset[str]


@dataclass(frozen=True)
class TaughtRules:
    rules: tuple[TaughtRule, ...] = ()
    operator: str = ""

    def way_round(self, program: Program, plan: Plan, world: World) -> WayRound | None:
        """None if the plan breaks no rule, or if each other way breaks one too or is dangerous."""
        broken = breaches(self.rules, plan, world)
        for other, left_out in ways_round(program, plan, broken, world) if broken else ():
            with suppress(ImpossibleError, AmbiguousError):
                instead = make_plan(other, world)
                dangers = len(with_hazards(instead, world).hazards)
                is_safe = dangers <= len(with_hazards(plan, world).hazards)
                if is_safe and not breaches(self.rules, instead, world):
                    return WayRound(other, instead, broken, left_out)
        return None

    def reminded(self, proposal: Proposal, world: World, way: WayRound | None = None) -> Proposal:
        """Its readback opens with the rules that it breaks, or ends with those that it keeps."""
        readback, broken = proposal.readback, taught_among(proposal.breaches)
        if broken:
            is_the_deed = [deed(rule, world) for rule in broken] == [readback.order]
            told = f"{capitalised(self._told(broken, world))}."
            readback = replace(readback, reminder=told, closing="Do it anyway?" * is_the_deed)
        obeyed = way.obeyed if way else ()
        if way:
            items = world.standing_for(sorted(way.left_out))
            names = dict.fromkeys(the_whole(world, item) for item in items)
            what = f"I'm leaving {listed([*names])}" if names else "I chose that"
            why = f"{what}, since {self._told(taught_among(obeyed), world)}."
            readback = replace(readback, note=f"{readback.note} {why}".strip())
        sources = listed([with_source(rule, world) for rule in (*broken, *taught_among(obeyed))])
        return replace(proposal, readback=readback, obeyed=obeyed, sources=sources)

    def _told(self, rules: Sequence[TaughtRule], world: World) -> str:
        told = dict.fromkeys(reminder(rule, world, self.operator) for rule in rules[:_MOST_NAMED])
        return listed([*told, *["there are more such rules"] * (len(rules) > _MOST_NAMED)])


def taught_among(found: Sequence[Breach]) -> list[TaughtRule]:
    return [*dict.fromkeys(each.rule for each in found if isinstance(each.rule, TaughtRule))]
