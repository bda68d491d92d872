"""Makes recordings for `didyoumean eval speech`: irreversible commands in three synthetic voices.

    python script/make_speech.py --piper PYTHON --out speech/test corpus/alfred-test.jsonl

PYTHON is an interpreter that has piper-tts. Piper is GPL, so it lives in an environment of its own.
"""

import argparse
import json
import subprocess
from pathlib import Path
from random import Random

import numpy as np
import soundfile
from huggingface_hub import hf_hub_download
from scipy.signal import lfilter

from console.speech.audio import RATE, read_clip
from console.studies.trials import case_of
from parser.calibration.digest import SHIPPED_MODEL
from parser.corpus.rows import GOAL, Row, read_corpus, write_corpus
from parser.neural.weights import load_model
from parser.training.examples import is_borne_out
from robot_sim.planning.plan import AmbiguousError, ImpossibleError
from robot_sim.planning.planner import make_plan
from robot_sim.world.scene_loader import load_scene

VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")
NOISE_DB = 10
_SPEAK = """
import json, sys, wave, piper
voice = piper.PiperVoice.load(sys.argv[1])
for text, path in json.load(sys.stdin):
    with wave.open(path, "wb") as file:
        voice.synthesize_wav(text, file)
"""


def irreversible(rows: list[Row], size: int) -> list[Row]:
    """Different sentences whose words bear their labels out; half are goals, if there are such."""
    lexicon = load_model(SHIPPED_MODEL)[1].lexicon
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


def speak(piper: str, voice: str, lines: list[tuple[str, str]]) -> None:
    locale, name, quality = voice.split("-")
    stem = f"en/{locale}/{name}/{quality}/{voice}.onnx"
    hf_hub_download("rhasspy/piper-voices", f"{stem}.json")
    command = [piper, "-c", _SPEAK, hf_hub_download("rhasspy/piper-voices", stem)]
    subprocess.run(command, input=json.dumps(lines), text=True, check=True)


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
        own = rows[turn :: len(VOICES)]
        speak(given.piper, voice, [(row.text, str(given.out / f"{n}-clean.wav")) for n, row in own])
        for n, row in own:
            add_noise(given.out / f"{n}-clean.wav", given.out / f"{n}-noisy.wav", n)
            for sound in ("clean", "noisy"):
                clips.append(
                    row.model_copy(
                        update={"audio": f"{n}-{sound}.wav", "group": f"{sound}/{voice}"}
                    )
                )
    write_corpus(given.out / "clips.jsonl", clips)


if __name__ == "__main__":
    main()
