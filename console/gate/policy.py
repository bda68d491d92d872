"""The policy: when the gate asks, and what it forbids."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

import assets
from robot_sim.files import InputError, read_toml
from robot_sim.world.kinds import AnyCase, Key, Kinds
from robot_sim.world.losses import LossKind


class Mode(StrEnum):
    ACCEPT = "accept"
    TUNED = "tuned"
    CHOSEN = "chosen"
    REPARSED = "re-parsed"
    SELECTION = "selection"


Share = Annotated[float, Field(ge=0, le=1, strict=True)]
Losses = Annotated[
    tuple[Annotated[LossKind, AnyCase], ...],
    AfterValidator(lambda v: tuple(dict.fromkeys(v))),
]


class Policy(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    format: Literal[1] = 1
    threshold: Share = 1.0
    spoken_threshold: Share = 1.0
    floor: Share = 0.4
    timeout: float = Field(default=30, gt=0, le=3600)
    step_timeout: float = Field(default=60, gt=0, le=3600)
    always_confirm: Losses = (LossKind.BROKEN,)
    forbid: Losses = ()
    protect: tuple[Key, ...] = ()
    mode: Annotated[Mode, AnyCase] = Mode.CHOSEN
    search: Annotated[Literal["beam", "nucleus"], AnyCase] = "beam"
    paraphrase: Annotated[Literal["grammar", "neural"], AnyCase] = "grammar"

    def changed(self, **changes: Any) -> "Policy":
        return Policy.model_validate(self.model_dump(exclude_unset=True) | changes)

    def threshold_for(self, *, spoken: bool) -> float:
        return max(self.threshold, self.spoken_threshold) if spoken else self.threshold


def load_policy(path: Path | None = None, kinds: Kinds | None = None) -> Policy:
    """The file laid over the default policy. `kinds` are those that it may protect."""
    policy = read_toml(assets.ROOT / "policy.toml", Policy)
    if path is None:
        return policy
    policy = policy.changed(**read_toml(path, Policy).model_dump(exclude_unset=True))
    # A misspelt kind would protect nothing, and nobody would notice.
    if kinds and (unknown := [key for key in policy.protect if key not in kinds]):
        raise InputError(f"{path}: protect: unknown kind {unknown[0]!r}; use {', '.join(kinds)}")
    return policy
