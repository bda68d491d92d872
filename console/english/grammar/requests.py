"""What the clauses ask for, one verb and one thing at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from console.english.freezing import Freezable
from console.english.grammar.clauses import Clause, Mood
from console.english.grammar.phrases import Link, Phrase, unspoken
from console.english.tokens import END, Token
from console.english.vocabulary import CAUSING, Act, LooseVerb, Tag
from robot_sim.language.verbs import Verb

INTO = ("in", "into", "on", "to", "at", "down")
BESIDE = ("next_to", "nearest", "left_of", "right_of", "in_front_of", "behind")
_RESULTS: dict[str, Act] = {
    "hot": Verb.HEAT, "cold": Verb.CHILL, "clean": Verb.WASH, "sliced": Verb.SLICE, "full": Verb.FILL,
    "empty": LooseVerb.EMPTY, "opened": Verb.OPEN, "closed": Verb.CLOSE, "turned_on": Verb.SWITCH_ON,
    "turned_off": Verb.SWITCH_OFF, "on": Verb.SWITCH_ON, "off": Verb.SWITCH_OFF,
}  # fmt: skip


@dataclass(eq=False)
class Request(Freezable):
    clause: Clause
    acts: frozenset[Act]  # any one of them would do; none, where there is no verb
    phrase: Phrase
    links: tuple[Link, ...]
    shared: tuple[Link, ...] = ()  # of a later thing in the same list

    @property
    def mood(self) -> Mood:
        return self.clause.mood

    @property
    def phrases(self) -> list[Phrase]:
        return [self.phrase, *(link.phrase for link in self.links)]

    @property
    def every_link(self) -> list[Link]:
        return [*self.links, *self.shared]

    @property
    def tokens(self) -> Sequence[Token]:
        """The words that belong to it alone."""
        if len(self.clause.things) > 1:
            return self.phrase.tokens
        return self.clause.tokens


def requests_of(clause: Clause) -> Iterator[Request]:
    acts = frozenset({LooseVerb.WATER}) if _gives_water(clause) else _acts(clause)
    _find_objects(clause, acts)
    things = clause.things
    if not things:
        if clause.verb or clause.loose or clause.result or clause.particles or clause.extras:
            yield Request(clause, acts, unspoken(), clause.loose)
        return
    for number, thing in enumerate(things):
        later = next((other.links for other in things[number + 1 :] if other.links), ())
        earlier = things[number - 1].links if number and not thing.links else ()
        yield Request(clause, acts, thing, (*thing.links, *clause.loose), later or earlier)


def _gives_water(clause: Clause) -> bool:
    """ "Give the plant some water" is about the plant alone, so the water is taken out."""
    gives = clause.verb and clause.verb.text == "give" and not clause.recipient
    if not gives or len(clause.things) != 2:
        return False
    taker, water = clause.things
    adjacent = taker.tokens[-1].end + 1 == water.tokens[0].start and not taker.links
    if adjacent and water.is_bare and not water.links and water.head.text in ("water", "drink"):
        clause.things = (taker,)
        return True
    return False


def _find_objects(clause: Clause, acts: frozenset[Act]) -> None:
    """ "Cut into the bread" and "a slice off the bread" are both about the bread."""
    first = clause.loose[0].relation if clause.loose and not clause.things else ""
    if (Verb.SLICE in acts and first == "into") or (Verb.POUR in acts and first == "from"):
        clause.things, clause.loose = (clause.loose[0].phrase,), clause.loose[1:]
    last = clause.loose[-1] if clause.loose and not (clause.verb or clause.things) else None
    if last and last.relation == "with" and (len(clause.loose) > 1 or clause.particles):
        clause.loose = clause.loose[:-1]  # "into the bin with it"
        clause.things += (last.phrase,) if last.phrase.pronoun != "you" else ()
    for thing in clause.things:
        _find_side(clause, thing, acts)
        source = (
            thing.links[0].phrase if thing.links and thing.links[0].relation == "from" else None
        )
        if Verb.SLICE in acts and thing.piece and not thing.name and source and source.name:
            thing.name, thing.tokens = source.name, (*thing.tokens, *thing.links[0].tokens)
            thing.links = thing.links[1:]
            thing.adjectives += source.adjectives


def _find_side(clause: Clause, thing: Phrase, acts: frozenset[Act]) -> None:
    """In "put the remote on my left", the side is the destination."""
    side = thing.adjectives[-1] if thing.adjectives else END
    placed = thing.links or clause.loose or clause.particles
    if Verb.PUT in acts and not placed and Tag.SIDE in side and " my " in side.text:
        relation = side.tags[Tag.SIDE].replace("most", "_of")
        thing.links += (Link(relation, side, Phrase(pronoun="me")),)
        thing.adjectives = thing.adjectives[:-1]


def _acts(clause: Clause) -> frozenset[Act]:
    verb, particles = clause.verb, clause.particle_words
    plain = set(verb.acts.get("", ())) if verb else set()
    pushes = clause.result and clause.result.tags.get(Tag.CONDITION) in ("opened", "closed")
    gives = clause.result and clause.result.acts and Verb.GIVE in plain  # "give it a rinse"
    if not verb or plain & CAUSING or gives or (pushes and Tag.PUSHING in verb):
        if result := clause.result:
            made = _RESULTS.get(result.tags.get(Tag.STATE) or result.tags.get(Tag.CONDITION, ""))
            if made in (Verb.HEAT, Verb.SLICE) and LooseVerb.KEEP in plain:
                return frozenset({LooseVerb.KEEP})
            return frozenset([made] if made else result.acts.get("", ()))
        if switching := {_RESULTS[word] for word in particles if word in ("on", "off")}:
            return frozenset(switching | (plain & {Verb.PICK}))
    if any(Tag.ORIGIN in token for token in clause.extras):
        return frozenset({Verb.PUT_BACK})
    if any(Tag.HOME in token for token in clause.extras):
        return frozenset({Verb.PUT_AWAY})
    if any(Tag.ALONE in token for token in clause.extras):
        return frozenset({LooseVerb.KEEP})
    if not verb:
        moves = {"away": Verb.PUT_AWAY, "back": Verb.PUT_BACK}
        return frozenset(moves[word] for word in particles if word in moves)
    return frozenset(_narrowed(clause, plain, particles))


def _narrowed(clause: Clause, plain: set[Act], particles: list[str]) -> set[Act]:
    assert clause.verb
    phrasal = {act for word in particles for act in clause.verb.acts.get(word, ())}
    links = [*clause.loose, *(link for thing in clause.things for link in thing.links)]
    placed = any(link.relation in (*INTO, *BESIDE) and not link.describes for link in links)
    if (
        Verb.PICK in plain
        and not placed
        and "back" in particles
        and ("out" in particles or links or "up" in particles)
    ):
        return plain  # "take it back out"
    if Verb.PUT_BACK in phrasal or Verb.PUT_AWAY in phrasal:  # "put it back in the fridge"
        return phrasal | (plain & {Verb.PUT, LooseVerb.CARRY} if placed else set())
    if phrasal:
        return phrasal | (plain & {Verb.PICK} if "away" not in particles else set())
    if clause.recipient and plain & {Verb.PICK, Verb.PUT, Verb.GIVE, LooseVerb.CARRY}:
        return {Verb.GIVE}  # "toss me the keys"
    if placed and Verb.PUT in plain:  # "toss it in the sink"
        return plain - {LooseVerb.DISCARD, Verb.DROP} | _dropping(plain, links)
    return plain | (
        {Verb.GIVE} if "over" in particles and plain & {Verb.PUT, LooseVerb.CARRY} else set()
    )


def _dropping(plain: set[Act], links: list[Link]) -> set[Act]:
    return plain & {Verb.DROP} if any(Tag.FLOOR in link.phrase.head for link in links) else set()
