"""Reads one noun phrase, such as "two of the warm apple slices"."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from console.english.freezing import Freezable
from console.english.names import Name
from console.english.tokens import END, Token
from console.english.uses import Use
from console.english.vocabulary import Tag
from robot_sim.language.verbs import State

_DETERMINERS = (Tag.DEFINITE, Tag.INDEFINITE, Tag.EVERY, Tag.BOTH, Tag.VAGUE)
_ADJECTIVES = (
    Tag.COLOR, Tag.STATE, Tag.CONDITION, Tag.SIDE, Tag.OTHER, Tag.WHOLE, Tag.POSITION, Tag.LOOK,
    Tag.SHADE, Tag.UNSEEN, Tag.ROOM,
)  # fmt: skip
_PARTS = (Tag.PLAIN_PART, Tag.PART)
_NOUNS = (Tag.PIECE, Tag.SCENERY, Tag.FLOOR, Tag.ROOM, Tag.ANY_LIQUID, *_PARTS)
_AFTER_ADJECTIVES = ("one", "ones", "everything")


@dataclass(eq=False)
class Link(Freezable):
    """A preposition and its phrase. `relation` is a key of [link] in words.toml."""

    relation: str
    token: Token
    phrase: Phrase
    describes: bool = False  # "that is in the bowl" is never a destination

    @property
    def tokens(self) -> list[Token]:
        return [self.token, *self.phrase.tokens]


@dataclass(eq=False)
class Phrase(Freezable):
    tokens: tuple[Token, ...] = ()
    head: Token = END
    name: Name | None = None
    pronoun: str = ""  # a key of [pronoun] in words.toml, or "you"
    determiners: tuple[Token, ...] = ()
    numeral: Token | None = None
    adjectives: tuple[Token, ...] = ()
    denied: tuple[Token, ...] = ()  # "that is not red"
    parts: tuple[Token, ...] = ()
    piece: Token | None = None
    held: Token | None = None
    links: tuple[Link, ...] = ()
    antecedents: tuple[Phrase, ...] = ()  # what a pronoun may stand for

    turn: int = 0  # how many times "then" came before it in its list
    covers: tuple[Phrase, ...] = ()  # those that "them" can't leave out

    @property
    def roots(self) -> list[Phrase]:
        """Itself, or the phrases that it stands for in the end."""
        if not self.antecedents:
            return [self]
        return list(dict.fromkeys(root for phrase in self.antecedents for root in phrase.roots))

    @property
    def number(self) -> Fraction | None:
        if self.numeral:
            return self.numeral.number
        return Fraction(2) if self.says(Tag.BOTH) and (self.plural or not self.name) else None

    def says(self, tag: Tag) -> bool:
        return any(tag in token for token in (*self.determiners, *self.adjectives))

    @property
    def plural(self) -> bool:
        if self.piece:
            return self.piece.text.endswith("s")
        if self.name:
            return self.name.plural and not self.parts
        return self.pronoun in ("them", "ones", "everything")

    @property
    def liquid(self) -> str | None:
        return self.name.liquid if self.name else None

    @property
    def definite(self) -> bool:
        return self.says(Tag.DEFINITE)

    @property
    def indefinite(self) -> bool:
        """ "A slice of the bread" and "one of the apples" are, and "the two apples" is not."""
        first = self.tokens[0] if self.tokens else END
        return Tag.INDEFINITE in first or first.number is not None or first.text.startswith("some")

    @property
    def states(self) -> frozenset[State]:
        states = {State(t.tags[Tag.STATE]) for t in self.adjectives if Tag.STATE in t}
        states |= {State.HOT, State.SLICED} if Tag.TOAST in self.head else set()
        return frozenset(states | {State.SLICED} if self.piece else states)

    @property
    def own_states(self) -> frozenset[str]:
        return frozenset(t.tags[Tag.OWN_STATE] for t in self.adjectives if Tag.OWN_STATE in t)

    @property
    def is_reference(self) -> bool:
        """It stands for something that was spoken of before: "it", "the red one", "a slice"."""
        if self.pronoun:
            return self.pronoun in ("it", "them", "one", "ones", "there")
        return not self.name and not self.head.has(Tag.SCENERY, Tag.FLOOR, Tag.ROOM)

    @property
    def is_remainder(self) -> bool:
        """ "The rest of the bread", "the remaining slices" and "the other two" are."""
        counts_others = self.says(Tag.OTHER) and (self.number or 0) > 1
        return counts_others or any(Tag.REMAINDER in token for token in self.tokens)

    @property
    def is_pointing(self) -> bool:
        return self.says(Tag.POINTING)

    @property
    def is_bare(self) -> bool:
        return not (self.adjectives or self.numeral or self.piece or self.says(Tag.EVERY))


def unspoken() -> Phrase:
    """The "it" that is left out of "heat and remove"."""
    return Phrase(pronoun="it")


def read_phrase(tokens: Sequence[Token], start: int) -> tuple[Phrase, int] | None:
    """The phrase that begins at `start`, and where it ends. Nothing is marked as used."""
    reader = _Reader(tokens, start)
    if not reader.read():
        return None
    reader.phrase.tokens = tuple(tokens[start : reader.at])
    return reader.phrase, reader.at


def mark(phrase: Phrase, use: Use) -> None:
    for token in phrase.tokens:
        if token is phrase.numeral or token.has(Tag.EVERY, Tag.BOTH):
            token.use = Use.NUMBER
        elif token is phrase.piece or (token in phrase.adjectives and Tag.STATE in token):
            token.use = Use.STATE
        elif token in phrase.adjectives or token in phrase.parts:
            token.use = Use.DESCRIPTION
        else:
            token.use = use if token is phrase.head or token.name else Use.FILLER


class _Reader:
    def __init__(self, tokens: Sequence[Token], at: int) -> None:
        self._tokens, self._start, self.at, self.phrase = tokens, at, at, Phrase()

    def _peek(self, ahead: int = 0) -> Token:
        at = self.at + ahead
        return self._tokens[at] if at < len(self._tokens) else END

    def read(self) -> bool:
        while self._opening():
            self.at += 1
        token, phrase = self._peek(), self.phrase
        pronoun = token.tags.get(Tag.PRONOUN, "you" if Tag.YOU in token else "")
        if pronoun and not (token.name or (phrase.adjectives and pronoun not in _AFTER_ADJECTIVES)):
            phrase.pronoun, phrase.head = pronoun, token
            self.at += 1
            self._floating_quantifier()
        elif token.name or token.has(*_NOUNS):
            self._noun(token)
        elif token.is_unknown and phrase.determiners:
            phrase.head, phrase.name = token, Name()
            self.at += 1
        else:
            return self._headless()
        return True

    def _opening(self) -> bool:
        """Takes a word that comes before the head, if this is one."""
        token, following, phrase = self._peek(), self._peek(1), self.phrase
        leads_on = self._leads_to_noun(1)
        if Tag.PADDING in token and self.at > self._start and leads_on:
            return True
        if token.text == "slice" and following.name and phrase.determiners:  # "the slice apple"
            phrase.piece = token
        elif token.has(Tag.PIECE, *_PARTS) and Tag.OF in following and token.number is None:
            if Tag.PIECE in token:
                phrase.piece = token
            else:
                phrase.parts += (*phrase.adjectives, token)
                phrase.adjectives = ()
        elif token.number is not None and not phrase.numeral and not self._is_one(token):
            phrase.numeral = token
        elif token.has(*_DETERMINERS) and (
            leads_on or Tag.PRONOUN not in token or following.has(Tag.OF)
        ):
            phrase.determiners += (token,)
        elif (token.has(*_ADJECTIVES) or token.is_unknown) and leads_on and self._modifies(token):
            phrase.adjectives += (token,)
        else:
            begun = self.at > self._start
            joins = begun and token.has(Tag.COMMA, Tag.AND) and self._joins_adjectives(token)
            passed = begun and token.text in ("of", "now", "already", "freshly", "newly")
            passed = passed or (begun and Tag.PADDING in token)
            return joins or passed or (Tag.UNIT in token and leads_on)
        return True

    def _is_one(self, token: Token) -> bool:
        """The "one" of "the red one", which is no number."""
        return token.text == "one" and self.at > self._start and not self._leads_to_noun(1)

    def _joins_adjectives(self, token: Token) -> bool:
        before, after = self._peek(-1), self._peek(1)
        colors = Tag.AND in token and Tag.COLOR in before
        return before in self.phrase.adjectives and after.has(*_ADJECTIVES) and not colors

    def _modifies(self, token: Token) -> bool:
        """ "Light" and "glass" are names, unless another name or a colour follows at once."""
        following = self._peek(1)
        if token.is_unknown:
            return self.at > self._start and not following.has(*_DETERMINERS)
        if token.name:
            return bool(following.name and not following.acts) or Tag.COLOR in following
        return not following.has(Tag.DEFINITE, Tag.INDEFINITE)

    def _leads_to_noun(self, ahead: int) -> bool:
        for distance in range(ahead, ahead + 8):
            token = self._peek(distance)
            if token.name or token.has(*_NOUNS, Tag.UNIT):
                return True
            if token.tags.get(Tag.PRONOUN) in _AFTER_ADJECTIVES:
                return True
            between = token.has(Tag.COMMA, Tag.AND) and self._peek(distance + 1).has(
                Tag.STATE, Tag.COLOR, Tag.LOOK, Tag.SHADE, Tag.SIDE, Tag.POSITION
            )
            if not (
                between
                or token.has(*_ADJECTIVES, Tag.PADDING)
                or token.is_unknown
                or token.number is not None
            ):
                return False
        return False

    def _noun(self, token: Token) -> None:
        phrase = self.phrase
        phrase.head, phrase.name = token, token.name
        if not token.name and Tag.PIECE in token:
            phrase.piece = token
        elif not token.name and token.has(*_PARTS):
            phrase.parts += (token,)
        self.at += 1
        while self._closing(self._peek(), self._peek(1)):
            self.at += 1

    def _closing(self, token: Token, following: Token) -> bool:
        """Takes a word that comes after the head: "apple slice", "fridge door", "soap dish"."""
        phrase = self.phrase
        if token.acts and (following.has(*_DETERMINERS) or following.text in ("it", "them")):
            return False
        if Tag.PIECE in token and not phrase.piece:
            phrase.piece = token
        elif token.has(*_PARTS) and not (token.link and following.has(*_DETERMINERS, Tag.PRONOUN)):
            if token.text in ("back", "inside", "rest"):
                return False
            phrase.parts += (token,)
        elif token.name and not self._opens_list():
            if not (phrase.name and phrase.name.kinds & token.name.kinds):
                phrase.adjectives += (phrase.head,)
            elif Tag.SHARED_NAME in token:  # "the sink faucet" is no other's
                return True
            phrase.head, phrase.name = token, token.name
        else:
            return False
        return True

    def _opens_list(self) -> bool:
        """Speech has no commas: "the fork spoon and knife"."""
        ahead = 0
        while self._peek(ahead).name:
            ahead += 1
        return Tag.AND in self._peek(ahead) and not self._peek(ahead + 1).acts

    def _floating_quantifier(self) -> None:
        if self.phrase.pronoun == "them" and self._peek().has(Tag.EVERY, Tag.BOTH):
            self.phrase.determiners += (self._peek(),)
            self.at += 1

    def _headless(self) -> bool:
        """ "Both", "two", "the other" and "the green" stand for things too."""
        phrase, token = self.phrase, self._peek()
        if phrase.determiners and token.has(Tag.OTHER, Tag.COLOR, Tag.SIDE):
            phrase.adjectives += (token,)
            self.at += 1
            if Tag.OTHER in token and (self._peek().number or 0) > 1:  # "the other two"
                phrase.numeral = self._peek()
                self.at += 1
        elif not (
            phrase.numeral or phrase.says(Tag.BOTH) or phrase.says(Tag.EVERY) or _is_another(phrase)
        ):
            return False
        phrase.pronoun, phrase.head = "one", self._peek(-1)
        return True


def _is_another(phrase: Phrase) -> bool:
    return [token.text for token in phrase.determiners] in (["another"], ["one more"], ["some"])
