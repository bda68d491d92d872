"""A beam search over Whisper's tokens, with a bias towards some words."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor

from console.speech.audio import RATE, Samples
from console.speech.recognition.whisper_network import Encoded, WhisperNetwork

_BEAMS, _TRIED = 5, 12  # transcripts that are followed, and tokens that are tried after each
_HOPELESS = 6.0  # so far below the best log probability
_EARLY_END = 1.5  # the same for a transcript's end, so that no bias can cut words off
_TOKENS_A_SECOND, _MOST_PROMPTED, _MOST_GIVEN = 7, 160, 200
Bias = Callable[[str], float]


@dataclass(frozen=True)
class Guess:
    text: str = ""  # as Whisper writes it
    heard: float = 0.0  # the log probability that Whisper gives it
    score: float = 0.0  # with the bias
    weakest: float = 0.0  # the log probability of its least likely token within a word
    token: int = 0  # its last
    path: tuple[int, ...] = ()  # where its tokens are in the decoder's cache

    @property
    def words(self) -> str:
        return _plain(self.text).strip()


@dataclass(frozen=True)
class Found:
    guesses: list[Guess]  # those that came to an end
    no_speech: float  # Whisper's own opinion


class WhisperSearch:
    def __init__(self, folder: Path) -> None:
        self._network = WhisperNetwork(folder)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        config = json.loads((folder / "generation_config.json").read_bytes())
        task = ("<|en|>", "<|transcribe|>") if config.get("is_multilingual") else ()
        self._opening = list(map(self._id, ("<|startoftranscript|>", *task, "<|notimestamps|>")))
        self._end, self._unwanted = self._id("<|endoftext|>"), config.get("suppress_tokens") or []

    @torch.inference_mode()
    def search(self, samples: Samples, prompt: str, bias: Bias, also: str = "") -> Found:
        """`bias` gets lower case words. A space follows a whole word, and two end the sentence.

        The transcript `also` is scored, whether or not the search comes upon it.
        """
        opening = [self._id("<|startofprev|>"), *self._ids(prompt)[:_MOST_PROMPTED], *self._opening]
        given = self._ids(f"{also.capitalize()}.")[:_MOST_GIVEN] if also else []
        tree = _Tree(self._network, self._network.encode(samples))
        start, wanted = len(opening), [len(opening) - len(self._opening)]
        logits = tree.begin([*opening, *given], [*wanted, *range(start - 1, start + len(given))])
        no_speech = float(logits[0].softmax(0)[self._opening[-1] - 1])
        chances = self._chances(logits[1:])
        live, done = [Guess(path=tuple(range(start)))], list[Guess]()
        if given:
            heard = chances[range(len(chances)), [*given, self._end]]
            score = float(heard.sum()) + bias(f"{also}  ")
            done.append(Guess(also, float(heard.sum()), score, float(heard[:-2].min())))
        most = round(_TOKENS_A_SECOND * len(samples) / RATE) + 4
        for _ in range(min(most, self._network.longest_text - start)):
            longer = list(self._continued(live, chances, bias))
            done += [guess for guess in longer if guess.token == self._end]
            live = _best([guess for guess in longer if guess.token != self._end], done)
            if not live:
                break
            live, logits = tree.extend(live)
            chances = self._chances(logits)
        return Found(done, no_speech)

    def _chances(self, logits: Tensor) -> Tensor:
        logits[:, self._unwanted] = -torch.inf
        return logits[:, : self._end + 1].log_softmax(1)

    def _continued(self, live: list[Guess], of_all: Tensor, bias: Bias) -> Iterator[Guess]:
        best = of_all.topk(_TRIED)
        chances, tokens = best.values.tolist(), best.indices.tolist()
        for number, guess in enumerate(live):
            for chance, token in zip(chances[number], tokens[number], strict=True):
                ends, piece = token == self._end, self._tokenizer.decode([token])
                if chance < chances[number][0] - (_EARLY_END if ends else _HOPELESS):
                    continue
                text, heard = guess.text + piece, guess.heard + chance
                score = heard + bias(f"{guess.words}  " if ends else _plain(text))
                weakest = min(guess.weakest, chance if _plain(piece) else 0)
                yield Guess(text, heard, score, weakest, token, guess.path)

    def _ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(f" {text}", add_special_tokens=False).ids)

    def _id(self, token: str) -> int:
        return int(self._tokenizer.encode(token, add_special_tokens=False).ids[0])


class _Tree:
    """The tokens of all transcripts lie in one cache, and each sees only those that lead up to it."""

    def __init__(self, network: WhisperNetwork, sound: Encoded) -> None:
        self._network, self._sound = network, sound
        self._cache, self._size = list[tuple[Tensor, Tensor]](), 0

    def begin(self, tokens: list[int], wanted: list[int]) -> Tensor:
        """The logits after the `wanted` ones."""
        self._size = len(tokens)
        sees = torch.ones(self._size, self._size, dtype=torch.bool).tril()
        states = self._network.decode(tokens, sees, self._sound, self._cache)
        return self._network.logits(states[wanted])

    def extend(self, guesses: list[Guess]) -> tuple[list[Guess], Tensor]:
        """Adds the last token of each."""
        guesses = [replace(g, path=(*g.path, self._size + n)) for n, g in enumerate(guesses)]
        self._size += len(guesses)
        sees = torch.zeros(len(guesses), self._size, dtype=torch.bool)
        sees.scatter_(1, torch.tensor([guess.path for guess in guesses]), value=True)
        states = self._network.decode([g.token for g in guesses], sees, self._sound, self._cache)
        return guesses, self._network.logits(states)


def _best(guesses: list[Guess], done: list[Guess]) -> list[Guess]:
    """Whisper's own favourite is always among them, whatever the bias makes of it."""
    everything = [*guesses, *done]
    floor, own = max(g.score for g in everything) - _HOPELESS, max(g.heard for g in everything)
    distinct = {_plain(g.text): g for g in sorted(guesses, key=lambda g: g.score)}
    ranked = sorted(distinct.values(), key=lambda g: -g.score)[:_BEAMS]
    kept = [guess for guess in ranked if guess.score > floor]
    return kept + [guess for guess in guesses if guess.heard == own and guess not in kept]


def _plain(text: str) -> str:
    return re.sub(r"[^\w']+", " ", text.lower()).lstrip()
