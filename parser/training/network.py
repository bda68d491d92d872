"""The network as it is trained: a pretrained encoder under a small decoder that points at kinds and numbers.

`parser/neural/inference.py` runs it for parsing. A change to either needs the same in the other.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from parser.neural.features import Features
from parser.neural.shape import FITS, GAIN, PIECE_STEPS, SLOT_CODES, STEPS, Shape, step_code
from parser.training.encoder import Encoder, attend


@dataclass(frozen=True)
class Batch:
    pieces: Tensor  # -1 pads
    naming: Tensor
    status: Tensor
    numbers: Tensor


def collate(rows: Sequence[Features]) -> Batch:
    length = max(len(row.pieces) for row in rows)
    pieces = np.full((len(rows), length), -1, dtype=np.int64)
    numbers = np.zeros((len(rows), length), dtype=np.int64)
    naming = np.zeros((len(rows), length, len(rows[0].status)), dtype=np.int64)
    for number, row in enumerate(rows):
        pieces[number, : len(row.pieces)] = row.pieces
        numbers[number, : len(row.pieces)] = row.numbers
        naming[number, : len(row.pieces)] = row.naming
    status = np.stack([row.status for row in rows])
    return Batch(*map(torch.from_numpy, (pieces, naming, status, numbers)))


@dataclass(frozen=True)
class Encoding:
    """What the decoder reads of a batch."""

    keys_values: list[Tensor]
    padding: Tensor
    pointer_keys: Tensor
    piece_fit: Tensor  # pieces x tokens: how well each piece supports each token
    kind_fit: Tensor
    names: Tensor  # tokens x pieces: 1 where the piece names that kind
    previews: Tensor  # for each piece, what it tells the decoder while it is the next one unused
    unknown: Tensor  # for each piece, the logit that it names an unknown thing


class DecoderLayer(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.qkv, self.mix = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.ask, self.take = nn.Linear(width, width), nn.Linear(width, width)
        self.up, self.down = nn.Linear(width, 2 * width), nn.Linear(2 * width, width)
        self.mix_norm, self.ask_norm, self.up_norm = (nn.LayerNorm(width) for _ in range(3))

    def forward(self, x: Tensor, future: Tensor, sentence: Tensor, bias: Tensor) -> Tensor:
        query, own = self.qkv(self.mix_norm(x)).tensor_split([x.shape[2]], 2)
        x = self._add(x, self.mix(attend(query, own, future, self.heads)))
        query = self.ask(self.ask_norm(x))
        x = self._add(x, self.take(attend(query, sentence, bias, self.heads)))
        return self._add(x, self.down(functional.gelu(self.up(self.up_norm(x)))))

    def _add(self, x: Tensor, update: Tensor) -> Tensor:
        return x + (functional.dropout(update, 0.1) if self.training else update)


class Tracking(nn.Module):
    """Tells the decoder where the grammar stands and which named things it has yet to use.

    All of it starts at zero, where it has no effect, so a model without it can be given it.
    """

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        width = shape.decoder_width
        self.slots = nn.Parameter(torch.zeros(SLOT_CODES, width))
        self.preview = nn.Parameter(torch.zeros(width, width))
        self.attention = nn.Parameter(torch.zeros(2, shape.decoder_layers, shape.decoder_heads))
        self.pointing = nn.Parameter(torch.zeros(width, 2))
        self.copying = nn.Parameter(torch.zeros(1))


class Network(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        width = shape.decoder_width
        self.encoder = Encoder(shape)
        self.hint = nn.Parameter(torch.zeros(FITS - 3, shape.width))
        self.bridge, self.bridge_norm = nn.Linear(shape.width, width), nn.LayerNorm(width)
        self.unknown = nn.Linear(shape.width, 1)
        self.tokens = nn.Parameter(torch.randn(len(shape.tokens), width) * 0.5)
        self.steps = nn.Parameter(torch.randn(STEPS, width) * 0.3)
        self.piece_steps = nn.Parameter(torch.randn(PIECE_STEPS, width) * 0.1)
        self.strength = nn.Parameter(torch.tensor([0.1, 0.3, 0.5, 0.5, 1.0, 1.0]))
        self.keys_values = nn.Linear(width, 2 * width * shape.decoder_layers)
        self.layers = nn.ModuleList(
            DecoderLayer(width, shape.decoder_heads) for _ in range(shape.decoder_layers)
        )
        self.norm = nn.LayerNorm(width)
        self.choose = nn.Linear(width, len(shape.tokens))
        self.weigh, self.point = nn.Linear(width, FITS), nn.Linear(width, width)
        self.tracking = Tracking(shape)

    def encode(self, batch: Batch) -> Encoding:
        structure = len(self.shape.structure)
        padding = (batch.pieces < 0)[:, None, None] * -1e9
        fit = batch.naming * 3 + batch.status[:, None]
        fits_of_piece = fit.new_zeros((*fit.shape[:2], FITS)).scatter_(2, fit, 1)[..., 3:].float()
        states = self.encoder(batch.pieces.clamp(min=0), padding, fits_of_piece @ self.hint)
        kind_support = functional.embedding(fit, functional.pad(self.strength, (3, 0))[:, None])[
            ..., 0
        ]
        stated = functional.one_hot(batch.numbers, structure) * (batch.numbers > 0)[..., None]
        piece_fit = torch.cat([stated * (GAIN * self.tracking.copying), kind_support], 2)
        order = functional.embedding(
            torch.arange(states.shape[1]).clamp(max=PIECE_STEPS - 1), self.piece_steps
        )
        pieces = self.bridge_norm(self.bridge(states) + order + piece_fit @ self.tokens)
        kind_fit = functional.one_hot(fit.amax(1), FITS).float().transpose(1, 2)
        return Encoding(
            keys_values=list(self.keys_values(pieces).chunk(len(self.layers), 2)),
            padding=padding,
            pointer_keys=pieces.transpose(1, 2) * pieces.shape[2] ** -0.5,
            piece_fit=piece_fit,
            kind_fit=functional.pad(kind_fit, (structure, 0)),
            names=functional.pad((batch.naming > 0).float(), (structure, 0)).transpose(1, 2),
            previews=pieces @ self.tracking.preview,
            unknown=self.unknown(states)[..., 0],
        )

    def decode(self, encoding: Encoding, tokens: Tensor, slots: Tensor) -> Tensor:
        """Logits of the token after each of `tokens`. The first is token 0."""
        length = tokens.shape[1]
        future = torch.full((length, length), -1e9).triu(1)
        steps = [step_code(n) for n in range(length)]
        used, upcoming = _progress(encoding, tokens)
        # Not `self.tokens[tokens]`: threads sum its gradient in any order, so no two runs match.
        x = (
            functional.embedding(tokens, self.tokens)
            + functional.embedding(torch.tensor(steps), self.steps)
            + functional.embedding(slots, self.tracking.slots).sum(2) * 3
            + upcoming @ encoding.previews
        )
        marks = torch.stack([used, upcoming], 3)
        biases = (marks @ (GAIN * self.tracking.attention.flatten(1))).permute(0, 3, 1, 2)
        for number, bias in enumerate((biases + encoding.padding).chunk(len(self.layers), 1)):
            x = self.layers[number](x, future, encoding.keys_values[number], bias)
        x = self.norm(x)
        drawn = (marks @ (x @ self.tracking.pointing)[..., None])[..., 0]
        pointer = (self.point(x) @ encoding.pointer_keys + drawn + encoding.padding[:, 0]).softmax(
            2
        )
        logits: Tensor = (
            self.choose(x) + 6 * pointer @ encoding.piece_fit + self.weigh(x) @ encoding.kind_fit
        )
        return logits


def _progress(encoding: Encoding, tokens: Tensor) -> tuple[Tensor, Tensor]:
    """After each token: the pieces whose kind has been written, and the first that is left."""
    written = functional.one_hot(tokens, encoding.names.shape[1]).float() @ encoding.names
    used = written.cumsum(1).clamp(max=1)
    left = encoding.names.amax(1, keepdim=True) - used
    return used, left * (left.cumsum(2) == 1)
