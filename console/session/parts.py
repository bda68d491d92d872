"""The parts that a session is made with. Any of them may be someone else's."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from console.gate.check.word_check import WordCheck
from console.gate.gate import Paraphraser
from console.session.journal import Log
from parser.meaning import DetailedParser
from robot_sim.bodies.body import Body, Clock, InstantBody


@dataclass(frozen=True)
class Parts:
    parser: DetailedParser
    log: Log
    body: Body = InstantBody()  # noqa: RUF009 - it has no state
    clock: Clock = time.monotonic
    paraphraser: Paraphraser | None = None
    check: WordCheck = WordCheck()  # noqa: RUF009 - frozen
    sleep: Callable[[float], None] = time.sleep
