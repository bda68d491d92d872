"""Whisper's forward pass, for a few seconds of sound and a tree of transcripts.

The library's own pass pads all sound to 30 s, and copies its cache for each beam. That takes several
times as long.
"""

import json
import math
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors import safe_open
from torch import Tensor
from torch.ao.nn.quantized import dynamic
from torch.nn import functional

from console.speech.audio import RATE, Samples

_WINDOW, _HOP = 400, 160  # samples
_HEAD = 64  # wide, in every size of the model
_LONGEST, _SPARE = 30 * RATE, RATE // 4

_ONE_IN = 17  # frames of the padding
Layer = Callable[[Tensor], Tensor]


@dataclass(frozen=True)
class Encoded:
    layers: list[tuple[Tensor, Tensor]]  # the keys and values for each layer of the decoder
    weights: Tensor  # the log of how many frames each stands for


class WhisperNetwork:
    """The decoder's weights have 8 bits, since fetching them is what a step waits for."""

    def __init__(self, folder: Path) -> None:
        config = json.loads((folder / "config.json").read_bytes())
        self._depths = config["encoder_layers"], config["decoder_layers"]
        self.longest_text: int = config["max_target_positions"]
        self._filters = _mel_filters(config["num_mel_bins"])
        with safe_open(folder / "model.safetensors", "pt") as file:
            stored = {name.removeprefix("model."): name for name in file.keys()}  # noqa: SIM118 - no dict
            self._weights = {name: file.get_tensor(key) for name, key in stored.items()}
        self._small: dict[str, Layer] = {}
        for name, weight in list(self._weights.items()):
            part, is_words = name.removesuffix(".weight"), "embed_tokens" in name
            if name.startswith("decoder.") and weight.ndim == 2 and "positions" not in name:
                self._small[part] = _in_8_bits(weight.float(), self._weights.get(f"{part}.bias"))
                self._weights[name] = weight.half() if is_words else torch.empty(0)
            else:
                self._weights[name] = weight.to(torch.float32, copy=True)

    def encode(self, samples: Samples) -> Encoded:
        length = min(len(samples) + _SPARE, _LONGEST)
        sound = functional.pad(torch.tensor(samples), (0, length - len(samples)))
        window = torch.hann_window(_WINDOW)
        power = torch.stft(sound, _WINDOW, _HOP, window=window, return_complex=True).abs() ** 2
        levels = (self._filters @ power[:, :-1]).clamp(min=1e-10).log10()
        x = (levels.maximum(levels.max() - 8) + 4) / 4
        for stride in (1, 2):
            kernel = self._of(f"encoder.conv{stride}")
            x = functional.gelu(functional.conv1d(x, *kernel, stride=stride, padding=1))
        x, weights = _with_padding(x.T, self._weights["encoder.embed_positions.weight"])
        for layer in (f"encoder.layers.{n}" for n in range(self._depths[0])):
            normed = self._norm(f"{layer}.self_attn_layer_norm", x)
            own = self._keys_and_values(f"{layer}.self_attn", normed)
            x = self._feed_forward(
                layer, x + self._attend(f"{layer}.self_attn", normed, own, weights)
            )
        x = self._norm("encoder.layer_norm", x)
        layers = range(self._depths[1])
        names = (f"decoder.layers.{n}.encoder_attn" for n in layers)
        return Encoded([self._keys_and_values(name, x) for name in names], weights)

    def decode(
        self,
        tokens: Sequence[int],
        sees: Tensor,
        sound: Encoded,
        earlier: list[tuple[Tensor, Tensor]],
    ) -> Tensor:
        """The states of new tokens, whose keys and values are added to `earlier`.

        `sees` has a row for each, which is true for itself and for the tokens that lead up to it.
        """
        x = self._weights["decoder.embed_tokens.weight"][list(tokens)].float()
        x += self._weights["decoder.embed_positions.weight"][sees.sum(1) - 1]
        for number, heard in enumerate(sound.layers):
            layer = f"decoder.layers.{number}"
            normed = self._norm(f"{layer}.self_attn_layer_norm", x)
            keys, values = self._keys_and_values(f"{layer}.self_attn", normed)
            for before in earlier[number : number + 1]:
                keys, values = torch.cat([before[0], keys], 2), torch.cat([before[1], values], 2)
            earlier[number : number + 1] = [(keys, values)]
            x = x + self._attend(f"{layer}.self_attn", normed, (keys, values), sees)
            normed = self._norm(f"{layer}.encoder_attn_layer_norm", x)
            x = x + self._attend(f"{layer}.encoder_attn", normed, heard, sound.weights)
            x = self._feed_forward(layer, x)
        return self._norm("decoder.layer_norm", x)

    def logits(self, states: Tensor) -> Tensor:
        return self._linear("decoder.embed_tokens", states)

    def _attend(self, name: str, x: Tensor, to: tuple[Tensor, Tensor], mask: Tensor) -> Tensor:
        queries = _by_head(self._linear(f"{name}.q_proj", x))
        mixed = functional.scaled_dot_product_attention(queries, *to, mask)
        return self._linear(f"{name}.out_proj", mixed[0].transpose(0, 1).flatten(1))

    def _keys_and_values(self, name: str, x: Tensor) -> tuple[Tensor, Tensor]:
        keys, values = (self._linear(f"{name}.{part}_proj", x) for part in "kv")
        return _by_head(keys), _by_head(values)

    def _feed_forward(self, layer: str, x: Tensor) -> Tensor:
        wide = self._linear(f"{layer}.fc1", self._norm(f"{layer}.final_layer_norm", x))
        return x + self._linear(f"{layer}.fc2", functional.gelu(wide))

    def _linear(self, name: str, x: Tensor) -> Tensor:
        small = self._small.get(name)
        return small(x) if small else functional.linear(x, *self._of(name))

    def _norm(self, name: str, x: Tensor) -> Tensor:
        return functional.layer_norm(x, x.shape[-1:], *self._of(name))

    def _of(self, name: str) -> tuple[Tensor, Tensor | None]:
        return self._weights[f"{name}.weight"], self._weights.get(f"{name}.bias")


