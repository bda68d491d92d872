"""Numbers: those that no program can hold, and those that the plan gets wrong."""

from collections.abc import Iterator, Sequence

from console.gate.check.pairing.context import Context
from console.gate.check.pairing.deeds import Deed, wholes_of
from console.gate.check.pairing.fulfilment import Fit
from console.gate.check.pairing.matching import is_mass, is_several
from console.gate.check.reading.phrases import Phrase
from console.gate.check.reading.requests import Request
from console.gate.check.reading.tokens import Token, quoted
from console.gate.check.vocabulary import Tag
from console.gate.objections import Objection, ObjectionKind, Use
from robot_sim.language.program import MAX_COUNT, PRONOUNS, WILDCARDS, State, Verb
from robot_sim.world.naming import listed, the
from robot_sim.world.steps import SLICES


def unfit_numbers(text: str, requests: Sequence[Request]) -> Iterator[Objection]:
    for request in requests:
        phrases = [request.phrase, *(link.phrase for link in request.links)]
        for phrase in phrases:
            counts = phrase.head is not phrase.numeral or phrase in request.clause.things[:1]
            if phrase.numeral and counts and (why := _unfit(phrase.numeral, "things at once", 1)):
                yield _refusal(text, [phrase.numeral], why)
        for token in request.clause.pieces:
            if why := _unfit(token, "pieces", 2):
                yield _refusal(text, [token], why)


def _unfit(token: Token, what: str, least: int) -> str | None:
    if token.number is None:
        return None
    if token.number.denominator != 1:
        return "I can only count whole things. Give a whole number, or ask for a slice."
    if not least <= token.number <= MAX_COUNT:
        every = ", or all of them" * (least == 1)
        return f"I can do from {least} to {MAX_COUNT} {what}{every}."
    return None


def _refusal(text: str, tokens: list[Token], why: str) -> Objection:
    words = quoted(text, tokens)
    return Objection(ObjectionKind.NUMBER, words, f"You said “{words}”. {why}", refuses=True)


def miscounted(request: Request, fits: Sequence[Fit], context: Context) -> Iterator[Objection]:
    phrase = fits[0].phrase
    deeds = [found.deed for found in fits if found.deed.items and found.phrase is phrase]
    deeds = [
        deed
        for deed in deeds
        if deed.implied == deeds[0].implied or deed.thing.head == deeds[0].thing.head
    ]
    if phrase and deeds:
        yield from _count(phrase, deeds, context)
    for deed in deeds:
        yield from _pieces(request, deed, context)


def _count(phrase: Phrase, deeds: list[Deed], context: Context) -> Iterator[Objection]:
    wholes = len({key for deed in deeds for key in deed.wholes})
    cuts = deeds[0].verb is Verb.SLICE and not deeds[0].implied
    by_slice = bool(phrase.piece or any(State.SLICED in deed.thing.states for deed in deeds))
    taken = len({key for d in deeds for key in d.keys}) if by_slice and not cuts else wholes
    words = context.quote(phrase.tokens)
    if (
        [token.text for token in phrase.tokens[:2]] == ["some", "of"]
        and not by_slice
        and deeds[0].verb is not Verb.POUR
    ):
        yield Objection(ObjectionKind.NUMBER, words, f"I can't tell how much “{words}” is.")
        return
    if cuts and phrase.piece:  # "cut two slices of bread": the pieces are counted apart
        wrong = wholes > 1
    elif phrase.number is not None:
        wrong = taken != phrase.number
    elif not is_several(phrase):
        wrong = (taken if phrase.piece else wholes) > 1 and not _all_that_was_meant(
            phrase, deeds, context
        )
    elif phrase.says(Tag.VAGUE):
        yield Objection(
            ObjectionKind.NUMBER,
            words,
            f"I can't tell how many “{words}” is. I would take {taken}.",
        )
        return
    else:
        yield from _some_missed(phrase, deeds, context)
        return
    if wrong:
        said = f"You said “{words}”, but" if words else "You spoke of one, but"
        message = f"{said} I would take {taken}."
        yield Objection(ObjectionKind.NUMBER, words, message, refuses=phrase.numeral is not None)


