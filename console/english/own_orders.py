"""Cuts a reading into the orders for a scene's own actions, and the words that are a parser's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from console.english.descriptions import thing_of
from console.english.grammar.clauses import Clause, Mood, in_order
from console.english.grammar.phrases import Link, Phrase
from console.english.grammar.requests import Request
from console.english.grammar.sentence import Sentence
from console.english.reading import Reading
from console.english.tokens import Token
from console.english.uses import Use
from console.english.vocabulary import Tag
from robot_sim.language.program import MAX_ACTIONS, PRONOUNS, Action, Program, Thing
from robot_sim.language.verbs import Verb
from robot_sim.world.state import World

Part = Program | str  # own actions, or the words of other orders
Describe = Callable[[Phrase, World], Thing | None]
_JOINING = (Tag.AND, Tag.BUT, Tag.COMMA, Tag.PERIOD, Tag.THEN, Tag.BEFORE, Tag.AFTER, Tag.FIRST)


def own_program(reading: Reading, world: World) -> Program | None:
    """For words that order own actions and nothing else, such as "could you shred the contract?"."""
    is_all_said = all(c.mood is Mood.ORDER for c in reading.sentence.clauses)
    match parts_of(reading, world, thing_of):
        case [Program() as program] if is_all_said:
            return program
        case _:
            return None


def orders_own_action(reading: Reading) -> bool:
    """It has an own verb in the place of an order, though the rest may make that a question."""
    return bool(reading.names.wordings) and any(map(_is_own_order, reading.sentence.requests))


def has_own_words(reading: Reading) -> bool:
    tokens = reading.sentence.tokens if reading.names.states else ()
    verbs = (act for token in tokens for act in token.plain_acts if isinstance(act, Verb))
    return any(Tag.OWN_STATE in token for token in tokens) or any(verb.is_own for verb in verbs)


def unknown_noun(reading: Reading) -> str | None:
    """The "banana" of "peel the banana", where no kind has that name."""
    phrases = (r.phrase for r in reading.sentence.requests if _is_own_order(r))
    unknown = (p for p in phrases if Tag.SCENERY in p.head or (p.name and not p.name.kinds))
    return next((phrase.head.text for phrase in unknown), None)


def is_asking(reading: Reading) -> bool:
    """As "should I shred it" and "shred it?" are."""
    opens_as_one = reading.order.opening("question_opening") and not reading.words.has("requesting")
    return reading.is_asked or bool(opens_as_one)


def parts_of(reading: Reading, world: World, describe: Describe) -> list[Part] | None:
    """In the order in which they are to be done. None unless all own orders are plain and whole.

    Remarks and what is negated go to no parser. The check of words holds the plan against them.
    """
    if not orders_own_action(reading) or is_asking(reading) or reading.is_hedged:
        return None
    sentence = reading.sentence
    said, orders = _words_of(sentence), _Orders(world, describe)
    parts: list[Part] = []
    for is_own, group in groupby(in_order(sentence.clauses), lambda c: bool(_own(c, sentence))):
        clauses = list(group)
        tokens = sorted((t for clause in clauses for t in said[clause]), key=lambda t: t.start)
        requests = [r for r in sentence.requests if r.clause in clauses and r.mood is Mood.ORDER]
        if requests and not is_own:
            parts.append(_text_of(requests, tokens, sentence))
        elif any(token.use is Use.UNUSED for token in tokens):
            return None
        elif is_own:
            found = [orders.action(r, is_first=not (parts or n)) for n, r in enumerate(requests)]
            if not all(found) or len(found) > MAX_ACTIONS:
                return None
            parts.append(Program(tuple(filter(None, found))))
    return parts


def without_own_states(reading: Reading) -> str:
    """Its text without "peeled" in "the peeled potato", which no parser can be expected to know."""
    phrases = reading.sentence.phrases if reading.names.states else ()
    spans = {(t.start, t.end) for p in phrases for t in p.tokens if Tag.OWN_STATE in t}
    text = reading.text
    for start, end in sorted(spans, reverse=True):
        text = text[:start] + text[end:].lstrip()
    return text


def _verb_of(request: Request) -> Verb | None:
    return next((act for act in request.acts if isinstance(act, Verb) and act.is_own), None)


def _is_own_order(request: Request) -> bool:
    return request.mood is Mood.ORDER and _verb_of(request) is not None


def _own(clause: Clause, sentence: Sentence) -> list[Request]:
    return [r for r in sentence.requests if r.clause is clause and _is_own_order(r)]


def _words_of(sentence: Sentence) -> dict[Clause, list[Token]]:
    """Every token goes with one clause: its own, or else the last that began before it."""
    owners = {t: c for c in sentence.clauses for t in (*c.tokens, *c.chatter, c.cause, c.marker)}
    words: dict[Clause, list[Token]] = {clause: [] for clause in sentence.clauses}
    clause = sentence.clauses[0]
    for token in sentence.tokens:
        clause = owners.get(token, clause)
        words[clause].append(token)
    return words


def _text_of(requests: Sequence[Request], tokens: list[Token], sentence: Sentence) -> str:
    """The first verb of "wash and peel the potato" gets its thing."""
    while tokens[0].has(*_JOINING, Tag.YOU):
        del tokens[0]
    while tokens[-1].has(*_JOINING):
        del tokens[-1]
    runs = groupby(sentence.tokens, lambda token: token in tokens)
    text = ", ".join(sentence.quote([*run]) for is_ours, run in runs if is_ours)
    last = requests[-1].phrase
    later = [p for p in last.antecedents if not last.tokens and p.head.start > tokens[-1].start]
    return " ".join([text, *([sentence.quote(later[0].tokens)] if later else [])])


@dataclass(frozen=True)
class _Orders:
    world: World
    describe: Describe

    def action(self, request: Request, *, is_first: bool) -> Action | None:
        verb, clause, phrase = _verb_of(request), request.clause, request.phrase
        assert verb
        if clause.waits or clause.extras or clause.result or {*clause.particle_words} - {"up"}:
            return None
        tools = [link for link in request.every_link if self._is_means(link, verb)]
        idle = [k for k in request.links if (k.relation, k.phrase.pronoun) == ("for", "me")]
        links = tuple(link for link in request.links if link not in (*tools, *idle))
        thing = self._thing(replace(phrase, links=links), is_first=is_first)
        means = {self.describe(link.phrase, self.world) for link in tools}
        spared = dict.fromkeys(self.describe(each, self.world) for each in clause.spared)
        if thing is None or None in (*means, *spared) or len(means) > 1:
            return None
        named = (  # in "the apples except the red one", the pronoun stands for the noun
            replace(each, head=thing.head) if each.head in PRONOUNS and each.color else each
            for each in filter(None, spared)
        )
        thing = replace(thing, excepting=tuple(named))
        return Action(verb, (thing,), next(iter(means), None))

    def _is_means(self, link: Link, verb: Verb) -> bool:
        name, means = link.phrase.name, self.world.room.action(verb).means
        is_there = link.relation in ("in", "on", "at") and name and not name.kinds.isdisjoint(means)
        return link.relation in ("with", "using") or bool(is_there)

    def _thing(self, phrase: Phrase, *, is_first: bool) -> Thing | None:
        """After another action a pronoun stays, so that the planner binds it to the same things."""
        if phrase.head.text == "things" and not (phrase.determiners or phrase.links):
            return None  # "can you label things?" asks what the robot can do
        roots = [] if phrase.name else [root for root in phrase.roots if root.name]
        if roots and phrase.pronoun in ("one", "ones"):  # "the red apple and the green one"
            plural = phrase.pronoun == "ones"
            phrase = replace(phrase, name=roots[0].name and replace(roots[0].name, plural=plural))
        elif len(roots) == 1 and is_first and phrase.is_bare:
            phrase = roots[0]  # "the potato is dirty, so peel it"
        return self.describe(phrase, self.world)
