"""The states of a session."""

from enum import StrEnum


class State(StrEnum):
    READY = "ready"
    THINKING = "thinking"
    WAITING = "waiting"
    MOVING = "moving"
    PAUSED = "paused"
    STOPPED = "stopped"
