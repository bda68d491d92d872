"""Names over the picture: which things get one, and where, so that they hide as little as can be."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, get_args

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from console.window.widgets import theme
from console.window.world.marks import Marks, caption, endangered, groups_in, is_altered, is_ruined
from gloss.stakes import MOST_NAMED
from robot_sim.world.state import FLOOR, HAND, OPERATOR, Item, World

_MOST = 60
_MOST_LOSSES = 6  # that keep their names; older ones keep a sign
_MOST_RULED = 6  # that are named; more get only a sign
DANGER = "#c2500a"
PAST = "#565e6b"
Emphasis = Literal["lost", "danger", "marked", "ruled", "past", "plain"]
_GRAVEST_FIRST = get_args(Emphasis)
_PAST_SIGN = "\N{MULTIPLICATION X}"
_FILLS = {
    "lost": "#d3271c",
    "past": PAST,
    "danger": DANGER,
    "marked": "#1f62e0",
    "ruled": "#7440b8",
}


@dataclass(frozen=True)
class Label:
    items: list[Item]
    text: str
    emphasis: Emphasis
    sign: str = ""  # so that colour is not the only signal


Anchored = list[tuple[Label, QRectF]]  # each with the area of its things
Placed = list[tuple[Label, QRectF]]  # each with its own area


def all_groups(world: World) -> Iterator[list[Item]]:
    fixtures = [item for item in world.contents(FLOOR) if item.rect]
    for place in (HAND, OPERATOR, FLOOR, *(item.id for item in fixtures)):
        yield from groups_in(world, place)
    yield from ([item] for item in fixtures)


def labels_for(world: World, marks: Marks, *, every: bool) -> list[Label]:
    """Of the marked, the dangerous and the lost things first, and with `every` of all the others."""
    labels, losses, dangers = [], 0, {} if marks.alone else endangered(world)
    fates = marks.preview.fates if marks.preview else {}
    for whole in all_groups(world):
        apart = marks.numbered and marks.tag(whole) is not None
        for group in ([item] for item in whole) if apart else [whole]:
            tag, item = marks.tag(group), group[0]
            ruined = not item.rect and is_ruined(world, item)
            if marks.alone and tag is None:
                continue
            losses += ruined
            if dangers.get(item.whole) and not (marks.numbered and tag):
                text = f"{caption(world, group)}: {dangers[item.whole]}"
                labels.append(Label(group, text, "danger", "!"))
            elif tag == "!":
                labels.append(Label(group, _foretold(world, group, fates), "lost", "!"))
            elif tag is not None:
                labels.append(Label(group, caption(world, group), "marked", tag))
            elif ruined or is_altered(item):
                named = every or (ruined and losses <= _MOST_LOSSES)
                labels.append(Label(group, caption(world, group) * named, "past", _PAST_SIGN))
            else:
                labels += _at_rest(world, group, marks.ruled, every=every)
    ranks = {key: rank for rank, key in enumerate(fates)}

    def gravity(label: Label) -> tuple[object, ...]:
        rank = ranks.get(label.items[0].whole, len(ranks))
        return _GRAVEST_FIRST.index(label.emphasis), not label.text, rank

    return sorted(labels, key=gravity)[:_MOST]


def _at_rest(world: World, group: list[Item], ruled: frozenset[str], *, every: bool) -> list[Label]:
    named = every or bool(group[0].own_states)  # nothing but its name can show such a state
    if group[0].id in ruled:
        text = caption(world, group) * (named or len(ruled) <= _MOST_RULED)
        return [Label(group, text, "ruled", "§")]
    return [Label(group, caption(world, group), "plain")] if named else []


def _foretold(world: World, group: list[Item], fates: dict[str, str]) -> str:
    """Of many things, only the gravest are named. The card has them all."""
    name, key = caption(world, group), group[0].whole
    if len(fates) > MOST_NAMED:
        return name * (key in list(fates)[:MOST_NAMED])
    return f"{name}: {fates[key]}" if key in fates else name


def pointed_at(world: World, group: list[Item]) -> Label:
    """A closed fixture also says what it holds."""
    item, text = group[0], caption(world, group)
    inside = [world.kind(other).name for other in world.contents(item.id)]
    if item.rect and inside and world.kind(item).opens and not item.open:
        names = list(dict.fromkeys(inside))
        text += f": {', '.join(names[:5])}" + ", \N{HORIZONTAL ELLIPSIS}" * (len(names) > 5)
    return Label(group, text, "plain")


def draw_labels(
    painter: QPainter, anchored: Anchored, bounds: QRectF, avoided: list[QRectF]
) -> Placed:
    font, placed = painter.font(), []
    anchored = [(label, area) for label, area in anchored if bounds.contains(area.center())]
    usual = max(min(bounds.height() / 30, bounds.width() / 52), 12)
    things = [*avoided, *(area for label, area in anchored if not label.items[0].rect)]
    taken: list[QRectF] = []
    for whole, area in anchored:
        # A label with no room shrinks to its sign, and then gives way altogether.
        for label in (whole, *[replace(whole, text="")] * bool(whole.text and whole.sign)):
            is_crowded = label.emphasis == "plain" and len(anchored) > 8
            minor = not label.text or is_crowded or label.emphasis == "ruled"
            size = max(usual * 0.72, 11) if minor else usual
            font.setPixelSize(round(size))
            font.setBold(label.emphasis != "plain" or bool(label.items[0].rect))
            height = size * (1.4 if minor else 1.65)
            text = QFontMetricsF(font).horizontalAdvance(label.text)
            width = (text + size) * bool(text) + height * bool(label.sign) * (0.8 if text else 1)
            if pill := _place(label, area, QRectF(0, 0, width, height), (taken, things), bounds):
                taken.append(pill)
                placed.append((label, pill, area, QFont(font)))
                break
    for label, pill, area, _ in placed:
        _stem(painter, label, pill, area)
    for label, pill, _, own_font in placed:
        painter.setFont(own_font)
        _pill(painter, label, pill)
    return [(label, pill) for label, pill, _, _ in placed]


def _place(
    label: Label,
    area: QRectF,
    pill: QRectF,
    others: tuple[list[QRectF], list[QRectF]],
    bounds: QRectF,
) -> QRectF | None:
    """Above its thing if there is room, and on a fixture. It may cover things, but no label."""
    width, height, options = pill.width(), pill.height(), []
    gap = height * (0.95 if label.text else 0.45)
    above, below = area.top() - gap, area.bottom() + gap
    sides = [(above, -1), (below, 1)]
    if label.items[0].soaked or label.items[0].broken:  # smoke may rise from it
        sides.reverse()
    rows = [y + n * (height + 2) * way for n in range(3) for y, way in sides]
    if label.items[0].rect:
        rows = [area.center().y() + n * (height + 2) for n in (0, 1, -1, 2, -2, 3)]
    for y in rows:
        for across in (0.0, 0.42, -0.42):
            x = area.center().x() + (across - 0.5) * width
            left = min(max(x, bounds.left() + 3), bounds.right() - width - 3)
            top = min(max(y - height / 2, bounds.top() + 3), bounds.bottom() - height - 3)
            option = QRectF(left, top, width, height)
            if any(map(option.intersects, others[0])):
                continue
            if not (covered := sum(map(option.intersects, others[1]))):
                return option
            options.append((covered, option))
    return min(options, key=lambda option: option[0])[1] if options else None


def _stem(painter: QPainter, label: Label, pill: QRectF, area: QRectF) -> None:
    if label.text and not label.items[0].rect:
        x, inset = area.center().x(), pill.height() / 2
        start = QPointF(min(max(x, pill.left() + inset), pill.right() - inset), pill.center().y())
        edge = area.top() if start.y() < area.center().y() else area.bottom()
        color = QColor(_FILLS.get(label.emphasis, theme.current().quiet))
        painter.setPen(
            QPen(color, 1.2 if label.emphasis == "plain" else 2.5, c=Qt.PenCapStyle.RoundCap)
        )
        painter.drawLine(start, QPointF(x, edge))


def _pill(painter: QPainter, label: Label, pill: QRectF) -> None:
    colors, radius, plain = theme.current(), pill.height() / 2, label.emphasis == "plain"
    fill = QColor(_FILLS.get(label.emphasis, f"#ee{colors.panel[1:]}"))
    painter.setPen(QPen(QColor(colors.edge if plain else "white"), 1 if plain else 1.5))
    painter.setBrush(fill)
    painter.drawRoundedRect(pill, radius, radius)
    ink, middle = QColor(colors.text if plain else "white"), Qt.AlignmentFlag.AlignCenter
    if label.sign:
        disc = QRectF(pill.left(), pill.top(), 2 * radius, 2 * radius)
        if label.text:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(ink)
            painter.drawEllipse(disc.center(), radius * 0.72, radius * 0.72)
        painter.setPen(fill if label.text else ink)
        painter.drawText(disc, middle, label.sign)
    painter.setPen(ink)
    painter.drawText(pill.adjusted(1.5 * radius * bool(label.sign), 0, 0, 0), middle, label.text)
