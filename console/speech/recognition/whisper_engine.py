"""Whisper, through transformers. It hears an utterance only once it has ended."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import WhisperForConditionalGeneration, WhisperProcessor
from transformers.generation.utils import GenerationMixin
from transformers.utils import logging

from console.english.set_phrases import PlainWords
from console.english.utterance import Hearing
from console.speech.audio import RATE, Samples

_BEAMS, _MOST_TOKENS = 4, 100


class WhisperRecogniser:
    name, streams = "whisper", False

    def __init__(self, folder: Path) -> None:
        logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        self._processor: Any = WhisperProcessor.from_pretrained(folder, local_files_only=True)
        self._model: Any = WhisperForConditionalGeneration.from_pretrained(
            folder, local_files_only=True, use_safetensors=True, dtype=torch.float32
        )
        multilingual = getattr(self._model.generation_config, "is_multilingual", False)
        prompt = [
            "<|startoftranscript|>",
            *(["<|en|>", "<|transcribe|>"] if multilingual else []),
            "<|notimestamps|>",
        ]
        self._prompt = torch.tensor([self._processor.tokenizer.convert_tokens_to_ids(prompt)])
        self._chunks: list[Samples] = []

    def expect(self, phrases: Sequence[str]) -> None:
        """It has no word list."""

    def begin(self, own_words: str = "", *, masked: bool = False) -> None:  # noqa: ARG002 - only a word list needs them
        self._chunks = []

    def feed(self, samples: Samples) -> str:
        self._chunks.append(samples)
        return ""

    def heard_stop(self, *, in_a_lull: bool) -> bool:  # noqa: ARG002 - it has no partial results
        return False

    @torch.inference_mode()
    def finish(self) -> Hearing | None:
        features = self._processor(
            np.concatenate(self._chunks), sampling_rate=RATE, return_tensors="pt"
        )
        # Whisper's own `generate` repeats the best beam instead of returning the others.
        out: Any = GenerationMixin.generate(
            self._model, input_features=features.input_features, decoder_input_ids=self._prompt,
            num_beams=_BEAMS, num_return_sequences=_BEAMS, max_new_tokens=_MOST_TOKENS, length_penalty=0.0,
            return_dict_in_generate=True, output_scores=True,
        )  # fmt: skip
        texts = self._processor.batch_decode(out.sequences, skip_special_tokens=True)
        shares = defaultdict[str, float](float)
        for text, share in zip(texts, out.sequences_scores.softmax(0).tolist(), strict=True):
            shares[str(PlainWords.of(text))] += share  # its punctuation is a guess
        ranked = sorted(shares, key=lambda text: -shares[text])
        if not ranked[0]:
            return None
        steps = self._model.compute_transition_scores(out.sequences, out.scores, out.beam_indices)
        alternatives = tuple((text, round(shares[text], 4)) for text in ranked)
        return Hearing(self.name, alternatives, round(steps[0].min().exp().item(), 4))
