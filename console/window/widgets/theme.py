"""Light and dark colours, the typeface, and the style sheet made from them."""

from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontDatabase, QFontInfo, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

import assets

CHOICES = ("system", "light", "dark")
# DejaVu Sans, the last resort of a bare Linux, takes a fifth more width than these.
_NARROWER = ("Inter", "Noto Sans", "Ubuntu", "Cantarell", "Roboto", "Liberation Sans")
ALARM = "#b9221a"  # behind white type, in either theme
_TYPE, _LARGE_TYPE = 15, 19  # pixels


@dataclass(frozen=True)
class Theme:
    window: str
    panel: str
    text: str
    quiet: str
    line: str
    edge: str  # of a control, which must stand out more than a panel's line
    accent: str
    good: str
    warn: str
    bad: str
    accent_fill: str
    good_fill: str
    warn_fill: str
    bad_fill: str
    thing: str  # a word that names a thing
    place: str  # and one that names a place
    floor: str
    furniture: str


LIGHT = Theme(
    window="#eef1f5",
    panel="#ffffff",
    text="#161c26",
    quiet="#566173",
    line="#d9dfe7",
    edge="#b4bdca",
    accent="#1d5bd0",
    good="#15753a",
    warn="#955600",
    bad="#b9221a",
    accent_fill="#e6eefd",
    good_fill="#e4f5ea",
    warn_fill="#fff4db",
    bad_fill="#fde9e7",
    thing="#0a6f78",
    place="#7040c0",
    floor="#f7f3ea",
    furniture="#ffffff",
)
DARK = Theme(
    window="#11151b",
    panel="#1c222b",
    text="#edf1f6",
    quiet="#a0abbb",
    line="#323b48",
    edge="#505c6e",
    accent="#82b2ff",
    good="#6fd594",
    warn="#f5bd52",
    bad="#ff8f85",
    accent_fill="#1f304c",
    good_fill="#183325",
    warn_fill="#352b15",
    bad_fill="#421e1d",
    thing="#62d3d8",
    place="#c6a6ff",
    floor="#232932",
    furniture="#39424f",
)


@dataclass
class _Chosen:
    theme: Theme = LIGHT
    type_size: int = _TYPE


_chosen = _Chosen()


def current() -> Theme:
    return _chosen.theme


def type_size(scale: float = 1.0) -> int:
    """In pixels, in a window that is `scale` times the usual size. Large type is the least."""
    return max(round(_TYPE * scale), _chosen.type_size)


def style_sheet(size: int) -> str:
    """For the current theme, around type of `size` pixels."""
    shares = {
        "small": 0.87,
        "base": 1,
        "big": 1.2,
        "huge": 1.35,
        "giant": 1.6,
        "vast": 2.6,
        "gap": 0.4,
        "pad": 0.8,
        "round": 0.55,
    }
    sizes = {name: round(size * share) for name, share in shares.items()}
    template = Template((assets.ROOT / "style.qss").read_text("utf-8"))
    return template.substitute(asdict(current()), alarm=ALARM, **sizes)


def apply(choice: str, *, large: bool = False) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_is_dark = QGuiApplication.styleHints().colorScheme() is Qt.ColorScheme.Dark
    _chosen.theme = DARK if choice == "dark" or (choice == "system" and system_is_dark) else LIGHT
    _chosen.type_size = _LARGE_TYPE if large else _TYPE
    _choose_typeface(app)
    app.setPalette(_palette(_chosen.theme))
    app.setStyleSheet(style_sheet(_chosen.type_size))


def _choose_typeface(app: QApplication) -> None:
    font = app.font()
    if QFontInfo(font).family().startswith("DejaVu"):
        font.setFamilies([*filter(QFontDatabase.hasFamily, _NARROWER), *font.families()])
        app.setFont(font)


def _palette(theme: Theme) -> QPalette:
    palette, role = QPalette(QColor(theme.panel), QColor(theme.window)), QPalette.ColorRole
    roles = {
        theme.text: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        theme.panel: (role.Base, role.HighlightedText, role.ToolTipBase),
        theme.accent: (role.Highlight, role.Link, role.Accent),
        theme.quiet: (role.PlaceholderText,),
        theme.window: (role.AlternateBase,),
    }
    for color, group in roles.items():
        for each in group:
            palette.setColor(each, QColor(color))
    return palette