def _all_that_was_meant(phrase: Phrase, deeds: list[Deed], context: Context) -> bool:
    """The dialogue took "it" for several things, and not the parser."""
    return (
        phrase.is_reference
        and not phrase.antecedents
        and not context.counts_pronoun
        and all(d.thing.ids for d in deeds)
    )


def _some_missed(phrase: Phrase, deeds: list[Deed], context: Context) -> Iterator[Objection]:
    world, words = context.world, context.quote(phrase.tokens)
    taken = {key for deed in deeds for key in deed.wholes}
    if phrase.pronoun == "everything" and not all(
        (d.thing.every and d.thing.head in (*WILDCARDS, *PRONOUNS)) or d.thing.ids for d in deeds
    ):
        yield Objection(
            ObjectionKind.NUMBER, words, f"You said “{words}”, but I would take only some."
        )
        return
    if phrase.is_reference:
        meant = (
            [item for other in phrase.covers for item in context.bound.get(other, ())]
            if phrase.pronoun == "them"
            else []
        )
    elif all(deed.thing.every for deed in deeds):
        heads = frozenset().union(*(world.room.members(deed.thing.head) for deed in deeds))
        named = phrase.name.named if phrase.name and not context.kinds_only else frozenset()
        meant = [item for item in context.named_by(phrase) if item.kind in named - heads]
    elif phrase.says(Tag.EVERY) or (
        phrase.definite and not context.kinds_only and not is_mass(phrase)
    ):
        meant = context.named_by(phrase)
    elif sum(len(deed.keys) for deed in deeds) > 1 or is_mass(phrase) or phrase.indefinite:
        return
    else:
        meant = context.named_by(phrase)
    sources = [
        link.phrase
        for link in phrase.links
        if link.relation in ("in", "on", "from")
        and link.phrase in context.bound
        and not any(context.bound[link.phrase][0] in d.places for d in deeds)
    ]
    missed = [
        item
        for item in meant
        if not wholes_of([item]) <= taken
        and not world.is_discarded(item)
        and not any(item.place == place.id for deed in deeds for place in deed.places)
        and not any(
            item in deed.items for deed in context.deeds if deed.implied and deed.verb is Verb.PUT
        )
        and all(any(context.names(source, h) for h in world.holders(item)) for source in sources)
        and not any(deed.thing.excepting or deed.thing.relation for deed in deeds)
    ]
    if missed:
        names = listed(list(dict.fromkeys(the(world, item) for item in missed))[:3])
        left = (
            "some of them"
            if {item.kind for item in missed} & {i.kind for d in deeds for i in d.items}
            else names
        )
        yield Objection(
            ObjectionKind.NUMBER, words, f"You said “{words}”, but I would leave out {left}."
        )


def _pieces(request: Request, deed: Deed, context: Context) -> Iterator[Objection]:
    if deed.verb is not Verb.SLICE:
        return
    clause, phrase = request.clause, request.phrase
    tokens = [*clause.pieces, *([phrase.numeral] if phrase.piece and phrase.numeral else [])]
    tokens += [clause.verb] if clause.verb and Tag.PIECES in clause.verb else []
    planned = deed.action.pieces or SLICES
    if len(tokens) == len(clause.things) > 1 and phrase in clause.things:
        tokens = [tokens[clause.things.index(phrase)]]
    for token in tokens:
        wanted = token.number if Tag.PIECES not in token else int(token.tags[Tag.PIECES])
        if wanted != planned and not (
            deed.action.verb is not Verb.SLICE and token is phrase.numeral
        ):
            words, token.use = context.quote([token]), Use.UNUSED
            message = f"You said “{words}”, but I would cut it into {planned} pieces."
            yield Objection(ObjectionKind.NUMBER, words, message)
    if deed.action.pieces and not tokens and not context.follows_up:
        yield Objection(ObjectionKind.NOT_ASKED, "", f"I didn't hear you ask for {planned} pieces.")
