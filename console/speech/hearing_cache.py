"""Keeps what a recogniser heard of each clip, so that a study can be repeated with another parser."""

import hashlib
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from console.english.utterance import Utterance
from console.speech.audio import read_clip
from console.speech.clips import ClipReader
from console.speech.listener import Listener
from console.speech.recognition.expected import Expected
from robot_sim.files import InputError, append_line, read_json_lines

_MOST_BYTES = 200_000_000


class _Line(BaseModel):
    format: Literal[1] = 1
    sound: str  # the digest of the samples
    heard: Utterance


class HearingCache:
    def __init__(self, path: Path | None, reader: ClipReader) -> None:
        """With no path nothing is kept. Raises InputError."""
        self._path, self._reader = path, reader
        lines = read_json_lines(path, _Line, _MOST_BYTES) if path and path.exists() else ()
        self._known = {line.sound: line.heard for _, line in lines}

    def of(self, clip: Path, expected: Expected, *, again: bool = True) -> Utterance:
        """Without `again` there is no second hearing. Raises SpeechError and InputError."""
        samples = read_clip(clip)
        sound = hashlib.sha256(samples.tobytes()).hexdigest() + ("" if again else " once")
        if sound not in self._known:
            listener = self._reader.listener
            listener = listener if again else Listener(listener.recogniser)
            self._known[sound] = listener.hear_whole(samples, expected)
            self._keep(_Line(sound=sound, heard=self._known[sound]))
        return self._known[sound]

    def _keep(self, line: _Line) -> None:
        try:
            if self._path:
                append_line(self._path, line.model_dump_json())
        except OSError as error:
            raise InputError(f"{self._path}: {error.strerror}") from error
