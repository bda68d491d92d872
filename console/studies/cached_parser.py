"""A parser that remembers its last parses, for studies that ask the same thing several times."""

from parser.meaning import Context, DetailedParser, Parse

_KEPT = 64


class CachedParser:
    def __init__(self, parser: DetailedParser) -> None:
        self._parser = parser
        self._known: dict[str, tuple[Context, Parse]] = {}
        self.trained_kinds = parser.trained_kinds

    def parse(self, text: str, context: Context) -> Parse:
        known = self._known.get(text)
        if known is None or known[0] != context:
            if len(self._known) == _KEPT:
                self._known.clear()
            known = self._known[text] = context, self._parser.parse(text, context)
        return known[1]
