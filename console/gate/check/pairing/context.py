"""What the words are checked against, and which items a phrase can name there."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from console.english.grammar.phrases import Phrase
from console.english.tokens import Token
from console.english.vocabulary import Tag
from console.gate.check.marks import MarkedSentence
from console.gate.check.pairing.tasks import PlanSteps, Task, wholes_of
from robot_sim.language.program import PRONOUNS, Condition, Program, Thing
from robot_sim.planning import selection
from robot_sim.world.kinds import Trait
from robot_sim.world.own_action import state_words
from robot_sim.world.state import Item, World


@dataclass(frozen=True)
class Earlier:
    """The words of the turns that a follow-up builds on, and what was last spoken of."""

    tokens: Sequence[Token] = ()
    focus: Sequence[str] = ()

    @cached_property
    def kinds(self) -> frozenset[str]:
        return frozenset(kind for token in self.tokens if token.name for kind in token.name.kinds)


@dataclass
class CheckContext:
    marked: MarkedSentence
    world: World
    steps: PlanSteps
    tasks: list[Task]
    earlier: Earlier
    kinds_only: bool  # the world comes from a list of kinds, so it has no colours or positions
    said: object  # the parser's own meaning, before the dialogue settled it
    bound: dict[Phrase, list[Item]] = field(default_factory=dict)

    @cached_property
    def present(self) -> frozenset[str]:
        return frozenset(item.kind for item in self.world)

    @cached_property
    def follows_up(self) -> bool:
        return not isinstance(self.said, Program)

    @cached_property
    def _pronouns(self) -> list[Thing]:
        parts = self.said.parts() if isinstance(self.said, Program) else ()
        return [part for part in parts if part.head in PRONOUNS]

    @property
    def settled_pronoun(self) -> bool:
        """The parser left a thing to the dialogue."""
        return bool(self._pronouns)

    @property
    def counts_pronoun(self) -> bool:
        """The parser made several of a pronoun."""
        return any(part.every or part.count > 1 for part in self._pronouns)

    def kinds(self, phrase: Phrase) -> frozenset[str]:
        names = [root.name for root in phrase.roots if root.name]
        return frozenset().union(
            *(name.kinds if self.kinds_only else name.meant(self.present) for name in names)
        )

    def having(self, phrase: Phrase, trait: Trait) -> bool:
        kinds = self.world.room.kinds
        return any(trait in kinds[kind] for kind in self.kinds(phrase) if kind in kinds)

    def names(self, phrase: Phrase, item: Item, thing: Thing | None = None) -> bool:
        """By its noun alone. `thing` is how the program describes the item, if it does."""
        if phrase.antecedents:
            return any(self._stands_for(phrase, other, item, thing) for other in phrase.antecedents)
        if name := phrase.name:
            if name.liquid and name.liquid == item.liquid:
                return True
            if self.kinds_only:
                return item.kind in name.kinds or self._stands_in(phrase, item)
            return item.kind in name.meant(self.present)
        is_all_that_runs = phrase.head.text == "it all" and item.on  # "turn it all off"
        if phrase.pronoun in ("anything", "everything") or is_all_that_runs:
            return not thing or thing.ids is not None or thing.head not in self.world.room.kinds
        if phrase.head.text in ("thing", "item", "object") and (phrase.links or phrase.adjectives):
            return True
        if Tag.ANY_LIQUID in phrase.head:
            return bool(item.liquid)
        return phrase.is_reference and self._was_spoken_of(item, thing)

    def _stands_in(self, phrase: Phrase, item: Item) -> bool:
        """A list of kinds may have one piece of furniture under the name of another."""
        kind = self.world.kind(item)
        plain = kind.traits - {Trait.FLAMMABLE} == {Trait.FIXTURE, Trait.SURFACE}
        absent = phrase.name is not None and not phrase.name.named & self.present
        return (
            plain
            and absent
            and self.having(phrase, Trait.SURFACE)
            and self.having(phrase, Trait.FIXTURE)
        )

    def _stands_for(self, pronoun: Phrase, other: Phrase, item: Item, thing: Thing | None) -> bool:
        same = pronoun.pronoun not in ("one", "ones") and other in self.bound
        if same and not self.kinds_only:
            return wholes_of([item]) <= wholes_of(self.bound[other])
        return self.names(other, item, thing)

    def _was_spoken_of(self, item: Item, thing: Thing | None) -> bool:
        """A pronoun that points outside the sentence is the dialogue's to settle, not the parser's."""
        if item is self.world.held or item.kind in self.earlier.kinds:
            return True
        if thing and thing.ids is not None:
            return True
        if not (self._pronouns or self.follows_up):
            return False
        return not (thing and isinstance(self.said, Program) and thing.head in self.said.kinds())

    def names_all(self, phrase: Phrase, items: Sequence[Item], thing: Thing | None = None) -> bool:
        return bool(items) and all(self.names(phrase, item, thing) for item in items)

    def names_head(self, phrase: Phrase, thing: Thing) -> bool:
        """For a part of the program that the plan doesn't bind to items, such as a landmark."""
        if selection.is_operator(self.world, thing):
            return phrase.pronoun in ("me", "here")
        if selection.is_floor(self.world, thing):
            return Tag.FLOOR in phrase.head
        kinds = self.world.room.members(thing.head)
        if not kinds or (phrase.is_reference and not phrase.antecedents):
            return phrase.is_reference or thing.head in ("it", "them")
        return bool(kinds & self.kinds(phrase)) or any(
            self.names(phrase, item) for item in self.world if item.kind in kinds
        )

    def named_by(self, phrase: Phrase) -> list[Item]:
        """Every item that fits its noun, its colour and its condition."""
        return self.looking_so(phrase, (i for i in self.world if self.names(phrase, i)))

    def looking_so(self, phrase: Phrase, items: Iterable[Item]) -> list[Item]:
        return [i for i in items if all(self.holds(t, i) is not False for t in phrase.adjectives)]

    def holds(self, adjective: Token, item: Item) -> bool | None:
        """None if it is no colour or condition, or if the world can't tell."""
        if self.kinds_only:
            return None
        if Tag.OWN_STATE in adjective:
            word = adjective.tags[Tag.OWN_STATE]
            given = (t for t in self.tasks if t.verb.record.already == state_words(word))
            return self.world.room.is_in_state(item, word) or any(item in t.items for t in given)
        if Tag.COLOR in adjective:
            return item.color == adjective.tags[Tag.COLOR]
        if Tag.CONDITION in adjective:
            return selection.holds(self.world, item, Condition(adjective.tags[Tag.CONDITION]))
        return None

    def bind(self, phrase: Phrase, items: Sequence[Item]) -> None:
        self.bound[phrase] = [*self.bound.get(phrase, ()), *items]
        if phrase.pronoun in ("one", "ones"):
            return
        for other in phrase.antecedents:
            if other not in self.bound and (ours := [i for i in items if self.names(other, i)]):
                self.bind(other, ours)
