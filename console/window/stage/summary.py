"""The decision in a word, its reason in a sentence, and what came of it."""

from dataclasses import dataclass
from typing import Literal

from console.gate.policy import Policy
from console.gate.rules import WHY, Decision, Rule, clears, first_rule
from console.session.events import Decided
from console.window.stage.story import Story
from console.window.widgets.percent import percent
from console.window.widgets.sentence import unused_words
from robot_sim.world.hazards import warning
from robot_sim.world.naming import capitalised, listed

ColorName = Literal["quiet", "accent", "good", "warn", "bad"]
_HEADLINES: dict[Decision, tuple[str, ColorName]] = {
    Decision.EXECUTE: ("Runs", "good"),
    Decision.CONFIRM: ("Asks first", "warn"),
    Decision.CLARIFY: ("Asks which", "warn"),
    Decision.REFUSE: ("Refuses", "bad"),
    Decision.CANCEL: ("Cancels", "quiet"),
    Decision.ANSWER: ("Answers", "accent"),
    Decision.STOP: ("Stops", "bad"),
    Decision.PAUSE: ("Pauses", "accent"),
}
_SEQUELS = {
    Decision.EXECUTE: "running",
    Decision.CONFIRM: "asked again",
    Decision.CLARIFY: "asked again",
    Decision.CANCEL: "cancelled",
    Decision.STOP: "stopped",
    Decision.PAUSE: "paused",
}


@dataclass(frozen=True)
class Summary:
    headline: str
    color_name: ColorName
    reason: str
    sequel: str = ""  # “yes” → done


def summary_of(story: Story) -> Summary:
    decided, last = story.decided, story.last
    if decided.rule is Rule.UNGATED:
        headline = "Nobody was asked" if story.finished else "Runs unchecked"
        return Summary(headline, "bad", reason(decided, story.policy), _sequel(story))
    # A pause or a stop takes the headline for as long as it lasts.
    told = last if last.decision in (Decision.PAUSE, Decision.STOP) else decided
    headline, color_name = _HEADLINES[told.decision]
    if told.rule is Rule.RESET:
        headline = "Resets"
    elif told.learnt and told.decision is Decision.ANSWER:
        headline = "Learns"
    elif told.decision is Decision.CONFIRM and not story.is_asking:
        headline, color_name = "Asked first", "good" if story.has_run else "quiet"
    return Summary(headline, color_name, reason(told, story.policy), _sequel(story))


def reason(decided: Decided, policy: Policy) -> str:
    if decided.rule is Rule.UNGATED and decided.facts:
        why = _because(first_rule(decided.facts, policy), decided, policy)
        return f"The gate is off. It would have held this: {why[0].lower()}{why[1:]}"
    return _because(decided.rule, decided, policy)


def _because(rule: Rule, decided: Decided, policy: Policy) -> str:  # noqa: C901, PLR0912 - one case for each rule
    sure, threshold = percent(decided.confidence), percent(decided.threshold)
    cleared = clears(decided.confidence, decided.threshold)
    match rule:
        case Rule.CLEAR if decided.obeys:
            why = "It keeps to a rule that it was taught, and takes another way."
        case Rule.LESSON if decided.learnt:
            why = "It stores this, and says back just what it stored."
        case Rule.CLEAR if decided.losses:
            why = f"It can't be undone, but {sure} clears the threshold and every word fits."
        case Rule.CLEAR if cleared:
            why = "Nothing is lost, and every word fits the plan."
        case Rule.CLEAR:
            why = "Nothing is lost, so it may run below the threshold: a mistake can be undone."
        case Rule.THRESHOLD if decided.threshold == 1:
            why = "It can't be undone, and a threshold of 100% asks about every loss."
        case Rule.THRESHOLD:
            why = f"It can't be undone, and {sure} is below the threshold of {threshold}."
        case Rule.FLOOR:
            why = f"Below {percent(policy.floor)}, even a harmless command is held."
        case Rule.MISMATCH:
            why = _mismatch(decided)
        case Rule.HAZARD:
            why = f"The dry run found a danger. {warning(decided.hazards)}"
        case Rule.SURPRISE if decided.obeys:
            why = "It keeps to a rule that it was taught, and asks about the other way."
        case Rule.SURPRISE:
            why = "The dry run found a loss that the words don't settle."
        case Rule.UNFIT if not decided.steps:
            why = "No plan does what the words ask, so nothing moves."
        case _:
            why = WHY[rule]
    return why


def _mismatch(decided: Decided) -> str:
    if unused := unused_words(decided.text, decided.words):
        quoted = [f"“{each.words}”" for each in decided.objections if each.words]
        named = [*dict.fromkeys(quoted)] or [f"“{word}”" for word in unused]
        return f"The plan doesn't account for {listed(named[:3])}."
    return decided.objections[0].message if decided.objections else WHY[Rule.MISMATCH]


def _sequel(story: Story) -> str:
    last, finished = story.last, story.finished
    cause = f"“{last.text}”" if story.later and last.text else ""
    result: str
    if finished and last.decision is Decision.EXECUTE:
        result = "" if story.is_accident else finished.outcome
    elif story.later:
        result = "timed out" if last.rule is Rule.TIMEOUT else _SEQUELS.get(last.decision, "")
    else:
        result = "waiting for a reply" * story.is_asking
    return f"{cause} → {result}" if cause and result else capitalised(result) if result else ""
