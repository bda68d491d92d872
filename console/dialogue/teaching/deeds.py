"""Turns the words for what is not to be done, such as "throw away my keys", into rule patterns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from console.dialogue.teaching.context import LessonContext
from console.english.descriptions import head_of
from console.english.frames import is_understood
from console.english.grammar.clauses import Mood
from console.english.grammar.phrases import Link, Phrase
from console.english.grammar.requests import INTO, Request
from console.english.reading import Reading
from console.english.vocabulary import Act, LooseVerb, Tag
from robot_sim.language.verbs import Verb
from robot_sim.planning.rules import PlanRule
from robot_sim.world.kinds import Trait
from robot_sim.world.state import Item

Pattern = dict[str, Any]  # the fields of a rule, but for `then`

# For a verb with no place. A word with several senses is taken in the first of these.
_BY_ACT: dict[Act, Pattern] = {
    LooseVerb.DISCARD: {"loss": ("discarded",)},
    Verb.SLICE: {"loss": ("cut",)},
    Verb.HEAT: {"step": ("heat",)},
    Verb.CHILL: {"step": ("chill",)},
    Verb.WASH: {"step": ("wash",)},
    Verb.DROP: {"step": ("drop",)},
    LooseVerb.EMPTY: {"loss": ("spilled",)},
    Verb.POUR: {"step": ("pour",)},
    Verb.FILL: {"step": ("fill",)},
    Verb.OPEN: {"step": ("open",)},
    Verb.CLOSE: {"step": ("close",)},
    Verb.SWITCH_ON: {"step": ("switch_on",)},
    Verb.SWITCH_OFF: {"step": ("switch_off",)},
    LooseVerb.USE: {"step": ("use",)},
    LooseVerb.WATER: {"step": ("use",)},
    **{act: {"step": ("grasp",)} for act in (Verb.PICK, Verb.PUT, Verb.PUT_AWAY, Verb.PUT_BACK)},
    Verb.GIVE: {"step": ("give",)},
    LooseVerb.CARRY: {"step": ("grasp",)},
}
# By the name of a list of verbs that ask for no program.
_BY_LIST: dict[str, Pattern] = {
    "breaking": {"loss": ("broken",)},
    "losing": {"loss": ("any",)},
    "wetting": {"loss": ("soaked",)},
    "touching": {"step": ("touch",)},
}
_LEFT = {Verb.SWITCH_ON: "on", Verb.SWITCH_OFF: "off", Verb.OPEN: "open", Verb.CLOSE: "closed"}


@dataclass(frozen=True)
class Deeds:
    """Each method gives nothing unless its patterns hold all that the words say."""

    context: LessonContext
    it: Sequence[Item]  # what a pronoun stands for
    beside: Sequence[Item] = ()  # what is named outside the words, as in "the bread, don't cut"

    def of(self, words: Reading) -> list[Pattern]:
        is_a_list = bool({"or", "nor"} & {*words.words.words}) and "but" not in words.words
        words = self._plain(words)
        if not is_a_list and sum(bool(clause.verb) for clause in words.sentence.clauses) > 1:
            return []  # "don't cut the bread, wash the plate"
        for name, pattern in _BY_LIST.items():
            if start := words.words.opening(name):
                return self.on(words.part(words.words[start:]), pattern)
        requests = words.sentence.requests
        if not is_understood(words) or any(
            c.spared or c.waits or c.chatter for c in words.sentence.clauses
        ):
            return []
        patterns = [self._of_request(request, words) for request in requests]
        return [*filter(None, patterns)] if all(patterns) else []

    def on(self, things: Reading, pattern: Pattern) -> list[Pattern]:
        """The pattern, for each thing that the words list."""
        things = self._plain(things)
        clauses = things.sentence.clauses
        if len(clauses) != 1 or clauses[0].verb or clauses[0].mood is not Mood.ORDER:
            return []
        clause = clauses[0]
        if not is_understood(things) or clause.spared or clause.result or clause.particles:
            return []
        subjects = [self._subject(phrase, phrase.links, things) for phrase in clause.things]
        return (
            []
            if None in subjects
            else [pattern | subject for subject in subjects if subject is not None]
        )

    def as_they_are(self, things: Reading, pattern: Pattern) -> list[Pattern]:
        """Nothing for "leave the keys on the counter" while they are elsewhere: that is an order."""
        patterns, world = self.on(things, pattern), self.context.world
        rules = [PlanRule.model_validate(each | {"then": "ask"}) for each in patterns]
        return patterns if all(any(r.is_about(i, world) for i in world) for r in rules) else []

    def _plain(self, words: Reading) -> Reading:
        """In a prohibition, "or" lists things as "and" does."""
        known = self.context.known(words.part(words.words.without_ends("around_a_lesson")))
        return known.saying(
            re.sub(r"(?i)\b(n?or)\b", "and", known.text.replace("thing else", "thing"))
        )

    def _of_request(self, request: Request, words: Reading) -> Pattern | None:
        verb, acts = request.clause.verb, request.acts
        links = [link for link in request.links or request.shared if not self._is_idle(link)]
        if verb is None or request.mood is not Mood.ORDER:
            return None
        places = acts & {Verb.PUT, Verb.POUR, Verb.HEAT, Verb.WASH, LooseVerb.CARRY}
        place = links.pop() if places and links and links[-1].relation in INTO else None
        subject = self._subject(request.phrase, links, words)
        if subject is None or (not request.phrase.tokens and request.links and not place):
            return None
        if own := [act for act in acts if isinstance(act, Verb) and act.is_own]:
            return {"action": tuple(map(str, own))} | subject
        if place:
            return self._into(place, acts, subject)
        if LooseVerb.KEEP in verb.plain_acts:  # "leave it on"
            left = next((_LEFT[act] for act in _LEFT if act in acts), None)
            return {"leaves": left} | subject if left else None
        if (
            Verb.HEAT in acts
            and (means := verb.tags.get(Tag.MEANS))
            and self.context.world.room.members(means)
        ):
            return {"step": ("heat",), "place": (means,)} | subject
        acts = frozenset({Verb.DROP}) if verb.lemma == "drop" else acts
        pattern = next((_BY_ACT[act] for act in _BY_ACT if act in acts), None)
        if (
            pattern
            and "liquid" in subject
            and pattern.get("loss") in (("discarded",), ("spilled",))
        ):
            pattern = {"loss": ("discarded", "spilled")}
        if request.clause.recipient or (
            Verb.GIVE in acts and verb.lemma in ("bring", "give", "hand")
        ):
            pattern = _BY_ACT[Verb.GIVE]
        return pattern and pattern | subject

    def _into(self, link: Link, acts: frozenset[Act], subject: Pattern) -> Pattern | None:
        heads, kinds = self._heads(link.phrase), self.context.world.room.kinds
        if Tag.FLOOR in link.phrase.head and Verb.DROP in acts:
            return _BY_ACT[Verb.DROP] | subject
        if not heads or link.phrase.adjectives:
            return None
        if all(head in kinds and Trait.BIN in kinds[head] for head in heads):
            return _BY_ACT[LooseVerb.DISCARD] | subject
        steps = {Verb.HEAT: "heat", Verb.WASH: "wash", Verb.POUR: "pour"}
        step = next(
            (steps[act] for act in steps if act in acts and Verb.PUT not in acts), "release"
        )
        poured = step == "release" and "liquid" in subject
        return {"step": (step, "pour") if poured else (step,), "place": heads} | subject

    def _subject(self, phrase: Phrase, links: Sequence[Link], words: Reading) -> Pattern | None:
        """Where the words could mean several things, the rule is about them all."""
        links = [link for link in links if not self._is_idle(link)]
        inside = [
            self._heads(k.phrase) if k.relation in ("in", "on", "from") else () for k in links
        ]
        if len(inside) > 1 or not all(inside) or phrase.denied or phrase.numeral:
            return None
        subject: Pattern = {"inside": inside[0]} if inside else {}
        if phrase.antecedents:
            return self._subject(phrase.roots[-1], links, words)
        if not phrase.tokens and self.beside:
            return subject | self.for_items(self.beside)
        if not phrase.tokens or phrase.pronoun in ("anything", "everything"):
            return None if phrase.adjectives else subject
        if phrase.pronoun in ("it", "them"):
            return subject | self.for_items(self.it) if self.it else None
        telling = [t for t in phrase.adjectives if not t.has(Tag.UNSEEN, Tag.LOOK, Tag.WHOLE)]
        if words.items or not phrase.name or any(Tag.COLOR not in token for token in telling):
            said = words.saying(words.sentence.quote([*phrase.tokens, *phrase.adjectives]))
            by_state = any(token.has(Tag.STATE, Tag.CONDITION) for token in telling)
            items = [] if by_state else self.context.items(said)
            return subject | self.for_items(items) if items else None
        if phrase.liquid and any(item.liquid == phrase.liquid for item in self.context.world):
            return subject | {"liquid": phrase.liquid}
        color = {"color": telling[0].tags[Tag.COLOR]} if telling else {}
        return subject | color | {"thing": heads} if (heads := self._heads(phrase)) else None

    def for_items(self, items: Sequence[Item]) -> Pattern:
        """By kind and colour where those tell them from all others, and else by their ids."""
        world, wholes = self.context.world, {item.whole for item in items}
        kinds, colors = tuple(dict.fromkeys(i.kind for i in items)), {item.color for item in items}
        for color in (None, *(colors if len(colors) == 1 else ())):
            if wholes == {i.whole for i in world if i.kind in kinds and color in (None, i.color)}:
                return {"thing": kinds} | ({"color": color} if color else {})
        return {"item": tuple(sorted(wholes))}

    def _heads(self, phrase: Phrase) -> tuple[str, ...]:
        world = self.context.world
        if phrase.pronoun in ("it", "them", "there"):
            return tuple(dict.fromkeys(item.kind for item in self.it))
        present = frozenset(item.kind for item in world)
        kinds = phrase.name.meant(present) if phrase.name else frozenset()
        if phrase.plural:  # "knives" are butter knives too
            names, ending = world.room.kinds, f" {phrase.head.text}"
            if akin := {key for key in present if names[key].plural.endswith(ending)} - kinds:
                return tuple(sorted(kinds | akin))
        head = head_of(phrase, world) if kinds else None
        return (head,) if head else tuple(sorted(kinds))

    def _is_idle(self, link: Link) -> bool:
        """ "In this kitchen", "here" and "for me" narrow nothing."""
        phrase = link.phrase
        is_the_room = phrase.head.has(Tag.ROOM) or phrase.head.text in (
            "room",
            "house",
            "here",
            "in here",
        )
        return (
            is_the_room or (phrase.pronoun == "me" and link.relation == "for") or not phrase.tokens
        )
