"""The strip that always tells the console's state, in a sign, a word and a colour."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from console.session.state import State
from console.window.widgets.builders import set_role

_LOOKS = {
    None: ("… Loading the model", "quiet"),
    State.READY: ("● Ready", "good"),
    State.THINKING: ("… Thinking", "good"),
    State.WAITING: ("? Waiting for you", "warn"),
    State.MOVING: ("▶ Moving", "accent"),
    State.PAUSED: ("❚❚ Paused. Carry on, cancel, or give a new command", "warn"),
    State.STOPPED: ("■ Stopped. Reset to go on", "bad"),
}


class Banner(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("State")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_state(
        self, state: State | None, listening: str | None, doing: str, *, failed: bool
    ) -> None:
        """`listening` is the words heard so far, or None if the microphone is shut."""
        text, tone = ("✕ Not running", "bad") if failed else _LOOKS[state]
        if state is State.MOVING and doing:
            text += f": {doing}"
        elif state is State.READY and listening is not None:
            text, tone = "◉ Listening", "accent"
        self.show_text(f"{text}   “{listening}…”" if listening else text, tone)

    def show_text(self, text: str, tone: str) -> None:
        self.setText(text)
        set_role(self, f"banner-{tone}")
