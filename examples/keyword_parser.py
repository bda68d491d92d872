"""About the smallest parser that there can be: one verb and one thing, found by their words."""

from collections.abc import Sequence

from console.api import World

PROGRAMS = {"slice": "(slice {})", "wash": "(wash {})", "bring": "(give {})", "where": "(where {})"}


class KeywordParser:
    def parse(self, text: str, world: World) -> Sequence[tuple[str | None, float]]:
        said = text.lower()
        forms = [form for verb, form in PROGRAMS.items() if verb in said]
        kinds = [item.kind for item in world if world.kind(item).name in said]
        if not forms or not kinds:
            return [(None, 0.9)]
        return [(forms[0].format(kinds[0]), 0.99)]
