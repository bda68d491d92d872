"""Parses every transcript that the recogniser offered, and pools them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

from rapidfuzz.distance import Levenshtein

import assets
from console.dialogue.own_actions import parse_with_own
from console.english.reading import Reading
from console.english.said import Said
from console.english.set_phrases import PlainWords
from console.english.utterance import Hearing
from console.gate.command import RivalHearing
from parser.calibration.calibrator import Calibrator
from parser.meaning import (
    Amendment,
    Candidate,
    Context,
    DetailedParser,
    Meaning,
    NoProgram,
    Parse,
    Reason,
)
from robot_sim.files import read_json
from robot_sim.language.program import Program

_WORTH_PARSING, _LIKELY, _CLOSE, _STRONG = 0.01, 0.1, 0.15, 0.2  # of the recogniser's belief
_IF_GARBLED = 0.2  # of the belief in a command with a word that means nothing here
_MOST_CANDIDATES = 10
_MOST_IF_OVERLAPPED = 0.5  # the console's voice may have masked a "don't"
_ALWAYS_ASKED = 0.35  # below the policy's usual floor
_LOUD, _DEAFENING = 19.0, 9.0  # decibels of the voice over the noise
_UNCLEAR, _A_GUESS = 0.5, 0.3  # a clarity, and a confidence
TOO_LOUD = "It is too loud here for me to make that out. Please say it again, nearer or louder."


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

    def likely_rivals(self, hearing: Hearing) -> tuple[RivalHearing, ...]:
        first, ours = set(PlainWords.of(hearing.first or "").words), set(self.reading.words.words)

        def is_close(rival: Transcript) -> bool:
            both_heard_it = first.intersection(rival.reading.words.words) - ours
            is_likely = rival.share >= (_LIKELY / 2 if both_heard_it else _CLOSE)
            forbids = rival.share >= _LIKELY and rival.reading.is_negated
            is_strong = hearing.first is not None and rival.share >= _STRONG
            return forbids or is_strong or (is_likely and _is_one_word_apart(rival, self.reading))

        return tuple(
            RivalHearing(rival.reading, rival.meaning, is_close(rival))
            for rival in self.rivals
            if (rival.share >= _LIKELY or is_close(rival))
            and rival.meaning != self.parse.best.meaning
        )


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
    leader = _as_a_command(leader, transcripts) if hearing.first is not None else leader
    pooled = _pooled([leader, *(t for t in transcripts if t is not leader)])
    best = pooled.pop(leader.meaning)
    evidence = _evidence(hearing, transcripts, best)
    # A garbled command is surely no command to the parser, so only programs are calibrated.
    is_none = isinstance(best.meaning, NoProgram)
    confidence = (
        best.confidence * hearing.clarity if is_none else spoken_confidence(evidence, _calibrator())
    )
    if hearing.overlapped:
        confidence = min(confidence, _MOST_IF_OVERLAPPED)
    if (
        hearing.first
        and leader.reading.saying(hearing.first).is_negated > leader.reading.is_negated
    ):
        confidence = min(confidence, _ALWAYS_ASKED)
    if hearing.over_noise is not None and hearing.over_noise < _DEAFENING:
        confidence = min(confidence, _ALWAYS_ASKED)
    ranked = [best, *sorted(pooled.values(), key=lambda c: -c.confidence)][:_MOST_CANDIDATES]
    candidates = tuple(replace(c, confidence=min(c.confidence, confidence)) for c in ranked)
    return Heard(
        replace(leader.parse, candidates=candidates),
        leader.reading,
        tuple(t for t in transcripts if t is not leader),
        evidence,
    )


def is_drowned(hearing: Hearing, parse: Parse) -> bool:
    """The noise has left nothing but a guess, or words that mean nothing."""
    best = parse.best
    if hearing.over_noise is None or hearing.over_noise >= _LOUD:
        return False
    if isinstance(best.meaning, NoProgram):
        return min(hearing.clarity, hearing.alternatives[0][1]) < _UNCLEAR
    return best.confidence < _A_GUESS


def _as_a_command(first: Transcript, transcripts: list[Transcript]) -> Transcript:
    """ "Heat up the egg" leads over "beat up the egg". That stays a rival, so the console asks."""

    def belief(each: Transcript) -> float:
        is_order = isinstance(each.meaning, Program) and not each.meaning.is_question
        odds = _IF_GARBLED if _is_garbled(each.reading) else 1.0
        return each.share * each.parse.best.confidence * odds * is_order

    is_remark = isinstance(first.meaning, NoProgram) and first.meaning.reason is not Reason.BEYOND
    if first.reading.is_negated or (is_remark and not _is_garbled(first.reading)):
        return first
    return max((first, *(t for t in transcripts if t.share >= _LIKELY)), key=belief)


def _is_garbled(reading: Reading) -> bool:
    return not reading.is_remark and any(token.is_unknown for token in reading.sentence.tokens)


def _is_one_word_apart(transcript: Transcript, other: Reading) -> bool:
    words = (each.words.without("articles").words for each in (transcript.reading, other))
    return Levenshtein.distance(*words) == 1


def spoken_confidence(evidence: Mapping[str, float], calibrator: Calibrator) -> float:
    """The recogniser can only add doubt: it is never above what the same words get when typed."""
    return min(calibrator.confidence(evidence), 1 / (1 + math.exp(-evidence["typed_odds"])))


def _evidence(hearing: Hearing, transcripts: list[Transcript], best: Candidate) -> dict[str, float]:
    """The parser's doubt and the recogniser's are weighed apart, since only one is calibrated."""
    is_second = hearing.first is not None
    agreeing = [t for t in transcripts if t.meaning == best.meaning]
    return {
        "spoken": 1.0,
        "odds": _logit(best.confidence),
        "typed_odds": _logit(agreeing[0].parse.best.confidence),
        "dissent": sum(t.share for t in transcripts) - sum(t.share for t in agreeing),
        "clarity": 0.0 if is_second else hearing.clarity - 1,
        "second": float(is_second),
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
