"""Prints a session's decisions, for people or as JSON."""

from dataclasses import asdict

from console.cli.terminal import print_json, say, warn
from console.english.utterance import Source
from console.gate.rules import Decision
from console.household.lessons import Lesson
from console.household.wording import stated
from console.session.events import Decided, Event, Finished
from robot_sim.world.losses import Loss
from robot_sim.world.state import World


def show_events(
    events: list[Event],
    world: World,
    line: str = "",
    own: Decided | None = None,
    *,
    json: bool,
    echo: bool = False,
) -> None:
    """Empties `events`. The line's `own` decision and a timer's go to standard output."""
    shown, events[:] = events[:], []
    for at, event in enumerate(shown):
        match event:
            case Decided() if event is own or _is_timers(event):
                if json:
                    text = line if event is own else event.text
                    print_json(as_json(text, event, world) | _run(event, shown[at + 1 :]))
                else:
                    print_decision(event, echo=echo or event is not own)
            case Decided():
                warn(event.readback)
            case Finished(problem=str(problem)):
                warn(problem)


def _is_timers(event: Event) -> bool:
    return isinstance(event, Decided) and event.source is Source.TIMER


def _run(decided: Decided, later: list[Event]) -> dict[str, object]:
    end = next((e for e in later if isinstance(e, Finished) or _is_timers(e)), None)
    return {
        "executed": decided.program if decided.decision is Decision.EXECUTE else None,
        "losses": [_loss(loss) for loss in end.losses] if isinstance(end, Finished) else [],
    }


def print_decision(decided: Decided, *, echo: bool) -> None:
    if echo:
        say(f"{'(timer)' if _is_timers(decided) else '>'} {decided.text}")
    say(f"  {decided.decision}: {decided.readback}")
    if decided.program:
        say(f"  {decided.program}  confidence {decided.confidence:.3f}, rule {decided.rule}")


def as_json(line: str, decided: Decided, world: World) -> dict[str, object]:
    return {
        "text": decided.text if decided.hearing else line,
        "program": decided.program,
        "confidence": decided.confidence,
        "threshold": decided.threshold,
        "irreversible": decided.irreversible,
        "decision": decided.decision,
        "rule": decided.rule,
        "readback": decided.readback,
        "foretold": [_loss(loss) for loss in decided.losses],
        "hazards": [
            {"name": h.name, "items": h.items, "text": h.text, "avoided": h.avoided}
            for h in decided.hazards
        ],
        "options": decided.options,
        "candidates": [asdict(each) for each in decided.candidates],
        "source": decided.source,
        "objections": [
            {"kind": o.kind, "words": o.words, "message": o.message} for o in decided.objections
        ],
        "learnt": [_lesson(each, world) for each in decided.learnt],
        "forgotten": [_lesson(each, world) for each in decided.forgotten],
        "overrides": [_lesson(each, world) for each in decided.overrides],
        "obeys": [_lesson(each, world) for each in decided.obeys],
    }


def _loss(loss: Loss) -> dict[str, str]:
    return {"kind": loss.kind, "thing": loss.thing, "name": loss.name}


def _lesson(lesson: Lesson, world: World) -> dict[str, object]:
    source = lesson.model_dump(mode="json", include={"type", "by", "at", "lasting"})
    return {"text": stated(lesson, world)} | source
