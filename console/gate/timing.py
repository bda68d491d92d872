"""Orders with a time: "in five minutes", and "for five minutes"."""

from collections.abc import Callable
from dataclasses import replace

from console.gate.binding import exactly
from console.gate.command import Command, Timed, Timer
from console.gate.outcomes import Confirm, Execute, Outcome, Proposal, SetTimer
from console.gate.sparing import involved
from gloss.grammar import say
from gloss.inventory import grouped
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
    plan, order = now.proposal.plan, now.proposal.readback.order
    asks = " As things are, I'll ask you first." * isinstance(now, Confirm)
    return _timer(command, order, asks, Focus(plan.things, plan.places))


def timer_for_later(command: Command, why_not_now: str, world: World) -> SetTimer:
    """For a command that has nothing to do yet, such as to switch off what is still off."""
    order, note = say(command.program, world.room.kinds), f" For now, t{why_not_now[1:]}"
    return _timer(command, order, note, focus_on(command.program, world))


def _timer(command: Command, order: str, note: str, about: Focus) -> SetTimer:
    assert command.delay is not None
    old, later = command.replaces, replace(command, delay=None, replaces=None, rivals=())
    message = f"In {duration(command.delay)} I'll {order}{' instead' * bool(old)}.{note}"
    return SetTimer(message, command.delay, later, order, about, old.number if old else None)


def when_due(timer: Timer, world: World, judge: Callable[[Command], Outcome]) -> Outcome:
    """Its loss is read back if the operator may have thought better of it since."""
    outcome = judge(timer.command)
    if not (isinstance(outcome, Execute) and outcome.proposal.plan.losses):
        return outcome
    is_open = timer.is_doubted or timer.spoken_of & involved(outcome.proposal.plan, world)
    return judge(replace(timer.command, guessed=True)) if is_open else outcome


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
    groups = grouped(world.standing_for(keys), lambda item: item.kind)
    things = (exactly(items, Thing(kind), world) for kind, items in groups.items())
    return Command(Program(tuple(Action(verb, (thing,)) for thing in things)), 1.0, None)
