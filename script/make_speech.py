"""Makes recordings for `didyoumean eval speech`: a corpus in synthetic voices, clean and in noise.

    python script/make_speech.py --piper PYTHON --voices test --noise kitchen.flac --out speech CORPUS

PYTHON is an interpreter that has piper-tts. Piper is GPL, so it lives in an environment of its own.
It also needs the program `flite`. Each voice is also shifted down and up, as if by a larger and a
smaller speaker.
"""

import argparse
import json
import subprocess
from itertools import cycle
from pathlib import Path

import soundfile
from huggingface_hub import hf_hub_download

from console.speech.audio import RATE, read_clip, resampled
from parser.corpus.rows import read_corpus, write_corpus
from tests.harness.acoustics import in_noise

VOICES = {
    "tune": ("en_US-ljspeech-medium", "awb", "kal16"),
    "test": ("en_US-john-medium", "en_GB-cori-high", "rms", "slt"),
}  # the short names are Flite's
SHIFTS = (1.0, 0.9, 1.1)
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


def speak_with_piper(piper: str, voice: str, lines: list[tuple[str, str, float]]) -> None:
    locale, name, quality = voice.split("-")
    stem = f"en/{locale}/{name}/{quality}/{voice}.onnx"
    hf_hub_download("rhasspy/piper-voices", f"{stem}.json")
    command = [piper, "-c", _SPEAK, hf_hub_download("rhasspy/piper-voices", stem)]
    subprocess.run(command, input=json.dumps(lines), text=True, check=True)


def speak(piper: str, voice: str, lines: list[tuple[str, str, float]]) -> None:
    if "-" in voice:
        speak_with_piper(piper, voice, lines)
    else:
        for text, path, shift in lines:
            slower = ["--setf", f"duration_stretch={shift}"]
            subprocess.run(["flite", "-voice", voice, *slower, "-t", text, "-o", path], check=True)  # noqa: S607 - found by name
    for _, path, shift in lines:  # played faster by as much as it was spoken slower
        sound, rate = soundfile.read(path, dtype="float32")
        soundfile.write(path, 0.9 * resampled(sound, round(rate * shift), RATE), RATE)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("corpus", type=Path)
    options.add_argument("--piper", required=True)
    options.add_argument("--voices", choices=VOICES, required=True)
    options.add_argument("--noise", type=Path, required=True, help="a mono recording at 16 kHz")
    options.add_argument("--decibels", type=float, default=10, help="the voice over the noise")
    options.add_argument("--out", type=Path, required=True)
    given = options.parse_args()
    given.out.mkdir(parents=True, exist_ok=True)
    noise, voices = soundfile.read(given.noise, dtype="float32")[0], VOICES[given.voices]
    rows, clips = list(enumerate(read_corpus(given.corpus))), []
    for turn, voice in enumerate(voices):
        own = rows[turn :: len(voices)]
        lines = [
            (row.text, str(given.out / f"{n}-clean.wav"), shift)
            for (n, row), shift in zip(own, cycle(SHIFTS))
        ]
        speak(given.piper, voice, lines)
        for n, row in own:
            noisy = in_noise(read_clip(given.out / f"{n}-clean.wav"), noise, given.decibels, seed=n)
            soundfile.write(given.out / f"{n}-noisy.wav", noisy, RATE)
            for sound in ("clean", "noisy"):
                group = f"{sound}/{row.group or 'other'}"
                update = {"audio": f"{n}-{sound}.wav", "group": group, "writer": voice}
                clips.append(row.model_copy(update=update))
    write_corpus(given.out / "clips.jsonl", clips)


if __name__ == "__main__":
    main()
