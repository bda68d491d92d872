"""Vosk: streaming recognition with alternatives, by three decoders on one model.

A word list forces speech into it and can swallow a "not", so a free decoder is always consulted. A second
one knows the language of commands. A third has a short list, and is believed only about a lone reply.
A large model ignores word lists, so it has the free decoder alone, and nothing there vouches for a yes.
"""

import json
import re
from pathlib import Path

import vosk

from console.english.reading import read
from console.english.replies import Reply
from console.english.utterance import Hearing
from console.speech.audio import RATE, Samples, SpeechError, pcm
from console.speech.recognition.ascii_paths import openable
from console.speech.recognition.expected import Expected
from console.speech.recognition.models import takes_word_lists
from console.speech.recognition.transcripts import MOST, Ranking, Shares, pooled, shares
from console.speech.recognition.word_pairs import command_phrases

_REPLIES = ("yes", "no", "stop")
_ENGLISH = (*_REPLIES, "knife", "which", "kitchen")
_DECOYS = (
    "[unk]", "stove", "drop", "top", "pot", "soap", "spot", "stuff", "step", "start", "store", "chop",
    "go", "guess", "less",
)  # fmt: skip
_STOP_MISHEARD = ("", "stuff", "stopped", "start", "top")
_STOP_MASKED = {"top", "stuff", "step"}  # what is left of it without its softest sounds
_SURE_OF_YES, _SURE_OF_OTHERS = 0.9, 0.6
_LONGEST_REPLY = 2  # words, as the free decoder hears them


def load_vosk(folder: Path) -> "VoskRecogniser | FreeVoskRecogniser":
    vosk.SetLogLevel(-2)
    with openable(folder) as path:
        model = vosk.Model(str(path))
    if any(model.vosk_model_find_word(word) < 0 for word in _ENGLISH):
        raise SpeechError("it isn't a model for English")
    return VoskRecogniser(model) if takes_word_lists(folder) else FreeVoskRecogniser(model)


class FreeVoskRecogniser:
    name, streams = "vosk", True

    def __init__(self, model: vosk.Model) -> None:
        self._free = _Transcriber(vosk.KaldiRecognizer(model, RATE))
        self.begin()

    def expect(self, expected: Expected) -> None:
        """It has no word list."""

    def begin(self, own_words: str = "", *, masked: bool = False) -> None:  # noqa: ARG002 - only a word list needs them
        self._free.begin()

    def feed(self, samples: Samples) -> str:
        self._free.feed(pcm(samples))
        return self._free.partial()

    def heard_stop(self, *, in_a_lull: bool) -> bool:  # noqa: ARG002 - only a word list needs it
        return "stop" in self._free.partial().split()

    def finish(self) -> Hearing | None:
        return _hearing(shares(self._free.finish()))


