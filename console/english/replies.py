"""Reads replies and the few orders that need no parser. A yes must be nothing but a yes."""

import re
from enum import StrEnum

from console.english.set_phrases import PlainWords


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
_WITH_A_NO = ("no", "no_filler", "agreeing", "reply_filler")


def reply_of(words: PlainWords, *, asked: bool) -> Reply | None:
    """None for anything that the parser should see. `asked` says that it has a question mark."""
    if has_stop(words) or words.is_made_of("stop_alone", "reply_filler"):
        return Reply.STOP
    if words.is_made_of("yes", "polite"):
        return Reply.UNSURE if asked or words.has("doubtful") else Reply.YES
    for reply in (Reply.RESET, Reply.HELP, Reply.AGAIN):
        if words.is_made_of(reply, "polite", "lead_in"):
            return reply
    if words.is_made_of("undo", "undo_filler", "reply_filler"):
        return None if words.opening("what_did_you") else Reply.UNDO
    if words.is_made_of("cancel", "undo_filler", *_WITH_A_NO):
        return Reply.CANCEL
    if has_negation(words) and words.is_made_of(*_WITH_A_NO):
        return Reply.NO
    hedged = words[:-1] if words.words[-1:] == ("but",) else words
    unsure = words.is_made_of("unsure", *_WITH_A_NO)
    return Reply.UNSURE if unsure or hedged.is_made_of("agreeing", "reply_filler") else None


def has_stop(words: PlainWords) -> bool:
    """Also inside signs, as in "*stop*"."""
    return PlainWords.of(re.sub(r"[\W_]+", " ", str(words))).has("stop")


def has_negation(words: PlainWords) -> bool:
    return words.without("unsure").has("no", "cancel")
