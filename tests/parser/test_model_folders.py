import json
import shutil

import pytest
import torch
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from transformers import AutoModel, BertConfig, GPT2Config, PreTrainedTokenizerFast, RobertaConfig

from parser import seen
from parser.calibration.calibrator import Calibrator
from parser.calibration.digest import SHIPPED_MODEL
from parser.checksums import CHECKSUMS_FILE
from parser.context import context_of
from parser.corpus.rows import Row
from parser.neural.features import Featuriser
from parser.neural.grammar import STRUCTURE, USING
from parser.neural.neural_parser import NeuralParser
from parser.neural.shape import Shape
from parser.training import recipe
from parser.training.network import Network
from parser.training.pretrained import fresh_model, grown
from parser.training.saving import load_model, save_model
from robot_sim.files import InputError
from robot_sim.world.kinds import shipped_kinds

TINY = {
    "hidden_size": 24,
    "num_hidden_layers": 3,
    "num_attention_heads": 2,
    "intermediate_size": 32,
}
FIRST_TOKENS = ("<end>", "pick", "put", "slice", "sliced", "it", "not_command", "beyond")


def tokenizer():
    return Tokenizer.from_file(str(SHIPPED_MODEL / "tokenizer.json"))


def encoder_folder(config, folder):
    AutoModel.from_config(config).save_pretrained(folder)
    PreTrainedTokenizerFast(tokenizer_object=tokenizer()).save_pretrained(folder)
    return str(folder)


@pytest.fixture
def first_format(tmp_path):
    """A small model in the first format, from before the language grew."""
    sizes = {"width": 24, "inner_width": 32, "heads": 2, "layers": 3, "decoder_width": 16}
    shape = Shape(structure=FIRST_TOKENS, kinds=tuple(shipped_kinds()), own_slots=4, **sizes)
    folder = tmp_path / "first"
    save_model(folder, Network(shape), Featuriser(tokenizer(), shape, ["slice"]))
    described = {
        "shape": {"kinds": shape.kinds, **sizes},
        "tokens": shape.tokens,
        "words": ["slice"],
    }
    (folder / "model.json").write_text(json.dumps({"format": 1, **described}))
    weights = load_file(folder / "weights.safetensors")
    kept = {name: each.clone() for name, each in weights.items() if not name.startswith("tracking")}
    save_file(kept, folder / "weights.safetensors")
    (folder / "calibrator.json").write_text(Calibrator().model_dump_json())
    return folder


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(SHIPPED_MODEL, tmp_path / "copy")


def test_a_model_of_the_first_format_loads_adapts_and_records_what_it_saw(
    first_format, tmp_path, kitchen, monkeypatch
):
    for module in ("stream", "loop"):
        monkeypatch.setattr(f"parser.training.{module}.BATCHES_PER_CHUNK", 2)
    rows, out = [Row(text="Yeet the egg!", program="(put egg garbage_can)")], tmp_path / "adapted"
    recipe.train(recipe.Recipe(rows, [], first_format, chunks=1), out, lambda *_: None)
    written = NeuralParser(out).parse("fry the egg", context_of(kitchen)).best.tokens
    assert {token for token, _ in written} <= {*FIRST_TOKENS, *shipped_kinds()}
    assert [seen.was_seen(out, text) for text in ("yeet  the EGG", "yeet the mug")] == [True, False]
    assert not seen.has_record(first_format)


def test_growing_a_model_keeps_the_row_of_each_token_that_it_had(first_format):
    old, featuriser = load_model(first_format)
    new, wider = grown(old, featuriser)
    assert USING in new.shape.structure
    assert new.shape.structure == STRUCTURE
    for token in ("slice", "tomato", "<own3>"):
        assert torch.equal(new.tokens[wider.index[token]], old.tokens[featuriser.index[token]])


@pytest.mark.parametrize("config", [BertConfig, RobertaConfig])
def test_any_encoder_shaped_like_bert_can_be_the_start(config, tmp_path):
    folder = encoder_folder(config(vocab_size=30522, **TINY), tmp_path)
    network, featuriser = fresh_model(folder)
    pieces = torch.tensor([featuriser.tokenizer.encode("slice the tomato").ids])
    theirs = AutoModel.from_pretrained(folder)(pieces).last_hidden_state
    assert torch.allclose(
        network.encoder(pieces, torch.zeros(1), torch.zeros(1)), theirs, atol=1e-4
    )


@pytest.mark.parametrize(
    "config",
    [
        GPT2Config(vocab_size=30522, n_embd=24, n_layer=1, n_head=2),
        BertConfig(hidden_act="tanh", initializer_range=0.5, **TINY),
    ],
)
def test_an_encoder_of_another_shape_is_refused(config, tmp_path):
    with pytest.raises(InputError, match="not shaped like BERT"):
        fresh_model(encoder_folder(config, tmp_path))


def test_one_changed_byte_of_the_weights_is_refused(copy):
    content = bytearray((copy / "weights.safetensors").read_bytes())
    content[-1000] ^= 1
    (copy / "weights.safetensors").write_bytes(content)
    with pytest.raises(InputError, match=r"weights\.safetensors is damaged"):
        NeuralParser(copy)


@pytest.mark.parametrize("content", ["", "{}", '{"weights": {}}', '{"weights": {"odds": NaN}}'])
def test_an_empty_calibrator_is_refused_even_without_checksums(first_format, content):
    assert not (first_format / CHECKSUMS_FILE).exists()
    (first_format / "calibrator.json").write_text(content)
    with pytest.raises(InputError, match=r"calibrator\.json"):
        NeuralParser(first_format)
