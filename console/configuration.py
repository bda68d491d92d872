"""Puts a console together from the options that every command shares."""

import getpass
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from console.gate.gate import Paraphraser
from console.gate.policy import Mode, Policy, load_policy
from console.household.lessons import Household
from console.household.store import HouseholdStore
from console.outputs import check_household
from console.paraphrasing import checked_paraphraser
from console.session.journal import Log
from console.session.parts import Parts
from console.session.pipeline import Pipeline
from console.session.session import Session
from parser.calibration.certificate import (
    Certificate,
    certified_threshold,
    guarantee,
    read_certificate,
)
from parser.calibration.digest import SHIPPED_MODEL, files_digest, own_parser_digest, with_behaviour
from parser.meaning import DetailedParser
from parser.protocol import ExternalParser, Parser
from parser.seen import was_seen
from robot_sim.bodies.body import Body, InstantBody
from robot_sim.bodies.guarded import GuardedBody
from robot_sim.files import InputError
from robot_sim.world.scene import DEFAULT_SCENE, scene_path
from robot_sim.world.scene_loader import LoadedScene, load_scene

if TYPE_CHECKING:
    from parser.neural.neural_parser import NeuralParser


def login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "unknown"


@cache
def shipped_parser() -> DetailedParser:
    return Setup().parser


@dataclass(frozen=True)
class Setup:
    """Nothing is read until it is asked for, and then a bad file raises InputError."""

    scene: str = DEFAULT_SCENE
    policy_file: Path | None = None
    threshold: float | None = None
    model: Path = SHIPPED_MODEL
    operator: str = field(default_factory=login_name)
    own_parser: Parser | None = None  # in place of the model
    own_body: Body | None = None
    household: Path | None = None  # with none, no lesson outlasts the session

    @cached_property
    def stage(self) -> LoadedScene:
        return load_scene(self.scene)

    @cached_property
    def policy(self) -> Policy:
        room = self.stage.world.room
        policy = load_policy(self.policy_file, room.kinds, room.own_hazards)
        for number, word in enumerate(policy.corrected_words, 1):
            if problem := word.problem_in(self.stage.world):
                raise InputError(f"{self.policy_file}: corrected_words[{number}]: {problem}")
        if self.threshold is not None:
            if not 0 <= self.threshold <= 1:
                raise InputError(f"--threshold is from 0 to 1, not {self.threshold}")
            return policy.changed(threshold=float(self.threshold))
        if "threshold" in policy.model_fields_set:
            return policy
        return policy.changed(threshold=self.certified_threshold)

    @cached_property
    def lessons(self) -> Household:
        """As they were when the file was first read. A session keeps up with it by itself."""
        self.check_household()
        return HouseholdStore(self.household, self.stage.world).household

    def check_household(self, *others: Path | None) -> None:
        """Raises InputError if its file is one of `others`, or is there for something else."""
        if self.household:
            check_household(self.household, [scene_path(self.scene), self.policy_file, *others])

    @cached_property
    def certified_threshold(self) -> float:
        return certified_threshold(self._certificate, self.digest)

    @cached_property
    def parser(self) -> DetailedParser:
        return self.neural_parser if self.own_parser is None else ExternalParser(self.own_parser)

    @cached_property
    def neural_parser(self) -> "NeuralParser":
        from parser.neural.neural_parser import NeuralParser  # noqa: PLC0415 - a reviewer needs no model

        return NeuralParser(self.model)

    @cached_property
    def paraphraser(self) -> Paraphraser:
        return checked_paraphraser(self.parser, self.model)

    @property
    def pipeline(self) -> Pipeline:
        return Pipeline(self.parser, self.policy, paraphraser=self.paraphraser)

    def parts(self, log: Log) -> Parts:
        """With the instant body, unless there is one of the user's own."""
        body = InstantBody() if self.own_body is None else GuardedBody(self.own_body)
        return Parts(self.parser, log, body, paraphraser=self.paraphraser)

    def start_session(self, log: Log) -> Session:
        """Raises LogError, or InputError for a damaged household."""
        session = Session(self.stage.world, self.policy, self.parts(log), self.household)
        self.start(session)
        return session

    def start(self, session: Session) -> None:
        """Logs who runs it, with which model and on what guarantee. Raises LogError."""
        session.start(self.operator, self.digest, self.guarantee(session.policy))

    def guarantee(self, policy: Policy) -> str:
        if policy.mode is Mode.ACCEPT:
            return "With the gate off there is no guarantee."
        if policy.mode is Mode.TUNED and policy.threshold == 1:
            return "In this mode, at this threshold, no irreversible command runs unasked."
        return guarantee(self._certificate, self.digest, policy.threshold)

    def was_seen(self, text: str) -> bool:
        """In training or tuning. Of someone else's parser that isn't known."""
        return self.own_parser is None and was_seen(self.model, text)

    @property
    def parser_source(self) -> str:
        made = type(self.own_parser)
        own = str(getattr(self.own_parser, "source", f"{made.__module__}:{made.__qualname__}"))
        return str(self.model.resolve()) if self.own_parser is None else own

    @cached_property
    def parser_digest(self) -> str:
        own = self.own_parser
        return files_digest(self.model) if own is None else own_parser_digest(own)

    @cached_property
    def digest(self) -> str:
        """What a certificate is bound to, and what the log names."""
        digest = with_behaviour(self.parser_digest)
        return digest if self.own_parser is None else f"{self.parser_source} {digest}"

    @property
    def certificate_folder(self) -> Path:
        if self.own_parser is None:
            return self.model
        data = platformdirs.user_data_path("didyoumean", appauthor=False)
        return data / "certificates" / self.parser_digest[:16]

    @cached_property
    def _certificate(self) -> Certificate | None:
        return read_certificate(self.certificate_folder)
