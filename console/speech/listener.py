"""Cuts a stream of sound into utterances. The microphone and clips both come this way."""

import logging
import uuid
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import soundfile

from console.english.utterance import Hearing, Source, Utterance
from console.faults import report_fault
from console.speech.audio import FRAME, FRAME_SECONDS, MAX_SECONDS, RATE, Samples
from console.speech.echo.canceller import EchoCanceller, Frame, Origin
from console.speech.recognition.expected import Expected
from console.speech.recognition.recogniser import Recogniser
from console.speech.second_hearing import StrongRecogniser, heard_again, is_in_doubt
from console.speech.speech_events import Partial, Recording, Speaking, SpeechEvent
from console.speech.turns import Situation, Turn, Unheeded
from console.speech.voice_activity import Detector
from robot_sim.files import create_private

_LEAD_IN = 12  # frames kept from before the voice was noticed
_PAUSE, _PAUSE_AFTER_ECHO = 0.5, 0.25  # seconds of quiet that end an utterance
_PROBABLY_OVER = 10  # frames of quiet after which the rest of the pause is used for decoding
_LULL = 2  # frames of quiet after which a lone word may be over
_ONSET, _GOING_ON, _CERTAIN = 0.5, 0.35, 0.95  # probabilities of speech
_SOFT_SOUNDS = 4  # frames for which a person's voice may sink below the console's
_SURE, _SURE_OVER_ECHO = 3, 4  # voiced frames; fewer may be a knock, or leftover echo
_SYLLABLE = 8  # frames within which those must fall, so that stray ones don't add up


@dataclass
class _Speech:
    """The utterance in progress."""

    turn: Turn
    frames: list[Samples] = field(default_factory=list)
    # Whether each of the last frames was a person's voice for certain, and the most that have been.
    lately: deque[bool] = field(default_factory=lambda: deque(maxlen=_SYLLABLE))
    voiced: int = 0
    quiet: int = 0  # frames since the last voice
    echoing: bool = False  # some of the console's voice was taken out of it
    no_clatter: bool = False  # the detector has been certain, or the recogniser has found a word
    announced: bool = False
    early: Hearing | None = None  # decoded during the pause, and good unless the voice comes back
    resumed: bool = False  # it has come back once
    discarded: bool = False  # it has given a stop, or has run over the limit

    @property
    def is_long_enough(self) -> bool:
        return self.voiced >= (_SURE_OVER_ECHO if self.echoing else _SURE)


