"""Real people's recordings in a kitchen's noise, heard by an open microphone.

    python -m benchmarks.noise --noise NOISE --replies CLIPS --orders ORDERS

CLIPS is as for `benchmarks.barge_in`. ORDERS is a folder with recorded coffee orders and a
`clips.jsonl` of their `audio` and `slots`. They have no transcripts, so the errors are those words of
the slots which a hearing lacks.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile

from benchmarks.barge_in import is_reply, recordings
from console.configuration import Setup
from console.dialogue.memory import Memory
from console.english.replies import Reply
from console.english.set_phrases import PlainWords
from console.english.utterance import Utterance
from console.english.vocabulary import vocabulary
from console.gate.rules import Decision
from console.speech.audio import RATE, Samples, read_clip
from console.speech.listener import Listener
from console.speech.loading import load_listener
from console.speech.recognition.expected import Expected
from console.speech.recognition.models import SECOND_FOLDER
from console.speech.speech_events import Recording, Speaking, SpeechEvent
from console.speech.turns import Situation
from tests.harness.acoustics import in_noise

_CHUNK = RATE // 50  # as a microphone delivers it
_AROUND = 1.0  # seconds of noise on each side of a voice
_CACHE = Path(__file__).parents[1] / ".cache"
Figures = dict[str, float]


def streamed(listener: Listener, sound: Samples, now: Situation) -> Iterator[SpeechEvent]:
    """Each recording in doubt is followed by what the second hearing makes of it."""
    chunks = np.split(sound, range(_CHUNK, len(sound), _CHUNK))
    for event in [*(e for chunk in chunks for e in listener.hear(chunk, now)), *listener.end()]:
        yield event
        if isinstance(event, Recording) and (again := listener.hear_again(event)):
            yield again


def stops(listener: Listener, sounds: list[Samples], now: Situation) -> Figures:
    found = Counter[str](stops=len(sounds))
    for sound in sounds:
        events = list(streamed(listener, sound, now))
        heard = [e for e in events if isinstance(e, Utterance) and is_reply(e, Reply.STOP)]
        found["stops heard"] += bool(heard)
        found["at once"] += any(e.hearing and e.hearing.first is None for e in heard)
        found["heard or paused"] += bool(heard) or Speaking(now=True) in events
    return dict(found)


def clatter(listener: Listener, noise: Samples, now: Situation) -> Figures:
    """At three levels, since the detector of voices depends on that."""
    sounds = [noise * level / noise.std() for level in (0.005, 0.02, 0.06)]
    events = [event for sound in sounds for event in streamed(listener, sound.clip(-1, 1), now)]
    return {
        "seconds of noise alone": round(len(sounds) * len(noise) / RATE),
        "pauses that it causes": events.count(Speaking(now=True)),
        "inputs that it causes": sum(isinstance(event, Utterance) for event in events),
    }


def orders(listener: Listener, spoken: list[tuple[Samples, str]], setup: Setup) -> Figures:
    world, found = setup.stage.world, Counter[str](orders=len(spoken))
    for sound, slots in spoken:
        events = list(streamed(listener, sound, Situation(expected=Expected(world))))
        last = [event for event in events if isinstance(event, Utterance)]
        first = [e.hearing.text for e in events if isinstance(e, Recording) and e.hearing]
        first += [e.text for e in last if e.hearing and e.hearing.first is None]
        found["slot words"] += _words(slots).total()
        found["missed at first"] += (_words(slots) - _words(" ".join(first))).total()
        found["missed in the end"] += (
            _words(slots) - _words(" ".join(e.text for e in last))
        ).total()
        found["heard in one piece"] += len(last) == 1
        decisions = [setup.pipeline.judge(each, world, Memory()).decision for each in last]
        found["orders that move the robot"] += Decision.EXECUTE in decisions
    return dict(found)


def _words(text: str) -> Counter[str]:
    """One recogniser writes "12 ounce", and the other "twelve ounce"."""
    numbers, words = vocabulary().cardinals, PlainWords.of(text.replace("-", " ")).words
    return Counter(str(numbers.get(word, word)).replace("oz", "ounce") for word in words)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--noise", type=Path, required=True, help="a mono recording at 16 kHz")
    options.add_argument("--replies", type=Path, metavar="CLIPS")
    options.add_argument("--orders", type=Path)
    options.add_argument("--decibels", type=float, default=10, help="the voice over the noise")
    options.add_argument("--speech-model", type=Path, default=_CACHE / "vosk")
    options.add_argument("--second-model", type=Path, default=_CACHE / SECOND_FOLDER)
    given, setup = options.parse_args(), Setup()
    noise = soundfile.read(given.noise, dtype="float32")[0]
    listener = load_listener(given.speech_model, given.second_model)
    listener.warm_up(expected := Expected(setup.stage.world))
    moving = Situation(moving=True, expected=expected)

    def noisy(clips: list[Samples]) -> list[Samples]:
        return [
            in_noise(c, noise, given.decibels, seed=n, around=_AROUND) for n, c in enumerate(clips)
        ]

    figures = clatter(listener, noise, moving)
    if given.replies:
        figures |= stops(listener, noisy(recordings(given.replies, "stop")), moving)
    if given.orders:
        rows = list(map(json.loads, (given.orders / "clips.jsonl").read_bytes().splitlines()))
        sounds = noisy([read_clip(given.orders / row["audio"]) for row in rows])
        slots = (" ".join(row["slots"].values()) for row in rows)
        figures |= orders(listener, list(zip(sounds, slots, strict=True)), setup)
    print("\n".join(f"{name:<28}{value}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
