"""Turns the network's raw probability into the chance that the best reading is what was meant."""

import math
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, FiniteFloat

from parser.calibration.digest import CALIBRATOR_FILE
from parser.corpus.senses import has_two_senses
from parser.meaning import Context, NoProgram, Parse
from robot_sim.files import InputError, read_json
from robot_sim.language.program import Program
from robot_sim.world.groups import kind_of
from robot_sim.world.kinds import Trait

# Signs that a sentence says more than a plain order. They shift a confidence, never a program.
_QUALIFIED = re.compile(
    r"n't\b|\b(not|no|never|dont|without|except|unless|if|when|until|before|after|later|but|instead)\b"
)


def evidence(text: str, context: Context, raw: Parse) -> dict[str, float]:
    """What is known about the best candidate of an uncalibrated parse."""
    best = raw.best
    odds = _logit(best.confidence)
    if isinstance(best.meaning, NoProgram):
        return {"none": 1.0, "none_odds": odds}
    rival = raw.candidates[1].confidence if len(raw.candidates) > 1 else 0.0
    found = {
        "program": 1.0,
        "odds": odds,
        "high_odds": max(odds - 3, 0),
        "rival": rival,
        "words": math.log(len(text.split()) + 1) - 2,
        "qualified": float(bool(_QUALIFIED.search(text.lower()))),
    }
    if isinstance(best.meaning, Program):
        found |= _wording(best.meaning, context, raw)
        found["sequence"] = float(len(best.meaning.actions) > 1)
        binned = "garbage_can" in best.meaning.kinds()
        found["two_senses"] = float(binned and has_two_senses(text, raw.mentions))
        found["question"] = float(best.meaning.is_question)
    return found


def _wording(program: Program, context: Context, raw: Parse) -> dict[str, float]:
    kinds = program.kinds()
    used = [m for m in raw.mentions if m.kinds & kinds]
    spare = [kind_of(min(m.kinds), context.kinds) for m in raw.mentions if not m.kinds & kinds]
    return {
        "stand_in": float(any(not m.named & kinds for m in used)),
        "unnamed": float(bool(kinds.difference(*(m.kinds for m in used), [context.holding]))),
        "spare_thing": float(any(k.portable and Trait.BLADE not in k for k in spare)),
        "spare_place": float(any(not k.portable for k in spare)),
    }


def _logit(probability: float) -> float:
    clipped = min(max(probability, 1e-5), 1 - 1e-5)
    return math.log(clipped / (1 - clipped))


class Calibrator(BaseModel, frozen=True):
    """A logistic regression over `evidence`."""

    format: Literal[1] = 1
    weights: dict[str, FiniteFloat] = {"odds": 1.0, "none_odds": 1.0}  # these change nothing

    def confidence(self, found: Mapping[str, float]) -> float:
        score = sum(self.weights.get(name, 0.0) * value for name, value in found.items())
        return 1 / (1 + math.exp(min(-score, 50)))


def read_calibrator(folder: Path) -> Calibrator:
    path = folder / CALIBRATOR_FILE
    calibrator = read_json(path, Calibrator)
    if "weights" not in calibrator.model_fields_set or calibrator.weights.get("odds", 0) <= 0:
        raise InputError(
            f"{path} is empty or damaged, so the confidences would be false. "
            "Restore the model's folder, or train it again"
        )
    return calibrator


def fit_calibrator(
    found: Sequence[Mapping[str, float]], right: Sequence[bool], penalty: float = 1.0
) -> Calibrator:
    """`penalty` draws the weights towards 0."""
    from sklearn.feature_extraction import DictVectorizer  # noqa: PLC0415 - only training needs it
    from sklearn.linear_model import LogisticRegression  # noqa: PLC0415

    if len(set(right)) < 2:
        return Calibrator()
    columns = DictVectorizer(sparse=False)
    model = LogisticRegression(C=1 / penalty, fit_intercept=False, max_iter=2000).fit(
        columns.fit_transform(found), right
    )
    names = columns.get_feature_names_out()
    return Calibrator(
        weights={str(n): round(float(w), 5) for n, w in zip(names, model.coef_[0], strict=True)}
    )
