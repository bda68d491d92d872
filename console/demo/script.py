"""Demo files: a few captioned steps, each with the decision that it expects."""

import os
from pathlib import Path
from typing import Annotated, Literal, Self

import tomlkit
from pydantic import BaseModel, ConfigDict, Field, model_validator

import assets
from console.english.utterance import MAX_COMMAND
from console.gate.policy import Mode, Share
from console.gate.rules import Decision, Rule
from console.outputs import Protected, writing
from robot_sim.files import read_toml
from robot_sim.world.kinds import AnyCase
from robot_sim.world.scene import DEFAULT_SCENE, shipped_scenes

TOUR = assets.ROOT / "demos" / "tour.toml"
MAX_STEPS = 200
LATEST = 600  # seconds


class OtherOutcome(BaseModel):
    """What other words may come to, and still count as the step."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    caption: str | None = Field(None, max_length=400)  # where the step's own would be false
    expect: Annotated[Decision, AnyCase]
    rule: Annotated[Rule, AnyCase] | None = None
    program: str | None = None
    readback: str | None = None

    @model_validator(mode="after")
    def _can_be_known(self) -> Self:
        if not (self.program or self.readback):
            raise ValueError("give a 'program' or a 'readback' to know this outcome by")
        return self


class DemoStep(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    chapter: str | None = Field(None, max_length=60)  # it heads this step and those after it
    caption: str = Field(max_length=400)
    say: str | None = Field(None, min_length=1, max_length=MAX_COMMAND)
    expect: Annotated[Decision, AnyCase] | None = None
    rule: Annotated[Rule, AnyCase] | None = None
    program: str | None = None
    readback: str | None = None  # words that the reply is to contain
    also: tuple[OtherOutcome, ...] = Field((), max_length=20)
    fresh: bool = False  # start the scene afresh first
    mode: Annotated[Mode, AnyCase] | None = None
    threshold: Share | None = None
    after: float | None = Field(None, ge=0, le=LATEST)  # seconds into the plan; else once it ends
    review: bool = False
    meant: str | None = None  # a program: the last loss with the gate off is judged wrong
    fix: bool = False  # put in force the policy that `didyoumean fix` writes
    show: Literal["curve", "room"] | None = None

    @model_validator(mode="after")
    def _expects(self) -> Self:
        if (self.say is None) != (self.expect is None):
            raise ValueError(f"'say' and 'expect' go together; expect one of {', '.join(Decision)}")
        if self.show and (self.say or self.review):
            raise ValueError("a step with 'show' has neither 'say' nor 'review'")
        return self

    @property
    def is_only_a_line(self) -> bool:
        """It needs nothing done first, and says enough of its outcome to know it in other words."""
        needs = (self.fresh, self.mode, self.review, self.meant, self.fix)
        is_plain = not any(needs) and self.threshold is None and self.after is None
        return is_plain and bool(self.say and (self.program or self.readback))


class Demo(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    format: Literal[1, 2, 3] = 1
    title: str = Field("A demonstration", max_length=100)
    about: str = Field(default="", max_length=300)  # shown before the first step
    scene: str = DEFAULT_SCENE
    steps: tuple[DemoStep, ...] = Field(min_length=1, max_length=MAX_STEPS)

    def chapter_at(self, index: int) -> str:
        named = (step.chapter for step in reversed(self.steps[: index + 1]) if step.chapter)
        return next(named, self.title)


def read_demo(path: Path) -> Demo:
    """A scene file's path counts from the demo's own folder."""
    demo = read_toml(path, Demo)
    beside = path.parent / demo.scene
    return demo.model_copy(update={"scene": str(beside)}) if beside.is_file() else demo


def write_demo(demo: Demo, path: Path) -> None:
    """Raises InputError, and then a file that was there is as it was."""
    scene = demo.scene if demo.scene in shipped_scenes() else _from_folder(demo.scene, path.parent)
    steps = [step.model_dump(mode="json", exclude_defaults=True) for step in demo.steps]
    text = tomlkit.dumps(
        {"format": demo.format, "title": demo.title, "scene": scene, "steps": steps}
    )
    with writing(path, allow=Protected.DEMO) as draft:
        draft.write_text(text, "utf-8")


def _from_folder(scene: str, folder: Path) -> str:
    try:
        return Path(os.path.relpath(Path(scene).resolve(), folder.resolve())).as_posix()
    except ValueError:  # it is on another drive
        return str(Path(scene).resolve())
