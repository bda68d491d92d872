"""The process that owns pyttsx3. It answers each line of JSON with one.

Each of its drivers ends a sentence in a way of its own:
- SAPI, on Windows, has written the file when the loop returns, and sends no `finished-utterance`.
- On macOS an engine that has spoken before ends its loop before the sentence, so each gets a new one.
- eSpeak's loop may return first, and its thread then goes on for a moment.
"""

import json
import os
import re
import sys
import threading
import time
from typing import Any

import pyttsx3


def _english_voices(engine: Any) -> list[tuple[str, str]]:
    try:
        voices = engine.getProperty("voices")
    except ValueError:  # SAPI's driver can't read a voice that has two languages
        return []
    english = re.compile(r"\W?en([-_]|$)", re.IGNORECASE)
    return [(v.id, v.name) for v in voices if any(english.match(str(tag)) for tag in v.languages)]


class _Voice:
    def __init__(self) -> None:
        self._engine = pyttsx3.Engine()
        self._voices = _english_voices(self._engine)
        known, default = dict(self._voices), self._engine.getProperty("voice")
        is_espeak = self._engine.driver_name == "espeak"  # its default is English everywhere
        self._default = default if is_espeak or default in known else next(iter(known), default)

    def answer(self, request: dict[str, Any]) -> dict[str, object]:
        if not request:
            return {"voices": self._voices}
        is_espeak = self._engine.driver_name == "espeak"
        engine = self._engine if is_espeak else pyttsx3.Engine()
        engine.proxy.setBusy(True)  # as a new engine is, or the loop's end overtakes the sentence
        finished, errors = threading.Event(), list[Exception]()
        tokens = [
            engine.connect("finished-utterance", lambda **_: finished.set()),
            engine.connect("error", lambda exception, **_: errors.append(exception)),
        ]
        if voice := request["voice"] if request["voice"] in dict(self._voices) else self._default:
            engine.setProperty("voice", voice)
        engine.setProperty("rate", request["rate"])
        engine.save_to_file(request["text"], request["path"])
        engine.runAndWait()
        if errors:
            raise errors[0]
        if is_espeak:
            from pyttsx3.drivers import _espeak  # noqa: PLC0415 - it loads eSpeak's library

            finished.wait()
            while _espeak.IsPlaying():
                time.sleep(0.001)
        for token in tokens:
            engine.disconnect(token)
        return {}


def serve() -> None:
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # some drivers print
    voice = None
    for line in sys.stdin:
        try:
            voice = voice or _Voice()
            answer = voice.answer(json.loads(line))
        except Exception as error:  # noqa: BLE001 - the console shows it
            answer = {"error": str(error)}
        print(json.dumps(answer), file=answers, flush=True)


if __name__ == "__main__":
    serve()
