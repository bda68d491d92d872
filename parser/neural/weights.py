"""A model folder on disk: `model.json`, `tokenizer.json` and 8-bit `weights.safetensors`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, model_validator
from safetensors import SafetensorError
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from parser.checksums import verify_checksums
from parser.neural.features import Featuriser
from parser.neural.grammar import STRUCTURE
from parser.neural.layers import Floats, Linear, Norm
from parser.neural.shape import Shape
from robot_sim.files import InputError, read_json

SCALE = ":scale"  # after a matrix's name: what each of its 8-bit rows is multiplied by
_FIRST_OWN_SLOTS = 4


class Description(BaseModel):
    format: Literal[1, 2] = 2
    shape: Shape
    words: tuple[str, ...]

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, data: Any) -> Any:
        """Format 1 lists all its tokens: those of the language, its kinds, and four own slots."""
        match data:
            case {"format": 1, "shape": {"kinds": [*kinds], **sizes}, "tokens": [*tokens]}:
                structure = tokens[: -len(kinds) - _FIRST_OWN_SLOTS]
                known = {"kinds": kinds, "structure": structure, "own_slots": _FIRST_OWN_SLOTS}
                return data | {"shape": sizes | known}
        return data


class Weights:
    """Each is taken by its name and its sizes. One that is missing or unlike raises InputError."""

    def __init__(self, folder: Path, *, has_tracking: bool) -> None:
        self._folder, self._has_tracking = folder, has_tracking
        try:
            self._stored = load_file(folder / "weights.safetensors")
        except (OSError, SafetensorError, TypeError) as error:
            raise InputError(f"{folder}: the weights can't be read: {error}") from error
        if not all(np.isfinite(a).all() for a in self._stored.values() if a.dtype.kind == "f"):
            raise InputError(f"{folder}: the weights are damaged: some are not numbers")

    def take(self, name: str, *sizes: int) -> Floats:
        if name.startswith("tracking.") and not self._has_tracking:
            return np.zeros(sizes, np.float32)
        return self.table(name, *sizes)(slice(None))

    def table(self, name: str, *sizes: int) -> Callable[[list[int] | slice], Floats]:
        """Gives rows on demand, so that a large table stays in 8 bits."""
        stored, scale = self._array(name, sizes), np.ones(sizes[:1] + (1,) * len(sizes[1:]))
        if name + SCALE in self._stored:
            scale = self._array(name + SCALE, scale.shape)
        return lambda rows: np.multiply(stored[rows], scale[rows], dtype=np.float32)

    def linear(self, name: str, inputs: int, outputs: int) -> Linear:
        weight = self.take(f"{name}.weight", outputs, inputs)
        return Linear(np.asfortranarray(weight), self.take(f"{name}.bias", outputs))

    def norm(self, name: str, width: int, epsilon: float = 1e-5) -> Norm:
        return Norm(self.take(f"{name}.weight", width), self.take(f"{name}.bias", width), epsilon)

    def _array(self, name: str, sizes: tuple[int, ...]) -> NDArray[Any]:
        if name not in self._stored or self._stored[name].shape != sizes:
            raise InputError(
                f"{self._folder}: the weights can't be read: there is no {name} of the size {sizes}"
            )
        return self._stored[name]


def read_model(folder: Path) -> tuple[Weights, Featuriser]:
    verify_checksums(folder)
    description = read_json(folder / "model.json", Description)
    if strange := set(description.shape.structure).difference(STRUCTURE):
        raise InputError(
            f"{folder}: this model writes {min(strange)!r}, so it is for a later program language"
        )
    try:
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    except Exception as error:  # the tokenizers library raises nothing narrower
        raise InputError(f"{folder / 'tokenizer.json'}: {error}") from error
    weights = Weights(folder, has_tracking=description.format > 1)
    return weights, Featuriser(tokenizer, description.shape, description.words)
