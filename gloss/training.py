"""Trains the neural paraphrase on pairs of a program and a sentence for it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random

import torch
from safetensors.torch import save_file
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from gloss.checking import can_be_paraphrased, gives_true_names
from gloss.network import EDGE, PAD, GlossNetwork, Vocabulary, tokens_of
from robot_sim.language.program import Program
from robot_sim.world.kinds import shipped_kinds

EPOCHS = 4
_BATCH, _MOST_WORDS, _RARE = 64, 14, 3
Pair = tuple[list[str], list[str]]


def train_gloss(
    sentences: Iterable[tuple[Program, str]],
    out: Path,
    seed: int,
    report: Callable[[int, int], None],
) -> None:
    torch.manual_seed(seed)
    pairs, vocabulary = _prepared(sentences)
    network, rng = GlossNetwork(vocabulary), Random(seed)
    batches = [batch for _ in range(EPOCHS) for batch in _batches(pairs, rng)]
    optimiser = torch.optim.AdamW(network.parameters(), 3e-3, fused=True)
    tokens = {token: number for number, token in enumerate(vocabulary.tokens, 2)}
    words = {word: number for number, word in enumerate(vocabulary.words, 2)}
    for number, batch in enumerate(batches):
        optimiser.param_groups[0]["lr"] = 3e-3 * min((number + 1) / 50, 1 - number / len(batches))
        source = torch.tensor([[tokens[token] for token in program] for program, _ in batch])
        rows = [torch.tensor([EDGE, *(words[word] for word in said), EDGE]) for _, said in batch]
        target = pad_sequence(rows, batch_first=True)
        logits, _ = network.write(*network.read(source), target[:, :-1])
        loss = functional.cross_entropy(logits.transpose(1, 2), target[:, 1:], ignore_index=PAD)
        optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        report(number + 1, len(batches))
    out.mkdir(parents=True, exist_ok=True)
    (out / "vocabulary.json").write_text(vocabulary.model_dump_json() + "\n", "utf-8")
    save_file(
        {name: tensor.half() for name, tensor in network.state_dict().items()},
        out / "weights.safetensors",
    )


def _prepared(sentences: Iterable[tuple[Program, str]]) -> tuple[list[Pair], Vocabulary]:
    """Short sentences in common words that call things by their true names."""
    pairs = [
        (tokens_of(program), words)
        for program, text in sentences
        if len(words := re.findall(r"[a-z0-9']+", text.lower())) <= _MOST_WORDS
        and can_be_paraphrased(program, shipped_kinds())
        and gives_true_names(text, program, shipped_kinds())
    ]
    counts = Counter(word for _, words in pairs for word in words)
    pairs = [pair for pair in pairs if all(counts[word] >= _RARE for word in pair[1])]
    tokens, common = ({item for pair in pairs for item in pair[side]} for side in (0, 1))
    return pairs, Vocabulary(tokens=tuple(sorted(tokens)), words=tuple(sorted(common)))


def _batches(pairs: list[Pair], rng: Random) -> list[list[Pair]]:
    by_length = defaultdict(list)
    for pair in rng.sample(pairs, len(pairs)):
        by_length[len(pair[0])].append(pair)
    batches = [
        rows[at : at + _BATCH] for rows in by_length.values() for at in range(0, len(rows), _BATCH)
    ]
    return rng.sample(batches, len(batches))
