"""The optimisation loop, with safetensors checkpoints."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch.nn import functional

from parser.seen import unpack
from parser.training.network import Network
from parser.training.stream import BATCH_SIZE, BATCHES_PER_CHUNK, IGNORED, LabelledBatch, Stream
from robot_sim.files import InputError

_CHUNKS_PER_CHECKPOINT = 5
# Twice as fast where the processor has it, and far slower where it is emulated.
_HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()


@dataclass(frozen=True)
class Schedule:
    chunks: int
    encoder_rate: float
    decoder_rate: float
    seed: int


def fit(
    network: Network,
    stream: Stream,
    schedule: Schedule,
    checkpoint: "Checkpoint",
    report: Callable[[int], None],
) -> None:
    """Train in place, going on from the checkpoint if there is one. `report` gets the chunks done."""
    optimiser = _optimiser(network, schedule)
    rates = [group["lr"] for group in optimiser.param_groups]
    steps = schedule.chunks * BATCHES_PER_CHUNK
    network.train()
    for chunk in range(checkpoint.restore(network, optimiser, stream.seen), schedule.chunks):
        torch.manual_seed(schedule.seed + chunk)
        for step, labelled in enumerate(stream.chunk(chunk), chunk * BATCHES_PER_CHUNK):
            pace = min((step + 1) / (0.03 * steps), 1, (steps - step) / (0.75 * steps))
            for group, rate in zip(optimiser.param_groups, rates, strict=True):
                group["lr"] = rate * pace
            optimiser.zero_grad()
            _loss(network, labelled).backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(network.parameters(), 3.0, foreach=True)
            optimiser.step()
        if (chunk + 1) % _CHUNKS_PER_CHECKPOINT == 0:
            checkpoint.save(network, optimiser, stream.seen, chunk + 1)
        report(chunk + 1)
    network.eval()


def _optimiser(network: Network, schedule: Schedule) -> torch.optim.AdamW:
    encoder = list(network.encoder.layers[network.shape.frozen_layers :].parameters())
    decoder = [p for name, p in network.named_parameters() if not name.startswith("encoder.")]
    groups = [
        {"params": encoder, "lr": schedule.encoder_rate},
        {"params": decoder, "lr": schedule.decoder_rate},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)


def _loss(network: Network, labelled: LabelledBatch) -> torch.Tensor:
    prefixes = functional.pad(labelled.targets[:, :-1].clamp(min=0), (1, 0))
    with torch.autocast("cpu", torch.bfloat16, enabled=_HAS_BFLOAT16):
        encoding = network.encode(labelled.inputs)
        logits = network.decode(encoding, prefixes, labelled.slots)
    tokens = functional.cross_entropy(
        logits.flatten(0, 1).float(),
        labelled.targets.flatten(),
        ignore_index=IGNORED,
        reduction="sum",
    )
    unknown = functional.binary_cross_entropy_with_logits(
        encoding.unknown.float(),
        labelled.unknown,
        (labelled.inputs.pieces >= 0).float(),
        reduction="sum",
    )
    return (tokens + 0.3 * unknown) / BATCH_SIZE


@dataclass(frozen=True)
class Checkpoint:
    path: Path
    recipe: str  # a digest of the data and settings, so that another run's checkpoint is not used

    def save(
        self, network: Network, optimiser: torch.optim.Optimizer, seen: set[bytes], chunks: int
    ) -> None:
        tensors = {f"network/{name}": tensor for name, tensor in network.state_dict().items()}
        for number, state in optimiser.state_dict()["state"].items():
            tensors |= {f"optimiser/{number}/{name}": tensor for name, tensor in state.items()}
        tensors["seen"] = torch.frombuffer(bytearray(b"".join(seen)), dtype=torch.uint8)
        partial = self.path.with_suffix(".partial")
        self.path.parent.mkdir(parents=True, exist_ok=True)
        save_file(tensors, partial, {"recipe": self.recipe, "chunks": str(chunks)})
        partial.replace(self.path)

    def restore(self, network: Network, optimiser: torch.optim.Optimizer, seen: set[bytes]) -> int:
        """The number of chunks already done. Their sentences are added to `seen`."""
        if not self.path.exists():
            return 0
        with safe_open(self.path, "pt") as file:
            metadata = file.metadata()
        if metadata["recipe"] != self.recipe:
            raise InputError(
                f"{self.path} is from a run with other data or settings; delete it, or choose another --out"
            )
        weights, saved = {}, optimiser.state_dict()
        for key, tensor in load_file(self.path).items():
            match key.split("/"):
                case ["seen"]:
                    seen.update(unpack(tensor.numpy().tobytes()))
                case ["network", name]:
                    weights[name] = tensor
                case [_, number, name]:
                    saved["state"].setdefault(int(number), {})[name] = tensor.clone()
        network.load_state_dict(weights)
        optimiser.load_state_dict(saved)
        return int(metadata["chunks"])
