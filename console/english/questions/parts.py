"""Matches plain words against the question grammar, and reads the parts that no table can list."""

from collections.abc import Callable, Iterator, Set
from dataclasses import replace
from functools import cache

from console.english.grammar.phrases import Phrase
from console.english.questions import forms
from console.english.questions.meanings import Meaning, Parts, Subject, meaning_of, some
from console.english.questions.nouns import Known, is_this_room, phrase_of, things_of, unnamed
from console.english.vocabulary import Tag, Words, vocabulary
from gloss.questions.properties import own_state
from gloss.questions.query import (
    ANY_THING,
    NO_TEST,
    SPOKEN_OF,
    At,
    Did,
    Has,
    Joined,
    Not,
    Placed,
    Pronoun,
    Quantifier,
    Things,
    Unknown,
)
from robot_sim.language.program import Relation
from robot_sim.language.templates import Choice
from robot_sim.world.kinds import COLORS

Match = tuple[int, Meaning]  # where it ends, and what it means
_LONGEST_NOUN, _LONGEST_PHRASE, _MOST_QUOTED = 7, 6, 3  # words
_JOINS = "<is>|and|or|not|there"
_ITS = (("it",), ("them",))
_PLACES = ("in", "on", "into")


class Matcher:
    """If `lenient`, the words at the end may be a property that isn't modelled."""

    def __init__(self, words: Words, known: Known, *, lenient: bool = False) -> None:
        self._words, self._known, self._world, self._lenient = words, known, known.world, lenient
        self._found: dict[tuple[str, int], dict[int, Meaning]] = {}

    def whole(self, part: str) -> Meaning | None:
        return self._part(part, 0).get(len(self._words))

    def _part(self, name: str, at: int) -> dict[int, Meaning]:
        """The first meaning for each place at which it may end, the longest first."""
        if (name, at) not in self._found:
            found = self._found[name, at] = {}
            read: Callable[[int], Iterator[Match]] | None = getattr(self, f"_read_{name}", None)
            for end, meaning in read(at) if read else self._by_table(name, at):
                found.setdefault(end, meaning)
            self._found[name, at] = dict(sorted(found.items(), key=lambda pair: -pair[0]))
        return self._found[name, at]

    def _by_table(self, table: str, at: int) -> Iterator[Match]:
        rest = set(self._words[at:])
        for rule in forms.rules(table):
            if any(map(rest.isdisjoint, rule.needs)):
                continue
            for end, meanings in self._choice((rule.row,), at):
                if (
                    meaning := meaning_of(table, rule.key, Parts.of(meanings), self._world)
                ) is not None:
                    yield end, meaning

    def _choice(self, choice: Choice, at: int) -> Iterator[tuple[int, tuple[Meaning, ...]]]:
        word = self._words[at : at + 1]
        for row in choice:
            if row and isinstance(row[0], str) and row[:1] != word and row[0][0] != "{":
                continue  # most rows end here, which keeps matching quick
            reached: list[tuple[int, tuple[Meaning, ...]]] = [(at, ())]
            for piece in row:
                reached = [
                    (end, (*before, *more))
                    for start, before in reached
                    for end, more in self._piece(piece, start)
                ]
                if not reached:
                    break
            yield from reached

    def _piece(self, piece: str | Choice, at: int) -> Iterator[tuple[int, tuple[Meaning, ...]]]:
        if not isinstance(piece, str):
            yield from self._choice(piece, at)
        elif piece.startswith("{"):
            yield from ((end, (each,)) for end, each in self._part(piece[1:-1], at).items())
        elif self._words[at : at + 1] == (piece,):
            yield at + 1, ()

    def _spans(self, at: int, longest: int = _LONGEST_PHRASE) -> Iterator[tuple[int, Words]]:
        ends = range(min(at + longest, len(self._words)), at, -1)
        return ((end, self._words[at:end]) for end in ends)

    def _listed(self, table: str, at: int) -> Iterator[tuple[int, str]]:
        listed = forms.phrases(table)
        return ((end, listed[words]) for end, words in self._spans(at) if words in listed)

    def _tagged(self, tag: Tag, at: int) -> Iterator[tuple[int, str]]:
        entries = ((end, vocabulary().entries.get(words)) for end, words in self._spans(at))
        return ((end, entry.tags[tag]) for end, entry in entries if entry and tag in entry.tags)

    def _phrases(self, at: int) -> Iterator[tuple[int, Phrase]]:
        for end, words in self._spans(at, _LONGEST_NOUN):
            if phrase := phrase_of(words, self._known.names):
                yield end, phrase
                if phrase.name and phrase.name.kinds and len(phrase.head.text.split()) > 1:
                    return  # "the coffee table" is not about coffee

    def _things(self, part: str, at: int) -> Iterator[tuple[int, Things]]:
        for end, subject in self._part(part, at).items():
            if isinstance(subject, Subject) and len(subject.things) == 1:
                yield end, subject.things[0]

    def _read_noun(self, at: int) -> Iterator[Match]:
        for end, phrase in self._phrases(at):
            things = things_of(phrase, self._world)
            if things:
                yield end, Subject((things,))
        for end, words in self._spans(at, 3):
            if things := unnamed(words, self._known, lenient=self._lenient):
                yield end, Subject((things,))

    def _read_unsaid(self, at: int) -> Iterator[Match]:
        """The "it" that is left out of "is clean?"."""
        if not self._lenient:
            yield at, Subject((Things(pronoun=Pronoun.IT),))

    def _read_numbered(self, at: int) -> Iterator[Match]:
        first = self._words[at : at + 1]
        is_number = any(self._tagged(Tag.NUMBERS, at)) or "".join(first).isdigit()
        yield from self._part("noun", at).items() if is_number else ()
        if self._words[at : at + 2] in (("the", "one"), ("a", "single")):
            yield from self._part("noun", at + 1).items()

    def _read_open(self, at: int) -> Iterator[Match]:
        """The "things" that "what" and "nothing" leave unsaid."""
        yield at, Subject((ANY_THING,))
        if self._words[at : at + 1] == ("else",):
            yield at + 1, Subject((replace(ANY_THING, tests=(Not(SPOKEN_OF),)),))

    def _read_open_one(self, at: int) -> Iterator[Match]:
        yield at, Subject((some(Things(pronoun=Pronoun.ONE)),))

    def _read_counted(self, at: int) -> Iterator[Match]:
        start = at + (self._words[at : at + 1] == ("of",))
        for end, subject in self._part("subject", start).items():
            if isinstance(subject, Subject) and (start > at or subject.things[0].bare):
                yield end, Subject(tuple(replace(some(t), least=1) for t in subject.things))

    def _read_uncounted(self, at: int) -> Iterator[Match]:
        if not self._part("numbered", at):
            yield from self._part("subject", at).items()

    def _read_some(self, at: int) -> Iterator[Match]:
        for end, subject in self._part("subject", at).items():
            # The "in it" of "does the mug have tea in it?" is no other place.
            if isinstance(subject, Subject) and self._words[max(end - 1, at + 1) : end] not in _ITS:
                yield end, replace(subject, things=tuple(map(some, subject.things)))

    def _read_definite(self, at: int) -> Iterator[Match]:
        for end, things in self._things("things", at):
            is_named = not things.bare or things.pronoun is Pronoun.IT
            if things.quantifier is Quantifier.THE and is_named:
                yield end, Subject((things,))

    def _read_indefinite(self, at: int) -> Iterator[Match]:
        if self._words[at : at + 1] in (("a",), ("an",)):
            yield from self._part("noun", at).items()

    def _read_place(self, at: int) -> Iterator[Match]:
        """Only furniture is told by what it stands next to. Other words are about the thing."""
        if self._words[at : at + 1] == ("there",):
            yield at + 1, Subject((Things(pronoun=Pronoun.THERE),))
        for end, things in self._things("noun", at):
            if things.unknown or things.liquid or things.is_anything:
                continue
            place = (
                replace(things, pronoun=Pronoun.THERE) if things.pronoun is Pronoun.IT else things
            )
            yield end, Subject((place,))
            for further, test in self._part("beside", end).items():
                mark = test.landmark if isinstance(test, Placed) else None
                if isinstance(test, Placed) and self._is_fixed(place) and self._is_fixed(mark):
                    yield further, Subject((replace(place, tests=(*place.tests, test)),))

    def _is_fixed(self, things: Things | None) -> bool:
        kinds = self._world.room.kinds
        return things is None or any(not kinds[key].portable for key in things.kinds or ())

    def _read_places(self, at: int) -> Iterator[Match]:
        for end, place in self._things("place", at):
            yield end, Subject((place,))
            for further, rest in self._part("places", end + 1).items():
                if self._words[end] == "and" and isinstance(rest, Subject):
                    yield further, Subject((place, *rest.things))

    def _read_within(self, at: int) -> Iterator[Match]:
        return ((end, At(place)) for end, place in self._things("place", at))

    def _read_at(self, at: int) -> Iterator[Match]:
        for start, link in self._tagged(Tag.LINK, at):
            if link not in _PLACES:
                continue
            for end, place in self._things("place", start):
                first = At(place, on_top=link == "on")
                if place.quantifier is not Quantifier.ALL:
                    yield end, first
                for further, other in self._things("place", end + 1):
                    if self._words[end] == "or":
                        yield further, Joined((first, replace(first, place=other)), either=True)
            for end, phrase in self._phrases(start):
                if Tag.ROOM in phrase.head and not phrase.adjectives:
                    words = " ".join(self._words[at:end])
                    yield end, NO_TEST if is_this_room(phrase, self._world) else Unknown(words)

    def _read_beside(self, at: int) -> Iterator[Match]:
        for start, link in self._tagged(Tag.LINK, at):
            if link in tuple(Relation) and self._words[at:start] not in (
                ("left", "of"),
                ("besides",),
            ):
                for end, mark in self._things("noun", start):
                    if not mark.unknown:
                        yield end, Placed(Relation(link), mark)
                if self._words[start : start + 1] == ("me",):
                    yield start + 1, Placed(Relation(link))
        for end, side in self._tagged(Tag.SIDE, at):
            if end > at + 1 or self._words[at].endswith(("most", "est")):
                yield end, Placed(Relation(side))

    def _read_property(self, at: int) -> Iterator[Match]:
        states = self._known.names.states
        own = ((end, states[words].word) for end, words in self._spans(at) if words in states)
        yield from ((end, own_state(word, self._world)) for end, word in own)
        for end, key in self._listed("property", at):
            if not (self._words[end - 1] in ("on", "off") and self._part("noun", end)):
                yield end, Has(key)
        yield from ((end, Has(w[0])) for end, w in self._spans(at, 1) if w[0] in COLORS)
        rest = self._words[at:]
        if (
            self._lenient
            and rest
            and all(map(str.isalnum, rest))
            and not forms.opens_with(rest, _JOINS)
        ):
            yield len(self._words), Unknown(" ".join(rest) * (len(rest) <= _MOST_QUOTED))

    def _read_verb(self, at: int) -> Iterator[Match]:
        verbs = _verbs() | self._own_verbs()
        return ((end, Did(verbs[w])) for end, w in self._spans(at) if w in verbs)

    def _own_verbs(self) -> dict[Words, str]:
        """As in "did you lock" and "have you locked"."""
        names, action = self._known.names, self._world.room.action
        present = {w.before: w.verb for w in names.wordings if not (w.after or w.gerund)}
        past = {words: state.made_by for words, state in names.states.items() if state.made_by}
        own = (present | past).items()
        return {words: action(verb).done for words, verb in own if words not in _verbs()}

    def _read_verb_apart(self, at: int) -> Iterator[Match]:
        """A verb with its thing before the particle, as in "throw it away"."""
        for end, subject in self._part("subject", at + 1).items():
            apart = (*self._words[at : at + 1], "_", *self._words[end : end + 1])
            if key := forms.phrases("verb").get(apart):
                yield (
                    end + 1,
                    meaning_of("deed", "so", Parts.of([subject, Did(key)]), self._world) or "",
                )

    def _read_passive(self, at: int) -> Iterator[Match]:
        return ((end, Did(key)) for end, key in self._listed("passive", at))

    def _read_placing_verb(self, at: int) -> Iterator[Match]:
        return ((end, Did(key)) for end, key in self._listed("placing_verb", at))

    def _read_pouring_verb(self, at: int) -> Iterator[Match]:
        return ((end, Did(key)) for end, key in self._listed("pouring_verb", at))

    def _read_order(self, at: int) -> Iterator[Match]:
        rest = self._words[at:]
        own = self._own_verbs().keys() - self._known.names.states.keys()
        opens = (n == 0 or rest[n - 1] in ("and", "then") for n in range(len(rest)))
        words = (
            _present(word, own) if is_verb else word
            for word, is_verb in zip(rest, opens, strict=True)
        )
        if rest:
            yield len(self._words), " ".join(words)


@cache
def _verbs() -> dict[Words, str]:
    listed = forms.phrases("verb").items()
    return {tuple(word for word in words if word != "_"): key for words, key in listed}


def _present(word: str, own: Set[Words]) -> str:
    entries = vocabulary().entries
    if (word,) in forms.phrases("present") or not word.endswith("ed"):
        return forms.phrases("present").get((word,), word)
    stems = (word[:-1], word[:-2], word[:-3], f"{word[:-3]}y")
    known = (s for s in stems if (s,) in own or ((entry := entries.get((s,))) and entry.acts))
    return next(known, word)
