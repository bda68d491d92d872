import numpy as np
import pytest

from console.english.utterance import Hearing, Source, Utterance
from console.speech.echo.canceller import Playback
from console.speech.turns import Situation, Turn, Unheeded, is_overtaken

QUESTION = Playback("Slice the red tomato? That can't be undone.", np.zeros(1), asks=True)
NEWS = Playback("Putting the mug in the sink.", np.zeros(1))
CHOOSING = Situation(choosing=True)


@pytest.mark.parametrize(
    ("turn", "text", "expected"),
    [
        (Turn(Situation(), QUESTION), "no", "no"),
        (Turn(Situation(), QUESTION), "no the green one", "no the green one"),
        (Turn(Situation(), QUESTION), "i meant the potato", "i meant the potato"),
        (Turn(Situation(), QUESTION), "yes", Unheeded.EARLY),
        (Turn(Situation(unread=True)), "go ahead", Unheeded.EARLY),
        (Turn(CHOOSING, QUESTION), "the second one", Unheeded.EARLY),
        (Turn(CHOOSING), "the second one", "the second one"),
        (Turn(Situation(), QUESTION), "slice the red tomato", Unheeded.EARLY),
        (Turn(Situation(), NEWS), "leave the mug alone", "leave the mug alone"),
        (Turn(Situation(), NEWS, mixed=True), "slice it", Unheeded.TALKED_OVER),
        (Turn(Situation(), NEWS, mixed=True), "stop", "stop"),
        (Turn(Situation(needs_key=True)), "yes", Unheeded.NO_KEY),
        (Turn(Situation(needs_key=True)), "no", "no"),
        (Turn(Situation(needs_key=True)), "hang on", "hang on"),
        (Turn(Situation(needs_wake_word=True)), "slice it", Unheeded.NO_WAKE_WORD),
        (Turn(Situation(needs_wake_word=True)), "hey robot slice it", "slice it"),
    ],
)
def test_what_halts_always_counts_and_what_permits_must_wait_its_turn(turn, text, expected):
    heeded = turn.heeded(Hearing("test", ((text, 1.0),)))
    assert (heeded if isinstance(heeded, Unheeded) else heeded.alternatives[0][0]) == expected


@pytest.mark.parametrize(
    ("text", "waiting", "overtaken"),
    [
        ("yes", True, True),
        ("the red one", True, True),
        ("reset", False, True),
        ("carry on", False, True),
        ("no", True, False),
        ("no the green one", True, False),
        ("stop", False, False),
        ("and then wash it", False, False),
        ("wait", False, False),
    ],
)
def test_speech_cannot_permit_what_was_decided_after_it_began(text, waiting, overtaken):
    assert is_overtaken(Utterance(text, Source.VOICE), waiting=waiting) == overtaken
