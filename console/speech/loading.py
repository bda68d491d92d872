"""Puts a listener together from the models' folders."""

from collections.abc import Callable
from pathlib import Path

from console.speech.audio import SpeechError
from console.speech.listener import Listener
from console.speech.recognition.models import find_second_model, require_model
from console.speech.recognition.recogniser import load_recogniser, load_whisper


def load_listener(
    first: Path | None,
    second: Path | None,
    keep_in: Path | None = None,
    warn: Callable[[str], object] | None = None,
) -> Listener:
    """A model that isn't given is looked for. Whisper as the first needs no second."""
    listener = Listener(load_recogniser(first or require_model()), keep_in)
    listener.warn = warn or listener.warn
    if second and listener.recogniser.streams:
        listener.second = load_whisper(second)
    else:
        add_fetched_model(listener, find_second_model())
    return listener


def add_fetched_model(listener: Listener, folder: Path | None) -> None:
    """If it is damaged, the listener warns of that and does without."""
    try:
        if folder and listener.recogniser.streams:
            listener.second = load_whisper(folder)
    except SpeechError as error:
        advice = "Voice works without it. Delete that folder, and fetch the model again."
        listener.warn(f"{str(error).rstrip('.')}. {advice}")
