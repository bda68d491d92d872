"""What the clauses ask for, one verb and one thing at a time, with each pronoun traced back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from console.gate.check.clauses import Clause, Mood, in_order
from console.gate.check.phrases import Link, Phrase, unspoken
from console.gate.check.tokens import Token
from console.gate.check.vocabulary import Act, Tag
from robot_sim.world.kinds import Kind, Kinds, Trait

INTO = ("in", "into", "on", "to", "at", "down")
BESIDE = ("next_to", "nearest", "left_of", "right_of", "in_front_of", "behind")
OPERATING = frozenset({Act.OPEN, Act.CLOSE, Act.SWITCH_ON, Act.SWITCH_OFF})
_CAUSING = frozenset({Act.WANT, Act.MAKE, Act.KEEP})
_RESULTS = {
    "hot": Act.HEAT, "cold": Act.CHILL, "clean": Act.WASH, "sliced": Act.SLICE, "full": Act.FILL,
    "empty": Act.EMPTY, "opened": Act.OPEN, "closed": Act.CLOSE, "turned_on": Act.SWITCH_ON,
    "turned_off": Act.SWITCH_OFF, "on": Act.SWITCH_ON, "off": Act.SWITCH_OFF,
}  # fmt: skip
_NO_THING = ("me", "here", "anywhere", "you")


@dataclass(eq=False)
class Request:
    clause: Clause
    acts: frozenset[Act]  # any one of them would do; none, where there is no verb
    phrase: Phrase
    links: list[Link]
    shared: list[Link] = field(default_factory=list)  # of a later thing in the same list

    @property
    def mood(self) -> Mood:
        return self.clause.mood

    @property
    def every_link(self) -> list[Link]:
        return [*self.links, *self.shared]

    @property
    def tokens(self) -> list[Token]:
        """The words that belong to it alone."""
        if len(self.clause.things) > 1:
            return self.phrase.tokens
        return self.clause.tokens


def requests_of(clauses: Sequence[Clause], kinds: Kinds) -> list[Request]:
    """In the order in which they are to be done."""
    of_clause = {clause: list(_requests(clause)) for clause in clauses}
    _Tracer(kinds).trace([of_clause[clause] for clause in clauses])
    return [request for clause in in_order(clauses) for request in of_clause[clause]]


def _requests(clause: Clause) -> Iterator[Request]:
    acts = _acts(clause)
    _find_objects(clause, acts)
    things = clause.things
    if not things:
        if clause.verb or clause.loose or clause.result or clause.particles or clause.extras:
            yield Request(clause, acts, unspoken(), clause.loose)
        return
    for number, thing in enumerate(things):
        later = next((other.links for other in things[number + 1 :] if other.links), [])
        earlier = things[number - 1].links if number and not thing.links else []
        yield Request(clause, acts, thing, [*thing.links, *clause.loose], later or earlier)


def _find_objects(clause: Clause, acts: frozenset[Act]) -> None:
    """ "Cut into the bread" and "a slice off the bread" are both about the bread."""
    first = clause.loose[0].relation if clause.loose and not clause.things else ""
    if (acts == {Act.SLICE} and first == "into") or (Act.POUR in acts and first == "from"):
        clause.things.append(clause.loose.pop(0).phrase)
    for thing in clause.things:
        source = (
            thing.links[0].phrase if thing.links and thing.links[0].relation == "from" else None
        )
        if Act.SLICE in acts and thing.piece and not thing.name and source and source.name:
            thing.name, thing.tokens = source.name, [*thing.tokens, *thing.links.pop(0).tokens]
            thing.adjectives += source.adjectives


def _acts(clause: Clause) -> frozenset[Act]:
    verb, particles = clause.verb, [token.text for token in clause.particles]
    plain = set(verb.acts.get("", ())) if verb else set()
    if not verb or plain & _CAUSING or (clause.result and clause.result.acts and Act.GIVE in plain):
        if result := clause.result:
            made = _RESULTS.get(result.tags.get(Tag.STATE) or result.tags.get(Tag.CONDITION, ""))
            if made in (Act.HEAT, Act.SLICE) and Act.KEEP in plain:
                return frozenset({Act.KEEP})
            return frozenset([made] if made else result.acts.get("", ()))
        if switching := {_RESULTS[word] for word in particles if word in ("on", "off")}:
            return frozenset(switching | (plain & {Act.PICK}))
    if any(Tag.ORIGIN in token for token in clause.extras):
        return frozenset({Act.PUT_BACK})
    if any(Tag.HOME in token for token in clause.extras):
        return frozenset({Act.PUT_AWAY})
    if any(Tag.ALONE in token for token in clause.extras):
        return frozenset({Act.KEEP})
    if not verb:
        moves = {"away": Act.PUT_AWAY, "back": Act.PUT_BACK}
        return frozenset(moves[word] for word in particles if word in moves)
    return frozenset(_narrowed(clause, plain, particles))


def _narrowed(clause: Clause, plain: set[Act], particles: list[str]) -> set[Act]:
    assert clause.verb
    phrasal = {act for word in particles for act in clause.verb.acts.get(word, ())}
    links = [*clause.loose, *(link for thing in clause.things for link in thing.links)]
    placed = any(link.relation in (*INTO, *BESIDE) and not link.describes for link in links)
    if (
        Act.PICK in plain
        and not placed
        and "back" in particles
        and ("out" in particles or links or "up" in particles)
    ):
        return plain  # "take it back out"
    if Act.PUT_BACK in phrasal or Act.PUT_AWAY in phrasal:  # "put it back in the fridge"
        return phrasal | (plain & {Act.PUT, Act.CARRY} if placed else set())
    if phrasal:
        return phrasal | (plain & {Act.PICK} if "away" not in particles else set())
    if clause.recipient and plain & {Act.PICK, Act.PUT, Act.GIVE, Act.CARRY}:
        return {Act.GIVE}  # "toss me the keys"
    if placed and Act.PUT in plain:  # "toss it in the sink"
        return plain - {Act.DISCARD, Act.DROP} | _dropping(plain, links)
    return plain | ({Act.GIVE} if "over" in particles and plain & {Act.PUT, Act.CARRY} else set())


def _dropping(plain: set[Act], links: list[Link]) -> set[Act]:
    return plain & {Act.DROP} if any(Tag.FLOOR in link.phrase.head for link in links) else set()


class _Tracer:
    """Gives each pronoun the phrases of the same sentence that it may stand for."""

    def __init__(self, kinds: Kinds) -> None:
        self._kinds = kinds
        self._things: list[list[Phrase]] = []  # of each clause that had any
        self._all: list[Phrase] = []  # places too
        self._holders: list[Phrase] = []  # where the last things went

    def trace(self, clauses: list[list[Request]]) -> None:
        for number, requests in enumerate(clauses):
            following = [r.phrase for later in clauses[number + 1 : number + 4] for r in later]
            for request in requests:
                self._request(request, [phrase for phrase in following if phrase.name])
            things = [r.phrase for r in requests if self._is_carried(r)]
            if things:
                self._things.append(things)
                links = (link for request in requests for link in request.links[:1])
                self._holders = [k.phrase for k in links if k.relation in INTO and k.phrase.name]

    def _is_carried(self, request: Request) -> bool:
        if request.acts == {Act.USE} or (not request.phrase.tokens and Act.GO in request.acts):
            return False
        kinds = self._kinds_of(request.phrase)
        if request.acts & OPERATING and not request.acts - OPERATING and not kinds:
            return False
        return not kinds or any(kind.portable for kind in kinds)

    def _request(self, request: Request, following: list[Phrase]) -> None:
        phrase = request.phrase
        if phrase.is_reference:
            phrase.antecedents = self._antecedents(request)
            fronted = request.clause.marker and not phrase.antecedents
            if (fronted or not (phrase.tokens or request.links)) and following:
                phrase.antecedents += following  # "rinse and slice the tomato"
        self._all.append(phrase)
        for link in request.links:
            if link.phrase.is_reference and not link.phrase.antecedents:
                link.phrase.antecedents = self._places(link, phrase)
            if link.phrase.pronoun not in _NO_THING:
                self._all.append(link.phrase)

    def _antecedents(self, request: Request) -> list[Phrase]:
        phrase, acts = request.phrase, request.acts
        if acts and acts <= OPERATING | {Act.GO}:
            doors, devices = acts & {Act.OPEN, Act.CLOSE}, acts & {Act.SWITCH_ON, Act.SWITCH_OFF}
            able = [
                other
                for other in self._all
                if any(
                    (kind.opens and doors) or (devices and _runs(kind)) or Act.GO in acts
                    for kind in self._kinds_of(other)
                )
            ]
            return able if phrase.plural else able[-1:]
        if phrase.piece:
            named = [p for p in self._all if any(Trait.SLICEABLE in k for k in self._kinds_of(p))]
            return named[-1:] or self._last()
        if phrase.plural or phrase.number:
            every = [thing for things in self._things for thing in things]
            phrase.covers = self._last()
            return every + self._holders
        # After "put the egg in the bowl", to carry it or heat it may be to take the bowl along.
        holders = [p for p in self._holders if any(k.portable for k in self._kinds_of(p))]
        along = not acts & {Act.DISCARD, Act.SLICE, Act.WASH}
        return self._last() + holders * along or self._all[-1:]

    def _last(self) -> list[Phrase]:
        return list(self._things[-1]) if self._things else []

    def _places(self, link: Link, thing: Phrase) -> list[Phrase]:
        others = [p for p in self._all if p is not thing and p not in thing.antecedents]
        if link.relation not in (*INTO, "from"):
            return [phrase for phrase in others if phrase.tokens][-2:]
        holders = [p for p in others if any(_takes_things(kind) for kind in self._kinds_of(p))]
        return holders[-2:]

    def _kinds_of(self, phrase: Phrase) -> list[Kind]:
        names = (root.name for root in phrase.roots if root.name)
        return [self._kinds[key] for name in names for key in name.kinds if key in self._kinds]


def _runs(kind: Kind) -> bool:
    return Trait.DEVICE in kind or Trait.BOILER in kind


def _takes_things(kind: Kind) -> bool:
    return kind.holds_things or Trait.VESSEL in kind
