"""Gives a prompt to a chat model or to an encoder-decoder, and steps through its answer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import lru_cache
from inspect import signature
from os.path import commonprefix
from typing import Any, NamedTuple

import torch
from transformers.modeling_outputs import BaseModelOutput

from parser.language_model.prompt import Prompt
from parser.language_model.search import MOST_TOKENS, Answering, Ids
from parser.protocol import ParserError

_SENTENCE = "\ue000"  # stands for the sentence while a chat template is filled in
_KEPT_PREFIXES = 3  # the instructions, and those with each of the last two rooms


class _Output(NamedTuple):
    log_probabilities: torch.Tensor  # of the next token, with a row for each beam
    cache: Any


class LanguageModel(ABC):
    def __init__(self, network: Any, tokenizer: Any) -> None:
        self._network, self._tokenizer = network.eval(), tokenizer
        ends = network.generation_config.eos_token_id
        ends = {*(ends if isinstance(ends, list) else [ends]), tokenizer.eos_token_id}
        self.end_ids: Ids = tuple(sorted(ends - {None}))
        if not self.end_ids:
            raise ValueError("it has no token that ends an answer")
        self._spelled: dict[str, Ids] = {}
        # transformers renamed it in the course of version 5.
        is_renamed = "cache" in signature(network.forward).parameters
        self._cache_name = "cache" if is_renamed else "past_key_values"

    @abstractmethod
    def answer(self, prompt: Prompt) -> Answering: ...

    def ids_of(self, words: str) -> Ids:
        """As they stand in an answer. With a leading space, that is after another word."""
        if words not in self._spelled:
            before = "go" if words.startswith(" ") else ""
            ids = self._encode(before + words)[len(self._encode(before)) :]
            if not ids or self._tokenizer.unk_token_id in ids:
                raise ParserError(f"the model's tokenizer can't write {words.strip()!r}")
            self._spelled[words] = ids
        return self._spelled[words]

    def _run(self, cache: Any, **inputs: Any) -> _Output:
        output = self._network(**inputs, **{self._cache_name: cache}, use_cache=True)
        return _Output(output.logits[:, -1].log_softmax(-1), output[self._cache_name])

    def _encode(self, text: str, *, as_text: bool = False, framed: bool = False) -> Ids:
        """With `as_text`, a control token such as `<|im_end|>` is only its characters."""
        encode = self._tokenizer.encode
        return tuple(encode(text, add_special_tokens=framed, split_special_tokens=as_text))

    def _require_room_for(self, tokens: int) -> None:
        """Cutting a sentence short could drop a "not"."""
        most = getattr(self._network.config.get_text_config(), "max_position_embeddings", None)
        if most and tokens > most:
            raise ParserError(f"the prompt needs {tokens} tokens, and the model takes {most}")


class ChatModel(LanguageModel):
    """Each example is a turn. The attention cache of the instructions and the room is kept."""

    def __init__(self, network: Any, tokenizer: Any) -> None:
        super().__init__(network, tokenizer)
        self._cache_after = lru_cache(_KEPT_PREFIXES)(self._read)

    def answer(self, prompt: Prompt) -> Answering:
        before, after = self._rendered(prompt).split(_SENTENCE)
        start = self._encode(before)
        ids = (*start, *self._encode(prompt.sentence, as_text=True), *self._encode(after))
        self._require_room_for(len(ids) + MOST_TOKENS)
        kept = []
        for part in (prompt.instructions, prompt.room):
            upto = self._encode(before[: before.index(part) + len(part)])
            kept.append(tuple(commonprefix([start, upto])))  # noqa: RUF071 - tokens, not paths
        self._cache_after(kept[0])  # so that it is never the least recently used
        cache = deepcopy(self._cache_after(*kept))
        return _Answers(self._forward, self._forward([ids[len(kept[-1]) :]], cache))

    def _rendered(self, prompt: Prompt) -> str:
        turns = []
        for example in prompt.examples:
            turns += [("user", example.text), ("assistant", example.answer)]
        messages = [{"role": role, "content": text} for role, text in (*turns, ("user", _SENTENCE))]
        # Not every template has a system role.
        messages[0]["content"] = f"{prompt.instructions}{prompt.room}\n{messages[0]['content']}"
        text: str = self._tokenizer.apply_chat_template(
            messages, tokenize=False, add_generation_prompt=True, enable_thinking=False
        )
        return text

    def _read(self, *prefixes: Ids) -> Any:
        """The cache after the last of these. Each begins with the one before it."""
        *shorter, ids = prefixes
        cache = deepcopy(self._cache_after(*shorter)) if shorter else None
        return self._forward([ids[len(shorter[-1]) if shorter else 0 :]], cache).cache

    def _forward(self, ids: Sequence[Ids], cache: Any) -> _Output:
        return self._run(cache, input_ids=torch.tensor(ids), logits_to_keep=1)


class EncoderDecoderModel(LanguageModel):
    """Its encoder reads both ways, so nothing of a prompt can be kept for the next."""

    def answer(self, prompt: Prompt) -> Answering:
        shown = "".join(f"Sentence: {e.text}\nProgram: {e.answer}\n\n" for e in prompt.examples)
        text = f"{prompt.instructions}{prompt.room}\n{shown}Sentence: {prompt.sentence}\nProgram:"
        ids = self._encode(text, as_text=True, framed=True)
        self._require_room_for(len(ids))
        encoded = self._network.get_encoder()(input_ids=torch.tensor([ids])).last_hidden_state

        def forward(ids: Sequence[Ids], cache: Any) -> _Output:
            return self._run(
                cache,
                encoder_outputs=BaseModelOutput(encoded.expand(len(ids), -1, -1)),
                decoder_input_ids=torch.tensor(ids),
            )

        settings = self._network.generation_config
        start = (settings.decoder_start_token_id, settings.forced_bos_token_id)
        return _Answers(forward, forward([tuple(n for n in start if n is not None)], None))


class _Answers:
    def __init__(self, forward: Callable[[Sequence[Ids], Any], _Output], output: _Output) -> None:
        self._forward, self._output = forward, output

    def log_probabilities(self, beam: int, ids: Sequence[int]) -> list[float]:
        return self._output.log_probabilities[beam, list(ids)].tolist()

    def extend(self, beams: Sequence[int], ids: Sequence[int]) -> None:
        scores, cache = self._output
        if list(beams) != list(range(len(scores))):  # it copies the whole cache
            cache.reorder_cache(torch.tensor(beams))
        self._output = self._forward([(token_id,) for token_id in ids], cache)
