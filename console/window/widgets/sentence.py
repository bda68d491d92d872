"""A sentence that shows which of its words were used, and which were not."""

import html
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from console.english.uses import Use, WordUse
from console.window.widgets import theme

IDLE_USES = (None, Use.FILLER, Use.COURTESY)  # accounted for, but no part of the program


def pieces(text: str, words: Sequence[WordUse]) -> Iterator[tuple[str, Use | None]]:
    """The whole text, in order. What lies between the marked words has no use."""
    at = 0
    for word in sorted(words, key=lambda word: word.start):
        if at <= word.start < min(word.end, len(text)):
            if at < word.start:
                yield text[at : word.start], None
            yield text[word.start : word.end], word.use
            at = word.end
    if at < len(text):
        yield text[at:], None


def unused_words(text: str, words: Sequence[WordUse]) -> list[str]:
    return [piece for piece, use in pieces(text, words) if use is Use.UNUSED]


def color_of(use: Use | None) -> str:
    colors = theme.current()
    if use is None or use in IDLE_USES:
        return colors.quiet
    named = {Use.ACTION: colors.accent, Use.PLACE: colors.place, Use.UNUSED: colors.bad}
    return named.get(use, colors.thing)


def sentence_html(text: str, words: Sequence[WordUse]) -> str:
    """Escaped. Used words are bold, and the others struck out, so that colour is never the only sign."""
    parts = []
    for piece, use in pieces(text, words):
        style = f"color: {color_of(use)};" + " font-weight: 600;" * (use not in IDLE_USES)
        if use is Use.UNUSED:
            style += (
                f" background-color: {theme.current().bad_fill}; text-decoration: line-through;"
            )
        parts.append(f'<span style="{style}">{html.escape(piece)}</span>')
    return "".join(parts)


class Sentence(QLabel):
    def __init__(self, text: str = "", words: Sequence[WordUse] = ()) -> None:
        super().__init__()
        self._text, self._words, self._note = text, words, ""
        self.setWordWrap(True)
        policy = self.sizePolicy()
        policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)  # one long word must not widen it
        self.setSizePolicy(policy)
        self.set_words(text, words)

    def set_words(self, text: str, words: Sequence[WordUse] = ()) -> None:
        self._text, self._words, self._note = text, words, ""
        unused = ", ".join(unused_words(text, words))
        note = f"Not used: {unused}" if unused else "Every word is accounted for." * bool(words)
        self.setAccessibleName(text)
        self.setAccessibleDescription(note)
        self.setToolTip(note and f"<p>{html.escape(note)}</p>")
        self._write()

    def set_note(self, note: str) -> None:
        """Words of the console's own, in the place of a sentence."""
        self.set_words("")
        self._note = note
        self._write()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.StyleChange:
            self._write()
        super().changeEvent(event)

    def _write(self) -> None:
        marked = bool(self._words)
        self.setTextFormat(Qt.TextFormat.RichText if marked else Qt.TextFormat.PlainText)
        text = sentence_html(self._text, self._words) if marked else self._text
        self.setText(f"“{text}”" if text else self._note)
