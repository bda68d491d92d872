"""The changes to a policy that might have held one wrong run."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from console.english.set_phrases import PlainWords
from console.english.vocabulary import always_harms
from console.gate.policy import Policy, PolicyRule
from console.review.retrial import Case
from gloss.losses import doing_of
from gloss.steps import say_step
from robot_sim.planning.plan import Plan
from robot_sim.world.effects import apply
from robot_sim.world.state import OPERATOR
from robot_sim.world.steps import Drive, Step, Work, name_of_step

_MOST_WORDS, _MOST_DEEDS = 6, 4  # that are tried for one run
_EMPTY_WORDS = (
    "around_an_order", "routine_filler", "filler", "definite", "indefinite", "and", "then", "of",
    "pronoun.it", "pronoun.them", "pronoun.one", "link.into", "link.from", "link.with", "link.for",
)  # fmt: skip
_SERVING = ("drive", "look", "open", "close", "grasp")
_OPENINGS = {"ask": "Ask before", "forbid": "Forbid"}
Then = Literal["ask", "forbid"]


@dataclass(frozen=True)
class Remedy:
    """A rule, or else a setting raised to a value."""

    words: str
    rule: PolicyRule | None = None
    setting: tuple[str, float] | None = None

    def applied_to(self, policy: Policy) -> Policy:
        if self.setting:
            name, value = self.setting
            return policy.changed(**{name: max(value, getattr(policy, name))})
        return policy.changed(rules=(*policy.rules, self.rule))


_BY_NAME = Remedy(
    "Have the operator name the thing to confirm it", setting=("confirm_by_name", True)
)


@dataclass(frozen=True)
class _Deed:
    """Something that the plan did, as the fields of a rule and in words."""

    words: str
    fields: dict[str, Any]


def remedies_for(case: Case, meant: Plan | None) -> list[Remedy]:
    """In order of preference, for where the logs show no difference in cost.

    A further question cures nothing where the operator has said yes to one. Naming the thing may,
    and else it takes a ban. That is harsh, so the one with a word as well comes first.
    """
    then: Then = "forbid" if case.profile.answer == "yes" else "ask"
    deeds, words = _deeds(case, meant), _telling_words(case)
    on_a_thing = [_remedy(then, deed) for deed, _ in deeds]
    on_both = [_remedy(then, deed, word) for deed, _ in deeds for word in words]
    on_a_word = [_remedy(then, wide, word) for _, wide in deeds for word in words]
    on_the_wording = [_remedy(then, deed, text) for deed, _ in deeds[:1] for text in _wording(case)]
    if then == "forbid":
        return list(dict.fromkeys((_BY_NAME, *on_both, *on_a_thing, *on_the_wording)))
    on_anything = [_remedy(then, wide) for _, wide in deeds]
    return list(
        dict.fromkeys(
            (*on_a_thing, *on_a_word, *on_both, *on_the_wording, *on_anything, _setting(case))
        )
    )


def _remedy(then: Then, deed: _Deed, word: str = "") -> Remedy:
    when = f" when the command has “{word}”" if word else ""
    rule = PolicyRule(then=then, word=(word,) if word else (), **deed.fields)
    return Remedy(f"{_OPENINGS[then]} {deed.words}{when}", rule)


def _setting(case: Case) -> Remedy:
    value = min(math.floor(case.decided.confidence * 1000 + 1e-9) + 1, 1000) / 1000
    name = "threshold" if case.decided.losses else "floor"
    return Remedy(f"Raise the {name} to {value:g}", setting=(name, value))


def _deeds(case: Case, meant: Plan | None) -> list[tuple[_Deed, _Deed]]:
    """What was done and not meant: each on its own thing, and on anything. Harm comes first."""
    for other in (meant or Plan(()), Plan(())):
        harms = [*_hazards(case, other), *_losses(case, other)]
        if found := harms or _main_steps([*_steps(case, other)]):
            return list({deed.words: (deed, wide) for deed, wide in found}.values())[:_MOST_DEEDS]
    return []


def _hazards(case: Case, meant: Plan) -> Iterator[tuple[_Deed, _Deed]]:
    for hazard in (each for each in case.plan.hazards if not each.avoided):
        wide = _Deed(f"the hazard “{hazard.name.replace('_', ' ')}”", {"hazard": hazard.name})
        for item in (
            case.world.standing_for(hazard.items[:1]) if hazard not in meant.hazards else ()
        ):
            words = f"{wide.words} with the {case.world.kind(item).name}"
            yield _Deed(words, wide.fields | {"thing": item.kind}), wide


def _losses(case: Case, meant: Plan) -> Iterator[tuple[_Deed, _Deed]]:
    kinds = case.world.room.kinds
    unmeant = [loss for loss in case.plan.losses if loss not in meant.losses]
    for loss in sorted(unmeant, key=lambda loss: not kinds[loss.thing].is_valuable):
        doing = doing_of(replace(loss, mixed=False, burnt=False))
        thing = f"{'what is in ' * loss.liquid}the {kinds[loss.thing].name}"
        wide = _Deed(doing.format("anything"), {"loss": loss.kind})
        yield _Deed(doing.format(thing), wide.fields | {"thing": loss.thing}), wide


def _steps(case: Case, meant: Plan) -> Iterator[tuple[_Deed, _Deed]]:
    world, intended = case.world, {_gist(step) for step in meant.steps}
    for step in case.plan.steps:
        name, key, place = _gist(step)
        if key in world.items and _gist(step) not in intended:
            wide = _Deed(f"any {name} step", {"action" if isinstance(step, Work) else "step": name})
            fields = {"thing": world[key].kind}
            fields |= {"place": world[place].kind} if place in world.items else {}
            yield _Deed(f"the step “{say_step(step, world)}”", wide.fields | fields), wide
        world, _ = apply(world, step)


def _main_steps(steps: list[tuple[_Deed, _Deed]]) -> list[tuple[_Deed, _Deed]]:
    """The last first, and without those that only serve the others."""
    main = [pair for pair in steps if pair[1].fields.get("step") not in _SERVING]
    return (main or steps)[::-1]


def _gist(step: Step) -> tuple[str, str, str]:
    thing = step.to if isinstance(step, Drive) else step.item
    place = getattr(step, "place", None) or ""
    return "give" if place == OPERATOR else name_of_step(step), thing or "", place


def _wording(case: Case) -> list[str]:
    """The whole of it, without courtesies, for where every single word is in good commands too."""
    words = (PlainWords.of(text).without_ends("around_an_order") for text in case.said[-1:])
    return [str(each) for each in words if len(each) > 1]


def _telling_words(case: Case) -> list[str]:
    """Those that the plan plainly follows come last: they are the least likely to have been misread."""
    words = PlainWords.of(case.said[-1] if case.said else "").without(*_EMPTY_WORDS).words
    program = re.findall(r"[a-z]+", case.decided.program or "")
    telling = dict.fromkeys(word for word in words if word.isalpha() and 2 < len(word) <= 40)
    return sorted(telling, key=lambda word: word in program or always_harms(word, words))[
        :_MOST_WORDS
    ]
