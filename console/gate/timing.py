"""Orders with a time: "in five minutes", and "for five minutes"."""

from dataclasses import replace

from console.gate.binding import exactly
from console.gate.command import Command, Timed
from console.gate.outcomes import Confirm, Execute, Proposal, SetTimer
from gloss.grammar import say
from gloss.phrases import duration
from robot_sim.language.program import Action, Program, Thing
from robot_sim.language.verbs import Verb
from robot_sim.planning.plan import ImpossibleError, Plan
from robot_sim.planning.referents import Focus, focus_on
from robot_sim.planning.safe_ways import with_hazards
from robot_sim.world.state import World
from robot_sim.world.steps import Switch

_SETTINGS = (Verb.OPEN, Verb.CLOSE, Verb.SWITCH_ON, Verb.SWITCH_OFF)


def timer_for(command: Command, now: Execute | Confirm) -> SetTimer:
    """`now` is what the gate would do at once. Nothing is agreed to by setting a timer."""
    assert command.delay is not None
    plan, order = now.proposal.plan, now.proposal.readback.order
    asks = " As things are, I'll ask you first." * isinstance(now, Confirm)
    message = f"In {duration(command.delay)} I'll {order}.{asks}"
    later = replace(command, delay=None, rivals=())
    return SetTimer(message, command.delay, later, order, Focus(plan.things, plan.places))


def timer_for_later(command: Command, why_not_now: str, world: World) -> SetTimer:
    """For a command that has nothing to do yet, such as to switch off what is still off."""
    assert command.delay is not None
    order, later = say(command.program, world.room.kinds), replace(command, delay=None, rivals=())
    message = f"In {duration(command.delay)} I'll {order}. For now, t{why_not_now[1:]}"
    return SetTimer(message, command.delay, later, order, focus_on(command.program, world))


def lasting(command: Command, plan: Plan, world: World) -> tuple[Command, Plan]:
    """Adds the command that ends it, and keeps the steps that start it. Raises ImpossibleError."""
    if command.then is None:
        return command, plan
    if later := command.then.command:  # its "it" is the very thing that this plan takes
        later = replace(later, focus=Focus(plan.things, plan.places))
        return replace(command, then=Timed(command.then.seconds, later)), plan
    verb, last = command.program.actions[-1].verb, plan.acts[-1]
    start = max((act.end for act in plan.acts[:-1]), default=0)
    started = [
        (number, step.item)
        for number, step in enumerate(plan.steps)
        if number >= start and isinstance(step, Switch) and step.on
    ]
    if verb in (Verb.HEAT, Verb.WASH) and len(started) == 1:  # the appliance is left running
        plan = with_hazards(replace(plan, steps=plan.steps[: started[0][0] + 1]), world)
        ending = _for_each(Verb.SWITCH_OFF, (started[0][1],), world)
    elif verb in _SETTINGS:
        ending = _for_each(Verb(verb.record.opposite), last.places or last.things, world)
    elif verb in (Verb.PUT, Verb.CHILL, Verb.GIVE, Verb.PICK) and not plan.losses:
        ending = _for_each(Verb.PUT_BACK, last.things, world)
    else:
        one_by_one = " Give me one thing at a time." * (len(started) > 1)
        raise ImpossibleError(f"I can't do that for a length of time.{one_by_one}")
    ending = replace(ending, said=command.said)
    return replace(command, then=Timed(command.then.seconds, ending)), plan


def with_time(proposal: Proposal, world: World) -> Proposal:
    then = proposal.request.then if isinstance(proposal.request, Command) else None
    if not (then and then.command):
        return proposal
    later = f"After {duration(then.seconds)} I'll {say(then.command.program, world.room.kinds)}."
    note = f"{proposal.readback.note} {later}".strip()
    return replace(proposal, readback=replace(proposal.readback, note=note))


def _for_each(verb: Verb, keys: tuple[str, ...], world: World) -> Command:
    things = (exactly([item], Thing(item.kind), world) for item in world.standing_for(keys))
    return Command(Program(tuple(Action(verb, (thing,)) for thing in things)), 1.0, None)
