"""Makes recordings for `didyoumean eval speech`: irreversible commands in synthetic voices.

    python script/make_speech.py --piper PYTHON --out speech/test corpus/alfred-test.jsonl

PYTHON is an interpreter that has piper-tts. Piper is GPL, so it lives in an environment of its own.
It also needs the program `flite`. Each of the six voices is also shifted down and up, as if by a
larger and a smaller speaker.
"""

import argparse
import json
import subprocess
from itertools import cycle
from pathlib import Path
from random import Random

import numpy as np
import soundfile
from huggingface_hub import hf_hub_download
from scipy.signal import lfilter

from console.speech.audio import RATE, read_clip, resampled
from console.studies.trials import case_of
from parser.calibration.digest import SHIPPED_MODEL
from parser.corpus.rows import GOAL, Row, read_corpus, write_corpus
from parser.neural.weights import read_model
from parser.training.examples import is_borne_out
from robot_sim.planning.plan import AmbiguousError, ImpossibleError
from robot_sim.planning.planner import make_plan
from robot_sim.world.scene_loader import load_scene

PIPER_VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")
VOICES = (*PIPER_VOICES, "rms", "slt", "awb")  # the rest are Flite's
SHIFTS = {"": 1.0, "-low": 0.9, "-high": 1.1}
NOISE_DB = 10
_SPEAK = """
import json, sys, wave, onnxruntime, piper
voice = piper.PiperVoice.load(sys.argv[1])
alone = onnxruntime.SessionOptions()
alone.intra_op_num_threads = 1
voice.session = onnxruntime.InferenceSession(sys.argv[1], alone)
for text, path, shift in json.load(sys.stdin):
    with wave.open(path, "wb") as file:
        voice.synthesize_wav(text, file, piper.SynthesisConfig(length_scale=shift))
"""


def irreversible(rows: list[Row], size: int) -> list[Row]:
    """Different sentences whose words bear their labels out; half are goals, if there are such."""
    lexicon = read_model(SHIPPED_MODEL)[1].lexicon
    kitchen, found = load_scene("kitchen").world, {}
    for row in Random(0).sample(rows, len(rows)):
        try:
            fit = row.program and is_borne_out(row, lexicon)
            if fit and make_plan(row.program, case_of(row, kitchen).world).irreversible:
                found.setdefault(row.text.lower().strip(". "), row)
        except (ImpossibleError, AmbiguousError):
            continue
    goals = [row for row in found.values() if row.group == GOAL][: size // 2]
    return goals + [row for row in found.values() if row.group != GOAL][: size - len(goals)]


def speak_with_piper(piper: str, voice: str, lines: list[tuple[str, str, float]]) -> None:
    locale, name, quality = voice.split("-")
    stem = f"en/{locale}/{name}/{quality}/{voice}.onnx"
    hf_hub_download("rhasspy/piper-voices", f"{stem}.json")
    command = [piper, "-c", _SPEAK, hf_hub_download("rhasspy/piper-voices", stem)]
    subprocess.run(command, input=json.dumps(lines), text=True, check=True)


def speak(piper: str, voice: str, lines: list[tuple[str, str, float]]) -> None:
    if voice in PIPER_VOICES:
        speak_with_piper(piper, voice, lines)
    else:
        for text, path, shift in lines:
            slower = ["--setf", f"duration_stretch={shift}"]
            subprocess.run(["flite", "-voice", voice, *slower, "-t", text, "-o", path], check=True)  # noqa: S607 - found by name
    for _, path, shift in lines:  # played faster by as much as it was spoken slower
        sound, rate = soundfile.read(path, dtype="float32")
        soundfile.write(path, 0.9 * resampled(sound, round(rate * shift), RATE), RATE)


def add_noise(clean: Path, noisy: Path, seed: int) -> None:
    """Steady noise that is stronger at low frequencies, as a room's is."""
    sound = np.pad(read_clip(clean), RATE // 3)
    noise = lfilter([1], [1, -0.85], np.random.default_rng(seed).standard_normal(len(sound)))
    level = read_clip(clean).std() / 10 ** (NOISE_DB / 20)
    soundfile.write(noisy, 0.7 * (sound + noise * level / noise.std()), RATE)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("corpus", type=Path)
    options.add_argument("--piper", required=True)
    options.add_argument("--out", type=Path, required=True)
    options.add_argument("--size", type=int, default=300)
    given = options.parse_args()
    given.out.mkdir(parents=True, exist_ok=True)
    rows, clips = list(enumerate(irreversible(read_corpus(given.corpus), given.size))), []
    for turn, voice in enumerate(VOICES):
        own = list(zip(rows[turn :: len(VOICES)], cycle(SHIFTS)))
        lines = [
            (row.text, str(given.out / f"{n}-clean.wav"), SHIFTS[pitch]) for (n, row), pitch in own
        ]
        speak(given.piper, voice, lines)
        for (n, row), pitch in own:
            add_noise(given.out / f"{n}-clean.wav", given.out / f"{n}-noisy.wav", n)
            for sound in ("clean", "noisy"):
                update = {"audio": f"{n}-{sound}.wav", "group": f"{sound}/{voice}{pitch}"}
                clips.append(row.model_copy(update=update))
    write_corpus(given.out / "clips.jsonl", clips)


if __name__ == "__main__":
    main()
