"""A transcript as tokens, clauses and requests."""

from collections.abc import Sequence
from dataclasses import dataclass

from console.english.grammar.clause_reader import read_clauses
from console.english.grammar.clauses import Clause, Mood, in_order
from console.english.grammar.phrases import Phrase
from console.english.grammar.pronouns import PronounResolver
from console.english.grammar.requests import Request, requests_of
from console.english.names import Names
from console.english.own_verbs import with_own_verbs
from console.english.tokens import Token, tokens_of
from console.english.vocabulary import LooseVerb
from robot_sim.language.verbs import Verb


@dataclass(frozen=True, eq=False)
class Sentence:
    text: str
    tokens: tuple[Token, ...]
    clauses: tuple[Clause, ...]
    requests: tuple[Request, ...]  # in the order in which they are to be done

    @property
    def phrases(self) -> list[Phrase]:
        return [phrase for request in self.requests for phrase in request.phrases]

    def quote(self, tokens: Sequence[Token]) -> str:
        """The words from the first of them to the last, as they were said."""
        said = [token for token in tokens if token.end]
        return self.text[min(t.start for t in said) : max(t.end for t in said)] if said else ""


def read_sentence(text: str, names: Names, *, correcting: bool = False) -> Sentence:
    tokens = with_own_verbs(tokens_of(text, names, correcting=correcting), names)
    clauses = read_clauses(tokens, correcting=correcting)
    of_clause = {clause: list(requests_of(clause)) for clause in clauses}
    PronounResolver(names.kinds).resolve(list(of_clause.values()))
    requests = [request for clause in in_order(clauses) for request in of_clause[clause]]
    _find_orders_in_purposes(requests)
    for part in (*tokens, *clauses, *requests):
        part.freeze()
    return Sentence(text, tuple(tokens), tuple(clauses), tuple(requests))


def _find_orders_in_purposes(requests: Sequence[Request]) -> None:
    """ "Use the knife to cut it" is an order to cut, and "fetch a knife to cut it" is not."""
    leads_on = False
    for request in requests:
        if request.mood is Mood.PURPOSE and leads_on:
            request.clause.mood = Mood.ORDER
        if request.mood is Mood.ORDER:
            goes = Verb.GO in request.acts and not request.phrase.tokens
            leads_on = goes or request.acts == {LooseVerb.USE}