class VoskRecogniser:
    name, streams = "vosk", True

    def __init__(self, model: vosk.Model) -> None:
        self._model = model
        self._free = _Transcriber(vosk.KaldiRecognizer(self._model, RATE))
        self._phrases: tuple[str, ...] | None = None
        self.expect(Expected())
        self.begin()

    def expect(self, expected: Expected) -> None:
        if (phrases := expected.phrases) != self._phrases:
            self._phrases, language = phrases, json.dumps([*command_phrases(), *phrases])
            self._expecting = _Transcriber(vosk.KaldiRecognizer(self._model, RATE, language))

    def begin(self, own_words: str = "", *, masked: bool = False) -> None:
        self._free.begin()
        self._expecting.begin()
        # With the console's own words on the list, its voice is heard as them and not as a stop.
        words = {*_REPLIES, *_DECOYS, *re.findall(r"[a-z']+", own_words.lower())}
        words -= _STOP_MASKED if masked else set()
        self._masked = masked
        self._listed = vosk.KaldiRecognizer(self._model, RATE, json.dumps(sorted(words)))
        self._listed.SetWords(enable_words=True)
        self._words: list[tuple[str, float]] = []
        self._partial = self._listed_partial = ""
        self._only_stop = bool(own_words)

    def feed(self, samples: Samples) -> str:
        data = pcm(samples)
        self._free.feed(data)
        if not self._only_stop:
            self._expecting.feed(data)
        self._partial = self._free.partial()
        if len(self._partial.split()) <= _LONGEST_REPLY:
            if self._listed.AcceptWaveform(data):
                self._add_words(self._listed.Result())
            self._listed_partial = _partial(self._listed)
        return self._partial

    def heard_stop(self, *, in_a_lull: bool) -> bool:
        if "stop" in self._partial.split():
            return True
        vague = self._masked and in_a_lull and len(self._partial.split()) <= _LONGEST_REPLY
        if self._partial not in _STOP_MISHEARD and not vague:
            return False
        if in_a_lull and not self._words:  # partial results lag behind the sound
            self._add_words(self._listed.FinalResult())
            return self._lone_reply([self._partial]) == "stop"
        return self._listed_partial == "stop" and not self._words

    def finish(self) -> Hearing | None:
        self._add_words(self._listed.FinalResult())
        free = self._free.finish()
        texts = [text for text, _ in shares(free)]
        if reply := self._lone_reply(texts):
            return Hearing(self.name, ((reply, 1.0), *((t, 0.0) for t in texts if t != reply)))
        return _hearing(pooled(free, self._expecting.finish()))

    def _lone_reply(self, texts: list[str]) -> str | None:
        """A yes needs both decoders. For a no or a stop, the list is enough."""
        stray_word = len(texts[0].split()) <= 1 and not read(texts[0]).reply
        listed = [word for word, _ in self._words]
        if self._masked and stray_word and ("stop" in texts or listed == ["stop"]):
            return "stop"
        if len(self._words) != 1 or len(texts[0].split()) > _LONGEST_REPLY:
            return None
        (word, confidence), freely = self._words[0], read(texts[0]).reply
        if word == "yes":
            alone = len(texts[0].split()) <= 1 and freely in (None, Reply.YES)
            return word if confidence >= _SURE_OF_YES and alone and "yes" in texts else None
        if word in _STOP_MISHEARD and "stop" in texts:
            return "stop"
        meaningful = freely not in (None, Reply.YES) or (
            len(texts[0].split()) > 1 and texts[0].startswith("no ")
        )
        sure = word in _REPLIES and confidence >= _SURE_OF_OTHERS
        return word if sure and not meaningful else None

    def _add_words(self, result: str) -> None:
        self._words += [
            (word["word"], word["conf"]) for word in json.loads(result).get("result", [])
        ]


class _Transcriber:
    """Ranks transcripts of a whole utterance, where Vosk ends one at each pause of its own."""

    def __init__(self, decoder: vosk.KaldiRecognizer) -> None:
        self._decoder = decoder
        self._decoder.SetMaxAlternatives(MOST)
        self._ranking: Ranking = []

    def begin(self) -> None:
        self._decoder.Reset()
        self._ranking = [("", 0.0)]

    def feed(self, data: bytes) -> None:
        if self._decoder.AcceptWaveform(data):
            self._extend(self._decoder.Result())

    def partial(self) -> str:
        return f"{self._ranking[0][0]} {_partial(self._decoder)}".strip()

    def finish(self) -> Ranking:
        self._extend(self._decoder.FinalResult())
        return self._ranking

    def _extend(self, result: str) -> None:
        found = [
            (a["text"].strip(), a["confidence"]) for a in json.loads(result).get("alternatives", [])
        ]
        joined = [
            (f"{a} {b}".strip(), x + y) for a, x in self._ranking for b, y in found or [("", 0.0)]
        ]
        self._ranking = sorted(joined, key=lambda scored: -scored[1])[:MOST]


def _hearing(alternatives: Shares) -> Hearing | None:
    text, share = alternatives[0]
    return Hearing("vosk", alternatives, share) if text else None


def _partial(decoder: vosk.KaldiRecognizer) -> str:
    return str(json.loads(decoder.PartialResult()).get("partial", ""))
