"""A model's sizes and its own tokens, so that it outlives changes to the language."""

from functools import cached_property

from pydantic import BaseModel, Field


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
