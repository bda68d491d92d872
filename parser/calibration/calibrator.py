"""Turns the network's raw probability into the chance that the best reading is what was meant."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import BaseModel

from parser.meaning import Context, NoProgram, Parse
from robot_sim.language.program import MAKES, Action, Program, State, Verb
from robot_sim.world.kinds import Trait

# Signs that a sentence says more than a plain order. They shift a confidence, never a program.
_QUALIFIED = re.compile(
    r"n't\b|\b(not|no|never|dont|without|except|unless|if|when|until|before|after|later|but|instead)\b"
)


_ANY_ONE = re.compile(r"^\W*(\w+ ){1,3}an? ")  # "put a tomato...", unlike "put the tomato..."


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
        found |= _wording(best.meaning, context, raw) | _shape(best.meaning, context)
        if len(best.meaning.actions) == 1 and best.meaning.actions[0].args:
            found |= _situation(best.meaning.actions[0], context)
            found["errand_odds"] = max(odds, 0) * found["errand"]
            found["bare_food"] *= bool(_ANY_ONE.search(text.lower()))
    return found


def _wording(program: Program, context: Context, raw: Parse) -> dict[str, float]:
    kinds = program.kinds()
    used = [m for m in raw.mentions if m.kinds & kinds]
    spare = [context.kinds[min(m.kinds)] for m in raw.mentions if not m.kinds & kinds]
    return {
        "stand_in": float(any(not m.named & kinds for m in used)),
        "unnamed": float(bool(kinds.difference(*(m.kinds for m in used), [context.holding]))),
        "contested": float(any(len(m.kinds & context.room) > 1 for m in used)),
        "spare_thing": float(any(k.portable and Trait.BLADE not in k for k in spare)),
        "spare_place": float(any(not k.portable for k in spare)),
        "absent": float(not kinds <= context.room),
    }


def _shape(program: Program, context: Context) -> dict[str, float]:
    first, parts = program.actions[0], list(program.parts())
    food = any(Trait.SLICEABLE in context.kinds[kind] for kind in program.kinds())
    moved = first.verb in (Verb.PUT, Verb.PICK)
    return {
        "sequence": float(len(program.actions) > 1),
        "making": float(first.verb in MAKES),
        "states": float(any(part.states for part in parts)),
        "nested": float(any(part.containing for part in parts)),
        "counted": float(any(part.every or part.count > 1 for part in parts)),
        "food_moved": float(food and moved),
        "held": float(context.holding in program.kinds()),
    }


def _situation(action: Action, context: Context) -> dict[str, float]:
    """An order that suits what the robot holds is rarely wrong. A whole errand is often half told."""
    thing, held = action.args[0], context.kinds.get(context.holding or "")
    errand, treated = action.verb is Verb.PUT and not held, bool(thing.states - {State.SLICED})
    food = thing.head in context.kinds and Trait.FOOD in context.kinds[thing.head]
    armed = held and action.verb is Verb.SLICE and Trait.BLADE in held
    ready = action.verb in MAKES and bool(armed or context.holding == thing.head)
    involved = any(context.holding in arg.kinds() for arg in action.args)
    return {
        "errand": float(errand),
        "bare_food": float(errand and food and not treated),
        "treated": float(errand and treated),
        "ready": float(ready),
        "busy_hand": float(bool(held) and not involved and not ready),
        "picks_made": float(action.verb is Verb.PICK and bool(thing.states)),
        "makes_twice": float(action.verb in MAKES and bool(thing.states) and not held),
    }


def _logit(probability: float) -> float:
    clipped = min(max(probability, 1e-5), 1 - 1e-5)
    return math.log(clipped / (1 - clipped))


class Calibrator(BaseModel, frozen=True):
    """A logistic regression over `evidence`."""

    format: Literal[1] = 1
    weights: dict[str, float] = {"odds": 1.0, "none_odds": 1.0}  # leaves the probability as it is

    def confidence(self, found: Mapping[str, float]) -> float:
        score = sum(self.weights.get(name, 0.0) * value for name, value in found.items())
        return 1 / (1 + math.exp(-score))


def fit_calibrator(found: Sequence[Mapping[str, float]], right: Sequence[bool]) -> Calibrator:
    from sklearn.feature_extraction import DictVectorizer  # noqa: PLC0415 - only training needs it
    from sklearn.linear_model import LogisticRegression  # noqa: PLC0415

    if len(set(right)) < 2:
        return Calibrator()
    columns = DictVectorizer(sparse=False)
    model = LogisticRegression(fit_intercept=False, max_iter=2000).fit(
        columns.fit_transform(found), right
    )
    names = columns.get_feature_names_out()
    return Calibrator(
        weights={str(n): round(float(w), 5) for n, w in zip(names, model.coef_[0], strict=True)}
    )
