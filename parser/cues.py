"""Words that signal a state, a colour or a number.

They label and check training sentences. The network never reads them.
"""

import re

from parser.meaning import Mention
from robot_sim.language.verbs import State
from robot_sim.world.kinds import COLORS

ADJECTIVES = {
    State.HOT: ("hot", "warm", "heated", "cooked", "microwaved", "warmed", "baked", "toasted", "boiled"),
    State.COLD: ("cold", "cool", "chilled", "cooled", "refrigerated"),
    State.CLEAN: ("clean", "washed", "rinsed", "cleaned", "wet"),
    State.SLICED: ("sliced", "cut", "chopped", "diced", "cut up"),
}  # fmt: skip
_SIGNS = {
    State.HOT: r"hot|warm|heat|cook|microw|bak|toast|boil|nuk",
    State.COLD: r"cold|cool|chil|refr|fridge|froz|freez",
    State.CLEAN: r"clean|wash|rins|wet|water|fill|damp",
    State.SLICED: r"slic|cut|chop|dic|piece|knife|half|wedge|section|chunk",
}
_VERBS = {
    State.HOT: "heat|warm|cook|microwave|bake",
    State.COLD: "chill|cool|refrigerate",
    State.CLEAN: "wash|rinse|clean",
    State.SLICED: "slice|cut|chop",
}
_COLOR_WORDS = {**{color: color for color in COLORS}, "gray": "grey", "golden": "gold"}
_PIECE = r"(?:slice|piece|wedge|section|chunk)s?"
_MODIFIERS = r"(?:(?!(?:the|a|an|and|to|in|on|of|it|with|from|up|then)\b)\w+,? ){0,3}"


def signals(text: str, state: State) -> bool:
    return re.search(rf"\b(?:{_SIGNS[state]})", text, re.IGNORECASE) is not None


def is_ordered(text: str, state: State) -> bool:
    """A clause opens with a verb that brings the state about."""
    return re.search(rf"(^|[,.] |and |then )({_VERBS[state]}) ", text.lower()) is not None


def _noun_phrase(text: str, mention: Mention) -> str:
    """The words around a mention that describe it: "the hot slice of ", plus "slice" after."""
    start = rf"\b(?:(?:the|that|this|those|these|my|your|an?) )?{_MODIFIERS}"
    before = re.search(
        rf"{start}(?:{_PIECE} of (?:the )?{_MODIFIERS})?$", text[: mention.start].lower()
    )
    after = re.match(rf" {_PIECE}\b", text[mention.end :].lower())
    return (before.group() if before else "") + (after.group() if after else "")


def color_of(text: str, mention: Mention) -> str | None:
    words = re.findall(r"\w+", _noun_phrase(text, mention))
    colors = {_COLOR_WORDS[word] for word in words if word in _COLOR_WORDS}
    return colors.pop() if len(colors) == 1 else None


def states_of(text: str, mention: Mention) -> frozenset[State]:
    phrase = _noun_phrase(text, mention)
    states = {
        s for s, words in ADJECTIVES.items() if re.search(rf"\b({'|'.join(words)})\b", phrase)
    }
    return frozenset(states | {State.SLICED} if re.search(_PIECE, phrase) else states)
