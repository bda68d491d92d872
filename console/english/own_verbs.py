"""Finds the wordings of a scene's own actions among the tokens, so that each reads as a verb."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from console.english.grammar.phrases import Phrase, read_phrase
from console.english.names import Names, OwnWording
from console.english.tokens import END, Token
from console.english.vocabulary import Tag, Words

_BEFORE_A_NOUN = (Tag.DEFINITE, Tag.INDEFINITE)
_ENDS_THE_THINGS = (Tag.PERIOD, Tag.THEN, Tag.BEFORE, Tag.AFTER, Tag.SPEAKER)
_PUTTING = ("in", "into", "away")


def with_own_verbs(tokens: list[Token], names: Names) -> list[Token]:
    """The words before a wording's slot become one verb, and those after it one filler."""
    at = 0
    while names.wordings and at < len(tokens):
        # Of wordings that are the same for different things, the one that suits these things wins.
        opening = [w for w in names.wordings if tokens[at].text.startswith(w.before[:1] or "")]
        found = [each for wording in opening for each in _read_as(tokens, at, wording)]
        if found:
            tokens = max(found, key=lambda each: each[0])[1]
        at += 1
    return tokens


def _read_as(
    tokens: list[Token], at: int, wording: OwnWording
) -> Iterator[tuple[tuple[bool, int], list[Token]]]:
    """The tokens with that verb at `at`, if it stands there, and how well it fits."""
    start = _end_of(wording.before, tokens, at)
    if start is None or (at and _opens_a_noun(tokens[at - 1])):
        return
    phrase, end = read_phrase(tokens, start) or (Phrase(), start)
    if at and tokens[at - 1].name and Tag.PART in tokens[at] and not phrase.tokens:
        return  # "the potato peel"
    suits = bool(phrase.name and phrase.name.kinds & wording.verb.record.kinds)
    rest: list[Token] | None = tokens[start:]
    if wording.after:
        rest = _with_filler(wording.after, tokens, start)
    elif not suits and _means_another_thing(tokens[at:start], tokens[end:], wording):
        return
    if rest is not None:
        acts = {"": {wording.verb}}
        verb = replace(_merged(tokens[at:start]), acts=acts, gerund=wording.gerund)
        yield (suits, len(wording.before + wording.after)), [*tokens[:at], verb, *rest]


def _opens_a_noun(token: Token) -> bool:
    """As in "the label"."""
    return token.has(*_BEFORE_A_NOUN) and Tag.PRONOUN not in token


def _means_another_thing(
    verb: Sequence[Token], following: Sequence[Token], wording: OwnWording
) -> bool:
    """As in "lock the watch in the safe", or where the scene has taken a word such as "wipe"."""
    is_known = len(verb) == 1 and bool(verb[0].plain_acts)
    link, place = [*following, END][0], read_phrase(following, 1)
    is_put = link.link in _PUTTING or link.text in _PUTTING
    at_its_means = place and place[0].name and place[0].name.kinds & wording.means
    return is_known or (is_put and not at_its_means)


def _with_filler(words: Words, tokens: list[Token], start: int) -> list[Token] | None:
    """The tokens from `start` on, if nothing but things stands between there and the words."""
    at = start
    while at < len(tokens):
        if at > start and (end := _end_of(words, tokens, at)):
            filler = replace(_merged(tokens[at:end]), tags={Tag.FILLER: ""})
            return [*tokens[start:at], filler, *tokens[end:]]
        found, token = read_phrase(tokens, at), tokens[at]
        if token.has(*_ENDS_THE_THINGS) or (token.acts and not found):
            break
        at += 1
    return None


def _end_of(words: Words, tokens: Sequence[Token], at: int) -> int | None:
    """Where the words end, if they are whole tokens that begin at `at`."""
    said: Words = ()
    for end in range(at, len(tokens)):
        said += tuple(tokens[end].text.split())
        if said != words[: len(said)]:
            break
        if said == words:
            return end + 1
    return None


def _merged(tokens: Sequence[Token]) -> Token:
    text = " ".join(token.text for token in tokens)
    return Token(tokens[0].start, tokens[-1].end, text, lemma=text)
