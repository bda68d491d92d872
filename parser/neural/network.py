"""The network: a pretrained encoder under a small decoder that points at kinds and numbers."""

import zlib
from dataclasses import dataclass
from functools import cache

import torch
from torch import Tensor, nn
from torch.nn import functional

from parser.neural.encoder import Encoder, attend
from parser.neural.features import Batch
from parser.neural.grammar import Slot, Stack
from parser.neural.shape import Shape

_FITS = 9  # three degrees of naming, times absent, present or held
_STEPS, _CYCLE = 32, 12  # later steps go round the last few, so a list may be of any length
_SLOT_CODES = 512
_GAIN = 10  # lets a few single numbers learn as fast as the matrices do


@dataclass(frozen=True)
class Encoding:
    """What the decoder reads. With one sentence it serves any number of prefixes."""

    keys_values: list[Tensor]
    padding: Tensor
    pointer_keys: Tensor
    piece_fit: Tensor  # pieces x tokens: how well each piece supports each token
    kind_fit: Tensor
    names: Tensor  # tokens x pieces: 1 where the piece names that kind
    previews: Tensor  # for each piece, what it tells the decoder while it is the next one unused
    unknown: Tensor  # for each piece, the logit that it names an unknown thing


@dataclass(frozen=True)
class Past:
    """What the decoder keeps of the tokens so far, a row for each prefix."""

    keys_values: tuple[Tensor, ...]
    used: Tensor  # 1 for each piece whose kind has been written

    def rows(self, chosen: list[int]) -> "Past":
        rows = torch.tensor(chosen)
        return Past(tuple(each[rows] for each in self.keys_values), self.used[rows])


def slot_codes(stack: Stack) -> tuple[int, int, int]:
    """Where the grammar stands, as embedding rows. Hashes stay put when the language grows."""
    after = stack[1] if len(stack) > 1 else Slot("")
    return _code(f"in {stack[0].name}"), _code(f"rank {stack[0].rank}"), _code(f"then {after.name}")


@cache
def _code(name: str) -> int:
    return zlib.crc32(name.encode()) % _SLOT_CODES


