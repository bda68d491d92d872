"""When the quick recogniser isn't enough, and what a stronger one then makes of the same sound."""

from dataclasses import replace
from typing import Protocol

from console.english.replies import Reply
from console.english.said import Said
from console.english.utterance import Hearing, Source, Utterance
from console.speech.audio import Samples
from console.speech.loudness import QUIET, decibels_over_noise
from console.speech.recognition.expected import Expected
from console.speech.speech_events import Recording
from console.speech.turns import Turn, halts

_SHORT = 1.0  # seconds of voice that a reply takes at most
_SURE = 0.8  # of the recogniser's belief
_SPARE_WORDS = 3  # that the quick recogniser may make of noise
_DISPUTED = 0.15  # of the belief: more than a sure answer may lack


class StrongRecogniser(Protocol):
    def hear(
        self, sound: Samples, expected: Expected, first: Hearing | None = None
    ) -> Hearing | None:
        """None if there were no words. Any thread may call it."""


def is_in_doubt(recording: Recording) -> bool:
    """What halts, a short reply, and a clear command that fits the room wait for nothing."""
    hearing, turn, is_short = recording.hearing, recording.turn, recording.spoken_for <= _SHORT
    if turn.mixed or (turn.began.needs_key and not is_short):  # only a stop could count
        return False
    if hearing is None:
        return True
    said = _said(hearing, turn)
    if halts(said) or (is_short and said.reply not in (None, Reply.UNSURE)):
        return False
    is_clear = hearing.clarity >= _SURE and decibels_over_noise(recording.sound) >= QUIET
    return not (is_clear and turn.began.expected.fits(said.reading.text))


def heard_again(recording: Recording, recogniser: StrongRecogniser) -> Recording:
    """If the second finds no words, what the first made of the sound was noise, or a "don't"."""
    first, turn = recording.hearing, recording.turn
    second = recogniser.hear(recording.sound, turn.began.expected, first)
    forbids = first is not None and _said(first, turn).reading.is_negated
    if second is None:
        return replace(recording, hearing=first if forbids else None)
    if not (whole := _whole_transcripts(second, first)):
        return recording
    over_noise = decibels_over_noise(recording.sound)
    text = first.text if first else ""
    second = replace(second, alternatives=whole, first=text, over_noise=over_noise)
    said = _said(second, turn)
    is_lone_yes = (said.reply is Reply.YES or said.is_carry_on) and not _share_a_word(first, second)
    if is_lone_yes or (forbids and not said.reading.is_negated):
        second = _disputed(second)
    return replace(recording, hearing=second)


def _said(hearing: Hearing, turn: Turn) -> Said:
    return Said.of(Utterance(hearing.text, Source.VOICE, turn.addressed(hearing)))


def _whole_transcripts(second: Hearing, first: Hearing | None) -> tuple[tuple[str, float], ...]:
    """Whisper may end at a pause or skip a sentence. What halts or forbids counts all the same."""
    count = len(first.text.split()) if first else 0
    fewest = count - max(_SPARE_WORDS, count // 4)

    def counts(text: str) -> bool:
        said = Said.of(Utterance(text))
        return len(text.split()) >= fewest or halts(said) or said.reading.is_negated

    return tuple((text, share) for text, share in second.alternatives if counts(text))


def _share_a_word(first: Hearing | None, second: Hearing) -> bool:
    """Whisper can make an "okay" of a cough, so a yes needs something from both."""
    texts = [text for text, _ in first.alternatives] if first else []
    return any(set(text.split()) & set(second.text.split()) for text in texts)


def _disputed(second: Hearing) -> Hearing:
    """With the first hearing as a rival, so that no answer, undo or routine is taken as sure."""
    shares = {text: share * (1 - _DISPUTED) for text, share in second.alternatives}
    first = second.first or ""
    shares[first] = shares.get(first, 0) + _DISPUTED
    ranked = sorted(shares, key=lambda text: -shares[text])
    return replace(second, alternatives=tuple((text, round(shares[text], 4)) for text in ranked))
