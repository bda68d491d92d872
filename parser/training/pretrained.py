"""Starts a network: from a BERT-shaped encoder, or from a parser that knows fewer tokens."""

import torch
from tokenizers import Tokenizer

from parser.corpus.phrasings import command_words
from parser.neural.features import Featuriser
from parser.neural.grammar import STRUCTURE
from parser.neural.shape import Shape
from parser.training.network import Network
from robot_sim.files import InputError
from robot_sim.world.kinds import shipped_groups, shipped_kinds

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_OWN_SLOTS = 12
_BY_TOKEN = ("tokens", "choose.weight", "choose.bias")
# A new token starts as a copy of one that stands in the same places, which shortens its learning.
_AKIN = {"any": "all", "floor": "anywhere"}
_LAYER_PARTS = {
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "down_norm": "output.LayerNorm",
}


def fresh_model(encoder: str = ENCODER) -> tuple[Network, Featuriser]:
    """`encoder` is a folder, or a name on the Hugging Face hub."""
    from transformers import AutoModel, AutoTokenizer  # noqa: PLC0415 - takes seconds to import

    try:
        model = AutoModel.from_pretrained(encoder, trust_remote_code=False)
        backend = AutoTokenizer.from_pretrained(encoder, trust_remote_code=False).backend_tokenizer
    except (OSError, ValueError, AttributeError) as error:
        raise InputError(f"can't load the encoder {encoder}: {error}") from error
    tokenizer, config = Tokenizer.from_str(backend.to_str()), model.config
    tokenizer.no_padding()
    tokenizer.no_truncation()
    try:
        shape = Shape(
            structure=STRUCTURE,
            kinds=_heads(),
            own_slots=_OWN_SLOTS,
            pieces=config.vocab_size,
            positions=config.max_position_embeddings - _first_position(model),
            width=config.hidden_size,
            inner_width=config.intermediate_size,
            heads=config.num_attention_heads,
            layers=config.num_hidden_layers,
            frozen_layers=config.num_hidden_layers // 3,
        )
        network = Network(shape)
        network.encoder.load_state_dict(_renamed(model.state_dict(), shape))
        fits = _computes_alike(network, model, tokenizer)
    except (AttributeError, KeyError, RuntimeError):
        fits = False
    if not fits:
        raise InputError(
            f"{encoder} is not shaped like BERT (it is a {config.model_type!r}); "
            f"try one such as {ENCODER}"
        )
    return network, Featuriser(tokenizer, shape, command_words())


def grown(old: Network, featuriser: Featuriser) -> tuple[Network, Featuriser]:
    """The same parser, with an untrained row for each token of today's language that it lacks."""
    was = old.shape
    sizes = was.model_dump(exclude={"structure", "kinds", "own_slots"})
    kinds = tuple(dict.fromkeys((*was.kinds, *_heads())))
    shape = Shape(
        structure=STRUCTURE, kinds=kinds, own_slots=max(was.own_slots, _OWN_SLOTS), **sizes
    )
    network, state = Network(shape), old.state_dict()
    for name in _BY_TOKEN:
        rows = network.state_dict()[name].clone()
        for number, token in enumerate(shape.tokens):
            # A new kind starts as an own kind, which the network already points at.
            own = was.tokens[-1 - number % was.own_slots]
            stand_in = _AKIN.get(token, token) if token in STRUCTURE else own
            if (source := token if token in featuriser.index else stand_in) in featuriser.index:
                rows[number] = state[name][featuriser.index[source]]
        state[name] = rows
    network.load_state_dict(state)
    words = tuple(dict.fromkeys((*command_words(), *featuriser.words)))
    return network, Featuriser(featuriser.tokenizer, shape, words)


def _heads() -> tuple[str, ...]:
    return tuple(dict.fromkeys((*shipped_kinds(), *shipped_groups())))


def _first_position(model: torch.nn.Module) -> int:
    """RoBERTa and its like count positions from after the padding index."""
    return int(getattr(model.embeddings, "padding_idx", -1)) + 1


@torch.no_grad()
def _computes_alike(network: Network, model: torch.nn.Module, tokenizer: Tokenizer) -> bool:
    pieces = torch.tensor([tokenizer.encode("put the mug in the sink").ids])
    ours = network.encoder(pieces, torch.zeros(1), torch.zeros(1))
    return torch.allclose(ours, model.float().eval()(pieces).last_hidden_state, atol=0.02)


def _renamed(bert: dict[str, torch.Tensor], shape: Shape) -> dict[str, torch.Tensor]:
    state = {
        "words": bert["embeddings.word_embeddings.weight"],
        "positions": bert["embeddings.position_embeddings.weight"][-shape.positions :]
        + bert["embeddings.token_type_embeddings.weight"][0],
    }
    for end in ("weight", "bias"):
        state[f"norm.{end}"] = bert[f"embeddings.LayerNorm.{end}"]
        for number in range(shape.layers):
            ours, theirs = f"layers.{number}", f"encoder.layer.{number}"
            state[f"{ours}.qkv.{end}"] = torch.cat(
                [
                    bert[f"{theirs}.attention.self.{part}.{end}"]
                    for part in ("query", "key", "value")
                ]
            )
            for part, source in _LAYER_PARTS.items():
                state[f"{ours}.{part}.{end}"] = bert[f"{theirs}.{source}.{end}"]
    return state
