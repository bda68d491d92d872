"""Fixed probes of all that a certificate relies on besides the model's files."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from console.configuration import Setup
from console.dialogue.memory import Memory
from console.english.utterance import Utterance
from console.gate.policy import Policy
from console.session.pipeline import Pipeline
from console.session.recording import decided
from parser.calibration.digest import SEMANTICS_VERSION, files_digest
from parser.context import context_of
from robot_sim.world.scene_loader import load_scene
from robot_sim.world.steps import Drive, Step
from tests.harness.doubles import LiteralParser

Record = dict[str, Any]
_POLICY = Policy(threshold=0.9)
_CONFIDENCE_TOLERANCE = 0.02  # arithmetic differs a little between processors


def take_probes(path: Path, setup: Setup) -> Record:
    """No message is recorded, and no route, so neither rewording nor moving furniture shows."""
    gate, decoding = {}, {}
    rows = [
        line.split(" | ") for line in path.read_text("utf-8").splitlines() if line[:1].isalpha()
    ]
    for scene, probes in groupby(rows, lambda row: row[0]):
        world = load_scene(scene).world
        for _, text, program, confidence in probes:
            pipeline = Pipeline(LiteralParser({text: f"{program} @{confidence}"}), _POLICY)
            utterance = Utterance(text)
            event = decided(utterance, pipeline.judge(utterance, world, Memory()), _POLICY)
            gate[f"{scene} | {text} | {program} | {confidence}"] = {
                "decision": f"{event.decision}, {event.rule}",
                "plan": ", ".join(_named(s) for s in event.steps if not isinstance(s, Drive)),
                "losses": ", ".join(f"{loss.item} {loss.kind}" for loss in event.losses),
                "objections": ", ".join(objection.kind for objection in event.objections),
            }
            best = setup.parser.parse(text, context_of(world)).best
            decoding[f"{scene} | {text}"] = [str(best.meaning), round(best.confidence, 3)]
    model = files_digest(setup.model)
    return {"version": SEMANTICS_VERSION, "model": model, "gate": gate, "decoding": decoding}


def changes(recorded: Record, now: Record) -> Iterator[str]:
    """Of the probes that both have. Another model has another digest, so it may decode otherwise."""
    for name in recorded["gate"].keys() & now["gate"].keys():
        if recorded["gate"][name] != now["gate"][name]:
            yield f"{name}: {recorded['gate'][name]} became {now['gate'][name]}"
    same_model = recorded["model"] == now["model"]
    for name in recorded["decoding"].keys() & now["decoding"].keys() if same_model else ():
        (was, old), (meaning, new) = recorded["decoding"][name], now["decoding"][name]
        if was != meaning or abs(old - new) > _CONFIDENCE_TOLERANCE:
            yield f"{name}: {was} at {old} became {meaning} at {new}"


def _named(step: Step) -> str:
    details = (getattr(step, name, None) for name in ("item", "place", "open", "on", "pieces"))
    return " ".join([step.step, *(str(detail) for detail in details if detail is not None)])
