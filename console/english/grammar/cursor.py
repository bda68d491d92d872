"""Where the reading of a sentence has got to, and the clauses that it has found so far."""

from console.english.grammar.clauses import Clause, Mood
from console.english.grammar.phrases import Link, Phrase, read_phrase
from console.english.tokens import END, Token
from console.english.uses import Use
from console.english.vocabulary import Tag
from robot_sim.language.verbs import Verb

CONJUNCTIONS = (Tag.COMMA, Tag.AND, Tag.BUT)
PASSED = (Tag.COURTESY, Tag.FILLER, Tag.REASON, Tag.ANYMORE, Tag.LIKEWISE)
QUALITIES = (Tag.COLOR, Tag.STATE, Tag.CONDITION, Tag.UNSEEN, Tag.LOOK, Tag.SIDE)
_OPENS_OBJECT = (Tag.DEFINITE, Tag.INDEFINITE, Tag.PRONOUN, Tag.EVERY, Tag.BOTH)


class Cursor:
    def __init__(self, tokens: list[Token], *, correcting: bool) -> None:
        self.tokens, self.at, self.correcting = tokens, 0, correcting
        self.clauses = [Clause(opens_sentence=True)]
        self.conjunction: Token | None = (
            None  # the comma or "and" since the last word that mattered
        )
        self.last: Phrase | None = None  # what an adjective that comes now would describe
        self.relative = False  # after "that is"
        self.sparing = False  # after "except"

    @property
    def clause(self) -> Clause:
        return self.clauses[-1]

    def peek(self, ahead: int = 0) -> Token:
        at = self.at + ahead
        return self.tokens[at] if 0 <= at < len(self.tokens) else END

    def take(self, use: Use = Use.FILLER) -> Token:
        token = self.peek()
        if token is not END:
            token.use = use
        self.at += 1
        return token

    def take_verb(self) -> Token:
        """Where a participle gives an order, as in "it can be binned"."""
        token = self.take(Use.ACTION)
        token.acts = token.past or token.acts
        return token

    def phrase_at(self, ahead: int = 0) -> tuple[Phrase, int] | None:
        return read_phrase(self.tokens, self.at + ahead)

    def thing_at(self, ahead: int = 0) -> bool:
        return self.phrase_at(ahead) is not None and not self.verb_at(ahead)

    def begin(self, *, keep_spared: bool = False) -> Clause:
        """A new clause, unless the last has nothing in it yet."""
        clause = self.clause
        if clause.verb or clause.things or clause.chatter or (clause.spared and not keep_spared):
            self.clauses.append(Clause())
        self.conjunction, self.last, self.relative, self.sparing = None, None, False, False
        return self.clause

    def begin_as(self, mood: Mood) -> Clause:
        """A new clause, which the present word puts in that mood."""
        cause, clause = self.take(), self.begin()
        clause.mood, clause.cause = mood, cause
        return clause

    def begin_sentence(self) -> None:
        clause = self.begin()
        clause.opens_sentence, clause.mood, clause.cause = True, Mood.ORDER, None

    def attach(self, link: Link) -> None:
        clause = self.clause
        spared = clause.spared[-1] if self.sparing and clause.spared else None
        if spared and (link.describes or not (spared.name or spared.links)):
            spared.links += (link,)
        else:
            links = clause.last_links
            if link.phrase.tokens or not links or links[-1].relation != "with":  # "with tea in"
                clause.add_link(link)
            self.sparing = self.sparing and not clause.things
        self.conjunction, self.relative = None, False

    def verb_at(self, ahead: int = 0) -> bool:
        """ "Slice", "clean" and "microwave" may each be a verb or part of a thing."""
        token, clause = self.peek(ahead), self.clause
        if not token.acts:
            return False
        if not self.phrase_at(ahead):
            return not (token.link and not self.conjunction and self.last)
        awaits_object = clause.verb and not (
            clause.things or clause.loose or self.conjunction or ahead
        )
        if clause.verb and awaits_object and clause.verb.text not in ("go", "come"):
            return False  # "get clean plates", but not "go clean the mug"
        return not (token.name or Tag.PIECE in token) or self._takes_object(
            token, self.peek(ahead + 1)
        )

    def _takes_object(self, noun: Token, following: Token) -> bool:
        if following.has(Tag.COPULA, Tag.MODAL, Tag.OF):
            return False
        if Tag.PIECE in noun and (self.clause.things or following.link == "into"):
            return True
        return bool(
            following.has(*_OPENS_OBJECT, *QUALITIES, Tag.WAIT, Tag.DURATION)
            or following.name
            or following.number is not None
            or following.text in ("up", "down", "out", "off")
            or (Verb.GO in noun.plain_acts and following.link)  # "stand by the sofa"
        )
