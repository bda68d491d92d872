"""Rebuilds the world from a log, and checks it against today's rules."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace

from console.gate.rules import Decision
from console.household.lessons import Household
from console.log.reader import LogReader
from console.review.lessons import CHANGES, has_lessons
from console.review.timeline.entry import Entry
from console.session.events import Checkpoint, Decided, Event, Finished, Stepped
from robot_sim.world.effects import apply
from robot_sim.world.state import World
from robot_sim.world.steps import Drive, Step, Switch

_LONGEST_PLAN = 20_000  # records, with room for another console's in between


@dataclass(frozen=True)
class Moment:
    """One entry in full: the world in which it was decided, and the steps that followed."""

    decided: Decided | None = None
    world: World | None = None
    steps: tuple[Stepped, ...] = ()
    finished: Finished | None = None
    exact: bool = True  # no record that led to `world` is missing or unreadable
    household: Household = Household()  # noqa: RUF009 - frozen


def after(world: World, stepped: Stepped) -> World:
    """By the recorded effects, not by today's rules."""
    gone = [key for key in stepped.gone if key in world.items]
    return replace(world.changed(stepped.changed, gone), robot=stepped.robot)


def follow(worlds: dict[str, World], session: str, event: Event | None) -> bool:
    """Keeps each session's world up to date. True if the event has set or changed it."""
    if isinstance(event, Checkpoint):
        worlds[session] = event.world
    elif isinstance(event, Stepped) and session in worlds:
        worlds[session] = after(worlds[session], event)
    else:
        return False
    return True


def taught(household: Household, event: Event | None) -> Household:
    """The household after this event."""
    match event:
        case Checkpoint():
            return Household(event.household)
        case Decided() if event.learnt or event.forgotten:
            return household.changed(event.learnt, event.forgotten)
        case _:
            return household


def moment_of(log: LogReader, entry: Entry) -> Moment:
    """It depends on the log alone, so a record shows the same room however it was reached."""
    world, decided, read, household = None, None, 0, Household()
    start = log.last_checkpoint(entry.session, entry.seq) or entry.seq
    for record in log.records(start - 1, entry.seq):
        read += 1
        if record.session == entry.session and (
            record.type in ("checkpoint", "stepped")
            or record.seq == entry.seq
            or has_lessons(record, CHANGES)
        ):
            event = log.event(record)
            household = household if record.seq == entry.seq else taught(household, event)
            match event:
                case Checkpoint():
                    world = event.world
                case Stepped() if world:
                    world = after(world, event)
                case Decided() if record.seq == entry.seq:
                    decided = event
                case None:
                    read -= 1
    steps, finished = run_of(log, entry) if entry.outcome else ((), None)
    return Moment(decided, world, steps, finished, read == entry.seq - start + 1, household)


def run_of(log: LogReader, entry: Entry) -> tuple[tuple[Stepped, ...], Finished | None]:
    """Through any pauses, to the end of the plan."""
    steps: list[Stepped] = []
    for record in log.records(entry.seq, entry.seq + _LONGEST_PLAN, batch=50):
        event = log.event(record) if record.session == entry.session else None
        if isinstance(event, Finished):
            return tuple(steps), event
        steps += [event] if isinstance(event, Stepped) else []
    return tuple(steps), None


def stands_alone(decided: Decided) -> bool:
    """Unlike "the potato as well", its words mean the same without the command before them."""
    meaning = decided.candidates[0].meaning if decided.candidates else ""
    return decided.program != "(undo)" and not meaning.startswith(("(likewise ", "(amend_"))


def decisions(log: LogReader) -> Iterator[tuple[int, Decided, World, Household]]:
    """Every decision with its seq, and the world and household in which it was made, in one pass."""
    worlds: dict[str, World] = {}
    households: dict[str, Household] = {}
    for record in log.records():
        follow(worlds, session := record.session, event := log.event(record))
        household = households.get(session, Household())
        if isinstance(event, Decided) and session in worlds:
            yield record.seq, event, worlds[session], household
        households[session] = taught(household, event)


def differences(log: LogReader, skipped: Container[str] = ()) -> Iterator[str]:
    """Runs each plan again, and tells where that differs from the record. `skipped` are sessions."""
    worlds: dict[str, World] = {}
    plans: dict[str, list[Step] | None] = {}  # the steps that are left, while a plan runs
    for record in (record for record in log.records() if record.session not in skipped):
        world, plan = worlds.get(record.session), plans.get(record.session)
        follow(worlds, record.session, event := log.event(record))
        match event:
            case Checkpoint(new_scene=False) if world and world != event.world:
                yield f"record {record.seq}: the checkpoint differs from what the steps led to"
            case Decided(decision=Decision.EXECUTE):
                plans[record.session] = list(event.steps)
            case Stepped() if world:
                if not _is_decided(event.step, plan):
                    yield f"record {record.seq}: a {event.step.step} step with no decision before it"
                if not _repeats(world, event):
                    yield f"record {record.seq}: the {event.step.step} step has another effect today"
            case Finished():
                plans[record.session] = None


def _is_decided(step: Step, plan: list[Step] | None) -> bool:
    """It is the plan's next step, or what a stop leaves: part of a drive, or a device switched off."""
    if plan and step == plan[0]:
        del plan[0]
        return True
    return plan is not None if isinstance(step, Drive) else isinstance(step, Switch) and not step.on


def _repeats(world: World, stepped: Stepped) -> bool:
    try:
        return apply(world, stepped.step) == (after(world, stepped), stepped.losses)
    except KeyError:
        return False
