"""Finds the commands that are matched by their wording: routines, and "stop the centrifuge"."""

import re
from functools import lru_cache

from console.dialogue.inputs import is_request
from console.dialogue.phrases import without_ends, words_of
from console.dialogue.replies import has_negation
from robot_sim.language.program import Program, Thing, Verb, single
from robot_sim.world.kinds import Trait
from robot_sim.world.state import Routine, World

_AROUND = ("courtesy", "lead_in", "asking", "greeting")
# Ways of asking for a thing to be made. "Bring me" is not among them: it may be there already.
_WISH = re.compile(
    r"^(?:(?:id|i would|i|wed|we would|we) (?:really |just )?(?:like|love|want|need|fancy)"
    r"(?: to (?:have|take))?|i could (?:really )?(?:do with|use|murder)"
    r"|(?:can|could|may) (?:i|we) (?:have|get)"
    r"|how about|any chance of|(?:ill )?have|(?:its )?time for"
    r"|(?:make|fix|prepare|do|cook|rustle up|whip up)(?: me| us)?) (?!(?:the|that) )"
)
_FILLERS = re.compile(
    r"\b(?:a (?:little )?bit(?: of)?|a little|an?|some|(?:me|us)(?= (?:an?|some) )|up(?= the )"
    r"|(?:in |round |around )here|nice|lovely|quick|quickly|so|really|very|rather|quite|pretty)\b"
)
_SMALL_WORDS = frozenset({
    "a", "an", "the", "some", "my", "our", "me", "us", "i", "id", "you", "of", "for", "to", "up",
    "please", "can", "could", "would", "and",
})  # fmt: skip


def routine_for(text: str, world: World) -> Routine | None:
    """The routine whose wording is all that was said, courtesies apart."""
    if _asks(text):
        return None
    routines, core = world.room.routines, _core(text)
    if routine := _by_wording(routines).get(core or words_of(text)):
        return routine
    # One bare word, such as "coffee", may be the answer to a question.
    return _by_gist(routines).get(_gist(core)) if " " in core else None


def nearest_routine(text: str, world: World) -> tuple[Routine, str] | None:
    """A routine with a wording that makes up most of what was said, and that wording."""
    if _asks(text) or has_negation(text):
        return None
    said = set(_core(text).split()) - _SMALL_WORDS
    fitting = [
        (len(words), wording, routine)
        for wording, routine in _by_wording(world.room.routines).items()
        if (words := set(wording.split()) - _SMALL_WORDS) <= said and 2 * len(words) >= len(said)
    ]
    size, _, routine = max(fitting, key=lambda found: found[0], default=(0, "", None))
    return (routine, routine.wordings[0]) if routine and size > 1 else None


def device_to_stop(text: str, world: World) -> Program | None:
    """Switching off, for "stop the centrifuge". Anything else with "stop" in it is a stop."""
    found = re.fullmatch(r"stop (?:the|that|my) (.+?)(?: running| spinning)?", _core(text))
    for item in world.having(Trait.DEVICE) if found else ():
        kind = world.kind(item)
        if found and found[1] in map(words_of, (kind.name, *kind.entry.also)):
            return single(Verb.SWITCH_OFF, Thing(item.kind))
    return None


def _asks(text: str) -> bool:
    return "?" in text and not is_request(text)


def _core(text: str) -> str:
    return without_ends(words_of(text), *_AROUND)


def _gist(core: str) -> str:
    """Equal for "make me some toast" and "I fancy a bit of toast", but not for "the toast"."""
    words = re.sub(
        r"\b(?:my|our|this)\b", "the", core.replace("it is ", "its ").replace("i am ", "im ")
    )
    words = re.sub(r"^(\w+) (the .+) up\b", r"\1 \2", words)
    return " ".join(_FILLERS.sub(" ", _WISH.sub("", words)).split())


@lru_cache(maxsize=8)
def _by_gist(routines: tuple[Routine, ...]) -> dict[str, Routine]:
    """A gist that two routines share starts neither."""
    found: dict[str, set[Routine]] = {}
    for wording, routine in _by_wording(routines).items():
        found.setdefault(_gist(wording), set()).add(routine)
    return {gist: each.pop() for gist, each in found.items() if gist and len(each) == 1}


@lru_cache(maxsize=8)
def _by_wording(routines: tuple[Routine, ...]) -> dict[str, Routine]:
    # A wording such as "good morning" is all courtesy, and is then matched as it stands.
    return {_core(w) or words_of(w): routine for routine in routines for w in routine.wordings}
