"""Vosk: streaming recognition with alternatives.

Commands are recognised freely, since a word list forces speech into it and can swallow a "not".
A second decoder with a short list runs beside it, and is believed only about a lone yes, no or stop.
"""

import json
import math
import re
from pathlib import Path

import vosk

from console.session.replies import Reply, read_reply
from console.session.utterance import Hearing
from console.speech.audio import RATE, Samples, pcm

_ALTERNATIVES = 5
_REPLIES = ("yes", "no", "stop")
_DECOYS = (
    "[unk]",
    "stove",
    "drop",
    "top",
    "pot",
    "soap",
    "spot",
    "stuff",
    "step",
    "start",
    "store",
    "go",
    "guess",
    "less",
)
_SURE = 0.9
_LONGEST_REPLY = 2  # words, as the free decoder hears them


class VoskRecogniser:
    name, streams = "vosk", True

    def __init__(self, folder: Path) -> None:
        vosk.SetLogLevel(-2)
        self._model = vosk.Model(str(folder))
        self._free = vosk.KaldiRecognizer(self._model, RATE)
        self._free.SetMaxAlternatives(_ALTERNATIVES)
        self.begin()

    def begin(self, own_words: str = "") -> None:
        self._free.Reset()
        # With the console's own words on the list, its voice is heard as them and not as a stop.
        words = {*_REPLIES, *_DECOYS, *re.findall(r"[a-z']+", own_words.lower())}
        self._listed = vosk.KaldiRecognizer(self._model, RATE, json.dumps(sorted(words)))
        self._listed.SetWords(enable_words=True)
        self._texts, self._words = [("", 0.0)], list[tuple[str, float]]()
        self._partial = self._listed_partial = ""

    def feed(self, samples: Samples) -> str:
        data = pcm(samples)
        if self._free.AcceptWaveform(data):
            self._add_texts(self._free.Result())
        self._partial = f"{self._texts[0][0]} {_partial(self._free)}".strip()
        if len(self._partial.split()) <= _LONGEST_REPLY:
            if self._listed.AcceptWaveform(data):
                self._add_words(self._listed.Result())
            self._listed_partial = _partial(self._listed)
        return self._partial

    def heard_stop(self) -> bool:
        lone = (
            self._listed_partial == "stop" and not self._words and len(self._partial.split()) <= 1
        )
        return "stop" in self._partial.split() or (
            lone and self._partial in ("", "stuff", "stopped", "start", "top")
        )

    def finish(self) -> Hearing | None:
        self._add_texts(self._free.FinalResult())
        self._add_words(self._listed.FinalResult())
        weights = [(text, math.exp(score - self._texts[0][1])) for text, score in self._texts]
        total = sum(weight for _, weight in weights)
        alternatives = tuple((text, round(weight / total, 4)) for text, weight in weights)
        if reply := self._lone_reply([text for text, _ in alternatives]):
            return Hearing(
                self.name,
                ((reply, 1.0), *((text, 0.0) for text, _ in alternatives if text != reply)),
            )
        return Hearing(self.name, alternatives, alternatives[0][1]) if alternatives[0][0] else None

    def _lone_reply(self, texts: list[str]) -> str | None:
        """A yes needs both decoders. For a no or a stop, the list is enough."""
        if len(self._words) != 1 or len(texts[0].split()) > _LONGEST_REPLY:
            return None
        (word, confidence), freely = self._words[0], read_reply(texts[0])
        if word == "yes":
            alone = len(texts[0].split()) <= 1 and freely in (None, Reply.YES)
            return word if confidence >= _SURE and alone and "yes" in texts else None
        meaningful = freely not in (None, Reply.YES) or (
            len(texts[0].split()) > 1 and texts[0].startswith("no ")
        )
        return word if word in _REPLIES and confidence >= 0.6 and not meaningful else None

    def _add_texts(self, result: str) -> None:
        found = [
            (a["text"].strip(), a["confidence"]) for a in json.loads(result).get("alternatives", [])
        ]
        joined = [
            (f"{a} {b}".strip(), x + y) for a, x in self._texts for b, y in found or [("", 0.0)]
        ]
        self._texts = sorted(joined, key=lambda scored: -scored[1])[:_ALTERNATIVES]

    def _add_words(self, result: str) -> None:
        self._words += [
            (word["word"], word["conf"]) for word in json.loads(result).get("result", [])
        ]


def _partial(decoder: vosk.KaldiRecognizer) -> str:
    return str(json.loads(decoder.PartialResult()).get("partial", ""))
