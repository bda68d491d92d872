"""The parser's tokens and programs in words, since an audience doesn't know its language."""

import re

from gloss.grammar import say
from robot_sim.language.reader import ProgramError, read_stored_program
from robot_sim.world.kinds import Kinds
from robot_sim.world.naming import capitalised

END = "<end>"
_WORDS = {
    END: "nothing more",
    "amend_thing": "change the thing to",
    "amend_place": "change the place to",
    "amend_means": "do it with",
    "likewise": "the same for",
    "negated": "not to be done",
    "not_command": "no command",
    "beyond": "beyond the robot",
}


def token_in_words(token: str, kinds: Kinds) -> str:
    word = token.removeprefix("kind:")
    return _WORDS.get(token) or (kinds[word].name if word in kinds else word.replace("_", " "))


def meaning_in_words(meaning: str, kinds: Kinds) -> str:
    """What is no whole program, such as an undo or a correction, is told token by token."""
    try:
        return capitalised(say(read_stored_program(meaning), kinds, as_operator=True))
    except (ProgramError, KeyError):
        tokens = re.findall(r"[^\s()]+", meaning)
        return capitalised(" ".join(token_in_words(token, kinds) for token in tokens))
