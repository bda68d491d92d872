"""Puts a listener together from the models' folders."""

from pathlib import Path

from console.speech.listener import Listener
from console.speech.recognition.models import find_second_model, require_model
from console.speech.recognition.recogniser import load_recogniser, load_whisper


def load_listener(first: Path | None, second: Path | None, keep_in: Path | None = None) -> Listener:
    """A model that isn't given is looked for. Whisper as the first needs no second."""
    recogniser, second = load_recogniser(first or require_model()), second or find_second_model()
    strong = load_whisper(second) if second and recogniser.streams else None
    return Listener(recogniser, keep_in, strong)
