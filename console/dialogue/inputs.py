"""Reads an input, typed or spoken, for what needs no parser."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from console.dialogue.hearing import clearly_heard, heard_reply
from console.dialogue.phrases import pattern, without_ends, words_of
from console.dialogue.replies import Reply, has_negation, has_stop, read_reply, says
from console.dialogue.utterance import MAX_COMMAND, Utterance

_T = TypeVar("_T")
_QUESTION_OPENING = re.compile(
    r"\W*(?:(?:what|where|which|who|how)s?|is|are|was|were|does|did|has|do (?:i|we|you)"
    r"|have (?:i|we|you)|(?:(?:can|could|would) you )?tell me)\b"
)
_REQUEST = re.compile(r"\b(can|could|would|will|may) (you|i|we)\b|\b(how about|any chance of)\b")


def read_input(utterance: Utterance) -> Reply | None:
    if utterance.fault:
        return None
    if len(utterance.text) > MAX_COMMAND:
        return Reply.STOP if has_stop(utterance.text) else None
    return heard_reply(utterance.hearing) if utterance.hearing else read_reply(utterance.text)


def surely(utterance: Utterance, read: Callable[[str], _T | None]) -> _T | None:
    """What `read` makes of it. Speech must have been heard as clearly as a yes."""
    return clearly_heard(utterance.hearing, read) if utterance.hearing else read(utterance.text)


def is_carry_on(utterance: Utterance) -> bool:
    if len(utterance.text) > MAX_COMMAND:
        return False
    return bool(surely(utterance, lambda text: "?" not in text and says(text, "carry_on")))


def is_only_a_question(text: str) -> bool:
    """It opens as one, has no negation, and is followed by nothing but courtesies."""
    clauses = (_bare(clause) for clause in re.split(r"[.,;!?]", text))
    said = [clause for clause in clauses if clause]
    return len(said) == 1 and bool(_QUESTION_OPENING.match(said[0])) and not has_negation(text)


def is_order_to_undo(utterance: Utterance) -> bool:
    """Unlike "did you undo that?", which has the same words in another order."""

    def orders(text: str) -> bool:
        asks = is_only_a_question(text) or ("?" in text and not is_request(text))
        return read_reply(text) is Reply.UNDO and not asks

    return bool(surely(utterance, orders))


def is_request(text: str) -> bool:
    """An order that is put as a question: "could you...?"."""
    return _REQUEST.search(words_of(text)) is not None


def for_afterwards(utterance: Utterance) -> Utterance | None:
    """The command in "and then wash it"; None for an input that doesn't ask to wait its turn."""
    text = _after_opening(utterance.text)
    if text is None:
        return None
    if hearing := utterance.hearing:
        others = tuple((_after_opening(t) or t, share) for t, share in hearing.alternatives)
        return replace(utterance, text=text, hearing=replace(hearing, alternatives=others))
    return replace(utterance, text=text)


def _bare(text: str) -> str:
    return without_ends(words_of(text), "courtesy", "lead_in")


def _after_opening(text: str) -> str | None:
    if re.match(r"(and )?next to\b", words_of(text)):  # a place, not a time
        return None
    split, opening = text.split(), pattern("afterwards").fullmatch
    ends = (n for n in range(len(split) - 1, 0, -1) if opening(words_of(" ".join(split[:n]))))
    return next((" ".join(split[end:]) for end in ends), None)
