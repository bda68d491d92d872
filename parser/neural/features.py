"""Turns a sentence and its context into the network's inputs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from parser.lexicon import WORD, Lexicon, is_present
from parser.meaning import Context, Mention
from parser.neural.grammar import USING, token_of
from parser.neural.shape import Shape
from parser.neural.spelling import Speller
from parser.numbers import counts_of, possible_counts
from robot_sim.world.kinds import Kind, Trait

# An own kind reaches the encoder as a neutral noun, so that its name ("hot sauce", "left drawer")
# can't mislead the model. The first of these traits that it has picks the noun.
_FIXTURE_WORDS = {Trait.DOOR: "locker", Trait.DEVICE: "generator", Trait.FIXTURE: "platform"}
_THING_WORDS = {Trait.FOOD: "biscuit", Trait.VESSEL: "barrel", Trait.HOLLOW: "crate"}
_OWN_WORD = "gadget"
_ABSENT, _PRESENT, _HELD = range(3)
_NEAR, _NAMED = 1, 2
_Word = tuple[str, tuple[int, int]]


@dataclass(frozen=True)
class Features:
    pieces: list[int]
    spans: list[tuple[int, int]]  # for each piece, the characters of its word
    naming: NDArray[np.int64]  # pieces x kinds: 0 unrelated, 1 near, 2 named
    status: NDArray[np.int64]  # kinds: 0 absent, 1 present, 2 held
    numbers: list[int]  # for each piece, the token of the count that it states, or 0
    mentions: tuple[Mention, ...]
    slots: dict[str, str]  # the token of a head that the model lacks -> its slot in this sentence
    counts: frozenset[int]  # those that the words may give


class Featuriser:
    def __init__(self, tokenizer: Tokenizer, shape: Shape, words: Sequence[str]) -> None:
        """`words` are those of commands, the commonest first."""
        self.tokenizer, self.shape, self.words = tokenizer, shape, tuple(words)
        self.index = {token: number for number, token in enumerate(shape.tokens)}
        # A model from before the language grew saw no group words, and one neutral noun.
        self._grown = USING in self.index
        dictionary = {*tokenizer.get_vocab(), *words}
        self.lexicon = Lexicon(dictionary, groups=self._grown)
        self._respell = lru_cache(maxsize=4096)(Speller(dictionary, words).respell)
        self._column = {kind: n for n, kind in enumerate((*shape.kinds, *shape.own_tokens))}

    def __call__(self, text: str, context: Context, first_slot: int = 0) -> Features:
        """Training moves `first_slot` about, so that every slot is learnt as well as the first."""
        mentions = self.lexicon.mentions(text, context)
        own = dict.fromkeys(k for m in mentions for k in sorted(m.kinds) if k not in self._column)
        free = self.shape.own_tokens
        slots = dict(zip(own, (*free[first_slot:], *free[:first_slot]), strict=False))
        columns = self._column | {kind: self._column[slot] for kind, slot in slots.items()}
        hidden = [m for m in mentions if m.kinds <= slots.keys() & context.kinds.keys()]
        words = self._words(text, hidden, context)
        spelled = [self._respell(word) for word, _ in words]
        encoding = self.tokenizer.encode(spelled, is_pretokenized=True)
        spans = [(-1, -1) if word is None else words[word][1] for word in encoding.word_ids]
        counts = [self.index.get(str(n), 0) for n in counts_of(spelled)]
        numbers = [0 if word is None else counts[word] for word in encoding.word_ids]

        naming = np.zeros((len(spans), len(self._column)), dtype=np.int64)
        status = np.full(len(self._column), _ABSENT, dtype=np.int64)
        status[[columns[kind] for kind in context.room if kind in columns]] = _PRESENT
        for mention in mentions:
            rows = [n for n, (start, _) in enumerate(spans) if mention.start <= start < mention.end]
            for kind in mention.kinds & columns.keys():
                naming[rows, columns[kind]] = _NAMED if kind in mention.named else _NEAR
                status[columns[kind]] = _PRESENT if is_present(kind, context) else _ABSENT
        if context.holding in columns:
            status[columns[context.holding]] = _HELD
        tokens = {token_of(head): slot for head, slot in slots.items()}
        return Features(
            encoding.ids, spans, naming, status, numbers, mentions, tokens, possible_counts(spelled)
        )

    def _words(self, text: str, hidden: list[Mention], context: Context) -> list[_Word]:
        words = []
        for match in WORD.finditer(text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")):
            inside = next((m for m in hidden if m.start <= match.start() < m.end), None)
            if inside is None:
                words.append((match.group(), match.span()))
            elif inside.start == match.start():
                noun = _neutral_noun(context.kinds[min(inside.kinds)]) if self._grown else _OWN_WORD
                words.append((noun + "s" * inside.plural, (inside.start, inside.end)))
        return words


def _neutral_noun(kind: Kind) -> str:
    nouns = _THING_WORDS if kind.portable else _FIXTURE_WORDS
    return next((noun for trait, noun in nouns.items() if trait in kind), _OWN_WORD)
