"""Takes a network to and from a model folder."""

from pathlib import Path

import torch
from safetensors.torch import save_file

from parser.checksums import CHECKSUMS_FILE
from parser.neural.features import Featuriser
from parser.neural.weights import SCALE, Description, read_model
from parser.training.network import Network


def save_model(folder: Path, network: Network, featuriser: Featuriser) -> None:
    tensors = {}
    for name, tensor in network.state_dict().items():
        if tensor.dim() == 2 and tensor.numel() > 60_000:
            scale = tensor.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127
            tensors[name], tensors[name + SCALE] = (tensor / scale).round().to(torch.int8), scale
        else:
            tensors[name] = tensor.contiguous()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / CHECKSUMS_FILE).unlink(missing_ok=True)
    description = Description(shape=network.shape, words=featuriser.words)
    (folder / "model.json").write_text(description.model_dump_json() + "\n", "utf-8")
    featuriser.tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    save_file(tensors, folder / "weights.safetensors")


def load_model(folder: Path) -> tuple[Network, Featuriser]:
    weights, featuriser = read_model(folder)
    network = Network(featuriser.shape)
    wanted = network.state_dict().items()
    network.load_state_dict(
        {name: torch.tensor(weights.take(name, *t.shape)) for name, t in wanted}
    )
    return network.eval(), featuriser