class Listener:
    def __init__(
        self,
        recogniser: Recogniser,
        keep_in: Path | None = None,
        second: StrongRecogniser | None = None,
    ) -> None:
        self.recogniser, self.keep_in, self.second = recogniser, keep_in, second
        self.warn: Callable[[str], object] = logging.getLogger(__name__).warning  # from any thread
        self.echo = EchoCanceller()
        self._detector = Detector()
        self._spare: Samples = np.zeros(0, np.float32)
        self._lead_in: deque[Samples] = deque(maxlen=_LEAD_IN)
        self._speech: _Speech | None = None
        self._since_person = 0  # frames

    def warm_up(self, expected: Expected = Expected()) -> None:  # noqa: B008 - frozen
        """The first sound takes longest. A first model that loads but can't decode raises here."""
        quiet = np.zeros(RATE // 4, np.float32)
        self.hear_whole(quiet, expected)
        self.recogniser.begin()
        self.recogniser.feed(quiet)
        self.recogniser.finish()
        try:
            if self.second:
                self.second.hear(quiet, expected)
        except Exception as error:  # noqa: BLE001 - the first model is enough
            self.second = None
            self.warn(f"Voice works without the second model, since {report_fault(error)}.")

    def hear(self, samples: Samples, now: Situation) -> Iterator[SpeechEvent]:
        if self._speech is None and not now.moving:
            self.recogniser.expect(now.expected)
        sound = np.concatenate([self._spare, samples])
        whole = len(sound) - len(sound) % FRAME
        self._spare = sound[whole:]
        for start in range(0, whole, FRAME):
            for frame in self.echo.clean(sound[start : start + FRAME]):
                yield from self._hear_frame(frame, now)

    def hear_whole(self, samples: Samples, expected: Expected = Expected()) -> Utterance:  # noqa: B008 - frozen
        """A clip: as if push-to-talk were held for all of it."""
        self._detector.reset()
        self._lead_in.clear()
        self._spare = self._spare[:0]
        # Without silence before it, the first sound of a trimmed clip is lost: "put" becomes "the".
        padded = np.pad(samples, (RATE // 2, RATE // 4))
        events = [*self.hear(padded, Situation(held=True, expected=expected)), *self.end()]
        heard = [self.hear_again(e) if isinstance(e, Recording) else e for e in events]
        silence = Utterance("", Source.VOICE, fault="I heard no words in that.")
        return next((each for each in heard if isinstance(each, Utterance)), silence)

    def hear_again(self, recording: Recording) -> Utterance | Unheeded | None:
        """It is slow, so another thread may do it while the listening goes on."""
        assert self.second
        try:
            recording = heard_again(recording, self.second)
        except Exception as error:  # noqa: BLE001 - the first hearing stands
            self.warn(f"I heard that only once, since {report_fault(error)}.")
        return self._heeded(recording)

    def end(self) -> Iterator[SpeechEvent]:
        """Ends the utterance, if one has begun."""
        speech, self._speech = self._speech, None
        if speech is None:
            return
        is_a_person = speech.announced or speech.turn.mixed or not speech.echoing
        hearing = (
            (speech.early or self.recogniser.finish())
            if is_a_person and not speech.discarded
            else None
        )
        yield Partial("")
        spoken_for = (len(speech.frames) - speech.quiet) * FRAME_SECONDS
        recording = Recording(np.concatenate(speech.frames), spoken_for, speech.turn, hearing)
        spoke = speech.announced or (speech.is_long_enough and hearing is not None)
        if self.second and spoke and not speech.discarded and is_in_doubt(recording):
            yield recording
        elif (heard := self._heeded(recording)) and (spoke or not isinstance(heard, Unheeded)):
            yield heard
        if speech.announced:
            yield Speaking(now=False)

    def drop(self) -> Iterator[SpeechEvent]:
        """Nothing of the utterance counts."""
        if self._speech:
            self._speech.discarded = True
        self._lead_in.clear()
        return self.end()

    def start_afresh(self) -> Iterator[SpeechEvent]:
        """For another microphone, which the console's voice reaches by another way."""
        self.echo.forget_room()
        return self.drop()

    def _heeded(self, recording: Recording) -> Utterance | Unheeded | None:
        heeded = recording.hearing and recording.turn.heeded(recording.hearing)
        if not isinstance(heeded, Hearing):
            return heeded
        heeded = replace(heeded, audio=self._kept(recording.sound))
        return Utterance(heeded.text, Source.VOICE, heeded) if heeded.text else None

    def _hear_frame(self, frame: Frame, now: Situation) -> Iterator[SpeechEvent]:
        self._since_person = self._since_person + 1 if frame.origin is Origin.CONSOLE else 0
        probability = self._detector.speech_probability(frame.samples)
        voiced = probability >= (_GOING_ON if self._speech else _ONSET)
        voiced &= self._since_person <= _SOFT_SOUNDS
        samples = frame.samples
        if self._speech is None:
            if not voiced:
                self._lead_in.append(samples)
                return
            samples = np.concatenate([*self._lead_in, samples])
            self._lead_in.clear()
            self._speech = _Speech(Turn(now))
            own_words = frame.over.words if frame.over and frame.origin is Origin.UNKNOWN else ""
            self.recogniser.begin(own_words, masked=frame.over is not None and not own_words)
        speech = self._speech
        speech.frames.append(samples)
        self._note(speech, frame, now, voiced=voiced)
        speech.no_clatter |= probability >= _CERTAIN or now.held or speech.echoing
        if not speech.announced and speech.is_long_enough and speech.no_clatter:
            speech.announced = True
            yield Speaking(now=True)
        if speech.early and voiced:
            speech.early, speech.resumed = None, True
            self.recogniser.begin()
            samples = np.concatenate(speech.frames)
        if not speech.early:
            yield from self._recognise(speech, samples, now)
        pause = _PAUSE_AFTER_ECHO if speech.turn.mixed else _PAUSE
        if len(speech.frames) * FRAME_SECONDS > MAX_SECONDS + 0.5:
            yield from self._overrun(speech)
        elif not now.held and speech.quiet * FRAME_SECONDS >= pause:
            yield from self.end()
        elif speech.quiet == _PROBABLY_OVER and self._may_decode_early(speech, now):
            speech.early = self.recogniser.finish()

    def _may_decode_early(self, speech: _Speech, now: Situation) -> bool:
        """If the voice comes back all is decoded again, and a stop must never wait for that."""
        hurried = now.moving or now.held or speech.echoing or speech.turn.mixed
        return self.recogniser.streams and not (hurried or speech.resumed or speech.discarded)

    @staticmethod
    def _note(speech: _Speech, frame: Frame, now: Situation, *, voiced: bool) -> None:
        speech.quiet = 0 if voiced else speech.quiet + 1
        speech.echoing |= frame.over is not None or frame.origin is not Origin.PERSON
        if now.held and speech.turn.began.needs_key and len(speech.frames) <= _LEAD_IN:
            speech.turn = replace(speech.turn, began=now)  # the key came a moment after the voice
        speech.lately.append(voiced and frame.origin is Origin.PERSON)
        speech.voiced = max(speech.voiced, sum(speech.lately))
        if voiced:
            speech.turn = replace(
                speech.turn,
                over=speech.turn.over or frame.over,
                mixed=speech.turn.mixed or frame.origin is Origin.UNKNOWN,
            )

    def _recognise(
        self, speech: _Speech, samples: Samples, now: Situation
    ) -> Iterator[SpeechEvent]:
        partial = self.recogniser.feed(samples)
        speech.no_clatter |= bool(partial)
        in_a_lull = speech.quiet == _LULL
        # To a robot that is still, "stop" may be the start of "stop the centrifuge".
        urgent = now.moving or speech.turn.mixed or (in_a_lull and len(partial.split()) <= 1)
        human = speech.turn.mixed or not speech.echoing or speech.voiced >= _SURE
        if (
            urgent
            and human
            and not speech.discarded
            and self.recogniser.heard_stop(in_a_lull=in_a_lull)
        ):
            speech.discarded = True
            hearing = Hearing(self.recogniser.name, (("stop", 1.0), (partial, 0.0)))
            yield Utterance("stop", Source.VOICE, hearing)
        elif partial and speech.announced and not speech.turn.began.needs_key:
            yield Partial(partial)

    def _overrun(self, speech: _Speech) -> Iterator[Utterance]:
        """Nothing of it counts, up to the next pause; but a stop is still heard."""
        began = speech.turn.began
        if not (speech.turn.mixed or began.needs_wake_word or began.needs_key):
            fault = f"That was over {MAX_SECONDS} seconds. Please make it shorter."
            yield Utterance("", Source.VOICE, fault=fault)
        speech.frames, speech.discarded, speech.early = speech.frames[-1:], False, None
        speech.turn = replace(speech.turn, mixed=True)
        self.recogniser.begin()
        self.recogniser.feed(speech.frames[0])

    def _kept(self, sound: Samples) -> str | None:
        if self.keep_in is None:
            return None
        name = f"{uuid.uuid4().hex}.flac"
        try:
            self.keep_in.mkdir(0o700, parents=True, exist_ok=True)
            create_private(self.keep_in / name)
            soundfile.write(self.keep_in / name, sound, RATE)
        except (OSError, soundfile.SoundFileError):
            return None  # the words may be a stop, so they go on without their sound
        return f"{self.keep_in.name}/{name}"
