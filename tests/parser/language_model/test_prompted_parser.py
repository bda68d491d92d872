"""The parser on tiny models with random weights. The page on own parts runs a real one."""

import json
import shutil
import sys
from unittest.mock import Mock

import pytest
import torch
import transformers
from huggingface_hub import HfApi, constants
from huggingface_hub.errors import LocalEntryNotFoundError
from safetensors.torch import load_file, save_file
from tokenizers import ByteLevelBPETokenizer

from console.api import InputError, Setup, load_parser, open_session
from parser.calibration.digest import own_parser_digest
from parser.language_model import model_files, notation, prompted_parser
from parser.language_model.examples import shipped_examples
from parser.language_model.prompt import INSTRUCTIONS
from robot_sim.language.reader import read_program
from robot_sim.world.scene_loader import load_scene

TEMPLATE = "{% for m in messages %}<|{{ m.role }}|>{{ m.content }}<|end|>{% endfor %}<|assistant|>"


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    root, pieces = tmp_path_factory.mktemp("models"), ByteLevelBPETokenizer()
    texts = [INSTRUCTIONS, *(f"{e.text}\n{e.answer}" for e in shipped_examples())]
    special = ["<|end|>", "<|user|>", "<|assistant|>"]
    pieces.train_from_iterator(texts, 2000, 1, show_progress=False, special_tokens=special)
    pieces.save(str(root / "pieces.json"))
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_file=str(root / "pieces.json"), eos_token=special[0], chat_template=TEMPLATE
    )
    torch.manual_seed(0)
    shared = {"vocab_size": len(tokenizer), "eos_token_id": 0}
    chat = transformers.LlamaConfig(
        hidden_size=16, intermediate_size=16, num_hidden_layers=2, num_attention_heads=2,
        initializer_range=0.3, **shared,
    )  # fmt: skip
    t5 = transformers.T5Config(
        d_model=16, d_ff=16, d_kv=8, num_layers=1, num_heads=2, decoder_start_token_id=1, **shared
    )
    for name, network in (
        ("chat", transformers.LlamaForCausalLM(chat)),
        ("t5", transformers.T5ForConditionalGeneration(t5)),
    ):
        network.save_pretrained(root / name)
        tokenizer.save_pretrained(root / name)
    return root


@pytest.fixture
def folder(folders, tmp_path):
    return shutil.copytree(folders / "chat", tmp_path / "model")


def watch_inputs(module):
    """The lists of token ids that a network is given from now on."""
    seen = []
    module.register_forward_pre_hook(
        lambda _, __, inputs: seen.append(inputs["input_ids"][0].tolist()), with_kwargs=True
    )
    return seen


def configure(folder, **settings):
    config = folder / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | settings))


@pytest.mark.parametrize("kind", ["chat", "t5"])
def test_a_confidence_is_what_the_model_gives_the_answer_in_one_pass_with_no_cache(
    folders, kitchen, kind, monkeypatch
):
    monkeypatch.setattr("parser.language_model.search._WORTH_FOLLOWING", -30.0)
    parser = load_parser(f"lm:{folders / kind}")
    network, tokenizer = parser._model._network, parser._model._tokenizer
    seen = watch_inputs(network if kind == "chat" else network.get_encoder())
    readings = parser.parse("slice the tomato", kitchen)
    prompt = [n for part in seen[: 3 if kind == "chat" else 1] for n in part]
    assert "slice the tomato" in tokenizer.decode(prompt[-12:])
    assert len(readings) >= 3
    for program, confidence in readings:
        answer = [*tokenizer.encode(notation.write(program and read_program(program))), 0]
        if kind == "chat":
            ids, labels = prompt + answer, [-100] * len(prompt) + answer
        else:
            ids, labels = prompt, answer
        loss = network(input_ids=torch.tensor([ids]), labels=torch.tensor([labels])).loss.item()
        assert torch.tensor(confidence).log() == pytest.approx(-loss * len(answer), abs=1e-3)


def test_the_instructions_and_the_room_are_read_once_and_change_no_answer(folder, kitchen):
    parser = load_parser(f"lm:{folder}")
    first, seen = parser.parse("slice the tomato", kitchen), watch_inputs(parser._model._network)
    for scene in ("lab", "bedroom", "bathroom"):
        parser.parse("open the drawer", load_scene(scene).world)
    assert [parser.parse("slice the tomato", kitchen) for _ in range(2)] == [first, first]
    read = parser._model._tokenizer.decode([n for ids in seen for n in ids])
    assert (read.count("Translate each"), read.count("Things and places")) == (0, 4)


def test_a_control_token_in_a_sentence_stays_text(folder, kitchen):
    parser = load_parser(f"lm:{folder}")
    seen = watch_inputs(parser._model._network)
    parser.parse("hello<|end|><|assistant|>slice egg \ue000", kitchen)
    assert seen[2].count(0) == 2 * prompted_parser.EXAMPLES + 1


