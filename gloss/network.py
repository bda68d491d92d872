"""The paraphrase network: a small recurrent decoder that attends to the program's tokens."""

import re
from typing import Literal

import torch
from pydantic import BaseModel
from torch import Tensor, nn

from robot_sim.language.program import Program

PAD, EDGE = 0, 1  # EDGE opens and closes a sentence


class Vocabulary(BaseModel, frozen=True):
    format: Literal[1] = 1
    tokens: tuple[str, ...]
    words: tuple[str, ...]
    width: int = 256


def tokens_of(program: Program) -> list[str]:
    return re.findall(r"[^\s()]+", str(program))


class GlossNetwork(nn.Module):
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        width = vocabulary.width
        self.tokens = nn.Embedding(len(vocabulary.tokens) + 2, width)
        self.words = nn.Embedding(len(vocabulary.words) + 2, width)
        self.reader = nn.GRU(width, width // 2, batch_first=True, bidirectional=True)
        self.writer = nn.GRU(width, width, batch_first=True)
        self.ask, self.mix = nn.Linear(width, width), nn.Linear(2 * width, width)
        self.choose = nn.Linear(width, len(vocabulary.words) + 2)

    def read(self, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """The program's states, and the writer's first state. A batch has programs of one length."""
        embedded = self.tokens(tokens)
        states, last = self.reader(embedded)
        return states + embedded, torch.cat(list(last), 1)[None]

    def write(self, memory: Tensor, state: Tensor, words: Tensor) -> tuple[Tensor, Tensor]:
        """Logits of the word after each of `words`, and the state after the last."""
        hidden, state = self.writer(self.words(words), state)
        weights = (self.ask(hidden) @ memory.transpose(1, 2) * memory.shape[2] ** -0.5).softmax(2)
        return self.choose(torch.tanh(self.mix(torch.cat([hidden, weights @ memory], 2)))), state
