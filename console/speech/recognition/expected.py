"""What a recogniser may expect to hear in a room, and whether a transcript fits it."""

from dataclasses import dataclass
from functools import cached_property

from console.english.grammar.clauses import Mood
from console.english.reading import Reading, read
from console.english.uses import Use
from console.household.lessons import Household
from console.household.taught_words import in_known_words
from console.speech.recognition.scene_phrases import scene_phrases
from robot_sim.world.state import World


@dataclass(frozen=True, eq=False)
class Expected:
    world: World | None = None
    household: Household = Household()  # noqa: RUF009 - frozen

    @property
    def phrases(self) -> tuple[str, ...]:
        """With the scene's own words and the taught ones."""
        return scene_phrases(self.world.room, self.household) if self.world else ()

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Of what is in the room. Those that a recogniser is least likely to know come first."""
        if self.world is None:
            return ()
        items, kinds, lessons = list(self.world), self.world.room.kinds, self.household
        taught = [*(w.word for w in lessons.words), *(f.label for f in lessons.facts if f.label)]
        things = [
            f"{item.color or ''} {kinds[item.kind].name}".strip()
            for item in sorted(items, key=lambda item: not kinds[item.kind].own)
        ]
        return tuple(dict.fromkeys([*taught, *things, *(i.liquid for i in items if i.liquid)]))

    def read(self, text: str) -> Reading:
        reading = read(text, self.world)
        return in_known_words(reading, self.household, self.world) if self.world else reading

    def fits(self, text: str) -> bool:
        """It is a whole order, or one not to act, in known words and about things that are here."""
        sentence = self.read(text).sentence
        if any(token.is_unknown or token.use is Use.UNUSED for token in sentence.tokens):
            return False
        named = [token.name.kinds for token in sentence.tokens if token.name]
        here = {item.kind for item in self.world or ()}
        is_here = self.world is None or all(kinds & here for kinds in named)
        ordered = (
            r.acts and r.mood in (Mood.ORDER, Mood.NEGATED) and any(p.tokens for p in r.phrases)
            for r in sentence.requests
        )
        return bool(named and sentence.requests) and is_here and all(ordered)
