"""A sentence as the check reads it. The parser has no part in this."""

from dataclasses import dataclass

from console.gate.check.clauses import Clause
from console.gate.check.grammar import read_clauses
from console.gate.check.phrases import Phrase
from console.gate.check.requests import Request, requests_of
from console.gate.check.tokens import Token, tokens_of
from console.gate.check.vocabulary import Tag
from console.gate.objections import WordUse
from robot_sim.world.state import World


@dataclass(frozen=True)
class Reading:
    tokens: list[Token]
    clauses: list[Clause]
    requests: list[Request]

    @property
    def phrases(self) -> list[Phrase]:
        return [p for r in self.requests for p in (r.phrase, *(link.phrase for link in r.links))]

    @property
    def words(self) -> tuple[WordUse, ...]:
        spoken = (token for token in self.tokens if not token.has(Tag.COMMA, Tag.PERIOD))
        return tuple(WordUse(token.start, token.end, token.use) for token in spoken)


def read(text: str, world: World, *, correcting: bool = False) -> Reading:
    tokens = tokens_of(text, world)
    clauses = read_clauses(tokens, correcting=correcting)
    return Reading(tokens, clauses, requests_of(clauses, world.room.kinds))
