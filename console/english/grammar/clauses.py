"""Groups the words of a sentence into clauses: a verb, its things, and what is said of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from console.english.freezing import Freezable
from console.english.grammar.phrases import Link, Phrase
from console.english.tokens import END, Token
from console.english.vocabulary import Tag


class Mood(Enum):
    ORDER = auto()
    NEGATED = auto()
    PURPOSE = auto()  # "to cut the tomato"
    OTHERS = auto()  # "I'll slice it": somebody else does it
    REMARK = auto()  # "the mug is dirty"


ASIDES = (Mood.OTHERS, Mood.REMARK, Mood.PURPOSE)


@dataclass(eq=False)
class Clause(Freezable):
    verb: Token | None = None
    mood: Mood = Mood.ORDER
    cause: Token | None = None  # the word that made it no order
    marker: Token | None = None  # "before", "after" or "first"
    opens_sentence: bool = False
    particles: tuple[Token, ...] = ()
    things: tuple[Phrase, ...] = ()
    spared: tuple[Phrase, ...] = ()  # "but not the red one"
    loose: tuple[Link, ...] = ()  # links that came before any thing
    recipient: Token | None = None  # "bring me"
    result: Token | None = None  # "I want the tomato sliced", "the mug needs a rinse"
    pieces: tuple[Token, ...] = ()  # "into four pieces"
    waits: tuple[Token, ...] = ()
    extras: tuple[Token, ...] = ()  # directions, "where it was", "alone"
    chatter: tuple[Token, ...] = ()  # the rest of a remark or a purpose
    stated: bool = False  # "the knife goes in the drawer" is an order with no verb of its own

    @property
    def is_empty(self) -> bool:
        return not (self.verb or self.things or self.spared)

    @property
    def is_fronted(self) -> bool:
        """So far it has only an exception, as in "apart from the mug, ..."."""
        return not (self.verb or self.things)

    @property
    def last_links(self) -> tuple[Link, ...]:
        return self.things[-1].links if self.things else self.loose

    @property
    def particle_words(self) -> list[str]:
        return [token.text for token in self.particles]

    def add_link(self, link: Link) -> None:
        if self.things:
            self.things[-1].links += (link,)
        else:
            self.loose += (link,)

    @property
    def is_blank(self) -> bool:
        return self.is_empty and not (
            self.loose or self.waits or self.chatter or self.particles or self.extras
        )

    @property
    def tokens(self) -> list[Token]:
        links = [*self.loose, *(link for thing in self.things for link in thing.links)]
        return [
            *(token for token in (self.verb, self.result, self.recipient) if token),
            *self.particles,
            *self.pieces,
            *self.extras,
            *(token for thing in self.things for token in thing.tokens),
            *(token for link in links for token in link.tokens),
        ]


def in_order(clauses: Sequence[Clause]) -> list[Clause]:
    """As they are to be done: "wash it before you slice it" and "slice it after washing it" agree."""
    runs: list[list[Clause]] = []
    for clause in clauses:
        last = runs[-1][0] if runs else None
        trailing = last and last.marker and not last.opens_sentence and last.marker.text != "first"
        gerunds = last and last.marker and clause.verb and clause.verb.gerund
        if (trailing or gerunds) and not clause.marker and not clause.opens_sentence:
            runs[-1].append(clause)
        else:
            runs.append([clause])
    ordered: list[list[Clause]] = []
    postponed: list[Clause] = []
    for run in runs:
        marker = run[0].marker or END
        if Tag.BEFORE in marker and run[0].opens_sentence:
            postponed = run
        elif ordered and (
            Tag.FIRST in marker or (Tag.AFTER in marker and not run[0].opens_sentence)
        ):
            ordered.insert(-1, run)
        else:
            ordered += [run, postponed] if postponed else [run]
            postponed = []
    return [clause for run in (*ordered, postponed) for clause in run]
