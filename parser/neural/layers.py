"""The usual layers of a transformer, in numpy. Rows are the last axis but one."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
# numpy has no erf. With this polynomial in x squared as p, x / (1 + exp(x p)) is GELU within 4e-6.
_GELU = (-2.280787e-06, 6.188664e-05, 2.460665e-04, -7.293168e-02, -1.595658)


@dataclass(frozen=True)
class Linear:
    weight: Floats
    bias: Floats

    def __call__(self, x: Floats) -> Floats:
        # With few rows, BLAS is fastest with the weight on the left, stored by column.
        out = (self.weight @ x.mT).mT
        out += self.bias
        return out


@dataclass(frozen=True)
class Norm:
    weight: Floats
    bias: Floats
    epsilon: float

    def __call__(self, x: Floats) -> Floats:
        width = x.shape[-1]
        out: Floats = x - np.add.reduce(x, -1, keepdims=True) / width
        out *= ((np.vecdot(out, out) / width + self.epsilon) ** -0.5)[..., None]
        out *= self.weight
        out += self.bias
        return out


def gelu(x: Floats) -> Floats:
    square = x * x
    with np.errstate(over="ignore"):  # far below zero it divides by infinity, which is right
        p = square * _GELU[0]
        for coefficient in _GELU[1:-1]:
            p += coefficient
            p *= square
        p += _GELU[-1]
        p *= x
        np.exp(p, out=p)
    p += 1
    np.divide(x, p, out=p)
    return p


def softmax(x: Floats) -> Floats:
    out: Floats = np.exp(x - np.maximum.reduce(x, -1, keepdims=True))
    out /= np.add.reduce(out, -1, keepdims=True)
    return out


def by_head(x: Floats, heads: int) -> Floats:
    """Heads x rows x each head's share of the width."""
    return x.reshape(*x.shape[:-1], heads, -1).swapaxes(-2, -3)


def attend(query: Floats, keys_values: Floats, bias: Floats | None = None) -> Floats:
    """It takes each by head, the keys' heads before the values', and gives whole rows."""
    *batch, heads, rows, width = query.shape
    scores = query @ keys_values[..., :heads, :, :].mT * width**-0.5
    weights = softmax(scores if bias is None else scores + bias)
    return (weights @ keys_values[..., heads:, :, :]).swapaxes(-2, -3).reshape(*batch, rows, -1)
