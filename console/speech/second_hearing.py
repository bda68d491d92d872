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

_SHORT = 1.0  # seconds of voice that a reply takes at most
_SURE = 0.8  # of the recogniser's belief


class StrongRecogniser(Protocol):
    def hear(
        self, sound: Samples, expected: Expected, first: Hearing | None = None
    ) -> Hearing | None:
        """None if there were no words. Any thread may call it."""


def is_in_doubt(recording: Recording) -> bool:
    """A stop, a short reply, and a clear command that fits the room wait for nothing."""
    hearing, turn, is_short = recording.hearing, recording.turn, recording.spoken_for <= _SHORT
    if turn.mixed or (turn.began.needs_key and not is_short):  # only a stop could count
        return False
    if hearing is None:
        return True
    said = Said.of(Utterance(hearing.text, Source.VOICE, turn.addressed(hearing)))
    if said.reply is Reply.STOP or (is_short and said.reply not in (None, Reply.UNSURE)):
        return False
    is_clear = hearing.clarity >= _SURE and decibels_over_noise(recording.sound) >= QUIET
    return not (is_clear and turn.began.expected.fits(said.reading.text))


def heard_again(recording: Recording, recogniser: StrongRecogniser) -> Recording:
    """If the second finds no words, what the first made of the sound was noise."""
    first, expected = recording.hearing, recording.turn.began.expected
    second = recogniser.hear(recording.sound, expected, first)
    if second is None:
        return replace(recording, hearing=None)
    over_noise = decibels_over_noise(recording.sound)
    second = replace(second, first=first.text if first else "", over_noise=over_noise)
    return replace(recording, hearing=second)
