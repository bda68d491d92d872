"""A model folder on disk: `model.json`, `tokenizer.json` and 8-bit `weights.safetensors`."""

from pathlib import Path
from typing import Literal

import torch
from pydantic import BaseModel
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer

from parser.neural.features import Featuriser
from parser.neural.network import Network, Shape
from robot_sim.files import InputError, read_json

_SCALE = ":scale"


class _Description(BaseModel):
    format: Literal[1] = 1
    shape: Shape
    tokens: tuple[str, ...]
    words: tuple[str, ...]


def save_model(folder: Path, network: Network, featuriser: Featuriser) -> None:
    tensors = {}
    for name, tensor in network.state_dict().items():
        if tensor.dim() == 2 and tensor.numel() > 50_000:
            scale = tensor.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127
            tensors[name], tensors[name + _SCALE] = (tensor / scale).round().to(torch.int8), scale
        else:
            tensors[name] = tensor.contiguous()
    folder.mkdir(parents=True, exist_ok=True)
    description = _Description(
        shape=network.shape, tokens=featuriser.tokens, words=featuriser.words
    )
    (folder / "model.json").write_text(description.model_dump_json() + "\n", "utf-8")
    featuriser.tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    save_file(tensors, folder / "weights.safetensors")


def load_model(folder: Path) -> tuple[Network, Featuriser]:
    description = read_json(folder / "model.json", _Description)
    try:
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    except Exception as error:  # the tokenizers library raises nothing narrower
        raise InputError(f"{folder / 'tokenizer.json'}: {error}") from error
    featuriser = Featuriser(tokenizer, description.shape.kinds, description.words)
    if featuriser.tokens != description.tokens:
        raise InputError(f"{folder}: this model was trained for another program language")
    network = Network(description.shape)
    try:
        stored = load_file(folder / "weights.safetensors")
        network.load_state_dict(
            {
                name: tensor * stored[name + _SCALE] if name + _SCALE in stored else tensor
                for name, tensor in stored.items()
                if not name.endswith(_SCALE)
            },
            assign=True,
        )
    except (OSError, SafetensorError, RuntimeError) as error:
        raise InputError(f"{folder}: the weights can't be read: {error}") from error
    return network.eval(), featuriser
