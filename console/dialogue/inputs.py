"""Reads an input, typed or spoken, for what needs no parser."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from console.dialogue.hearing import clearly_heard, heard_reply
from console.dialogue.phrases import pattern, words_of
from console.dialogue.replies import Reply, has_stop, read_reply, says
from console.dialogue.utterance import MAX_COMMAND, Utterance

_T = TypeVar("_T")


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


def for_afterwards(utterance: Utterance) -> Utterance | None:
    """The command in "and then wash it"; None for an input that doesn't ask to wait its turn."""
    text = _after_opening(utterance.text)
    if text is None:
        return None
    if hearing := utterance.hearing:
        others = tuple((_after_opening(t) or t, share) for t, share in hearing.alternatives)
        return replace(utterance, text=text, hearing=replace(hearing, alternatives=others))
    return replace(utterance, text=text)


def _after_opening(text: str) -> str | None:
    split, opening = text.split(), pattern("afterwards").fullmatch
    ends = (n for n in range(len(split) - 1, 0, -1) if opening(words_of(" ".join(split[:n]))))
    return next((" ".join(split[end:]) for end in ends), None)
