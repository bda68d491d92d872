"""This checkout against another, taken in turns, so that a busy machine slows both alike.

    python -m benchmarks.against OTHER_CHECKOUT [decision] [run] [window] [voice] [--rounds N]

`window` and `voice` need a display and PulseAudio, and `voice` the models in `.cache`. Its times count
from the end of the speech. Each figure is the median over the rounds.
The times "of the processor" depend less on what else the machine does.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from random import Random

import numpy as np
import soundfile

from benchmarks.timing import p95
from console.speech.audio import RATE, Samples, read_clip
from console.speech.recognition.models import SECOND_FOLDER
from parser.corpus.rows import read_corpus
from tests.harness.acoustics import in_noise
from tests.harness.sound_server import sound_server

_ROOT = Path(__file__).parents[1]
_MEASURED = str(Path(__file__).with_name("measured.py"))
Figures = dict[str, float]


def start(stack: ExitStack, checkout: Path, *arguments: str) -> subprocess.Popen[str]:
    """Python, with that checkout's code and a new user's folders."""
    folder = stack.enter_context(tempfile.TemporaryDirectory())
    models = Path(folder, "didyoumean", "speech")
    models.mkdir(parents=True)
    for name in ("vosk", SECOND_FOLDER):
        (models / name).symlink_to(_ROOT / ".cache" / name)
    own = {"PYTHONPATH": str(checkout), "XDG_CONFIG_HOME": folder, "XDG_DATA_HOME": folder}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [sys.executable, "-P", *arguments]
    return stack.enter_context(
        subprocess.Popen(command, cwd=checkout, env=os.environ | own, text=True, **pipes)
    )


def answer(process: subprocess.Popen[str], line: str) -> str:
    print(line, file=process.stdin, flush=True)
    return process.stdout.readline() or sys.exit(process.stderr.read())


def decision(checkouts: Sequence[Path]) -> list[Figures]:
    """Each command is new to each process, so that no cache has seen it."""
    rows = read_corpus(_ROOT / "tests" / "sentences" / "test_commands.jsonl")
    texts = Random(0).sample([row.text for row in rows if row.program], 200)
    with ExitStack() as stack:
        processes = [start(stack, checkout, _MEASURED, "decision") for checkout in checkouts]
        for process in processes:
            answer(process, "pick it up")
        turns = [[json.loads(answer(each, text)) for each in processes] for text in texts]
    return [
        {
            f"text to decision, {name}, {unit}": 1000 * summary([each[n] for each in times])
            for n, unit in enumerate(("ms", "ms of the processor"))
            for name, summary in (("median", statistics.median), ("95th percentile", p95))
        }
        for times in zip(*turns, strict=True)
    ]


def run(checkout: Path) -> Figures:
    with ExitStack() as stack:
        began, used = time.monotonic(), _used_by_children()
        process = start(stack, checkout, "-m", "console", "run", "--threshold", "0.9")
        complaint = process.communicate("slice the tomato\n")[1]
        if process.returncode:
            sys.exit(complaint)
        return {
            "`run` with one line, start to exit, s": time.monotonic() - began,
            "`run` with one line, s of the processor": _used_by_children() - used,
        }


def _used_by_children() -> float:
    return os.times().children_user + os.times().children_system


def window(checkout: Path, clips: str = "{}") -> Figures:
    with sound_server(), ExitStack() as stack:
        process = start(stack, checkout, _MEASURED, "window", str(time.monotonic()), clips)
        return json.loads(answer(process, ""))


def voice(checkout: Path) -> Figures:
    """Noise brings about a second hearing, where there is one."""
    command, stop = (_speech(name) for name in ("slice_the_tomato", "stop"))
    hiss = np.random.default_rng(0).standard_normal(10 * RATE).astype(np.float32)
    both = np.concatenate([command, np.zeros(round(0.7 * RATE), np.float32), stop])
    with tempfile.TemporaryDirectory() as folder:
        clips = {}
        for name, sound, decibels in (
            ("to the readback of a clear command", command, 60),
            ("to the readback of one in noise", command, 15),
            ("to the latched stop", stop, 15),
            ("to the same stop just after a command in noise", both, 15),
        ):
            clips[name] = f"{folder}/{len(clips)}.wav", len(sound) / RATE + 0.5
            soundfile.write(clips[name][0], in_noise(sound, hiss, decibels, seed=0), RATE)
        return window(checkout, json.dumps(clips))


def _speech(name: str) -> Samples:
    sound = read_clip(_ROOT / "tests" / "clips" / f"{name}.flac")
    loud = np.flatnonzero(np.abs(sound) > 0.02 * np.abs(sound).max())
    return sound[loud[0] : loud[-1]]


_MEASURES: dict[str, Callable[[Sequence[Path]], list[Figures]]] = {
    "decision": decision,
    "run": lambda checkouts: list(map(run, checkouts)),
    "window": lambda checkouts: list(map(window, checkouts)),
    "voice": lambda checkouts: list(map(voice, checkouts)),
}


def main() -> None:
    reader = argparse.ArgumentParser(description=__doc__)
    reader.add_argument("other", type=Path)
    reader.add_argument("measures", nargs="*", help=f"of {', '.join(_MEASURES)}; by default all")
    reader.add_argument("--rounds", type=int, default=5)
    arguments = reader.parse_args()
    checkouts = (_ROOT, arguments.other.resolve())
    for checkout in checkouts:  # as an installed copy is
        packages = ("assets", "console", "gloss", "parser", "robot_sim")
        subprocess.run(
            [sys.executable, "-m", "compileall", "-q", *packages], cwd=checkout, check=True
        )
    print(f"{'':<58}{'this':>9}{'other':>9}{'ratio':>7}")
    for measure in arguments.measures or _MEASURES:
        rounds = [_MEASURES[measure](checkouts) for _ in range(arguments.rounds)]
        for name in rounds[0][0]:
            this, other = (statistics.median(each[n][name] for each in rounds) for n in (0, 1))
            ratio = f"{this / other:.2f}" if other else ""
            print(f"{name:<58}{this:>9.2f}{other:>9.2f}{ratio:>7}", flush=True)


if __name__ == "__main__":
    main()
