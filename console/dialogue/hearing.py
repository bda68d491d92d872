"""Doubt in the ear: parses every transcript that the recogniser offered, and pools them."""

import math
from dataclasses import replace
from functools import cache

import assets
from console.dialogue.replies import Reply, read_reply
from console.dialogue.utterance import Hearing
from parser.calibration.calibrator import Calibrator
from parser.meaning import Amendment, Candidate, Context, DetailedParser, Meaning, Parse
from robot_sim.files import read_json
from robot_sim.language.program import Program

_WORTH_PARSING = 0.01
_YES_SHARE, _STOP_SHARE = 0.9, 0.25


def parse_heard(
    parser: DetailedParser, hearing: Hearing, context: Context, *, whole: bool = True
) -> Parse:
    pooled, found = pool(parser, hearing, context, whole=whole)
    best, *others = pooled.candidates
    # The ear can only add doubt.
    confidence = min(_calibrator().confidence(found), best.confidence)
    others = [replace(other, confidence=min(other.confidence, confidence)) for other in others]
    return Parse((replace(best, confidence=confidence), *others), pooled.mentions)


def pool(
    parser: DetailedParser, hearing: Hearing, context: Context, *, whole: bool = True
) -> tuple[Parse, dict[str, float]]:
    """The first transcript's best reading leads, with the belief that all transcripts give it.

    Where a `whole` command is expected, it leads over a fragment: "slice the" sounds like "sliced".
    """
    parses = [
        (parser.parse(text, context), share)
        for number, (text, share) in enumerate(hearing.alternatives)
        if number == 0 or (share >= _WORTH_PARSING and text)
    ]
    pooled: dict[Meaning, Candidate] = {}
    for parse, share in parses:
        for candidate in parse.candidates:
            known = pooled.get(candidate.meaning, replace(candidate, confidence=0.0))
            pooled[candidate.meaning] = replace(
                known, confidence=known.confidence + share * candidate.confidence
            )
    first = parses[0][0]
    if whole and isinstance(first.best.meaning, Amendment):
        first = next((p for p, _ in parses if isinstance(p.best.meaning, Program)), first)
    best = pooled.pop(first.best.meaning)
    found = {
        "spoken": 1.0,
        "odds": math.log(max(best.confidence, 1e-5) / max(1 - best.confidence, 1e-5)),
        "clarity": hearing.clarity - 1,
    }
    return Parse(
        (best, *sorted(pooled.values(), key=lambda c: -c.confidence)[:9]), first.mentions
    ), found


def heard_reply(hearing: Hearing) -> Reply | None:
    """A spoken yes counts only if nearly all the recogniser's belief is on a yes."""
    replies = [(read_reply(text), share) for text, share in hearing.alternatives]
    if sum(share for reply, share in replies if reply is Reply.STOP) > _STOP_SHARE:
        return Reply.STOP
    if (
        replies[0][0] is Reply.YES
        and sum(share for reply, share in replies if reply is Reply.YES) < _YES_SHARE
    ):
        return Reply.UNSURE
    return replies[0][0]


@cache
def _calibrator() -> Calibrator:
    return read_json(assets.ROOT / "speech_calibrator.json", Calibrator)
