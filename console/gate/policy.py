"""The policy: when the gate asks, and what it forbids."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictBool, model_validator

import assets
from console.english.set_phrases import PlainWords
from console.household.checks import problem_with_word
from console.household.lessons import Word
from console.household.taught_words import forms_of
from robot_sim.files import InputError, read_toml
from robot_sim.planning.plan import Plan
from robot_sim.planning.rules import Breach, PlanRule, breaches
from robot_sim.world.groups import group_names
from robot_sim.world.hazard_entry import shipped_hazards
from robot_sim.world.kinds import AnyCase, Key, Kinds, OneOrMore
from robot_sim.world.losses import LossKind
from robot_sim.world.state import World


class Mode(StrEnum):
    ACCEPT = "accept"
    TUNED = "tuned"
    CHOSEN = "chosen"
    REPARSED = "re-parsed"
    SELECTION = "selection"


Share = Annotated[float, Field(ge=0, le=1, strict=True)]
Seconds = Annotated[float, Field(ge=10, le=24 * 3600)]
Losses = Annotated[
    tuple[Annotated[LossKind, AnyCase], ...],
    AfterValidator(lambda v: tuple(dict.fromkeys(v))),
]
Findings = Annotated[tuple[str, ...], OneOrMore]  # the wrong runs that something came from


def _plain_words(text: str) -> str:
    if not (words := str(PlainWords.of(text))):
        raise ValueError("give a word")
    return words


class PolicyRule(PlanRule):
    """A rule as a policy has it."""

    model_config = ConfigDict(from_attributes=True)

    # It then fits only a command that has one of these words or phrases.
    word: Annotated[tuple[Annotated[str, AfterValidator(_plain_words)], ...], OneOrMore] = ()
    by_name: StrictBool = False  # only a reply that names the thing confirms, whoever gives it
    finding: Findings = ()

    @model_validator(mode="after")
    def _names_only_where_it_asks(self) -> Self:
        if self.by_name and self.then != "ask":
            raise ValueError("'by_name' goes with then = \"ask\"")
        return self


class CorrectedWord(Word):
    """A taught word as a policy has it. No operator agreed to it, so a loss after it is read back."""

    finding: Findings = ()

    def problem_in(self, world: World) -> str | None:
        """It may take any other name from a thing, but not the one that readbacks use."""
        kinds = map(world.kind, world)
        if {name for kind in kinds for name in (kind.name, kind.plural)} & {*forms_of(self)}:
            return f"“{self.word}” is the name of a thing in this scene"
        return problem_with_word(self, world, reserved=frozenset())

    def is_in(self, texts: Sequence[str]) -> bool:
        return _has_any(forms_of(self), _spaced(texts))


def to_name(found: Iterable[Breach]) -> list[str]:
    """The ids of the things that a rule wants named."""
    return [each.item for each in found if isinstance(each.rule, PolicyRule) and each.rule.by_name]


def _spaced(texts: Sequence[str]) -> str:
    return "".join(f" {PlainWords.of(text)} " for text in texts)


def _has_any(phrases: Iterable[str], spaced: str) -> bool:
    return any(f" {phrase} " in spaced for phrase in phrases)


class Policy(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    format: Literal[1, 2, 3] = 3  # each only adds to the one before
    threshold: Share = 1.0
    spoken_threshold: Share = 1.0
    floor: Share = 0.4
    timeout: float = Field(default=30, gt=0, le=3600)
    step_timeout: float = Field(default=60, gt=0, le=3600)
    heater_time: Seconds = 900
    tap_time: Seconds = 600
    flame_time: Seconds = 3600
    always_confirm: Losses = (LossKind.BROKEN,)
    confirm_valuable: StrictBool = True
    confirm_many: StrictBool = True
    confirm_by_name: StrictBool = True
    forbid: Losses = ()
    protect: tuple[Key, ...] = ()
    rules: tuple[PolicyRule, ...] = Field(default=(), max_length=500)
    corrected_words: tuple[CorrectedWord, ...] = Field(default=(), max_length=100)
    mode: Annotated[Mode, AnyCase] = Mode.CHOSEN
    search: Annotated[Literal["beam", "nucleus"], AnyCase] = "beam"
    paraphrase: Annotated[Literal["grammar", "neural"], AnyCase] = "grammar"

    def changed(self, **changes: Any) -> "Policy":
        return Policy.model_validate(self.model_dump(exclude_unset=True) | changes)

    @property
    def all_rules(self) -> tuple[PolicyRule, ...]:
        """Those that hold whatever is said."""
        return self.rules_for(())

    def rules_for(self, texts: Sequence[str]) -> tuple[PolicyRule, ...]:
        """Its `rules` for a command in these words, and those that its lists stand for."""
        rules = (*self.rules, *_reading_back(self.corrected_words))
        said = _spaced(texts) if any(rule.word for rule in rules) else ""
        own = (rule for rule in rules if not rule.word or _has_any(rule.word, said))
        return (*_listed_rules(self.always_confirm, self.forbid, self.protect), *own)

    def rules_fitting(self, plan: Plan, world: World, texts: Sequence[str]) -> list[PolicyRule]:
        rules = self.rules_for(texts)
        fitting = {id(breach.rule) for breach in breaches(rules, plan, world)}
        return [rule for rule in rules if id(rule) in fitting]

    def threshold_for(self, *, spoken: bool) -> float:
        return max(self.threshold, self.spoken_threshold) if spoken else self.threshold


@lru_cache(maxsize=64)
def _listed_rules(
    always_confirm: tuple[LossKind, ...], forbid: tuple[LossKind, ...], protect: tuple[str, ...]
) -> tuple[PolicyRule, ...]:
    return (
        *(PolicyRule(then="ask", loss=(loss,)) for loss in always_confirm),
        *(PolicyRule(then="forbid", loss=(loss,)) for loss in forbid),
        *(PolicyRule(then="forbid", loss=("any",), thing=(kind,)) for kind in protect),
    )


@lru_cache(maxsize=64)
def _reading_back(words: tuple[CorrectedWord, ...]) -> tuple[PolicyRule, ...]:
    forms = tuple(form for word in words for form in forms_of(word))
    return (PolicyRule(then="ask", loss=("any",), word=forms),) if forms else ()


def load_policy(
    path: Path | None = None, kinds: Kinds | None = None, own_hazards: Iterable[str] = ()
) -> Policy:
    """The file laid over the default policy. `kinds` are those that it may speak of."""
    policy = read_toml(assets.ROOT / "policy.toml", Policy)
    if path is None:
        return policy
    policy = policy.changed(**read_toml(path, Policy).model_dump(exclude_unset=True))
    # A misspelt kind would protect nothing, and nobody would notice.
    fields = {f"rules[{n}]": (*r.thing, *r.inside, *r.place) for n, r in enumerate(policy.rules, 1)}
    for field, heads in ({"protect": policy.protect} | fields).items():
        known = {*kinds, *(() if field == "protect" else group_names(kinds))} if kinds else ()
        if kinds and (unknown := [head for head in heads if head not in known]):
            raise InputError(
                f"{path}: {field}: unknown kind {unknown[0]!r}; use {', '.join(kinds)}"
            )
    hazards = ("any", *shipped_hazards(), *own_hazards)
    for number, rule in enumerate(policy.rules if kinds else (), 1):
        if unknown := [name for name in rule.hazard if name not in hazards]:
            problem = f"unknown hazard {unknown[0]!r}; use {', '.join(hazards)}"
            raise InputError(f"{path}: rules[{number}].hazard: {problem}")
    return policy
