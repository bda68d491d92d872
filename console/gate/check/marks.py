"""A sentence with the check's marks on it. The reading itself is shared, and never changes."""

from collections.abc import Sequence

from console.english.grammar.sentence import Sentence
from console.english.tokens import Token
from console.english.uses import Use, WordUse
from console.english.vocabulary import Tag
from console.gate.objections import Objection, ObjectionKind


class MarkedSentence:
    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.uses = {token: token.use for token in sentence.tokens}

    @property
    def words(self) -> tuple[WordUse, ...]:
        uses = ((t, self.uses[t]) for t in self.sentence.tokens if not t.has(Tag.COMMA, Tag.PERIOD))
        return tuple(WordUse(token.start, token.end, use) for token, use in uses)

    def objection(
        self, kind: ObjectionKind, tokens: Sequence[Token], message: str, *, refuses: bool = False
    ) -> Objection:
        """Marks the tokens as unused. `{words}` in the message stands for them as they were said."""
        words = self.sentence.quote(tokens)
        self.uses |= dict.fromkeys(tokens, Use.UNUSED)
        return Objection(kind, words, message.replace("{words}", f"“{words}”"), refuses)

    def left_out(self, tokens: Sequence[Token]) -> Objection:
        return self.objection(ObjectionKind.LEFT_OUT, tokens, "I couldn't follow {words}.")

    def untrue(self, tokens: Sequence[Token], message: str) -> Objection:
        return self.objection(ObjectionKind.DESCRIPTION, tokens, message, refuses=True)
