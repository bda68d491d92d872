"""Answers "are there more pens than pencils?" by counting each."""

from collections.abc import Callable

from console.dialogue.questions import Answerer
from console.english.frames import fitting
from console.english.questions.reader import read_question
from console.english.reading import Reading
from console.gate.outcomes import Answer
from gloss.phrases import number_word
from gloss.questions.answers import Finding
from robot_sim.planning.referents import Focus
from robot_sim.world.naming import capitalised


def _yes_if(truth: bool) -> str:
    return "Yes." if truth else "No."


# From how many more there are of the first things than of the second, by the name of the frames.
_VERDICTS: dict[str, Callable[[int], str]] = {
    "ask_more": lambda more: _yes_if(more > 0),
    "ask_fewer": lambda more: _yes_if(more < 0),
    "ask_as_many": lambda more: _yes_if(more >= 0),
    "ask_same_number": lambda more: _yes_if(more == 0),
    "ask_how_many_more": lambda more: f"{capitalised(number_word(more))}." if more > 0 else "None.",
}


def compared(reading: Reading, answerer: Answerer) -> Answer | None:
    """None unless both counts are sure."""
    for frames, verdict in _VERDICTS.items():
        for slots in fitting(reading, frames):
            one, other = (_counted(slots[name], answerer) for name in ("one", "other"))
            if one and other and one.count is not None and other.count is not None:
                told = " ".join(each.words.partition(". ")[2] for each in (one, other))
                words = f"{verdict(one.count - other.count)} {told}"
                return Answer(words, None, Focus(muddled=True))
    return None


def _counted(things: Reading, answerer: Answerer) -> Finding | None:
    """Only for one bare name. A place after the second name may be meant for both."""
    phrases = things.sentence.phrases
    if len(phrases) != 1 or not phrases[0].name or phrases[0].liquid or phrases[0].determiners:
        return None
    asked = read_question(things.saying(f"how many {things.text} are there?"), answerer.world)
    return answerer.finding(asked.query) if asked and asked.is_whole else None
