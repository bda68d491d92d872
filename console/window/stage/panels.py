"""What each of the strip's five panels paints."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPen

from console.english.uses import Use, WordUse
from console.gate.rules import clears
from console.session.events import Decided, LoggedCandidate
from console.window.stage.story import Story
from console.window.stage.summary import summary_of
from console.window.stage.typesetting import Chip, TextStyle, Typesetter
from console.window.stage.wording import END, meaning_in_words, token_in_words
from console.window.widgets import theme
from console.window.widgets.percent import percent
from console.window.widgets.sentence import IDLE_USES, color_of
from gloss.losses import loss_phrases
from robot_sim.world.kinds import Kinds
from robot_sim.world.naming import capitalised, listed

_DOUBTFUL = 0.9  # a token below this stands out
_MOST_CHIPS = 120
_NOTES = {Use.UNUSED: "not used", Use.DESCRIPTION: "detail"}


@dataclass(frozen=True)
class Panel:
    title: str
    about: str  # shown before the first command
    width: int  # hundredths of the strip
    paint: Callable[[Typesetter, QRectF, Story, Kinds], None]


def word_chips(decided: Decided) -> list[Chip]:
    """Neighbours with the same use, such as "throw away", share a chip."""
    if not decided.words:
        return [Chip(word, theme.current().text) for word in decided.text.split()]
    marked = [(word[0], _use_of(word, decided.words)) for word in re.finditer(r"\S+", decided.text)]
    chips = []
    for use, group in groupby(marked, key=lambda pair: pair[1]):
        words = [word for word, _ in group]
        if use is None or use in IDLE_USES:
            chips += [Chip(word, color_of(use)) for word in words]
            continue
        fill = theme.current().bad_fill if use is Use.UNUSED else None
        for start in range(0, len(words), 3):
            text = " ".join(words[start : start + 3])
            chips.append(Chip(text, color_of(use), _NOTES.get(use, use), None, fill, bool(fill)))
    return chips


def _use_of(word: re.Match[str], words: Sequence[WordUse]) -> Use | None:
    """Of all that stands between two spaces. An unused part of it counts first."""
    uses = [each.use for each in words if each.start < word.end() and word.start() < each.end]
    return min(uses, key=lambda use: (use is not Use.UNUSED, use in IDLE_USES), default=None)


def token_chips(reading: LoggedCandidate, kinds: Kinds) -> list[Chip]:
    """The program's end is shown only where the parser doubted that it had said all."""
    colors = theme.current()
    return [
        Chip(
            token_in_words(token, kinds),
            colors.warn if sure < _DOUBTFUL else colors.text,
            _whole_percent(sure),
            sure,
            colors.warn_fill if sure < _DOUBTFUL else None,
        )
        for token, sure in reading.tokens
        if token != END or sure < _DOUBTFUL
    ]


def _words(setter: Typesetter, box: QRectF, story: Story, _: Kinds) -> None:
    said, earlier, note = story.decided, story.earlier, ""
    if earlier and said.words:
        note = f"after “{earlier.text}”"
    elif earlier:
        said, note = earlier, f"then “{said.text}”"
    box = setter.footnote(box, note, TextStyle(1.1, theme.current().text, bold=True))
    if chips := word_chips(said)[:_MOST_CHIPS]:
        setter.chips(box, chips, 1.75)
    else:
        _nothing(setter, box, "Nothing was said.")


def _program(setter: Typesetter, box: QRectF, story: Story, kinds: Kinds) -> None:
    colors, reading, program = theme.current(), story.reading, story.decided.program
    words = meaning_in_words(program, kinds) if program else "No program"
    if story.rivals:
        _rivals(setter, box, story.rivals, kinds)
    elif reading and reading.tokens:
        box = setter.footnote(box, words, TextStyle(1.05, colors.text))
        setter.chips(box, token_chips(reading, kinds)[:_MOST_CHIPS], 1.6)
    elif program:
        box = setter.footnote(box, "known without the parser", TextStyle(0.95, colors.quiet))
        setter.paragraph(box, words, TextStyle(1.4, colors.text, bold=True))
    else:
        _nothing(setter, box, "No program." if reading else "This needs no parser.")


