"""The trained network's forward pass for one sentence, in numpy, since torch takes seconds to import.

It gives what `parser/training/network.py` gives, and a test holds the two equal.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from parser.neural.features import Features
from parser.neural.grammar import Stack
from parser.neural.layers import Floats, attend, by_head, gelu, softmax
from parser.neural.shape import (
    FITS,
    GAIN,
    PIECE_STEPS,
    SLOT_CODES,
    STEPS,
    Shape,
    slot_codes,
    step_code,
)
from parser.neural.weights import Weights


@dataclass(frozen=True)
class Encoding:
    """What the decoder reads of a sentence."""

    keys_values: list[Floats]
    pointer_keys: Floats
    piece_fit: Floats  # pieces x tokens: how well each piece supports each token
    kind_fit: Floats
    names: Floats  # tokens x pieces: 1 where the piece names that kind
    named: Floats  # 1 for each piece that names any
    previews: Floats  # for each piece, what it tells the decoder while it is the next one unused
    unknown: Floats  # for each piece, the logit that it names an unknown thing


@dataclass(frozen=True)
class Past:
    """What the decoder keeps of the tokens so far, a row for each prefix."""

    keys_values: tuple[Floats, ...]
    used: Floats  # 1 for each piece whose kind has been written

    def rows(self, chosen: list[int]) -> "Past":
        return Past(tuple(each[chosen] for each in self.keys_values), self.used[chosen])


class _EncoderLayer:
    def __init__(self, weights: Weights, name: str, shape: Shape) -> None:
        width, inner, self._heads = shape.width, shape.inner_width, shape.heads
        self._qkv = weights.linear(f"{name}.qkv", width, 3 * width)
        self._mix = weights.linear(f"{name}.mix", width, width)
        self._up = weights.linear(f"{name}.up", width, inner)
        self._down = weights.linear(f"{name}.down", inner, width)
        self._mix_norm = weights.norm(f"{name}.mix_norm", width, 1e-12)
        self._down_norm = weights.norm(f"{name}.down_norm", width, 1e-12)

    def __call__(self, x: Floats) -> Floats:
        qkv = by_head(self._qkv(x), 3 * self._heads)
        x = self._mix_norm(x + self._mix(attend(qkv[: self._heads], qkv[self._heads :])))
        return self._down_norm(x + self._down(gelu(self._up(x))))


class _DecoderLayer:
    def __init__(self, weights: Weights, name: str, shape: Shape) -> None:
        width, self._heads = shape.decoder_width, shape.decoder_heads
        self._qkv = weights.linear(f"{name}.qkv", width, 3 * width)
        self._mix, self._ask, self._take = (
            weights.linear(f"{name}.{part}", width, width) for part in ("mix", "ask", "take")
        )
        self._up = weights.linear(f"{name}.up", width, 2 * width)
        self._down = weights.linear(f"{name}.down", 2 * width, width)
        self._mix_norm, self._ask_norm, self._up_norm = (
            weights.norm(f"{name}.{part}_norm", width) for part in ("mix", "ask", "up")
        )

    def __call__(
        self, x: Floats, past: Floats, sentence: Floats, bias: Floats
    ) -> tuple[Floats, Floats]:
        qkv = by_head(self._qkv(self._mix_norm(x)), 3 * self._heads)
        own = np.concatenate([past, qkv[:, self._heads :]], 2)
        x = x + self._mix(attend(qkv[:, : self._heads], own))
        query = by_head(self._ask(self._ask_norm(x)), self._heads)
        x = x + self._take(attend(query, sentence, bias))
        return x + self._down(gelu(self._up(self._up_norm(x)))), own


class Inference:
    def __init__(self, weights: Weights, shape: Shape) -> None:
        """Raises InputError unless the weights are of this shape."""
        self.shape, take, linear = shape, weights.take, weights.linear
        wide, width, tokens = shape.width, shape.decoder_width, len(shape.tokens)
        layers = shape.decoder_layers
        self._words = weights.table("encoder.words", shape.pieces, wide)
        self._positions = take("encoder.positions", shape.positions, wide)
        self._words_norm = weights.norm("encoder.norm", wide, 1e-12)
        self._encoder = [
            _EncoderLayer(weights, f"encoder.layers.{n}", shape) for n in range(shape.layers)
        ]
        self._hint, self._strength = take("hint", FITS - 3, wide), take("strength", FITS - 3)
        self._bridge = linear("bridge", wide, width)
        self._bridge_norm = weights.norm("bridge_norm", width)
        self._unknown = linear("unknown", wide, 1)
        self._tokens, self._steps = take("tokens", tokens, width), take("steps", STEPS, width)
        self._piece_steps = take("piece_steps", PIECE_STEPS, width)
        self._keys_values = linear("keys_values", width, 2 * width * layers)
        self._decoder = [_DecoderLayer(weights, f"layers.{n}", shape) for n in range(layers)]
        self._norm, self._choose = weights.norm("norm", width), linear("choose", width, tokens)
        self._weigh, self._point = linear("weigh", width, FITS), linear("point", width, width)
        self._slots = take("tracking.slots", SLOT_CODES, width)
        self._preview = take("tracking.preview", width, width)
        self._attention = GAIN * take("tracking.attention", 2, layers, shape.decoder_heads)
        self._pointing = take("tracking.pointing", width, 2)
        self._copying = GAIN * take("tracking.copying", 1)

    def encode(self, features: Features) -> Encoding:
        length, structure = len(features.pieces), len(self.shape.structure)
        fit = features.naming * 3 + features.status
        fits_of_piece = np.zeros((length, FITS), np.float32)
        np.put_along_axis(fits_of_piece, fit, 1, 1)
        states = self._words_norm(self._words(features.pieces) + self._positions[:length])
        frozen = self.shape.frozen_layers
        for layer in self._encoder[:frozen]:
            states = layer(states)
        states = states + fits_of_piece[:, 3:] @ self._hint
        for layer in self._encoder[frozen:]:
            states = layer(states)

        piece_fit = np.zeros((length, len(self._tokens)), np.float32)
        piece_fit[range(length), features.numbers] = self._copying
        piece_fit[:, 0] = 0  # stands for no number
        piece_fit[:, structure:] = np.pad(self._strength, (3, 0))[fit]
        kind_fit = np.zeros((FITS, len(self._tokens)), np.float32)
        np.put_along_axis(kind_fit[:, structure:], fit.max(0, keepdims=True), 1, 0)
        names = np.zeros((len(self._tokens), length), np.float32)
        names[structure:] = features.naming.T > 0
        order = self._piece_steps.take(range(length), 0, mode="clip")
        pieces = self._bridge_norm(self._bridge(states) + order + piece_fit @ self._tokens)
        layers = len(self._decoder)
        keys_values = by_head(self._keys_values(pieces), 2 * self.shape.decoder_heads * layers)
        return Encoding(
            keys_values=np.split(np.ascontiguousarray(keys_values), layers),
            pointer_keys=pieces.T * pieces.shape[1] ** -0.5,
            piece_fit=piece_fit,
            kind_fit=kind_fit,
            names=names,
            named=names.max(0),
            previews=pieces @ self._preview,
            unknown=self._unknown(states)[:, 0],
        )

    def start(self, encoding: Encoding) -> Past:
        """Of the one empty prefix."""
        nothing = encoding.keys_values[0][None, :, :0]
        return Past((nothing,) * len(self._decoder), np.zeros_like(encoding.names[:1]))

    def step(
        self, encoding: Encoding, tokens: Sequence[int], stacks: Sequence[Stack], past: Past
    ) -> tuple[Floats, Past]:
        """For each prefix, the probabilities of what follows its newest token. The first is token 0."""
        used = np.maximum(past.used, encoding.names[tokens])
        unused = encoding.named - used
        upcoming = unused * (unused.cumsum(1) == 1)
        x = (
            self._tokens[tokens]
            + self._steps[step_code(past.keys_values[0].shape[2])]
            + self._slots[[slot_codes(stack) for stack in stacks]].sum(1) * 3
            + upcoming @ encoding.previews
        )[:, None]
        marks, kept = np.stack([used, upcoming], 1), []
        for n, layer in enumerate(self._decoder):
            bias = (self._attention[:, n].T @ marks)[:, :, None]
            x, own = layer(x, past.keys_values[n], encoding.keys_values[n], bias)
            kept.append(own)
        x = self._norm(x)
        pointer = softmax(self._point(x) @ encoding.pointer_keys + x @ self._pointing @ marks)
        logits = (
            self._choose(x) + 6 * pointer @ encoding.piece_fit + self._weigh(x) @ encoding.kind_fit
        )
        return softmax(logits[:, 0]), Past(tuple(kept), used)
