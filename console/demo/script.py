"""Demo files: a few captioned steps, each with the decision that it expects."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

import assets
from console.gate.policy import Mode, Share
from console.gate.rules import Decision, Rule
from robot_sim.files import read_toml
from robot_sim.world.kinds import AnyCase
from robot_sim.world.scene import DEFAULT_SCENE

TOUR = assets.ROOT / "demos" / "tour.toml"


class DemoStep(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    caption: str = Field(max_length=400)
    say: str | None = Field(None, min_length=1, max_length=500)
    expect: Annotated[Decision, AnyCase] | None = None
    rule: Annotated[Rule, AnyCase] | None = None
    program: str | None = None
    fresh: bool = False  # start the scene afresh first
    mode: Annotated[Mode, AnyCase] | None = None
    threshold: Share | None = None
    after: float | None = Field(
        None, ge=0, le=60
    )  # seconds into the plan before; else once it ends
    review: bool = False

    @model_validator(mode="after")
    def _expects(self) -> Self:
        if (self.say is None) != (self.expect is None):
            raise ValueError(f"'say' and 'expect' go together; expect one of {', '.join(Decision)}")
        return self


class Demo(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    format: Literal[1] = 1
    title: str = Field("A demonstration", max_length=100)
    scene: str = DEFAULT_SCENE
    steps: tuple[DemoStep, ...] = Field(min_length=1, max_length=200)


def read_demo(path: Path) -> Demo:
    """A scene file's path counts from the demo's own folder."""
    demo = read_toml(path, Demo)
    beside = path.parent / demo.scene
    return demo.model_copy(update={"scene": str(beside)}) if beside.is_file() else demo
