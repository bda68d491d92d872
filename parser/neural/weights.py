"""A model folder on disk: `model.json`, `tokenizer.json` and 8-bit `weights.safetensors`."""

from pathlib import Path
from typing import Any, Literal

import torch
from pydantic import BaseModel, model_validator
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer

from parser.checksums import CHECKSUMS_FILE, verify_checksums
from parser.neural.features import Featuriser
from parser.neural.grammar import STRUCTURE
from parser.neural.network import Network
from parser.neural.shape import Shape
from robot_sim.files import InputError, read_json

_SCALE = ":scale"
_FIRST_OWN_SLOTS = 4


class _Description(BaseModel):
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


def save_model(folder: Path, network: Network, featuriser: Featuriser) -> None:
    tensors = {}
    for name, tensor in network.state_dict().items():
        if tensor.dim() == 2 and tensor.numel() > 60_000:
            scale = tensor.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127
            tensors[name], tensors[name + _SCALE] = (tensor / scale).round().to(torch.int8), scale
        else:
            tensors[name] = tensor.contiguous()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / CHECKSUMS_FILE).unlink(missing_ok=True)
    description = _Description(shape=network.shape, words=featuriser.words)
    (folder / "model.json").write_text(description.model_dump_json() + "\n", "utf-8")
    featuriser.tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    save_file(tensors, folder / "weights.safetensors")


def load_model(folder: Path) -> tuple[Network, Featuriser]:
    verify_checksums(folder)
    description = read_json(folder / "model.json", _Description)
    if strange := set(description.shape.structure).difference(STRUCTURE):
        raise InputError(
            f"{folder}: this model writes {min(strange)!r}, so it is for a later program language"
        )
    try:
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    except Exception as error:  # the tokenizers library raises nothing narrower
        raise InputError(f"{folder / 'tokenizer.json'}: {error}") from error
    network = Network(description.shape)
    try:
        stored = load_file(folder / "weights.safetensors")
        if not all(t.sum().isfinite() for t in stored.values() if t.is_floating_point()):
            raise InputError(f"{folder}: the weights are damaged: some are not numbers")
        weights = {
            name: tensor * stored[name + _SCALE] if name + _SCALE in stored else tensor
            for name, tensor in stored.items()
            if not name.endswith(_SCALE)
        }
        if description.format == 1:
            weights |= network.tracking.state_dict(prefix="tracking.")
        network.load_state_dict(weights, assign=True)
    except (OSError, SafetensorError, RuntimeError) as error:
        raise InputError(f"{folder}: the weights can't be read: {error}") from error
    return network.eval(), Featuriser(tokenizer, description.shape, description.words)
