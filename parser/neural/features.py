"""Turns a sentence and its context into the network's inputs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from tokenizers import Tokenizer

from parser.lexicon import WORD, Lexicon
from parser.meaning import Context, Mention
from parser.neural.grammar import OWN_SLOTS, STRUCTURE
from parser.neural.spelling import Speller

# An own kind reaches the encoder as this neutral noun, so its name can't mislead the model.
_OWN_WORD = "gadget"
_ABSENT, _PRESENT, _HELD = range(3)
_NEAR, _NAMED = 1, 2


@dataclass(frozen=True)
class Features:
    pieces: list[int]
    spans: list[tuple[int, int]]  # for each piece, the characters of its word
    naming: NDArray[np.int64]  # pieces x kinds: 0 unrelated, 1 near, 2 named
    status: NDArray[np.int64]  # kinds: 0 absent, 1 present, 2 held
    mentions: tuple[Mention, ...]
    slots: dict[str, str]  # own kind -> its token in this sentence


@dataclass(frozen=True)
class Batch:
    pieces: torch.Tensor
    naming: torch.Tensor
    status: torch.Tensor


class Featuriser:
    def __init__(self, tokenizer: Tokenizer, kinds: Sequence[str], words: Sequence[str]) -> None:
        """`words` are those of commands, the commonest first."""
        self.tokenizer = tokenizer
        self.words = tuple(words)
        self.kinds = tuple(kinds)
        self.tokens = (*STRUCTURE, *kinds, *OWN_SLOTS)
        self.index = {token: number for number, token in enumerate(self.tokens)}
        dictionary = {*tokenizer.get_vocab(), *words}
        self.lexicon = Lexicon(dictionary)
        self._speller = Speller(dictionary, words)
        self._column = {kind: number for number, kind in enumerate((*kinds, *OWN_SLOTS))}

    def __call__(self, text: str, context: Context) -> Features:
        mentions = self.lexicon.mentions(text, context)
        own = dict.fromkeys(k for m in mentions for k in sorted(m.kinds) if k not in self._column)
        slots = dict(zip(own, OWN_SLOTS, strict=False))
        columns = self._column | {kind: self._column[slot] for kind, slot in slots.items()}
        words = _words(text, [m for m in mentions if m.kinds <= slots.keys()])
        spelled = [self._speller.respell(word) for word, _ in words]
        encoding = self.tokenizer.encode(spelled, is_pretokenized=True)
        spans = [(-1, -1) if word is None else words[word][1] for word in encoding.word_ids]

        naming = np.zeros((len(spans), len(self._column)), dtype=np.int64)
        for mention in mentions:
            rows = [n for n, (start, _) in enumerate(spans) if mention.start <= start < mention.end]
            for kind in mention.kinds & columns.keys():
                naming[rows, columns[kind]] = _NAMED if kind in mention.named else _NEAR
        status = np.full(len(self._column), _ABSENT, dtype=np.int64)
        status[[columns[kind] for kind in context.room if kind in columns]] = _PRESENT
        if context.holding in columns:
            status[columns[context.holding]] = _HELD
        return Features(encoding.ids, spans, naming, status, mentions, slots)


def _words(text: str, own: list[Mention]) -> list[tuple[str, tuple[int, int]]]:
    words = []
    for match in WORD.finditer(text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")):
        inside = next((m for m in own if m.start <= match.start() < m.end), None)
        if inside is None:
            words.append((match.group(), match.span()))
        elif inside.start == match.start():
            words.append((_OWN_WORD + "s" * inside.plural, (inside.start, inside.end)))
    return words


def collate(rows: Sequence[Features]) -> Batch:
    length = max(len(row.pieces) for row in rows)
    pieces = np.zeros((len(rows), length), dtype=np.int64)
    naming = np.zeros((len(rows), length, len(rows[0].status)), dtype=np.int64)
    for number, row in enumerate(rows):
        pieces[number, : len(row.pieces)] = row.pieces
        naming[number, : len(row.pieces)] = row.naming
    return Batch(*map(torch.from_numpy, (pieces, naming, np.stack([row.status for row in rows]))))