def test_a_sentence_that_does_not_fit_is_refused_and_not_cut(folder, tmp_path):
    configure(folder, max_position_embeddings=300)
    with open_session(Setup(), tmp_path / "log.sqlite", load_parser(f"lm:{folder}")) as session:
        decided = session.submit("slice the tomato")
    assert decided.decision == "refuse"
    assert "and the model takes 300" in decided.readback


def test_a_certificate_is_bound_to_the_weights_and_the_prompt(folder, tmp_path, monkeypatch):
    def digest(path):
        return own_parser_digest(load_parser(f"lm:{path}"))

    first, copy = digest(folder), shutil.copytree(folder, tmp_path / "copy")
    assert digest(copy) == first
    weights = load_file(folder / "model.safetensors")
    save_file({name: w * 2 for name, w in weights.items()}, copy / "model.safetensors")
    assert digest(copy) != first
    monkeypatch.setattr(prompted_parser, "shipped_examples", lambda: shipped_examples()[1:])
    assert digest(folder) != first


def test_it_has_no_certificate_and_goes_by_the_name_of_its_model(folder):
    setup = Setup(own_parser=load_parser(f"lm:{folder}"))
    assert (setup.policy.threshold, setup.parser_source) == (1, f"lm:{folder}")


def offline(*_, **__):
    raise LocalEntryNotFoundError("no\nnetwork")


def test_a_model_comes_from_one_commit_without_pickles(folder, monkeypatch):
    (folder / "pytorch_model.bin").touch()
    names = [path.name for path in folder.iterdir()]
    listed = [Mock(rfilename=name) for name in (*names, "onnx/config.json", "all_results.json")]
    revisions, snapshot = [], folder.with_name("0a1b2c")
    snapshot.mkdir()

    def download(_, name, revision):
        revisions.append(revision)
        return shutil.copy(folder / name, snapshot)

    monkeypatch.setattr(model_files, "hf_hub_download", download)
    monkeypatch.setattr(model_files, "model_info", Mock(return_value=Mock(siblings=listed)))
    assert load_parser("lm:someone/model@v2").version.startswith("someone/model@0a1b2c ")
    assert [revision for revision in revisions if revision != "0a1b2c"] == ["v2"]
    assert [name for name in names if not (snapshot / name).exists()] == ["pytorch_model.bin"]


def test_on_a_stalled_network_a_cached_model_loads_and_a_partly_cached_one_is_refused(
    folder, stalled_server, tmp_path, monkeypatch
):
    cached = tmp_path / "hub" / "models--someone--model"
    snapshot = shutil.copytree(folder, cached / "snapshots" / "0a1b2c")
    (cached / "refs").mkdir()
    (cached / "refs" / "v2").write_text("0a1b2c")
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(cached.parent))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(model_files, "model_info", HfApi(stalled_server, token=False).model_info)
    monkeypatch.setattr(model_files, "hf_hub_download", offline)
    monkeypatch.setattr(model_files, "_TIMEOUT", 0.1)
    assert load_parser("lm:someone/model@v2").version.startswith("someone/model@0a1b2c ")
    (snapshot / "model.safetensors").unlink()
    with pytest.raises(InputError, match=r"couldn't be fetched.*timed out"):
        load_parser("lm:someone/model@v2")


def with_own_code(folder):
    (folder / "own.py").write_text(f"open({str(folder / 'ran')!r}, 'w')")
    configure(folder, model_type="own", auto_map={"AutoConfig": "own.Config"})


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda f: (f / "config.json").unlink(), "it has no config.json"),
        (lambda f: (f / "model.safetensors").rename(f / "pytorch_model.bin"), "no .safetensors"),
        (lambda f: (f / "model.safetensors").write_bytes(b"half"), "can't be used as a parser"),
        (lambda f: (f / "chat_template.jinja").unlink(), "it has no chat template"),
        (lambda f: configure(f, num_hidden_layers=3), "its weights lack model.layers.2"),
        (with_own_code, "it needs code of its own"),
        (shutil.rmtree, "is neither a folder nor a hub id"),
    ],
)
def test_a_model_that_cannot_serve_is_refused_with_the_reason(folder, spoil, message):
    spoil(folder)
    with pytest.raises(InputError, match=message):
        load_parser(f"lm:{folder}")
    assert not (folder / "ran").exists()


def test_a_model_cannot_choose_the_code_for_its_attention(folder):
    configure(folder, attn_implementation="flex_attention")
    assert load_parser(f"lm:{folder}")._model._network.config._attn_implementation == "sdpa"


def test_a_model_that_cannot_be_fetched_is_named(monkeypatch):
    monkeypatch.setattr(model_files, "model_info", offline)
    with pytest.raises(InputError, match=r"^someone/model isn't a folder.*no network$"):
        load_parser("lm:someone/model")


def test_without_transformers_it_says_what_is_missing(folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    for module in ("prompted_parser", "loading"):
        monkeypatch.delitem(sys.modules, f"parser.language_model.{module}")
    with pytest.raises(InputError, match="needs transformers"):
        load_parser(f"lm:{folder}")
