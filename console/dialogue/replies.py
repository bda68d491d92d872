"""Reads replies and the few orders that need no parser. A yes must be nothing but a yes."""

import re
from enum import StrEnum

from console.dialogue.phrases import has_only, is_made_of, pattern, words_of


class Reply(StrEnum):
    STOP = "stop"
    RESET = "reset"
    UNDO = "undo"
    YES = "yes"
    NO = "no"
    CANCEL = "cancel"
    UNSURE = "unsure"
    AGAIN = "again"
    HELP = "help"


HALTING = (Reply.STOP, Reply.NO, Reply.CANCEL)  # each stops a moving robot; all else pauses it


def read_reply(text: str) -> Reply | None:
    """None for anything that the parser should see."""
    words = words_of(text)
    if has_stop(text) or has_only(words, "stop_alone"):
        return Reply.STOP
    if is_made_of(words, "yes", "courtesy"):
        return Reply.UNSURE if "?" in text or pattern("doubtful").search(words) else Reply.YES
    for reply in (Reply.RESET, Reply.HELP, Reply.AGAIN):
        if is_made_of(words, reply, "courtesy", "lead_in"):
            return reply
    if has_only(words, "undo", "undo_filler"):
        return Reply.UNDO
    if has_only(words, "cancel", "no", "no_filler", "agreeing", "undo_filler"):
        return Reply.CANCEL
    if has_negation(text) and has_only(words, "no", "no_filler", "agreeing"):
        return Reply.NO
    unsure = has_only(words, "unsure", "no", "no_filler", "agreeing") or has_only(
        words.removesuffix(" but"), "agreeing"
    )
    return Reply.UNSURE if unsure else None


def says(text: str, name: str) -> bool:
    """It is a whole phrase from the list `name`, with nothing but courtesies around it."""
    return is_made_of(words_of(text), name, "courtesy", "lead_in")


def has_stop(text: str) -> bool:
    return pattern("stop").search(re.sub(r"[\W_]+", " ", words_of(text))) is not None


def has_negation(text: str) -> bool:
    return pattern("no", "cancel").search(pattern("unsure").sub("", words_of(text))) is not None


def opens_as_reply(text: str) -> bool:
    """ "No, in the sink" and "yes, but the green one"."""
    return pattern("no", "agreeing", "unsure", "cancel").match(words_of(text)) is not None
