"""Pools what two decoders heard: one that expects any English, and one that expects a command."""

import math
from collections import defaultdict

from console.english.reading import read

MOST = 5
Ranking = list[tuple[str, float]]  # transcripts with their log scores, the best first
Shares = tuple[tuple[str, float], ...]

# The decoder for commands has fewer words, so it scores higher whatever was said. With a smaller
# penalty it turns "I just sliced some bread" into an order.
_COMMAND_PENALTY = 10.0


def pooled(free: Ranking, expected: Ranking) -> Shares:
    """Expecting a command may mend words. It never decides a reply, or hides a "not" or an "if"."""
    heard, mended = read(free[0][0]), read(expected[0][0])
    if not heard.text or not mended.text or heard.reply or mended.reply:
        return shares(free)
    if heard.is_negated > mended.is_negated or heard.is_hedged > mended.is_hedged:
        return shares(free)
    return shares([*free, *((text, score - _COMMAND_PENALTY) for text, score in expected)])


def shares(ranking: Ranking) -> Shares:
    top, weights = max(score for _, score in ranking), defaultdict[str, float](float)
    for text, score in ranking:
        weights[text] += math.exp(score - top)
    kept = sorted(weights, key=lambda text: -weights[text])[:MOST]
    total = sum(weights[text] for text in kept)
    return tuple((text, round(weights[text] / total, 4)) for text in kept)
