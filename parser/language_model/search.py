"""Beam search over the model's own tokens, along the paths that the grammar allows.

A probability is the model's, and is never renormalised over what the grammar leaves. If the model
wants a word that isn't allowed, such as a thing that the room lacks, the reading that is forced on
it stays as unlikely as the model found it.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from parser.language_model import notation
from parser.neural.grammar import START, Stack, advance
from robot_sim.language.reader import ProgramError

BEAMS = 3
MOST_TOKENS = 120
_WORTH_FOLLOWING = math.log(0.02)  # as a share of the likeliest rival
Ids = tuple[int, ...]


class Vocabulary(Protocol):
    @property
    def end_ids(self) -> Ids:
        """Any of these ends an answer."""

    def ids_of(self, words: str) -> Ids: ...


class Answering(Protocol):
    """A model in the middle of its answers to one prompt, one answer for each beam."""

    def log_probabilities(self, beam: int, ids: Sequence[int]) -> list[float]:
        """That each of these comes next."""

    def extend(self, beams: Sequence[int], ids: Sequence[int]) -> None:
        """The answers become those numbered in `beams`, each with one more token."""


class _Path(NamedTuple):
    """A way through the grammar. `unwritten` is the rest of its last word."""

    tokens: tuple[str, ...]
    stack: Stack
    unwritten: Ids


@dataclass(frozen=True)
class _Beam:
    """Text that has been written. Several paths may share it, as "pen" and "pencil" do."""

    paths: list[_Path]
    score: float = 0.0
    parent: int = 0
    last_id: int = 0


def search(
    answering: Answering, vocabulary: Vocabulary, heads: Sequence[str]
) -> list[tuple[str | None, float]]:
    """Programs with their probabilities, the likeliest first. Ways to write the same one add up."""
    found: defaultdict[str | None, float] = defaultdict(float)
    beams, best_ended = [_Beam([_Path((), START, ())])], -math.inf
    for _ in range(MOST_TOKENS):
        going_on = []
        for beam in _successors(beams, answering, vocabulary, heads):
            if beam.last_id not in vocabulary.end_ids:
                going_on.append(beam)
                continue
            with suppress(ProgramError):
                found[notation.program_text(beam.paths[0].tokens)] += math.exp(beam.score)
                best_ended = max(best_ended, beam.score)
        going_on.sort(key=lambda beam: -beam.score)
        best = max([best_ended, *(beam.score for beam in going_on[:1])])
        beams = [beam for beam in going_on[:BEAMS] if beam.score > best + _WORTH_FOLLOWING]
        if not beams:
            break
        answering.extend([beam.parent for beam in beams], [beam.last_id for beam in beams])
    # An answer that was cut off might have beaten those that ended, which say only part of it.
    least = math.exp(beams[0].score if beams else best_ended + _WORTH_FOLLOWING)
    return sorted(((p, s) for p, s in found.items() if s >= least), key=lambda r: -r[1])


def _successors(
    beams: Sequence[_Beam], answering: Answering, vocabulary: Vocabulary, heads: Sequence[str]
) -> Iterator[_Beam]:
    for number, beam in enumerate(beams):
        by_id = defaultdict(list)
        for path in beam.paths:
            for onward in (path,) if path.unwritten else _next_words(path, vocabulary, heads):
                by_id[onward.unwritten[0]].append(onward._replace(unwritten=onward.unwritten[1:]))
        scores = answering.log_probabilities(number, list(by_id))
        for (token_id, paths), score in zip(by_id.items(), scores, strict=True):
            yield _Beam(paths, beam.score + score, number, token_id)


def _next_words(path: _Path, vocabulary: Vocabulary, heads: Sequence[str]) -> Iterator[_Path]:
    if not path.stack:
        yield from (_Path(path.tokens, (), (end,)) for end in vocabulary.end_ids)
        return
    for token in notation.allowed(path.stack, heads):
        ids = vocabulary.ids_of(words) if (words := notation.words_for(token, path.stack)) else ()
        onward = _Path((*path.tokens, token), advance(path.stack, token), ids)
        yield from (onward,) if ids else _next_words(onward, vocabulary, heads)
