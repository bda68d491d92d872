"""Takes the console's own voice out of the microphone's sound, and says whose each frame is.

Every playback reaches the microphone after a delay of its own. Until that is found, frames are held
back for a moment, so that they can be cleaned once it is.
"""

import math
from collections import deque
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from console.speech.audio import FRAME, RATE, Samples
from console.speech.echo.delay import Match, best_match, delayed, excerpt
from console.speech.echo.double_talk import DoubleTalkDetector
from console.speech.echo.kalman_filter import HISTORY, LOOK_AHEAD, SPAN, EchoFilter, Power

_LONGEST_DELAY, _SHORTEST_DELAY = round(0.8 * RATE), -round(0.2 * RATE)
_MATCHES_NEEDED = 5  # the first few matches rest on too little sound to be exact
_ADDED_UNCERTAINTY = 0.005
_JUMP = 2  # samples: more than drift explains
_SLIP = 4 * FRAME
_LEAST_STRENGTH = 9.0  # of a match; a weaker one may be chance
_HELD, _HELD_AT_FIRST = 10, 20  # frames
_MATCHED_FRAMES, _RECHECK_EVERY = 12, 8
_QUIET_FRAMES = 32  # frames of playing for which the microphone must stay quiet


class Origin(Enum):
    PERSON = auto()  # whatever voice is in the frame is not the console's
    CONSOLE = auto()
    UNKNOWN = auto()  # the console's voice may be in it, and couldn't be taken out


@dataclass(frozen=True, eq=False)
class Playback:
    words: str
    samples: Samples
    asks: bool = False  # it puts a question, which a yes must wait for


@dataclass(frozen=True)
class Frame:
    samples: Samples
    origin: Origin = Origin.PERSON
    over: Playback | None = None  # what the console was saying


@dataclass
class _Track:
    """A playback on the microphone's clock, which counts samples."""

    playback: Playback
    samples: Samples
    began: int
    matches: int = 0
    arrived: float | None = None
    aligned: Samples | None = None  # shifted by the fraction in `arrived`

    def align(self, arrived: float | None) -> None:
        self.arrived = arrived
        self.aligned = None if arrived is None else delayed(self.samples, arrived % 1)

    def played(self, start: int, length: int) -> Samples:
        if self.arrived is None or self.aligned is None:
            return np.zeros(length, np.float32)
        return excerpt(self.aligned, start - math.floor(self.arrived), length)

    def ends(self, delay: int) -> float:
        """`delay` stands in until the true one is found."""
        return (self.began + delay if self.arrived is None else self.arrived) + len(self.samples)


