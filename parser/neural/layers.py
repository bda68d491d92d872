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
        # With few rows, BLAS is up to twice as fast with the weight on the left.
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
        out: Floats = x - x.sum(-1, keepdims=True) / width
        out /= np.sqrt((out * out).sum(-1, keepdims=True) / width + self.epsilon)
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
    out: Floats = np.exp(x - x.max(-1, keepdims=True))
    out /= out.sum(-1, keepdims=True)
    return out


def attend(query: Floats, keys_values: Floats, heads: int, bias: Floats | float = 0) -> Floats:
    width = query.shape[-1]
    q, k, v = (
        x.reshape(*x.shape[:-1], heads, -1).swapaxes(-2, -3)
        for x in (query, keys_values[..., :width], keys_values[..., width:])
    )
    weights = softmax(q @ k.mT * (width // heads) ** -0.5 + bias)
    return (weights @ v).swapaxes(-2, -3).reshape(query.shape)
