"""Runs second hearings on a thread of their own, so that the microphone never waits for one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from console.english.grammar.clauses import Mood
from console.english.said import Said
from console.english.utterance import Utterance
from console.speech.turns import Situation, Unheeded, halts
from console.window.widgets.worker import Worker

Heard = Utterance | Unheeded | None


def _holds_back(utterance: Utterance) -> bool:
    said = Said.of(utterance)
    moods = {request.mood for request in said.reading.sentence.requests}
    return halts(said) or moods == {Mood.NEGATED}


class SecondHearings(QObject):
    heard = Signal(object, object)  # what came of one, and how things stood when it was spoken
    failed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = Worker(self)
        # Each by its number. Those up to `_overtaken` count only if they hold the robot back.
        self._begun = self._done = self._overtaken = self._dropped = 0

    @property
    def busy(self) -> bool:
        return self._done < self._begun

    def add(self, hear: Callable[[], Heard], began: Situation) -> None:
        """They come out in the order in which they were spoken."""
        self._begun += 1
        number = self._begun
        self._worker.run(
            lambda: hear() if number > self._dropped else None,
            partial(self._deliver, number, began),
            partial(self._fail, number),
        )

    def overtake(self) -> None:
        """A person has given some other input since, or has changed the scene."""
        self._overtaken = self._begun

    def drop(self) -> None:
        self._done = self._dropped = self._begun

    def close(self) -> None:
        self.drop()
        self._worker.close()

    def _deliver(self, number: int, began: Situation, heard: Heard) -> None:
        if number <= self._dropped:
            return
        self._done = number
        if number <= self._overtaken and isinstance(heard, Utterance) and not _holds_back(heard):
            heard = Unheeded.OVERTAKEN
        self.heard.emit(heard, began)

    def _fail(self, number: int, error: Exception) -> None:
        if number > self._dropped:
            self.failed.emit(error)
