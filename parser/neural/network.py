"""The network: a pretrained BERT encoder under a small decoder that can point at named kinds.

The encoder's layers are written out here, and filled from transformers when training starts, so
that the room can enter between two of them and the console starts without that large import.
"""

from dataclasses import dataclass

import torch
from pydantic import BaseModel
from torch import Tensor, nn
from torch.nn import functional

from parser.neural.features import Batch
from parser.neural.grammar import MAX_TOKENS, OWN_SLOTS, STRUCTURE

_FITS = 9  # three degrees of naming, times absent, present or held


class Shape(BaseModel, frozen=True):
    kinds: tuple[str, ...]
    pieces: int = 30522
    width: int = 384
    heads: int = 12
    layers: int = 6
    frozen_layers: int = 2
    decoder_width: int = 256
    decoder_heads: int = 8
    decoder_layers: int = 2


@dataclass(frozen=True)
class Memory:
    """What the decoder reads. With one sentence it serves any number of prefixes."""

    keys_values: list[Tensor]
    padding: Tensor
    pointer_keys: Tensor
    piece_fit: Tensor
    kind_fit: Tensor
    unknown: Tensor  # for each piece, the logit that it names an unknown thing


def _attend(query: Tensor, keys_values: Tensor, mask: Tensor, heads: int) -> Tensor:
    # Plain products: the fused CPU kernel trains at half the speed on sentences this short.
    q, k, v = (
        torch.unflatten(x, 2, (heads, -1)).transpose(1, 2)
        for x in (query, *keys_values.chunk(2, 2))
    )
    weights: Tensor = (q @ k.transpose(2, 3) * q.shape[3] ** -0.5 + mask).softmax(3)
    return (weights @ v).transpose(1, 2).flatten(2)


class EncoderLayer(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.qkv, self.mix = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.up, self.down = nn.Linear(width, 4 * width), nn.Linear(4 * width, width)
        self.mix_norm, self.down_norm = nn.LayerNorm(width, 1e-12), nn.LayerNorm(width, 1e-12)

    def forward(self, x: Tensor, padding: Tensor) -> Tensor:
        query, keys_values = self.qkv(x).tensor_split([x.shape[2]], 2)
        x = self.mix_norm(x + self.mix(_attend(query, keys_values, padding, self.heads)))
        out: Tensor = self.down_norm(x + self.down(functional.gelu(self.up(x))))
        return out


class Encoder(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.frozen = shape.frozen_layers
        self.words = nn.Parameter(torch.zeros(shape.pieces, shape.width))
        self.positions = nn.Parameter(torch.zeros(512, shape.width))
        self.norm = nn.LayerNorm(shape.width, 1e-12)
        self.layers = nn.ModuleList(
            EncoderLayer(shape.width, shape.heads) for _ in range(shape.layers)
        )

    def forward(self, pieces: Tensor, padding: Tensor, hints: Tensor) -> Tensor:
        with torch.no_grad():
            x: Tensor = self.norm(self.words[pieces] + self.positions[: pieces.shape[1]])
            for layer in list(self.layers)[: self.frozen]:
                x = layer(x, padding)
        x = x + hints
        for layer in list(self.layers)[self.frozen :]:
            x = layer(x, padding)
        return x


class DecoderLayer(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.qkv, self.mix = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.ask, self.take = nn.Linear(width, width), nn.Linear(width, width)
        self.up, self.down = nn.Linear(width, 2 * width), nn.Linear(2 * width, width)
        self.mix_norm, self.ask_norm, self.up_norm = (nn.LayerNorm(width) for _ in range(3))

    def forward(self, x: Tensor, future: Tensor, keys_values: Tensor, padding: Tensor) -> Tensor:
        query, own = self.qkv(self.mix_norm(x)).tensor_split([x.shape[2]], 2)
        x = self._add(x, self.mix(_attend(query, own, future, self.heads)))
        query = self.ask(self.ask_norm(x))
        x = self._add(x, self.take(_attend(query, keys_values, padding, self.heads)))
        return self._add(x, self.down(functional.gelu(self.up(self.up_norm(x)))))

    def _add(self, x: Tensor, update: Tensor) -> Tensor:
        return x + (functional.dropout(update, 0.1) if self.training else update)


class Network(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        width, columns = shape.decoder_width, len(shape.kinds) + len(OWN_SLOTS)
        self.encoder = Encoder(shape)
        self.hint = nn.Parameter(torch.zeros(_FITS - 3, shape.width))
        self.bridge, self.bridge_norm = nn.Linear(shape.width, width), nn.LayerNorm(width)
        self.unknown = nn.Linear(shape.width, 1)
        self.tokens = nn.Parameter(torch.randn(len(STRUCTURE) + columns, width) * 0.5)
        self.steps = nn.Parameter(torch.randn(MAX_TOKENS, width) * 0.3)
        self.piece_steps = nn.Parameter(torch.randn(64, width) * 0.1)
        self.strength = nn.Parameter(torch.tensor([0.1, 0.3, 0.5, 0.5, 1.0, 1.0]))
        self.keys_values = nn.Linear(width, 2 * width * shape.decoder_layers)
        self.layers = nn.ModuleList(
            DecoderLayer(width, shape.decoder_heads) for _ in range(shape.decoder_layers)
        )
        self.norm = nn.LayerNorm(width)
        self.choose = nn.Linear(width, len(STRUCTURE) + columns)
        self.weigh, self.point = nn.Linear(width, _FITS), nn.Linear(width, width)

    def encode(self, batch: Batch) -> Memory:
        padding = (batch.pieces == 0)[:, None, None] * -1e9
        fit = batch.naming * 3 + batch.status[:, None]
        named = functional.one_hot(fit, _FITS)[..., 3:].float()
        states = self.encoder(batch.pieces, padding, named.amax(2) @ self.hint)
        piece_fit = named @ self.strength
        order = functional.embedding(torch.arange(states.shape[1]).clamp(max=63), self.piece_steps)
        memory = self.bridge(states) + order + piece_fit @ self.tokens[len(STRUCTURE) :]
        memory = self.bridge_norm(memory)
        return Memory(
            keys_values=list(self.keys_values(memory).chunk(len(self.layers), 2)),
            padding=padding,
            pointer_keys=memory.transpose(1, 2) * memory.shape[2] ** -0.5,
            piece_fit=piece_fit,
            kind_fit=functional.one_hot(fit.amax(1), _FITS).float().transpose(1, 2),
            unknown=self.unknown(states)[..., 0],
        )

    def decode(self, memory: Memory, prefixes: Tensor) -> Tensor:
        """Logits of the token after each position. Every prefix starts with token 0."""
        length = prefixes.shape[1]
        future = torch.full((length, length), -1e9).triu(1)
        # Not `tokens[prefixes]`: threads sum its gradient in any order, so no two runs would match.
        x = functional.embedding(prefixes, self.tokens) + self.steps[:length]
        for layer, keys_values in zip(self.layers, memory.keys_values, strict=True):
            x = layer(x, future, keys_values, memory.padding)
        x = self.norm(x)
        pointer = (self.point(x) @ memory.pointer_keys + memory.padding[:, 0]).softmax(2)
        kinds = 6 * pointer @ memory.piece_fit + self.weigh(x) @ memory.kind_fit
        logits: Tensor = self.choose(x) + functional.pad(kinds, (len(STRUCTURE), 0))
        return logits
