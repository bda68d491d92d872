"""The process that owns pyttsx3. It answers each line of JSON with one."""

import json
import os
import sys
import threading
from typing import Any

import pyttsx3


def _answer(engine: Any, default_voice: str, request: dict[str, Any]) -> dict[str, object]:
    if not request:
        voices = engine.getProperty("voices")
        return {
            "voices": [
                (v.id, v.name)
                for v in voices
                if "english" in v.name.lower() or "en" in str(v.languages)[:5]
            ]
        }
    finished = threading.Event()
    token = engine.connect("finished-utterance", lambda **_: finished.set())
    engine.setProperty("voice", request["voice"] or default_voice)
    engine.setProperty("rate", request["rate"])
    engine.save_to_file(request["text"], request["path"])
    engine.runAndWait()
    finished.wait()  # runAndWait may return before the file exists
    engine.disconnect(token)
    return {}


def _serve() -> None:
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # some drivers print
    engine, default_voice = None, ""
    for line in sys.stdin:
        try:
            # On Windows an engine speaks only once.
            engine = engine if engine and sys.platform != "win32" else pyttsx3.Engine()
            default_voice = default_voice or engine.getProperty("voice")
            answer = _answer(engine, default_voice, json.loads(line))
        except Exception as error:  # noqa: BLE001 - the console shows it
            answer = {"error": str(error)}
        print(json.dumps(answer), file=answers, flush=True)


if __name__ == "__main__":
    _serve()
