"""What the readers of lessons have to go on, and which things some words name."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from console.dialogue.interpreter import Intent
from console.dialogue.memory import Memory
from console.english.descriptions import things_in
from console.english.grammar.clauses import Mood
from console.english.reading import Reading
from console.gate.outcomes import ChooseThing
from console.household.taught_words import in_known_words
from robot_sim.language.program import PRONOUNS, Thing
from robot_sim.planning import selection
from robot_sim.planning.plan import ImpossibleError
from robot_sim.world.state import Item, World


class UnkeptError(Exception):
    """The words are a lesson, and it can't be kept. The message, for the operator, says why."""


@dataclass(frozen=True)
class LessonContext:
    world: World
    memory: Memory
    understand: Callable[[Reading], Intent]  # an order inside a lesson
    is_routine: Callable[[Reading], bool]

    def known(self, reading: Reading) -> Reading:
        return in_known_words(reading, self.memory.vocabulary, self.world)

    def is_order(self, reading: Reading) -> bool:
        """It opens with a verb that gives an order, or is the wording of a routine."""
        order = self.known(reading.part(reading.order))
        clause = next(iter(order.sentence.clauses), None)
        opens = clause and clause.verb is order.sentence.tokens[0] and clause.mood is Mood.ORDER
        has_object = clause and (clause.things or clause.loose or clause.particles or clause.extras)
        return bool(opens and has_object) or self.is_routine(reading)

    def spoken_of(self) -> list[Item]:
        focus = self.memory.focus
        return self.world.standing_for(focus.things or focus.places)

    def items(self, words: Reading) -> list[Item]:
        """All that fit words which only name things. Nothing, for any other words."""
        return [item for items in self.items_of_each(words) for item in items]

    def items_of_each(self, words: Reading) -> list[list[Item]]:
        words = self.known(words.saying(words.text.removesuffix("'s")))
        found: list[list[Item]] = []
        for thing in things_in(words.sentence, self.world, loosely=True) or ():
            if not (fitting := self._fitting(thing)):
                return []
            found.append([item for item in fitting if item.whole in words.items] or fitting)
        return found

    def named_in(self, reading: Reading) -> list[Item]:
        """The first thing that any words name, as what a pronoun beside them stands for."""
        known = self.known(reading)
        for phrase in known.sentence.phrases:
            for tokens in (phrase.tokens, [phrase.head]) if phrase.name else ():
                if items := self.items(known.saying(known.sentence.quote(tokens))):
                    return items
        return []

    def _fitting(self, thing: Thing) -> list[Item]:
        world = self.world
        pool = list(world)
        if thing.head in PRONOUNS:
            pool = pool if thing.color else self.spoken_of()
        try:
            items = selection.among(world, pool, replace(thing, every=not thing.relation))
        except ImpossibleError:
            return []
        if thing.head in PRONOUNS and isinstance(asked := self.memory.question, ChooseThing):
            items = selection.preferring(items, lambda item: item.id in asked.items)
        return selection.preferring(items, lambda item: not world.is_discarded(item))
