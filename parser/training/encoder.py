"""A BERT encoder.

Its layers are written out here, and filled from transformers when training starts, so that the
room can enter between two of them.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from parser.neural.shape import Shape


def attend(query: Tensor, keys_values: Tensor, mask: Tensor, heads: int) -> Tensor:
    # Plain products: the fused CPU kernel trains at half the speed on sentences this short.
    q, k, v = (
        torch.unflatten(x, 2, (heads, -1)).transpose(1, 2)
        for x in (query, *keys_values.chunk(2, 2))
    )
    weights: Tensor = (q @ k.transpose(2, 3) * q.shape[3] ** -0.5 + mask).softmax(3)
    return (weights @ v).transpose(1, 2).flatten(2)


class EncoderLayer(nn.Module):
    def __init__(self, width: int, inner_width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.qkv, self.mix = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.up, self.down = nn.Linear(width, inner_width), nn.Linear(inner_width, width)
        self.mix_norm, self.down_norm = nn.LayerNorm(width, 1e-12), nn.LayerNorm(width, 1e-12)

    def forward(self, x: Tensor, padding: Tensor) -> Tensor:
        query, keys_values = self.qkv(x).tensor_split([x.shape[2]], 2)
        x = self.mix_norm(x + self.mix(attend(query, keys_values, padding, self.heads)))
        out: Tensor = self.down_norm(x + self.down(functional.gelu(self.up(x))))
        return out


class Encoder(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.frozen = shape.frozen_layers
        self.words = nn.Parameter(torch.zeros(shape.pieces, shape.width))
        self.positions = nn.Parameter(torch.zeros(shape.positions, shape.width))
        self.norm = nn.LayerNorm(shape.width, 1e-12)
        self.layers = nn.ModuleList(
            EncoderLayer(shape.width, shape.inner_width, shape.heads) for _ in range(shape.layers)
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
