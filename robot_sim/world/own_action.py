"""An action that a scene defines, such as shredding: it gives a thing a state, or takes one off."""

from dataclasses import dataclass
from functools import cached_property

from robot_sim.language.inflection import gerund, participle
from robot_sim.language.verbs import Verb, own_verb
from robot_sim.world.routine import spelled_out

THING_SLOT = "{thing}"


@dataclass(frozen=True)
class OwnAction:
    name: str
    wordings: tuple[str, ...]  # as those of a routine, each with the one slot
    kinds: tuple[str, ...]  # that it can be done to
    state: str
    makes: bool = True  # or else it takes the state off
    means: tuple[str, ...] = ()  # the kinds of fixture or of tool, of which it needs one
    blocks: tuple[str, ...] = ()  # the steps and own actions that a thing in that state can't take

    @cached_property
    def spelled_out(self) -> tuple[str, ...]:
        return spelled_out(self.wordings)

    @cached_property
    def verb(self) -> Verb:
        wording = self.spelled_out[0].replace(THING_SLOT, "{0}")
        return own_verb(self.name, wording, state_words(self.result), frozenset(self.kinds))

    @property
    def words(self) -> tuple[str, str]:
        """For being in its state, and for not being in it."""
        return self.state, opposite_of(self.state)

    @property
    def result(self) -> str:
        return self.words[not self.makes]

    @property
    def done(self) -> str:
        """ "shredded", as after "I have"."""
        first, *rest = self.name.split("_")
        return (
            state_words(self.result)
            if self.result.endswith("ed")
            else " ".join([participle(first), *rest])
        )

    @property
    def doing(self) -> str:
        """ "shredding {0}"."""
        first, _, rest = self.verb.record.wording.partition(" ")
        doubled = first + first[-1]  # the scene's "labelled" tells how it spells "labelling"
        return f"{f'{doubled}ing' if self.state == f'{doubled}ed' else gerund(first)} {rest}"


def opposite_of(state: str) -> str:
    """The word for being without it, as in "the unlabelled vial"."""
    return f"un{state}"


def state_words(state: str) -> str:
    return state.replace("_", " ")
