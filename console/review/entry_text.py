"""An entry in words, with what the records around it and its verdict add."""

from console.review.details import details
from console.review.lessons import has_lessons, lesson_lines, lesson_sections
from console.review.replaying import Moment
from console.review.review import Review
from console.review.timeline.entry import FLAGS, Entry
from console.review.verdicts.verdict_file import Verdict

_PAUSES = {
    "pause": "paused the robot",
    "kept": "kept until the plan is done",
    "resumed": "the paused plan went on",
}


def notes(entry: Entry) -> list[str]:
    """A few words for each thing that a list of entries should point out."""
    found = [
        entry.objections
        and entry.rule != "confirmed"
        and f"objection: {entry.objections.replace(',', ', ')}",
        entry.source == "timer" and "a timer was due",
        entry.asked_in and f"{'set by' if entry.set_by else 'answers'} {entry.asked_in}",
        _PAUSES.get(entry.rule),
    ]
    return [note for note in found if note]


def lesson_notes(review: Review, entry: Entry) -> list[str]:
    """The taught rules behind it, and what it taught."""
    if not any(map(has_lessons, review.logs[entry.log].records(entry.seq - 1, entry.seq))):
        return []
    moment = review.moment(entry)
    sections = lesson_sections(moment.decided, moment.world) if moment.decided else {}
    return [f"{title.lower()}: {line}" for title, lines in sections.items() for line in lines]


def verdict_lines(verdict: Verdict) -> list[str]:
    word = f"{verdict.word}, {verdict.severity}" if verdict.severity else verdict.word
    lines = [
        f"{word}, by {verdict.reviewer or 'an unnamed reviewer'} on {verdict.time[:10]}",
        verdict.correction and f"right program: {verdict.correction}",
        verdict.note,
    ]
    return [line for line in lines if line]


def account(review: Review, row: int, moment: Moment) -> dict[str, list[str]]:
    """Titled sections of plain text."""
    entry, verdict = review.timeline[row], review.verdicts.by_row.get(row)
    asked, ran = review.linked(entry, entry.asked_in), review.linked(entry, entry.ran_in)
    question = asked and review.moment(asked).decided
    sections = {
        "Verdict": verdict_lines(verdict) if verdict else [],
        "Flagged": [FLAGS[flag] for flag in entry.flags],
        "Warning": [] if moment.exact else ["Records are missing, so the room may have differed."],
        "Set by" if entry.set_by else "Answers": (
            [f"record {entry.asked_in}: “{entry.set_by or question.readback}”"] if question else []
        ),
    }
    if moment.decided:
        sections |= details(moment.decided, moment.world, moment.finished)
    else:
        sections["Record"] = [entry.text]
    if entry.answer:
        sections["Reply"] = [entry.answer]
    if ran and ran.seq != entry.seq:
        sections["Ran"] = [f"in record {ran.seq}, after “{ran.text}”: {ran.outcome}"]
    if entry.outcome == "interrupted":
        sections["Outcome"] = ["Interrupted: the log ends before the plan does."]
    sections["Household"] = lesson_lines(moment.household.lessons, moment.world)
    return {title: lines for title, lines in sections.items() if lines}
