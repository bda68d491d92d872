"""Parses every transcript that the recogniser offered, and pools them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

import assets
from console.dialogue.own_actions import parse_with_own
from console.english.reading import Reading
from console.english.said import Said
from console.english.utterance import Hearing
from parser.calibration.calibrator import Calibrator
from parser.meaning import Amendment, Candidate, Context, DetailedParser, Meaning, NoProgram, Parse
from robot_sim.files import read_json
from robot_sim.language.program import Program

_WORTH_PARSING = 0.01
_MOST_CANDIDATES = 10
_MOST_IF_OVERLAPPED = 0.5  # the console's voice may have masked a "don't"


@dataclass(frozen=True)
class Transcript:
    """One thing that may have been said. The mentions of `parse` are spans of its text."""

    reading: Reading
    share: float  # of the recogniser's belief
    parse: Parse

    @property
    def meaning(self) -> Meaning:
        return self.parse.best.meaning


@dataclass(frozen=True)
class Heard:
    parse: Parse  # the belief of all transcripts together; its mentions are spans of its text
    reading: Reading  # the transcript that leads, which need not be the recogniser's first
    rivals: tuple[Transcript, ...]  # the others, the likeliest first
    evidence: dict[str, float]  # what the calibrator weighs


def understand_hearing(
    parser: DetailedParser, said: Said, context: Context, *, whole: bool = True
) -> Heard:
    """The first transcript's best reading leads, with the belief that all transcripts give it.

    Where a `whole` command is expected, it leads over a fragment: "slice the" sounds like "sliced".
    """
    hearing = said.utterance.hearing
    assert hearing
    transcripts = [
        Transcript(reading, share, parse_with_own(parser, reading, context))
        for number, (reading, share) in enumerate(said.transcripts)
        if number == 0 or (share >= _WORTH_PARSING and reading.text)
    ]
    leader = transcripts[0]
    if whole and isinstance(leader.meaning, Amendment):
        leader = next((t for t in transcripts if isinstance(t.meaning, Program)), leader)
    pooled = _pooled([leader, *(t for t in transcripts if t is not leader)])
    best = pooled.pop(leader.meaning)
    evidence = _evidence(hearing, transcripts, best)
    confidence = spoken_confidence(evidence, _calibrator())
    if hearing.overlapped:
        confidence = min(confidence, _MOST_IF_OVERLAPPED)
    ranked = [best, *sorted(pooled.values(), key=lambda c: -c.confidence)][:_MOST_CANDIDATES]
    candidates = tuple(replace(c, confidence=min(c.confidence, confidence)) for c in ranked)
    return Heard(
        replace(leader.parse, candidates=candidates),
        leader.reading,
        tuple(t for t in transcripts if t is not leader),
        evidence,
    )


def spoken_confidence(evidence: Mapping[str, float], calibrator: Calibrator) -> float:
    """The recogniser can only add doubt: it is never above what the same words get when typed."""
    return min(calibrator.confidence(evidence), 1 / (1 + math.exp(-evidence["typed_odds"])))


def _evidence(hearing: Hearing, transcripts: list[Transcript], best: Candidate) -> dict[str, float]:
    """The parser's doubt and the recogniser's are weighed apart, since only one is calibrated."""
    agreeing = [t for t in transcripts if t.meaning == best.meaning]
    return {
        "spoken": 1.0,
        "odds": _logit(best.confidence),
        "typed_odds": _logit(agreeing[0].parse.best.confidence),
        "dissent": sum(t.share for t in transcripts) - sum(t.share for t in agreeing),
        "clarity": hearing.clarity - 1,
        # A garbled command is surely no command to the parser, which says nothing about programs.
        "no_program": float(isinstance(best.meaning, NoProgram)),
    }


def _pooled(transcripts: list[Transcript]) -> dict[Meaning, Candidate]:
    pooled: dict[Meaning, Candidate] = {}
    for transcript in transcripts:
        for candidate in transcript.parse.candidates:
            known = pooled.get(candidate.meaning, replace(candidate, confidence=0.0))
            pooled[candidate.meaning] = replace(
                known, confidence=known.confidence + transcript.share * candidate.confidence
            )
    return pooled


def _logit(probability: float) -> float:
    return math.log(max(probability, 1e-5) / max(1 - probability, 1e-5))


@cache
def _calibrator() -> Calibrator:
    return read_json(assets.ROOT / "speech_calibrator.json", Calibrator)
