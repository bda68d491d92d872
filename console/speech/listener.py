"""Cuts a stream of sound into utterances. The microphone and clips both come this way."""

import re
import uuid
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import soundfile

from console.dialogue.hearing import heard_reply
from console.dialogue.replies import HALTING, Reply
from console.dialogue.utterance import Hearing, Source, Utterance
from console.speech.activity import FRAME, FRAME_SECONDS, Detector
from console.speech.audio import MAX_SECONDS, RATE, Samples
from console.speech.recogniser import Recogniser

WAKE_WORD = "robot"
_WAKE = re.compile(rf"(?:(?:hey|ok|okay) )?{WAKE_WORD}s?\b ?")
_LEAD_IN = 12  # frames kept from before the voice was noticed
_PAUSE, _PAUSE_AFTER_ECHO = 0.5, 0.25  # seconds of quiet that end an utterance
_LULL = 2  # frames of quiet after which a lone word may be over
_ONSET, _GOING_ON = 0.5, 0.35


@dataclass(frozen=True)
class Situation:
    """How things stood when a piece of sound was captured."""

    held: bool = False  # push-to-talk is down, so no pause ends the utterance
    own_words: str | None = None  # the console is talking: only a stop counts
    needs_wake_word: bool = False


@dataclass(frozen=True)
class Partial:
    text: str


class Listener:
    def __init__(self, recogniser: Recogniser, keep_in: Path | None = None) -> None:
        self.recogniser, self.keep_in = recogniser, keep_in
        self._detector = Detector()
        self._spare: Samples = np.zeros(0, np.float32)
        self._lead_in: deque[Samples] = deque(maxlen=_LEAD_IN)
        self._frames: list[Samples] = []
        self._quiet = 0  # frames
        self._began = Situation()
        self._tainted = self._stopped = False

    def hear(self, samples: Samples, now: Situation) -> Iterator[Partial | Utterance]:
        sound = np.concatenate([self._spare, samples])
        whole = len(sound) - len(sound) % FRAME
        self._spare = sound[whole:]
        for start in range(0, whole, FRAME):
            yield from self._hear_frame(sound[start : start + FRAME], now)

    def hear_whole(self, samples: Samples) -> Utterance:
        """A clip: as if push-to-talk were held for all of it."""
        self._detector.reset()
        self._lead_in.clear()
        self._spare = self._spare[:0]
        heard = [*self.hear(np.pad(samples, (0, RATE // 4)), Situation(held=True)), *self.end()]
        silence = Utterance("", Source.VOICE, fault="I heard no words in that.")
        return next((each for each in heard if isinstance(each, Utterance)), silence)

    def end(self) -> Iterator[Partial | Utterance]:
        """Ends the utterance, if one has begun."""
        frames, self._frames = self._frames, []
        if not frames:
            return
        hearing = self.recogniser.finish()
        yield Partial("")
        if hearing is None or self._stopped:
            return
        reply = heard_reply(hearing)
        # Even its end alone could be "...slice it" after a "don't".
        if self._tainted and reply is not Reply.STOP:
            return
        woken = reply in HALTING or _WAKE.match(hearing.alternatives[0][0])
        if self._began.needs_wake_word and not woken:
            return
        alternatives = tuple(
            (_without_wake_word(text), share) for text, share in hearing.alternatives
        )
        if alternatives[0][0]:
            yield Utterance(
                alternatives[0][0],
                Source.VOICE,
                replace(hearing, alternatives=alternatives, audio=self._kept(frames)),
            )

    def drop(self) -> None:
        self._frames = []
        self._lead_in.clear()

    def _hear_frame(self, frame: Samples, now: Situation) -> Iterator[Partial | Utterance]:
        voiced = self._detector.speech_probability(frame) >= (_GOING_ON if self._frames else _ONSET)
        if not self._frames and not voiced:
            self._lead_in.append(frame)
            return
        if not self._frames:
            frame = np.concatenate([*self._lead_in, frame])
            self._lead_in.clear()
            self._began, self._tainted, self._stopped = now, False, False
            self.recogniser.begin(now.own_words or "")
        self._frames.append(frame)
        self._tainted |= now.own_words is not None
        self._quiet = 0 if voiced else self._quiet + 1
        partial = self.recogniser.feed(frame)
        if not self._stopped and self.recogniser.heard_stop(in_a_lull=self._quiet == _LULL):
            self._stopped = True
            yield Utterance(
                "stop", Source.VOICE, Hearing(self.recogniser.name, (("stop", 1.0), (partial, 0.0)))
            )
        elif partial and not self._tainted:
            yield Partial(partial)
        if len(self._frames) * FRAME_SECONDS > MAX_SECONDS + 0.5:
            yield from self._overrun()
        elif not now.held and self._quiet * FRAME_SECONDS >= (
            _PAUSE_AFTER_ECHO if self._tainted else _PAUSE
        ):
            yield from self.end()

    def _overrun(self) -> Iterator[Utterance]:
        """Nothing of it counts, up to the next pause; but a stop is still heard."""
        if not self._tainted and not self._began.needs_wake_word:
            yield Utterance(
                "",
                Source.VOICE,
                fault=f"That was over {MAX_SECONDS} seconds. Please make it shorter.",
            )
        self._frames, self._tainted, self._stopped = self._frames[-1:], True, False
        self.recogniser.begin()
        self.recogniser.feed(self._frames[0])

    def _kept(self, frames: list[Samples]) -> str | None:
        if self.keep_in is None:
            return None
        name = f"{uuid.uuid4().hex}.flac"
        try:
            self.keep_in.mkdir(parents=True, exist_ok=True)
            soundfile.write(self.keep_in / name, np.concatenate(frames), RATE)
        except (OSError, soundfile.SoundFileError):
            return None  # the words may be a stop, so they go on without their sound
        return f"{self.keep_in.name}/{name}"


def _without_wake_word(text: str) -> str:
    return text[wake.end() :] if (wake := _WAKE.match(text)) else text
