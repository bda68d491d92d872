"""Writes several candidate paraphrases of a program. `checking` decides which, if any, is shown."""

from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file

import assets
from gloss.network import EDGE, PAD, GlossNetwork, Vocabulary, tokens_of
from robot_sim.files import InputError, read_json
from robot_sim.language.program import Program

GLOSS_FOLDER = "gloss"
SHIPPED_GLOSS = assets.ROOT / GLOSS_FOLDER
CANDIDATES = 5
_BEAMS, _MOST_WORDS = 8, 20


class NeuralGloss:
    def __init__(self, folder: Path) -> None:
        self._vocabulary = read_json(folder / "vocabulary.json", Vocabulary)
        self._index = {token: number for number, token in enumerate(self._vocabulary.tokens, 2)}
        self._network = GlossNetwork(self._vocabulary).eval()
        try:
            self._network.load_state_dict(load_file(folder / "weights.safetensors"))
        except (OSError, SafetensorError, RuntimeError) as error:
            raise InputError(f"{folder}: the weights can't be read: {error}") from error

    @torch.inference_mode()
    def write(self, program: Program) -> list[str]:
        """By beam search, the likeliest first. None for a program with a token that it never saw."""
        tokens = tokens_of(program)
        if not self._index.keys() >= {*tokens}:
            return []
        memory, state = self._network.read(torch.tensor([[self._index[token] for token in tokens]]))
        live: list[list[int]] = [[EDGE]]
        scores, whole = torch.zeros(1), list[tuple[float, list[int]]]()
        while live and len(whole) < CANDIDATES and len(live[0]) <= _MOST_WORDS:
            logits, state = self._network.write(
                memory, state, torch.tensor([words[-1:] for words in live])
            )
            totals = scores[:, None] + logits[:, 0].log_softmax(1)
            totals[:, PAD] = -torch.inf
            best = totals.flatten().topk(_BEAMS)
            picks = [
                (*divmod(n, totals.shape[1]), s)
                for n, s in zip(best.indices.tolist(), best.values.tolist(), strict=True)
            ]
            whole += [(score, live[row][1:]) for row, word, score in picks if word == EDGE]
            picks = [pick for pick in picks if pick[1] != EDGE]
            live = [[*live[row], word] for row, word, _ in picks]
            scores, state = (
                torch.tensor([s for _, _, s in picks]),
                state[:, [row for row, _, _ in picks]],
            )
        ranked = sorted(whole, reverse=True)[:CANDIDATES]
        return [" ".join(self._vocabulary.words[word - 2] for word in words) for _, words in ranked]
