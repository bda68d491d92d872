"""A model's sizes and its own tokens, so that it outlives changes to the language."""

import zlib
from functools import cache, cached_property

from pydantic import BaseModel, Field

from parser.neural.grammar import Slot, Stack

FITS = 9  # three degrees of naming, times absent, present or held
STEPS, PIECE_STEPS, SLOT_CODES = 32, 64, 512  # the rows of three embeddings
GAIN = 10  # lets a few single numbers learn as fast as the matrices do
_CYCLE = 12


class Shape(BaseModel, frozen=True):
    structure: tuple[str, ...]  # verbs, wrappers and all else that names no kind
    kinds: tuple[str, ...]  # group words too
    own_slots: int = Field(ge=0, le=256)  # how many other kinds one sentence may name
    pieces: int = 30522
    positions: int = 512
    width: int = 384
    inner_width: int = 1536
    heads: int = 12
    layers: int = 6
    frozen_layers: int = 2
    decoder_width: int = 256
    decoder_heads: int = 8
    decoder_layers: int = 2

    @cached_property
    def own_tokens(self) -> tuple[str, ...]:
        return tuple(f"<own{number}>" for number in range(self.own_slots))

    @cached_property
    def tokens(self) -> tuple[str, ...]:
        """In the order of the network's outputs."""
        return (*self.structure, *self.kinds, *self.own_tokens)


def step_code(step: int) -> int:
    """Later steps go round the last few rows, so a list may be of any length."""
    return step if step < STEPS else STEPS - _CYCLE + (step - STEPS) % _CYCLE


def slot_codes(stack: Stack) -> tuple[int, int, int]:
    """Where the grammar stands, as embedding rows. Hashes stay put when the language grows."""
    after = stack[1] if len(stack) > 1 else Slot("")
    return _code(f"in {stack[0].name}"), _code(f"rank {stack[0].rank}"), _code(f"then {after.name}")


@cache
def _code(name: str) -> int:
    return zlib.crc32(name.encode()) % SLOT_CODES
