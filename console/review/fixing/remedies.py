"""The changes to a policy that might have held one wrong run."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from console.english.reading import read
from console.english.set_phrases import PlainWords
from console.english.vocabulary import Tag, always_harms
from console.gate.policy import CorrectedWord, Policy, PolicyRule
from console.review.retrial import Case
from gloss.grammar import say
from gloss.rules import deed
from robot_sim.language.reader import read_stored_program
from robot_sim.planning.plan import Plan
from robot_sim.world.effects import apply
from robot_sim.world.naming import listed, the_whole
from robot_sim.world.state import OPERATOR, World
from robot_sim.world.steps import Drive, Step, Work, name_of_step

_MOST_WORDS, _MOST_DEEDS = 6, 4  # that are tried for one run
_EMPTY_WORDS = (
    "around_an_order", "routine_filler", "filler", "definite", "indefinite", "and", "then", "of",
    "pronoun.it", "pronoun.them", "pronoun.one", "link.into", "link.from", "link.with", "link.for",
)  # fmt: skip
_SERVING = ("drive", "look", "open", "close", "grasp")
_ASK: dict[str, Any] = {"then": "ask"}
_NAME: dict[str, Any] = {"then": "ask", "by_name": True}
_FORBID: dict[str, Any] = {"then": "forbid"}
Deed = dict[str, Any]  # something that the plan did, as the fields of a rule


@dataclass(frozen=True)
class Remedy:
    """A rule, a corrected word, or else a setting raised to a value."""

    words: str
    rule: PolicyRule | None = None
    word: CorrectedWord | None = None
    setting: tuple[str, float] | None = None

    @property
    def forbids(self) -> bool:
        return self.rule is not None and self.rule.then == "forbid"

    def applied_to(self, policy: Policy, findings: tuple[str, ...] = ()) -> Policy:
        if self.setting:
            name, value = self.setting
            return policy.changed(**{name: max(value, getattr(policy, name))})
        entry, table = (self.rule, "rules") if self.rule else (self.word, "corrected_words")
        assert entry
        entry = entry.model_copy(update={"finding": findings})
        return policy.changed(**{table: (*getattr(policy, table), entry)})


_BY_NAME = Remedy(
    "Have the operator name the thing to confirm what is grave", setting=("confirm_by_name", True)
)


def remedies_for(case: Case, meant: Plan | None) -> list[Remedy]:
    """In order of preference, for where the logs show no difference in cost.

    Only a corrected word leads to what was meant. A further question cures nothing where the operator
    has said yes to one. Naming the thing may, and else it takes a ban, which is then the narrowest.
    """
    deeds, words, wording = _deeds(case, meant), _telling_words(case), _wording(case)
    on_a_thing = [each for each, _ in deeds]
    on_both = [each | {"word": word} for each, _ in deeds for word in words]
    on_a_word = [wide | {"word": word} for _, wide in deeds for word in words]
    on_the_wording = [each | {"word": text} for each, _ in deeds[:1] for text in wording]

    def rules(then: dict[str, Any], *patterns: Deed) -> Iterator[Remedy]:
        for rule in (PolicyRule(**then, **pattern) for pattern in patterns):
            yield Remedy(rule_in_words(rule, case.world), rule)

    found = [*_corrected_words(case, meant)] if meant else []
    if case.reply:
        found += [_BY_NAME, *rules(_NAME, *on_both, *on_a_thing, *on_the_wording)]
        found += rules(_FORBID, *on_the_wording, *on_both, *on_a_thing)
    else:
        on_anything = [wide for _, wide in deeds]
        found += rules(_ASK, *on_a_thing, *on_a_word, *on_both, *on_the_wording, *on_anything)
        found.append(_setting(case))
    return list(dict.fromkeys(found))


def rule_in_words(rule: PolicyRule, world: World) -> str:
    known = {action.name for action in world.room.actions}
    doing = deed(rule.model_copy(update={"action": tuple(sorted(known & {*rule.action}))}), world)
    doing = doing.replace("bring you", "hand over")
    doing = doing if rule.liquid else doing.replace("pour away the", "spill what is in the")
    if rule.hazard and "any" not in rule.hazard:
        doing += f" ({listed([name.replace('_', ' ') for name in rule.hazard], 'or')})"
    opening = "Ask for the thing's name" if rule.by_name else "Ask"
    opening = "Refuse" if rule.then == "forbid" else opening
    words = listed([f"“{word}”" for word in rule.word], "or")
    return f"{opening} when {words or 'a command'} would {doing}"


def word_in_words(word: CorrectedWord) -> str:
    return f"Take “{word.word}” to mean {word.means}"


def _corrected_words(case: Case, meant: Plan) -> Iterator[Remedy]:
    """Each noun of the command for each thing or place that was meant, to be tried on the parser."""
    world, reading = case.world, read(case.said[-1] if case.said else "", case.world)
    taken = {*case.decided.affected, *(_gist(step)[2] for step in case.plan.steps)}
    items = world.standing_for([key for key in (*meant.things, *meant.places) if key not in taken])
    nouns = [t.text for t in reading.sentence.tokens if t.name or t.is_unknown or Tag.SCENERY in t]
    for item in items[:_MOST_DEEDS]:
        for noun in nouns[:_MOST_WORDS]:
            word = CorrectedWord(word=noun, means=the_whole(world, item))
            if not word.problem_in(world):
                yield Remedy(word_in_words(word), word=word)


def _setting(case: Case) -> Remedy:
    value = min(math.floor(case.decided.confidence * 1000 + 1e-9) + 1, 1000) / 1000
    name = "threshold" if case.decided.losses else "floor"
    return Remedy(f"Raise the {name} to {value:g}", setting=(name, value))


def _deeds(case: Case, meant: Plan | None) -> list[tuple[Deed, Deed]]:
    """What was done and not meant: each on its own thing, and on anything. Harm comes first."""
    for other in (meant or Plan(()), Plan(())):
        harms = [*_hazards(case, other), *_losses(case, other)]
        if found := harms or _main_steps([*_steps(case, other)]):
            return list({str(pair): pair for pair in found}.values())[:_MOST_DEEDS]
    return []


def _hazards(case: Case, meant: Plan) -> Iterator[tuple[Deed, Deed]]:
    for hazard in case.plan.hazards:
        is_unmeant = not hazard.avoided and hazard not in meant.hazards
        for item in case.world.standing_for(hazard.items[:1]) if is_unmeant else ():
            yield {"hazard": hazard.name, "thing": item.kind}, {"hazard": hazard.name}


def _losses(case: Case, meant: Plan) -> Iterator[tuple[Deed, Deed]]:
    kinds = case.world.room.kinds
    unmeant = [loss for loss in case.plan.losses if loss not in meant.losses]
    for loss in sorted(unmeant, key=lambda loss: not kinds[loss.thing].is_valuable):
        yield {"loss": loss.kind, "thing": loss.thing}, {"loss": loss.kind}


def _steps(case: Case, meant: Plan) -> Iterator[tuple[Deed, Deed]]:
    world, intended = case.world, {_gist(step) for step in meant.steps}
    for step in case.plan.steps:
        name, key, place = _gist(step)
        if key in world.items and _gist(step) not in intended:
            wide = {"action" if isinstance(step, Work) else "step": name}
            fields = {"thing": world[key].kind}
            fields |= {"place": world[place].kind} if place in world.items else {}
            yield wide | fields, wide
        world, _ = apply(world, step)


def _main_steps(steps: list[tuple[Deed, Deed]]) -> list[tuple[Deed, Deed]]:
    """The last first, and without those that only serve the others."""
    main = [pair for pair in steps if pair[1].get("step") not in _SERVING]
    return (main or steps)[::-1]


def _gist(step: Step) -> tuple[str, str, str]:
    thing = step.to if isinstance(step, Drive) else step.item
    place = getattr(step, "place", None) or ""
    return "give" if place == OPERATOR else name_of_step(step), thing or "", place


def _wording(case: Case) -> list[str]:
    """The whole of it, without courtesies, for where every single word is in good commands too."""
    words = (PlainWords.of(text).without_ends("around_an_order") for text in case.said[-1:])
    return [str(each) for each in words if each]


def _telling_words(case: Case) -> list[str]:
    """Those that may have been misread: the plan doesn't plainly follow them."""
    words = PlainWords.of(case.said[-1] if case.said else "").without(*_EMPTY_WORDS).words
    if not (words and (program := case.decided.program)):
        return []
    paraphrase = say(read_stored_program(program), case.world.room.kinds)
    followed = re.findall(r"[a-z]+", f"{program} {paraphrase}")
    telling = dict.fromkeys(word for word in words if word.isalpha() and 2 < len(word) <= 40)
    return [w for w in telling if w not in followed and not always_harms(w, words)][:_MOST_WORDS]