def _with_padding(frames: Tensor, positions: Tensor) -> tuple[Tensor, Tensor]:
    """A few frames of silence stand for all of it. With none, Whisper says its sentence over and over."""
    frames = frames[:-1]  # the last has the convolution's own edge in it
    count = len(frames)
    padding = frames[-1] + positions[count:].flip(0)[::_ONE_IN]
    weights = functional.pad(torch.zeros(1, count), (0, len(padding)), value=math.log(_ONE_IN))
    return torch.cat([frames + positions[:count], padding]), weights


def _by_head(x: Tensor) -> Tensor:
    return x.view(len(x), -1, _HEAD).transpose(0, 1)[None].contiguous()


def _in_8_bits(weight: Tensor, bias: Tensor | None) -> Layer:
    scales = weight.abs().amax(1).clamp(min=1e-8) / 127
    with warnings.catch_warnings(action="ignore"):  # torch has deprecated this, and offers no other
        layer = dynamic.Linear(1, 1)  # type: ignore[no-untyped-call]
        zeros = torch.zeros(len(weight), dtype=torch.long)
        small = torch.quantize_per_channel(weight, scales, zeros, 0, torch.qint8)
        layer.set_weight_bias(small, None if bias is None else bias.float())
    return layer


def _mel_filters(count: int) -> Tensor:
    from transformers.audio_utils import mel_filter_bank  # noqa: PLC0415 - slow to import

    bank = mel_filter_bank(_WINDOW // 2 + 1, count, 0, RATE / 2, RATE, "slaney", "slaney")
    return torch.tensor(bank.T, dtype=torch.float32)
