"""Text to sound with pyttsx3, in a process of its own.

Its drivers stall or crash when used from a thread. In a child process each sentence gets the main
thread, and a fault there can't take the console with it.
"""

import json
import re
import subprocess
import sys
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import soundfile

from console.speech.audio import RATE, Samples, SpeechError, resampled
from console.speech.echo.canceller import Playback
from console.speech.tones import Tone, sound_of

_TIMEOUT = 15.0
_CHILD = [sys.executable, "-P", str(Path(__file__).with_name("synthesis_child.py"))]


@dataclass(frozen=True)
class VoiceSettings:
    voice: str = ""  # the driver's default
    rate: int = 175  # words a minute


def sayable(text: str) -> str:
    """Without the words that the console listens for while it talks. Only a name can bring one in."""
    return re.sub(r"\w*stop\w*|\b(halt|abort|emergency)\b", "that", text, flags=re.IGNORECASE)


def playback_of(
    text: str, sound: tuple[Samples, int], tone: Tone | None = None, *, asks: bool = False
) -> Playback:
    """Without the silence at its ends, so that an answer may follow the last word at once."""
    samples = resampled(*sound, RATE)
    audible = np.flatnonzero(np.abs(samples) > 0.002)
    speech = samples[audible[0] : audible[-1]] if len(audible) else samples[:0]
    return Playback(
        sayable(text), np.concatenate([sound_of(tone), speech]) if tone else speech, asks
    )


class Synthesiser:
    def __init__(self) -> None:
        self._child: subprocess.Popen[str] | None = None

    def voices(self) -> list[tuple[str, str]]:
        """The id and name of each English voice. Raises SpeechError."""
        return [(key, name) for key, name in self._ask({})["voices"]]

    def speak(self, text: str, settings: VoiceSettings) -> tuple[Samples, int]:
        """The sound and its rate. Raises SpeechError."""
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "speech.wav")
            self._ask(
                {
                    "text": sayable(text),
                    "voice": settings.voice,
                    "rate": settings.rate,
                    "path": str(path),
                }
            )
            try:
                samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
            except soundfile.SoundFileError as error:
                raise _failure(str(error)) from error
        if not len(samples):
            raise _failure("it made no sound")
        return samples.mean(axis=1), rate

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()
            child.communicate()

    def _ask(self, request: dict[str, object]) -> Any:
        pipes: dict[str, Any] = {
            "stdin": subprocess.PIPE,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.DEVNULL,
        }
        child = self._child = self._child or subprocess.Popen(_CHILD, text=True, **pipes)
        assert child.stdin
        assert child.stdout
        watchdog = threading.Timer(_TIMEOUT, child.kill)
        watchdog.start()
        try:
            print(json.dumps(request), file=child.stdin, flush=True)
            answer = json.loads(child.stdout.readline())
        except (OSError, ValueError):
            answer = {"error": "it gave no answer"}
        finally:
            watchdog.cancel()
            watchdog.join()
        if "error" in answer:
            self.close()
            raise _failure(answer["error"])
        return answer


def _failure(cause: str) -> SpeechError:
    return SpeechError(
        f"The voice doesn't work ({cause}). On Linux, install espeak-ng. All is still shown."
    )
