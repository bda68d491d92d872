"""Picks the paraphrase from which a parser most surely recovers the program."""

import re
from collections.abc import Sequence
from typing import Protocol

from gloss.phrases import kind_of
from robot_sim.language.program import PRONOUNS, Program
from robot_sim.world.kinds import Kinds


class Recovery(Protocol):
    def __call__(self, text: str, program: Program) -> float:
        """The parser's confidence in `program`, or 0 if it reads `text` as anything else."""


def best_paraphrase(
    program: Program, texts: Sequence[str], recover: Recovery, kinds: Kinds
) -> str | None:
    """None if no text comes back to the program. Then the grammar's readback is used."""
    if not can_be_paraphrased(program, kinds):
        return None
    scored = [
        (recover(text, program), text) for text in texts if gives_true_names(text, program, kinds)
    ]
    confidence, text = max(scored, default=(0.0, None))
    return text if confidence else None


def can_be_paraphrased(program: Program, kinds: Kinds) -> bool:
    """Only the grammar says what a group word, "any", a position or a means came to in the plan."""
    return not any(a.means or a.pieces or a.verb.is_own for a in program.actions) and all(
        (part.head in kinds or part.head in PRONOUNS)
        and not (part.whichever or part.relation or part.own_states)
        for part in program.parts()
    )


def gives_true_names(text: str, program: Program, kinds: Kinds) -> bool:
    """A parser takes "cup" for a mug, but a readback may not."""
    return all(_is_named(text, key, kinds) for key in program.kinds())


def _is_named(text: str, key: str, kinds: Kinds) -> bool:
    kind = kind_of(key, kinds)
    names = "|".join(
        re.escape(name)
        for name in (kind.name, kind.plural, *(("trash", "garbage") * (key == "garbage_can")))
    )
    return re.search(rf"\b({names})\b", text, re.IGNORECASE) is not None


def as_the_robot(order: str) -> str:
    """ "Bring me my keys" becomes "bring you your keys"."""
    return re.sub(r"\b(me|my)\b", lambda word: "you" if word[0] == "me" else "your", order)
