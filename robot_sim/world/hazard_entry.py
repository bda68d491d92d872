"""A hazard as people write it, in the shipped list or in a scene: conditions on one or two things."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictBool, model_validator

import assets
from robot_sim.world.kinds import AnyCase, OneOrMore, key_of

_LONGEST_SENTENCE = 200


class Term(NamedTuple):
    """One of the words fits an item, or, if `negated`, none does."""

    words: frozenset[str]
    negated: bool


def term_of(text: str) -> Term:
    """Reads "flame", "door or bin" and "not tap or flame"."""
    plain = " ".join(text.lower().split())
    words = plain.removeprefix("not ").split(" or ")
    return Term(frozenset(map(key_of, words)), plain.startswith("not "))


def _checked_sentence(text: str) -> str:
    line = " ".join(text.split())
    if not line.isprintable() or not any(map(str.isalnum, line)) or len(line) > _LONGEST_SENTENCE:
        raise ValueError(f"write a sentence of 1 to {_LONGEST_SENTENCE} printable characters")
    if re.search(r"[{}]", re.sub(r"\{(thing|other)\}", "", line)):
        raise ValueError("the only slots are {thing} and {other}")
    return line if line.endswith((".", "!")) else f"{line}."


Conditions = Annotated[tuple[str, ...], OneOrMore, Field(max_length=20)]
Relation = Literal["in", "on", "beside"]


class HazardEntry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    thing: Conditions
    where: Annotated[tuple[Annotated[Relation, AnyCase], ...], OneOrMore] = ()
    other: Conditions = ()
    say: Annotated[str, AfterValidator(_checked_sentence)]
    fire: StrictBool = False
    off_first: Annotated[Literal["thing", "other"], AnyCase] | None = None

    @model_validator(mode="after")
    def _fields_agree(self) -> Self:
        if not self.thing:
            raise ValueError("'thing' needs at least one condition")
        if bool(self.where) != bool(self.other):
            raise ValueError("give both 'where' and 'other', or neither")
        if not self.other and "{other}" in self.say:
            raise ValueError("'say' has {other}, which needs the field 'other'")
        if not self.other and self.off_first == "other":
            raise ValueError("'off_first' names the field 'other', which is missing")
        return self


@cache
def shipped_hazards() -> Mapping[str, HazardEntry]:
    entries = tomllib.loads((assets.ROOT / "hazards.toml").read_text(encoding="utf-8"))
    return {name: HazardEntry.model_validate(entry) for name, entry in entries.items()}