def _rivals(
    setter: Typesetter, box: QRectF, readings: Sequence[LoggedCandidate], kinds: Kinds
) -> None:
    colors, em, height = theme.current(), setter.em, box.height() / len(readings)
    for number, reading in enumerate(readings):
        color = colors.accent if number else colors.warn
        part = QRectF(box.left(), box.top() + number * height, box.width(), height - 0.4 * em)
        setter.line(part, _whole_percent(reading.confidence), TextStyle(1.5, color, bold=True))
        setter.gauge(
            QRectF(part.left(), part.top() + 2 * em, 3 * em, 0.4 * em), reading.confidence, color
        )
        words = meaning_in_words(reading.meaning, kinds)
        setter.paragraph(part.adjusted(4.1 * em, 0, 0, 0), words, TextStyle(1.2, color, bold=True))


def _whole_percent(share: float) -> str:
    return f"{int(share * 100 + 1e-9)}%"


def _confidence(setter: Typesetter, box: QRectF, story: Story, _: Kinds) -> None:
    colors, decided, em = theme.current(), story.decided, setter.em
    if not (decided.program or decided.candidates):
        _nothing(setter, box, "Nothing to weigh.")
        return
    cleared = clears(decided.confidence, decided.threshold)
    good = colors.text if story.is_asking else colors.good  # green would suggest a yes
    color = colors.quiet if not decided.steps else good if cleared else colors.warn
    box = setter.line(box, percent(decided.confidence), TextStyle(2.9, color, bold=True))
    bar = QRectF(box.left(), box.top() + 0.5 * em, box.width(), 0.8 * em)
    setter.gauge(bar, decided.confidence, color)
    x = bar.left() + bar.width() * decided.threshold
    for shade, width in ((colors.panel, 0.45), (colors.text, 0.18)):
        setter.painter.setPen(QPen(QColor(shade), width * em))
        setter.painter.drawLine(
            QPointF(x, bar.top() - 0.3 * em), QPointF(x, bar.bottom() + 0.4 * em)
        )
    text = f"threshold {percent(decided.threshold)}"
    width = QFontMetricsF(setter.font(1.1, bold=True)).horizontalAdvance(text)
    left = max(min(x - width / 2, box.right() - width), box.left())
    below = QRectF(QPointF(left, bar.bottom() + 0.65 * em), box.bottomRight() + QPointF(1, 0))
    setter.line(below, text, TextStyle(1.1, colors.text, bold=True))


def _losses(setter: Typesetter, box: QRectF, story: Story, kinds: Kinds) -> None:
    colors, decided, finished = theme.current(), story.decided, story.finished
    losses = finished.losses if finished and finished.losses else decided.losses
    if not decided.steps:
        _nothing(setter, box, "No plan, so no loss.")
    elif not losses:
        color = colors.text if story.is_asking else colors.good
        box = setter.line(box, "None", TextStyle(1.75, color, bold=True))
        setter.paragraph(
            box, "The dry run found nothing that is lost.", TextStyle(1.1, colors.quiet)
        )
    else:
        spared = not finished.losses if finished else not (story.has_run or story.is_asking)
        note = "✓ Did not happen" if spared else "Done, for good" if finished else "Can't be undone"
        color = colors.quiet if spared else colors.bad
        if story.is_accident:
            note, color = "Lost for good", "white"
        box = setter.footnote(
            box, note, TextStyle(1.1, colors.good if spared else color, bold=True)
        )
        phrases = capitalised(listed(loss_phrases(losses, kinds)))
        setter.paragraph(box, phrases, TextStyle(1.5, color, bold=not spared))


def _decision(setter: Typesetter, box: QRectF, story: Story, _: Kinds) -> None:
    colors, summary = theme.current(), summary_of(story)
    strong, plain = getattr(colors, summary.color_name), colors.text
    if story.is_accident:
        strong = plain = "white"
    box = setter.line(box, summary.headline, TextStyle(2.0, strong, bold=True))
    box = setter.footnote(box, summary.sequel, TextStyle(1.1, strong, bold=True))
    setter.paragraph(box.adjusted(0, 0.1 * setter.em, 0, 0), summary.reason, TextStyle(1.3, plain))


def _nothing(setter: Typesetter, box: QRectF, text: str) -> None:
    setter.paragraph(box, text, TextStyle(1.15, theme.current().quiet))


PANELS = (
    Panel("Words", "What was said, with each word marked by how it was used.", 23, _words),
    Panel("Program", "What the parser made of it, and how sure it is of each part.", 22, _program),
    Panel(
        "Confidence", "How likely that program is right, against the threshold.", 15, _confidence
    ),
    Panel("Losses", "What a dry run shows that no plan could take back.", 16, _losses),
    Panel("Decision", "Whether the robot runs, asks first or refuses, and why.", 24, _decision),
)
