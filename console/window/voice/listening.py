"""What the banner says about the microphone: whether it is listening, and for what."""

from dataclasses import dataclass

from console.session.state import State
from console.speech.turns import Situation, Unheeded

HINTS = {
    Unheeded.EARLY: "That came too early. Say it again when I have finished",
    Unheeded.OVERTAKEN: "I dropped what you had said just before that",
    Unheeded.TALKED_OVER: "I couldn't hear that over my own voice. Please say it again",
    Unheeded.NO_KEY: "I heard a voice. Hold F2 while you speak",
    Unheeded.NO_WAKE_WORD: "I heard a voice. Begin with “robot”",
}
_AWAITED = {
    None: "“stop”",
    State.READY: "a command",
    State.THINKING: "“stop” or “cancel”",
    State.WAITING: "yes, no or a correction",
    State.MOVING: "“stop”. Anything else pauses",
    State.PAUSED: "“carry on”, “cancel” or a new command",
    State.STOPPED: "“reset”",
}


@dataclass(frozen=True)
class Listening:
    status: str
    open: bool = False  # whatever is said next counts
    words: str = ""  # heard so far
    is_working: bool = False  # on words that have ended


OFF, LOADING = Listening("Microphone off"), Listening("Voice is loading")
HEARING_AGAIN = Listening("Going over what you said once more…", is_working=True)


def listening_for(state: State | None, now: Situation, words: str, *, asking: bool) -> Listening:
    """`asking` is true while a question is being read out."""
    if now.needs_key:
        return Listening("Listening only for “stop” and “no”. Hold F2 to say more")
    if now.needs_wake_word:
        return Listening("Listening for “robot, …”, “stop” and “no”", words=words)
    if asking:
        return Listening("Listening for “no” or a correction. Other answers must wait", words=words)
    awaited = "your choice" if now.choosing else _AWAITED[state]
    return Listening(f"Listening for {awaited}", open=True, words=words)
