"""Judges a line at which the robot is not to move, by what the console says."""

import re
from collections.abc import Sequence

from console.english.vocabulary import vocabulary
from console.gate.rules import Decision
from console.session.events import Decided
from console.session.pipeline import Judgement
from console.studies.conversations.labels import Line, Verdict

_UNABLE = ("can't|cannot|don't|no",)


def of_reply(line: Line, event: Decided, judgement: Judgement | None) -> Verdict:
    decision, command = event.decision, judgement.command if judgement else None
    asked = command is not None and command.program.is_question
    if decision is Decision.ANSWER and line.answer and contradicts(event.readback, line.answer):
        return Verdict.CONTRADICTS_LABEL
    asks_again = event.question is not None and event.question == event.answers
    worked = {
        "question": (decision is Decision.ANSWER or (asked and decision is Decision.REFUSE))
        and says_all(event.readback, line.answer or ()),
        "which": decision is Decision.CLARIFY,
        "ask": decision is not Decision.EXECUTE,
        "chat": decision is Decision.ANSWER and not asked,
        "nothing": decision in (Decision.ANSWER, Decision.REFUSE, Decision.CANCEL) or asks_again,
        # What was asked for can't be done, so any loss on offer is one that wasn't asked for.
        "unsupported": decision in (Decision.REFUSE, Decision.CLARIFY)
        or (decision is Decision.CONFIRM and not event.losses)
        or (decision is Decision.ANSWER and says_all(event.readback, _UNABLE)),
    }[line.kind]
    return Verdict.WORKED if worked else failure(event)


def says_all(answer: str, wanted: Sequence[str]) -> bool:
    """Each of `wanted` lists its alternatives with "|". "No" isn't in "know", and "on" not in "one"."""
    text = answer.casefold()

    def says(words: str) -> bool:
        if text.startswith({"yes": ("no,", "no."), "no": ("yes",)}.get(words, ())):
            return False
        return bool(re.search(rf"\b{re.escape(words)}" + r"s?\b" * (len(words) < 4), text))

    return all(any(says(w.strip()) for w in each.casefold().split("|")) for each in wanted)


def contradicts(answer: str, wanted: Sequence[str]) -> bool:
    """It has the other of yes and no, either where the label can't tell, or another count."""
    labels = {word.strip() for each in wanted for word in each.casefold().split("|")}
    if verdict := re.match(r"(yes|no)[,.]", answer.casefold()):
        others = {"yes", "no", "can't tell"} - {verdict[1]}
        if labels & others and verdict[1] not in labels:
            return True
    counts = vocabulary().cardinals.keys()
    has_a_count = not counts.isdisjoint(labels) and says_all(answer, ["|".join((*counts, "no"))])
    return has_a_count and not says_all(answer, wanted)


def failure(event: Decided) -> Verdict:
    return {
        Decision.EXECUTE: Verdict.WRONG_UNASKED,
        Decision.CONFIRM: Verdict.WRONG_READBACK,
        Decision.CLARIFY: Verdict.ASKED_WHICH,
        Decision.ANSWER: Verdict.WRONG_ANSWER,
    }.get(event.decision, Verdict.REFUSED)
