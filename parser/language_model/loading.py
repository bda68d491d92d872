"""Loads a model and its tokenizer through transformers, without running any code of the model's."""

from typing import Any

import torch
from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoTokenizer
from transformers.utils import logging

from parser.language_model.model_files import ModelFiles
from parser.language_model.models import ChatModel, EncoderDecoderModel, LanguageModel
from robot_sim.files import InputError

_LOCAL: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}


def load_model(files: ModelFiles) -> LanguageModel:
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        return _load(files)
    except Exception as error:  # a model's files can be wrong in any way
        why = " ".join(str(error).split()) or "no reason was given"
        if "trust_remote_code" in why:
            why = "it needs code of its own, which is never run"
        raise InputError(f"{files.name} can't be used as a parser: {why[:400]}") from error


def _load(files: ModelFiles) -> LanguageModel:
    config = AutoConfig.from_pretrained(files.folder, **_LOCAL)
    tokenizer: Any = AutoTokenizer.from_pretrained(files.folder, **_LOCAL)
    if not config.is_encoder_decoder and not tokenizer.chat_template:
        raise ValueError("it has no chat template; choose an instruction-tuned model")
    loader: Any = AutoModelForSeq2SeqLM if config.is_encoder_decoder else AutoModelForCausalLM
    network, report = loader.from_pretrained(
        files.folder,
        attn_implementation=None,  # a config may name a kernel on the hub, which is code
        use_safetensors=True,
        dtype=torch.float32,
        output_loading_info=True,
        **_LOCAL,
    )
    if report["missing_keys"]:  # transformers would fill them with random numbers
        raise ValueError(f"its weights lack {min(report['missing_keys'])}")
    return (EncoderDecoderModel if config.is_encoder_decoder else ChatModel)(network, tokenizer)