class EchoCanceller:
    def __init__(self) -> None:
        self._tracks: list[_Track] = []
        self._recent: deque[Samples] = deque(maxlen=2 * _QUIET_FRAMES)
        self._now = self._held = 0  # samples taken, and frames of them not yet given back
        self._filter: EchoFilter | None = None
        self._double_talk = DoubleTalkDetector()
        self._background = 0.0
        self._inaudible = self._is_unexplained = False

    def play(self, playback: Playback) -> None:
        """The speaker has just been given this, or was given it before and hasn't yet begun."""
        if self._tracks and self._tracks[-1].playback is playback:
            self._tracks[-1].began = self._now
            return
        if not self._tracks and self._recent:
            self._background = float(np.percentile([f.var() for f in self._recent], 30))
        self._tracks.append(_Track(playback, playback.samples, self._now))

    def revise(self, samples: Samples) -> None:
        """The last playback was lowered or cut, and now runs like this from its start."""
        if self._tracks:
            self._tracks[-1].samples = samples
            self._tracks[-1].align(self._tracks[-1].arrived)

    def forget_room(self) -> None:
        self._filter, self._double_talk, self._inaudible = None, DoubleTalkDetector(), False
        for track in self._tracks:
            track.matches = 0
            track.align(None)

    def clean(self, heard: Samples) -> list[Frame]:
        """Takes one frame. Gives back none while it holds them, and then several."""
        self._recent.append(heard)
        self._now += FRAME
        self._held += 1
        self._tracks = [t for t in self._tracks if self._now < self._echo_ends(t)]
        if not self._tracks:
            self._double_talk.note_background(heard)
        for track in self._tracks[-2:]:  # one that was cut short may still be on its way
            if track.arrived is None:
                self._search(track)
            elif self._is_unexplained or self._now // FRAME % _RECHECK_EVERY == 0:
                self._recheck(track)
        kept = self._to_hold()
        if (
            self._held > kept
            and not self._filter
            and any(t.arrived is not None for t in self._tracks)
        ):
            self._first_filter()
            kept = LOOK_AHEAD
        frames = [self._frame(age) for age in range(self._held, kept, -1)]
        self._held -= len(frames)
        return frames

    def _echo_ends(self, track: _Track) -> float:
        if track.arrived is not None:
            return track.ends(0) + HISTORY + self._held * FRAME
        return track.ends(RATE // 4 if self._inaudible else _LONGEST_DELAY)

    def _to_hold(self) -> int:
        if not self._tracks or (self._inaudible and all(t.arrived is None for t in self._tracks)):
            return 0
        if self._tracks[-1].arrived is None:
            return _HELD
        return LOOK_AHEAD if self._filter else _HELD_AT_FIRST

    def _search(self, track: _Track) -> None:
        match = self._match(track, _MATCHED_FRAMES)
        if match.strength >= _LEAST_STRENGTH:
            track.matches += 1
            self._inaudible = False
            if track.matches == _MATCHES_NEEDED:
                self._align(track, match)
        elif _QUIET_FRAMES * FRAME <= self._now - track.began <= len(track.samples):
            loudness = np.percentile([f.var() for f in self._last(_QUIET_FRAMES // 2)], 70)
            self._inaudible |= bool(loudness <= 3 * self._background + 1e-9)

    def _recheck(self, track: _Track) -> None:
        """A speaker that ran dry goes on later than it would have, and lost samples do the opposite."""
        assert track.arrived is not None
        if self._filter is None:
            return
        match = self._match(track, _MATCHED_FRAMES // 2)
        if match.strength >= _LEAST_STRENGTH and abs(match.position - track.arrived) > _JUMP:
            self._align(track, match)

    def _align(self, track: _Track, match: Match) -> None:
        track.align(match.position)
        if self._filter:
            self._filter.add_uncertainty(_ADDED_UNCERTAINTY)

    def _match(self, track: _Track, frames: int) -> Match:
        """Its position is the time at which the track's first sample arrived."""
        heard = np.concatenate(self._last(frames))
        start = self._now - len(heard)
        first = start - track.began - _LONGEST_DELAY
        length = len(heard) + _LONGEST_DELAY - _SHORTEST_DELAY
        played = excerpt(track.samples, first - HISTORY, HISTORY + length)
        pattern = self._filter.predict(played) if self._filter else played  # the echo is sharper
        match = best_match(heard, pattern[HISTORY:])
        return Match(start - first - match.position, match.strength)

    def _first_filter(self) -> None:
        """Learns from the held frames before it cleans them, so that the first words go too."""
        heard = np.concatenate(self._last(self._held))
        played = self._played(self._now - len(heard), len(heard))
        self._filter = EchoFilter(float(heard @ heard) / (float(played @ played) + 1e-6))
        for age in range(self._held, LOOK_AHEAD, -1):
            self._step(self._filter, age)
        self._filter.add_uncertainty(_ADDED_UNCERTAINTY)

    def _step(self, echo_filter: EchoFilter, age: int) -> tuple[Samples, Power]:
        played = self._played(self._now - age * FRAME - HISTORY, SPAN)
        return echo_filter.step(played, np.concatenate(self._last(age)[: 1 + LOOK_AHEAD]))

    def _frame(self, age: int) -> Frame:
        heard, end = self._recent[-age], self._now - (age - 1) * FRAME
        tracks = [t for t in self._tracks if t.began < end]
        if not tracks:
            return Frame(heard)
        sounding = [t.playback for t in tracks if end - FRAME < t.ends(RATE // 10)]
        over = next((p for p in sounding if p.asks), sounding[-1] if sounding else None)
        origin = Origin.PERSON
        if self._filter and any(t.arrived is not None for t in tracks):
            echo, uncertainty = self._step(self._filter, age)
            residue = self._double_talk.residue(heard, echo, uncertainty)
            self._is_unexplained = residue.is_unexplained
            # Where taking the echo out adds sound, it is the estimate that is wrong.
            fits = (heard - echo).var() < 1.3 * heard.var()
            if self._is_unexplained and fits:
                residue = residue.allowing_for_slips(heard, self._echo_around(self._filter, end))
            origin = Origin.PERSON if fits and residue.is_unexplained else Origin.CONSOLE
            heard = heard - echo if fits else heard
        if origin is Origin.PERSON and _any_unfound(tracks, end) and not self._inaudible:
            return Frame(heard, Origin.UNKNOWN, over or tracks[-1].playback)
        return Frame(heard, origin, over)

    def _echo_around(self, echo_filter: EchoFilter, end: int) -> Samples:
        """Of the frame that ends then, and of as much before and after it as a slip may shift it."""
        played = self._played(end - FRAME - _SLIP - HISTORY, HISTORY + FRAME + 2 * _SLIP)
        return echo_filter.predict(played)[HISTORY:]

    def _played(self, start: int, length: int) -> Samples:
        return sum((t.played(start, length) for t in self._tracks), np.zeros(length, np.float32))

    def _last(self, frames: int) -> list[Samples]:
        return list(self._recent)[-frames:]


def _any_unfound(tracks: list[_Track], time: int) -> bool:
    """Whether a playback that hasn't been found may still sound. The last one's delay bounds it."""
    last = tracks[-1]
    if last.arrived is None:
        return True
    delay = round(last.arrived) - last.began + HISTORY
    return any(track.arrived is None and time < track.ends(delay) for track in tracks)
