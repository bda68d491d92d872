"""The parser behind `--parser lm:MODEL`. It uses only the public protocol."""

import hashlib
import threading
from collections.abc import Sequence
from pathlib import Path

import torch

from parser.language_model import notation
from parser.language_model.examples import Example, ExampleIndex, shipped_examples
from parser.language_model.loading import load_model
from parser.language_model.model_files import ModelFiles
from parser.language_model.prompt import INSTRUCTIONS, prompt_for
from parser.language_model.search import search
from parser.neural import grammar
from robot_sim.world.state import World

EXAMPLES = 8
_MOST_READINGS = 5


class PromptedParser:
    def __init__(self, files: ModelFiles) -> None:
        """Raises InputError."""
        examples = shipped_examples()
        self._model = load_model(files)
        self._examples = ExampleIndex(examples)
        self._lock = threading.Lock()  # a tokenizer serves one thread at a time
        self.source = f"lm:{files.name}"
        self.version = f"{files.version} prompt {_prompt_version(examples)}"

    def parse(self, text: str, world: World) -> Sequence[tuple[str | None, float]]:
        prompt = prompt_for(text, world, self._examples.nearest(text, EXAMPLES))
        with self._lock, torch.inference_mode():
            readings = search(self._model.answer(prompt), self._model, notation.heads_of(world))
        readings = readings[:_MOST_READINGS] or [(None, 0.0)]
        return [(program, min(probability, 1.0)) for program, probability in readings]


def _prompt_version(examples: Sequence[Example]) -> str:
    """A change to the instructions, the examples or the decoding voids a certificate."""
    sources = (*sorted(Path(__file__).parent.glob("*.py")), Path(grammar.__file__))
    parts = (INSTRUCTIONS, repr(examples), *(path.read_text("utf-8") for path in sources))
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:16]