class DecoderLayer(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.qkv, self.mix = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.ask, self.take = nn.Linear(width, width), nn.Linear(width, width)
        self.up, self.down = nn.Linear(width, 2 * width), nn.Linear(2 * width, width)
        self.mix_norm, self.ask_norm, self.up_norm = (nn.LayerNorm(width) for _ in range(3))

    def forward(
        self, x: Tensor, past: Tensor | None, future: Tensor, sentence: Tensor, bias: Tensor
    ) -> tuple[Tensor, Tensor]:
        query, own = self.qkv(self.mix_norm(x)).tensor_split([x.shape[2]], 2)
        own = own if past is None else torch.cat([past, own], 1)
        x = self._add(x, self.mix(attend(query, own, future, self.heads)))
        query = self.ask(self.ask_norm(x))
        x = self._add(x, self.take(attend(query, sentence, bias, self.heads)))
        return self._add(x, self.down(functional.gelu(self.up(self.up_norm(x))))), own

    def _add(self, x: Tensor, update: Tensor) -> Tensor:
        return x + (functional.dropout(update, 0.1) if self.training else update)


class Tracking(nn.Module):
    """Tells the decoder where the grammar stands and which named things it has yet to use.

    All of it starts at zero, where it has no effect, so a model without it can be given it.
    """

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        width = shape.decoder_width
        self.slots = nn.Parameter(torch.zeros(_SLOT_CODES, width))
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
        self.hint = nn.Parameter(torch.zeros(_FITS - 3, shape.width))
        self.bridge, self.bridge_norm = nn.Linear(shape.width, width), nn.LayerNorm(width)
        self.unknown = nn.Linear(shape.width, 1)
        self.tokens = nn.Parameter(torch.randn(len(shape.tokens), width) * 0.5)
        self.steps = nn.Parameter(torch.randn(_STEPS, width) * 0.3)
        self.piece_steps = nn.Parameter(torch.randn(64, width) * 0.1)
        self.strength = nn.Parameter(torch.tensor([0.1, 0.3, 0.5, 0.5, 1.0, 1.0]))
        self.keys_values = nn.Linear(width, 2 * width * shape.decoder_layers)
        self.layers = nn.ModuleList(
            DecoderLayer(width, shape.decoder_heads) for _ in range(shape.decoder_layers)
        )
        self.norm = nn.LayerNorm(width)
        self.choose = nn.Linear(width, len(shape.tokens))
        self.weigh, self.point = nn.Linear(width, _FITS), nn.Linear(width, width)
        self.tracking = Tracking(shape)

    def encode(self, batch: Batch) -> Encoding:
        structure = len(self.shape.structure)
        padding = (batch.pieces < 0)[:, None, None] * -1e9
        fit = batch.naming * 3 + batch.status[:, None]
        fits_of_piece = fit.new_zeros((*fit.shape[:2], _FITS)).scatter_(2, fit, 1)[..., 3:].float()
        states = self.encoder(batch.pieces.clamp(min=0), padding, fits_of_piece @ self.hint)
        kind_support = functional.embedding(fit, functional.pad(self.strength, (3, 0))[:, None])[
            ..., 0
        ]
        stated = functional.one_hot(batch.numbers, structure) * (batch.numbers > 0)[..., None]
        piece_fit = torch.cat([stated * (_GAIN * self.tracking.copying), kind_support], 2)
        order = functional.embedding(torch.arange(states.shape[1]).clamp(max=63), self.piece_steps)
        pieces = self.bridge_norm(self.bridge(states) + order + piece_fit @ self.tokens)
        kind_fit = functional.one_hot(fit.amax(1), _FITS).float().transpose(1, 2)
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

    def decode(
        self, encoding: Encoding, tokens: Tensor, slots: Tensor, past: Past | None = None
    ) -> tuple[Tensor, Past]:
        """Logits of the token after each of `tokens`, which follow `past`. The first is token 0."""
        start, length = past.keys_values[0].shape[1] if past else 0, tokens.shape[1]
        future = torch.full((length, start + length), -1e9).triu(start + 1)
        steps = [
            n if n < _STEPS else _STEPS - _CYCLE + (n - _STEPS) % _CYCLE
            for n in range(start, start + length)
        ]
        used, upcoming = _progress(encoding, tokens, past)
        # Not `self.tokens[tokens]`: threads sum its gradient in any order, so no two runs match.
        x = (
            functional.embedding(tokens, self.tokens)
            + functional.embedding(torch.tensor(steps), self.steps)
            + functional.embedding(slots, self.tracking.slots).sum(2) * 3
            + upcoming @ encoding.previews
        )
        marks = torch.stack([used, upcoming], 3)
        biases = (marks @ (_GAIN * self.tracking.attention.flatten(1))).permute(0, 3, 1, 2)
        biases, kept = biases + encoding.padding, []
        for number, bias in enumerate(biases.chunk(len(self.layers), 1)):
            before = past.keys_values[number] if past else None
            x, own = self.layers[number](x, before, future, encoding.keys_values[number], bias)
            kept.append(own)
        x = self.norm(x)
        drawn = (marks @ (x @ self.tracking.pointing)[..., None])[..., 0]
        pointer = (self.point(x) @ encoding.pointer_keys + drawn + encoding.padding[:, 0]).softmax(
            2
        )
        logits = (
            self.choose(x) + 6 * pointer @ encoding.piece_fit + self.weigh(x) @ encoding.kind_fit
        )
        return logits, Past(tuple(kept), used[:, -1:])


def _progress(encoding: Encoding, tokens: Tensor, past: Past | None) -> tuple[Tensor, Tensor]:
    """After each token: the pieces whose kind has been written, and the first that is left."""
    written = functional.one_hot(tokens, encoding.names.shape[1]).float() @ encoding.names
    used = (written.cumsum(1) + (past.used if past else 0)).clamp(max=1)
    left = encoding.names.amax(1, keepdim=True) - used
    return used, left * (left.cumsum(2) == 1)
