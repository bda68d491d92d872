"""Reads replies and the few orders that need no parser. A yes must be nothing but a yes."""

import re
import tomllib
from enum import StrEnum
from functools import cache

import assets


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


HALTING = (Reply.STOP, Reply.NO, Reply.CANCEL)  # each halts a moving robot


@cache
def _pattern(*names: str) -> re.Pattern[str]:
    lists = tomllib.loads((assets.ROOT / "replies.toml").read_text(encoding="utf-8"))
    entries = sorted((entry for name in names for entry in lists[name]), key=len, reverse=True)
    return re.compile(rf"(?<!\S)(?:{'|'.join(entries)})(?!\S)")


def words_of(text: str) -> str:
    """Lower case, without everyday punctuation. Any other sign stays, as a word nobody knows."""
    bare = re.sub("['\N{RIGHT SINGLE QUOTATION MARK}]", "", text.lower())
    return " ".join(re.sub(r"[.,!?;:\"\-\N{HORIZONTAL ELLIPSIS}]", " ", bare).split())


def read_reply(text: str) -> Reply | None:
    """None for anything that the parser should see."""
    words = words_of(text)
    if _pattern("stop").search(re.sub(r"\W+", " ", words)) or _only(words, "stop_alone"):
        return Reply.STOP
    if _only(words, "yes"):
        asking = _pattern("asking").match(" ".join(_pattern("lead_in").sub("", words).split()))
        hedged = "?" in text or asking or _pattern("doubtful").search(words)
        cut_short = _pattern("unfinished").fullmatch(_pattern("yes").sub("yes", words).split()[-1])
        return Reply.UNSURE if hedged or cut_short else Reply.YES
    readings = (
        (Reply.RESET, ("reset", "yes")),
        (Reply.UNDO, ("undo", "undo_filler")),
        (Reply.CANCEL, ("cancel", "no", "no_filler", "yes", "undo_filler")),
        (Reply.HELP, ("help",)),
        (Reply.AGAIN, ("again", "again_filler")),
    )
    for reply, lists in readings:
        if _only(words, *lists):
            return reply
    if has_negation(text) and _only(words, "no", "no_filler", "yes"):
        return Reply.NO
    unsure = _only(words, "unsure", "no", "no_filler", "yes") or _only(
        words.removesuffix(" but"), "yes"
    )
    return Reply.UNSURE if unsure else None


def has_negation(text: str) -> bool:
    return _pattern("no", "cancel").search(_pattern("unsure").sub("", words_of(text))) is not None


def opens_as_reply(text: str) -> bool:
    """ "No, in the sink" and "yes, but the green one"."""
    return _pattern("no", "yes", "unsure", "cancel").match(words_of(text)) is not None


def _only(words: str, needed: str, *allowed: str) -> bool:
    rest = _pattern(needed, *allowed, "filler").sub("", words)
    return _pattern(needed).search(words) is not None and not rest.strip()
