"""Starts a network from a pretrained sentence encoder on the Hugging Face hub."""

import torch
from tokenizers import Tokenizer

from parser.corpus.phrasings import command_words
from parser.neural.features import Featuriser
from parser.neural.network import Network, Shape
from robot_sim.files import InputError
from robot_sim.world.kinds import shipped_kinds

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_LAYER_PARTS = {
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "down_norm": "output.LayerNorm",
}


def fresh_model() -> tuple[Network, Featuriser]:
    from transformers import AutoModel, AutoTokenizer  # noqa: PLC0415 - takes seconds to import

    try:
        bert = AutoModel.from_pretrained(ENCODER).state_dict()
        tokenizer = Tokenizer.from_str(
            AutoTokenizer.from_pretrained(ENCODER).backend_tokenizer.to_str()
        )
    except OSError as error:
        raise InputError(f"can't fetch {ENCODER} from huggingface.co: {error}") from error
    tokenizer.no_padding()
    tokenizer.no_truncation()
    network = Network(Shape(kinds=tuple(shipped_kinds())))
    state = {
        "words": bert["embeddings.word_embeddings.weight"],
        "positions": bert["embeddings.position_embeddings.weight"]
        + bert["embeddings.token_type_embeddings.weight"][0],
    }
    for end in ("weight", "bias"):
        state[f"norm.{end}"] = bert[f"embeddings.LayerNorm.{end}"]
        for number in range(network.shape.layers):
            ours, theirs = f"layers.{number}", f"encoder.layer.{number}"
            state[f"{ours}.qkv.{end}"] = torch.cat(
                [
                    bert[f"{theirs}.attention.self.{part}.{end}"]
                    for part in ("query", "key", "value")
                ]
            )
            for part, source in _LAYER_PARTS.items():
                state[f"{ours}.{part}.{end}"] = bert[f"{theirs}.{source}.{end}"]
    network.encoder.load_state_dict(state)
    return network, Featuriser(tokenizer, network.shape.kinds, command_words())
