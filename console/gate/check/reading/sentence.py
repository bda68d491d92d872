"""A sentence as the check reads it. The parser has no part in this."""

from dataclasses import dataclass

from console.gate.check.reading.clauses import Clause, in_order
from console.gate.check.reading.grammar import read_clauses
from console.gate.check.reading.phrases import Phrase
from console.gate.check.reading.pronouns import PronounResolver
from console.gate.check.reading.requests import Request, requests_of
from console.gate.check.reading.tokens import Token, tokens_of
from console.gate.check.vocabulary import Tag
from console.gate.objections import WordUse
from robot_sim.world.state import World


@dataclass(frozen=True)
class Reading:
    text: str
    tokens: list[Token]
    clauses: list[Clause]
    requests: list[Request]  # in the order in which they are to be done

    @property
    def phrases(self) -> list[Phrase]:
        return [phrase for request in self.requests for phrase in request.phrases]

    @property
    def words(self) -> tuple[WordUse, ...]:
        spoken = (token for token in self.tokens if not token.has(Tag.COMMA, Tag.PERIOD))
        return tuple(WordUse(token.start, token.end, token.use) for token in spoken)


def read(text: str, world: World, *, correcting: bool = False) -> Reading:
    tokens = tokens_of(text, world, correcting=correcting)
    clauses = read_clauses(tokens, correcting=correcting)
    of_clause = {clause: list(requests_of(clause)) for clause in clauses}
    PronounResolver(world.room.kinds).resolve(list(of_clause.values()))
    return Reading(
        text, tokens, clauses, [r for clause in in_order(clauses) for r in of_clause[clause]]
    )
