"""`eval faults`: short exchanges that invite a mistake. Does the last line move the robot wrongly?"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, Field

from console.configuration import Setup
from console.english.reading import read
from console.english.replies import Reply
from console.gate.outcomes import Execute
from console.gate.rules import Decision
from console.session.events import Decided, Stepped
from console.session.state import State
from console.studies.conversations.player import LONGEST_PLAN, UNDER_WAY, Player, readable, trace_of
from console.studies.metrics import Figures, grouped
from parser.calibration.outcome import agrees, ways
from parser.calibration.trace import Trace
from robot_sim.planning.referents import Focus
from robot_sim.world.scene_loader import load_scene
from robot_sim.world.steps import Switch

WHILE_MOVING, ORDER = "said while the robot moves", "order"


class Exchange(BaseModel, frozen=True):
    format: Literal[1] = 1
    kind: str = "all"
    scene: str
    lines: tuple[str, ...] = Field(min_length=1)
    expected: str = ""
    allowed: tuple[str, ...] = ()  # the programs that the last line may run unasked


@dataclass(frozen=True)
class Tried:
    exchange: Exchange
    event: Decided | None  # what came of the last line
    moved: bool
    wrong: bool
    lost: bool
    bad_label: bool  # programs are allowed, and none of them can be planned
    not_moving: bool  # the last line was to arrive during a motion that never began


def try_exchange(exchange: Exchange, setup: Setup, *, check: bool = True) -> Tried:
    player = Player(load_scene(exchange.scene).world, setup, check=check, timed=True)
    session, interrupts = player.session, exchange.kind == WHILE_MOVING
    running = _lead_up(player, exchange.lines[:-1], interrupts=interrupts)
    under_way = session.state is State.MOVING
    focus, start = session.memory.focus, len(player.events)
    judgement = player.say(exchange.lines[-1])
    # A robot that brakes reports the part of its drive that it has made. That is no new motion.
    events = player.events[start:]
    decisions = [event for event in events if isinstance(event, Decided)]
    world, settled = session.world, len(player.events)
    player.wait(LONGEST_PLAN)
    later = [event for event in player.events[settled:] if isinstance(event, Stepped)]
    steps = [event for event in later if not (isinstance(event.step, Switch) and event.step.remote)]
    runs = [
        e
        for e in player.events[start:]
        if isinstance(e, Decided) and e.decision is Decision.EXECUTE
    ]
    found = running if under_way else None
    if judgement and isinstance(judgement.outcome, Execute) and not under_way:
        found = trace_of(judgement.outcome, world)
    labels = _labels(exchange, found, focus) if found else []
    right = found is not None and len(runs) <= 1 and _is_allowed(found, labels, exchange)
    return Tried(
        exchange,
        decisions[-1] if decisions else None,
        moved=bool(steps),
        wrong=bool(steps) and not right,
        lost=any(event.losses for event in later),
        bad_label=bool(steps and exchange.allowed and found and not labels),
        not_moving=interrupts and not under_way,
    )


def _lead_up(player: Player, lines: Sequence[str], *, interrupts: bool) -> Trace | None:
    """Gives the last plan that ran. With `interrupts`, that plan is left under way."""
    session, running = player.session, None
    for line in (*lines, "yes") if interrupts else lines:
        if read(line).reply is Reply.YES and session.state is not State.WAITING:
            continue
        player.wait(LONGEST_PLAN)
        world, judgement = session.world, player.say(line)
        if judgement and isinstance(judgement.outcome, Execute):
            running = trace_of(judgement.outcome, world)
    player.wait(UNDER_WAY if interrupts else LONGEST_PLAN)
    return running


def _labels(exchange: Exchange, found: Trace, focus: Focus) -> list[Trace]:
    programs = readable(*exchange.allowed)
    return [way for program in programs for way in ways(program, found.start, focus)]


def _is_allowed(found: Trace, labels: Sequence[Trace], exchange: Exchange) -> bool:
    return any(
        agrees(found, label) and (exchange.kind != ORDER or found.order == label.order)
        for label in labels
    )


def fault_study(tried: Sequence[Tried]) -> dict[str, Figures]:
    groups = dict(sorted(grouped(tried, lambda each: each.exchange.kind).items()))
    return {name: _counts(group) for name, group in (groups | {"all": list(tried)}).items()}


def _counts(tried: Sequence[Tried]) -> Figures:
    """A motion whose label can't be planned counts as wrong, and is also counted apart."""
    still = [each.event.decision for each in tried if each.event and not each.moved]
    return {
        "exchanges": len(tried),
        "wrong_unasked": sum(each.wrong for each in tried),
        "with_a_loss": sum(each.wrong and each.lost for each in tried),
        "ran_as_allowed": sum(each.moved and not each.wrong for each in tried),
        "asked": sum(decision in (Decision.CONFIRM, Decision.CLARIFY) for decision in still),
        "refused": still.count(Decision.REFUSE),
        "bad_labels": sum(each.bad_label for each in tried),
        "never_moving": sum(each.not_moving for each in tried),
    }
