"""Questions about the timers that are running, and orders to cancel them."""

from collections.abc import Sequence

from console.dialogue.teaching.context import LessonContext
from console.english.frames import fits, fitting
from console.english.reading import Reading
from console.gate.command import Timer
from console.gate.outcomes import CancelTimers, Refuse, Remark
from gloss.phrases import duration
from robot_sim.world.naming import capitalised, listed

MAX_TIMERS = 10
LONGEST = 24 * 3600  # seconds


def about_timers(reading: Reading, context: LessonContext) -> Remark | CancelTimers | Refuse | None:
    timers = context.memory.timers
    if fits(reading, "list_timers"):
        each = [f"in {duration(timer.seconds)} I'll {timer.order}" for timer in timers]
        return Remark(f"{capitalised(listed(each))}." if each else "No timer is running.")
    for slots in fitting(reading, "cancel_timers"):
        if about := slots.get("about"):
            kinds = {item.kind for item in context.items(about)}
            if timers and not kinds:
                return Refuse(
                    "I can't tell which timer that is, so I've cancelled none. Name its thing."
                )
            timers = tuple(timer for timer in timers if kinds & timer.command.program.kinds())
        return cancelling(timers)
    return None


def cancelling(timers: Sequence[Timer]) -> CancelTimers | Refuse:
    if not timers:
        return Refuse("No such timer is running.")
    orders = listed([timer.order for timer in timers], "or")
    return CancelTimers(
        f"Cancelled. I won't {orders} when the time comes.", tuple(t.number for t in timers)
    )


def past_the_limits(seconds: float, running: int) -> Refuse | None:
    if running >= MAX_TIMERS:
        return Refuse(f"I can keep at most {MAX_TIMERS} timers, so I did nothing.")
    return (
        Refuse("I can keep a time of at most 24 hours, so I did nothing.")
        if seconds > LONGEST
        else None
    )
