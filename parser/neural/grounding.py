"""Which kinds a sentence may be about. Decoding offers no other, so none can be swapped in."""

import re
from collections.abc import Sequence

from parser.lexicon import is_present
from parser.meaning import Context, Meaning, Mention
from parser.neural.grammar import STRUCTURE, USING, part_of, stacks_before, to_tokens, token_of
from robot_sim.language.verbs import Verb
from robot_sim.world.kinds import Trait

_STRUCTURE = frozenset(STRUCTURE)
_PUT_PLACE = part_of(Verb.PUT, 1)
_MEANS = {
    "toaster",
    "pan",
    "pot",
    "stove",
    "coffee_machine",
    "kettle",
    "microwave",
    "sink",
    "fridge",
}
# What a verb says by itself: "throw away" the bin, "empty" the sink, "fry" the pan.
_IMPLIED = {
    _PUT_PLACE: {"garbage_can"},
    part_of(Verb.POUR, 0): {"watering_can"},
    part_of(Verb.POUR, 1): {"sink", "cup"},
    part_of(Verb.EXAMINE, 1): {"lamp"},
    USING: _MEANS,
    "amend_means": _MEANS,
}
# Words that say what a thing is for, or what it holds, without naming it.
_HINTS = (
    (
        re.compile(r"(some|any)(thing|where)|\b(what|stuff|things?)\b"),
        {"blade", "vessel", "food", "drink", "seat", "device", "door", "lamp", "cookware"},
    ),
    (re.compile(r"\b(toast|slice|piece)"), {"bread"}),
    (re.compile(r"\b(water|wine|drink|pour)"), {"cup"}),
    (re.compile(r"\b(coffee|tea)"), {"mug", "coffee_machine"}),
    (re.compile(r"\b(dark|bright)"), {"lamp"}),
    (re.compile(r"\bthirsty"), {"drink"}),
    (re.compile(r"\b(to|i) read"), {"reading_matter"}),
    (re.compile(r"\bboil"), {"kettle"}),
    (re.compile(r"\bwash up"), {"dish"}),
    (re.compile(r"\bto write"), {"stationery"}),
    (re.compile(r"\b(thr[eo]w|toss|chuck|binn|trash|discard)"), {"garbage_can"}),
    (re.compile(r"\b(hungry|breakfast|lunch|dinner|eat)"), {"food"}),
)


class Grounding:
    def __init__(self, text: str, mentions: Sequence[Mention], context: Context) -> None:
        room, kinds = context.room, context.kinds
        # A true name may be of something absent; a stand-in only stands for what is there.
        self._said = {
            head
            for m in mentions
            for head in m.kinds
            if head in m.named or not m.named or is_present(head, context)
        }
        self._said.update(*(heads for words, heads in _HINTS if words.search(text.lower())))
        self._lamps = {key for key in room if Trait.LAMP in kinds[key]}

    def covers(self, meaning: Meaning) -> bool:
        """Decoding could write it."""
        tokens = to_tokens(meaning)
        return all(
            token in _STRUCTURE or token in self.allowed(stack[0].name)
            for token, stack in zip(tokens, stacks_before(tokens), strict=True)
        )

    def allowed(self, part: str) -> set[str]:
        """The tokens of the heads that may fill the slot of that name."""
        lamps = self._lamps if part == part_of(Verb.EXAMINE, 1) else set()
        return set(map(token_of, self._said | lamps | _IMPLIED.get(part, set())))
