"""The notation for many wordings in one line, as in "(make|brew) [me] a <drink>".

`(a|b)` is either, `[a]` may be left out, and `<name>` is any entry of the list of that name. The
word lists, the replies and the routines of a scene are all written in it.
"""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

Lists = Mapping[str, Sequence[str]]
# One of the alternatives. Each is a row of words and further choices, and may be empty.
Row = tuple["str | Choice", ...]
Choice = tuple[Row, ...]

_PIECE = re.compile(r"[()\[\]|]|<\w+>|[^\s()\[\]|]+")
_CLOSING = {"(": ")", "[": "]"}
_DEEPEST = 12


class TemplateError(ValueError):
    """The text is not a well-formed template."""


def entries(text: str) -> list[str]:
    """The templates of a list that is written with commas between them."""
    return [entry for part in text.split(",") if (entry := " ".join(part.split()))]


def expanded(template: str, lists: Lists | None = None) -> Iterator[str]:
    """Each wording, the one with the first of every choice first. Raises TemplateError."""
    return (" ".join(words) for words in _wordings(read(template, lists or {})))


def count(template: str, lists: Lists | None = None) -> int:
    """How many wordings it has, found without making them. Raises TemplateError."""
    return _count(read(template, lists or {}))


def regex(template: str, lists: Lists) -> str:
    """It matches a wording with a space after each word. A letter before `*` may be drawn out.

    `{name}` matches any words, as few as will do, as the group of that name.
    """
    return _regex(read(template, lists))


def read(template: str, lists: Lists) -> Choice:
    """Raises TemplateError."""
    return _choice(iter(_PIECE.findall(template)), "", lists, 0)


def _choice(pieces: Iterator[str], end: str, lists: Lists, depth: int) -> Choice:
    if depth > _DEEPEST:
        raise TemplateError(f"brackets nest at most {_DEEPEST} deep")
    rows: list[list[str | Choice]] = [[]]
    while (piece := next(pieces, "")) != end:
        if piece in ("", ")", "]"):
            raise TemplateError(f"a {end!r} is missing" if end else f"{piece!r} closes nothing")
        if piece == "|":
            rows.append([])
        elif piece in _CLOSING:
            inner = _choice(pieces, _CLOSING[piece], lists, depth + 1)
            rows[-1].append((*inner, ()) if piece == "[" else inner)
        elif re.fullmatch(r"<\w+>", piece):
            if piece[1:-1] not in lists:
                raise TemplateError(f"there is no list {piece}")
            rows[-1].append(read("|".join(lists[piece[1:-1]]), lists))
        else:
            rows[-1].append(piece)
    return tuple(map(tuple, rows))


def _wordings(choice: Choice) -> Iterator[tuple[str, ...]]:
    for row in choice:
        parts = ([(part,)] if isinstance(part, str) else _wordings(part) for part in row)
        yield from (sum(chosen, ()) for chosen in product(*parts))


def _count(choice: Choice) -> int:
    return sum(math.prod(1 if isinstance(p, str) else _count(p) for p in row) for row in choice)


def _regex(choice: Choice) -> str:
    def part(word: str | Choice) -> str:
        if isinstance(word, str) and word.startswith("{"):
            return rf"(?P<{word[1:-1]}>(?:\S+ )+?)"
        return re.escape(word).replace(r"\*", "+") + " " if isinstance(word, str) else _regex(word)

    longest_first = sorted(choice, key=len, reverse=True)
    return f"(?:{'|'.join(''.join(map(part, row)) for row in longest_first)})"
