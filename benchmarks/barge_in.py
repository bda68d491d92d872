"""Recorded people say "stop" over readbacks, as loud as the console, in simulated rooms.

    python -m benchmarks.barge_in --json CLIPS

CLIPS is a folder with recordings and a `clips.csv` that has the columns `file` and `word`. `false`
counts whatever the console's voice alone would have done: a pause, a stop, a reply or a command.
"""

import argparse
import csv
import json
import statistics
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np

from console.english.replies import Reply
from console.english.said import Said
from console.english.utterance import Utterance
from console.speech.audio import RATE, Samples, SpeechError, read_clip
from console.speech.echo.canceller import EchoCanceller, Playback
from console.speech.listener import Listener
from console.speech.recognition.models import require_model
from console.speech.recognition.recogniser import load_recogniser
from console.speech.speech_events import Speaking, SpeechEvent
from console.speech.synthesis import Synthesiser, VoiceSettings, playback_of
from console.speech.tones import Tone
from console.speech.turns import Situation
from tests.harness.acoustics import Room, saying, talk_over
from tests.harness.doubles import Bench
from tests.harness.random_programs import feasible_plans

ROOMS = (
    Room(delay=0.02, reverberation=0.15),
    Room(delay=0.05, reverberation=0.2),
    Room(delay=0.12, reverberation=0.4, drift=20),
    Room(delay=0.25, reverberation=0.3, drift=-50),
    Room(delay=0.45, reverberation=0.5),
    Room(delay=0.2, reverberation=0.2, slips=0.5),
)
_SENTENCES_A_ROOM = 4  # then all is forgotten, so a quarter of the trials are a first sentence
_MOVING = Situation(moving=True)
_TEST_MODEL = Path(__file__).parents[1] / ".cache" / "vosk"
_REPLIES = ("yes", "no", "stop", "help", "what", "undo")


def readbacks(rng: Random) -> Iterator[Playback]:
    """What the console says to random commands and to replies to them, at its usual rates."""
    with closing(Synthesiser()) as synthesiser:
        for program, _ in feasible_plans(rng, Bench().world):
            bench = Bench(threshold=rng.choice((0.9, 1.0)))
            decided = bench.say(str(program), *rng.sample(_REPLIES, rng.random() < 0.25))
            sound = synthesiser.speak(
                decided.readback, VoiceSettings(rate=rng.choice((150, 175, 220)))
            )
            asks = decided.decision in ("confirm", "clarify")
            yield playback_of(decided.readback, sound, Tone.QUESTION if asks else None, asks=asks)


def trials(listener: Listener, rng: Random) -> Iterator[tuple[Room, Playback]]:
    for number, playback in enumerate(readbacks(rng)):
        visit, sentence = divmod(number, _SENTENCES_A_ROOM)
        if sentence == 0:
            listener.echo = EchoCanceller()
            room = replace(ROOMS[visit % len(ROOMS)], seed=rng.randrange(1 << 30))
        yield room, playback


def is_reply(event: SpeechEvent, reply: Reply) -> bool:
    return isinstance(event, Utterance) and Said.of(event).reply is reply


def over_readbacks(
    listener: Listener, clips: list[Samples], rng: Random, level: float
) -> Iterator[list[tuple[float, SpeechEvent]]]:
    """What is heard of each clip, with the seconds since the end of its word."""
    for clip, (room, playback) in zip(clips, trials(listener, rng), strict=False):
        loud = np.flatnonzero(np.abs(clip) > 0.1 * np.abs(clip).max()) / RATE
        spare = max(len(playback.samples) / RATE - (loud[-1] - loud[0]), 0)
        at = max(room.delay + rng.uniform(0, spare) - loud[0], 0)  # the word is inside the sentence
        heard = talk_over(listener, room, playback, saying(clip, at, level), _MOVING)
        yield [(time - at - loud[-1], event) for time, event in heard]


def false_actions(listener: Listener, count: int, rng: Random) -> int:
    return sum(
        isinstance(event, Utterance) or event == Speaking(now=True)
        for room, playback in islice(trials(listener, rng), count)
        for _, event in talk_over(listener, room, playback, now=_MOVING)
    )


def recordings(folder: Path, word: str) -> list[Samples]:
    with (folder / "clips.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["word"].strip().lower() == word]
    return [read_clip(folder / row["file"]) for row in rows]


def measure(given: argparse.Namespace) -> dict[str, float | None]:
    stops = recordings(given.clips, "stop")
    model = given.speech_model or (_TEST_MODEL if _TEST_MODEL.is_dir() else require_model())
    listener = Listener(load_recogniser(model))
    heard = list(over_readbacks(listener, stops, Random(given.seed), given.level))
    stopped = [[time for time, event in each if is_reply(event, Reply.STOP)] for each in heard]
    halted = [
        [time for time, event in each if event == Speaking(now=True) or is_reply(event, Reply.STOP)]
        for each in heard
    ]
    return {
        "stops": len(stops),
        "heard": sum(map(bool, stopped)),
        "false": false_actions(listener, given.readbacks, Random(given.seed + 1)),
        "readbacks": given.readbacks,
        "halted": sum(map(bool, halted)),  # stopped, or at least paused
        "seconds_to_stop": _median_first(stopped),  # from the end of the word, without computing
        "seconds_to_halt": _median_first(halted),
    }


def _median_first(times: list[list[float]]) -> float | None:
    firsts = [each[0] for each in times if each]
    return round(statistics.median(firsts), 2) if firsts else None


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("clips", type=Path, metavar="CLIPS")
    options.add_argument("--json", action="store_true")
    options.add_argument("--speech-model", type=Path)
    options.add_argument("--readbacks", type=int, default=200)
    options.add_argument(
        "--level", type=float, default=1.0, help="the person's, over the console's"
    )
    options.add_argument("--seed", type=int, default=0)
    given = options.parse_args()
    try:
        figures = measure(given)
    except (OSError, SpeechError) as error:
        sys.exit(str(error))
    except KeyError as column:
        sys.exit(f"{given.clips / 'clips.csv'} has no column {column}.")
    lines = (f"{name:<16}{value}" for name, value in figures.items())
    print(json.dumps(figures) if given.json else "\n".join(lines))


if __name__ == "__main__":
    main()
