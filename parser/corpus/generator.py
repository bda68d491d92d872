"""Generates labelled sentences for the forms that public corpora lack."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from random import Random

from parser.corpus.example import Example, kinds_of, read_meaning
from parser.corpus.fillers import Filler, Fillers
from parser.corpus.phrasings import Phrasing, phrasings
from parser.meaning import Meaning, Reason
from robot_sim.language.program import FLOOR, MAX_ACTIONS, Action, Program, Thing
from robot_sim.language.reader import ProgramError
from robot_sim.language.verbs import MAKES, Role, State, Verb
from robot_sim.world.kinds import COLORS

FILE_WEIGHTS = {
    "commands": 16, "requests": 7, "manners": 7, "contrasts": 7, "sequences": 8, "chains": 9,
    "corrections": 4, "negations": 6, "remarks": 7, "beyond": 7, "chores": 15, "questions": 11,
    "follow_ups": 5, "wordings": 17, "household": 64,
}  # fmt: skip
_SLOT = re.compile(r"\{([a-z_]+)(\d?)\}")
_OTHER_FORMS = {
    "in_place": "place",
    "in_container": "container",
    "nouns": "noun",
    "foodnouns": "foodnoun",
}
_PLACES = (
    "place",
    "container",
    "openable",
    "device",
    "lamp",
    "drain",
    "spot",
    "surface",
    "blade",
    "pan",
)
_FETCHING = {Verb.GO, Verb.PICK, Verb.OPEN}


class _MisfitError(Exception):
    """The fillers don't suit the phrasing; draw again."""


def generate(
    rng: Random, split: str, file: str | None = None, commands: Sequence[str] = ()
) -> Example:
    """One sentence from `split`'s phrasings. People's `commands` also get negated, quoted, put off."""
    weights = {name: weight for name, weight in FILE_WEIGHTS.items() if phrasings(name, split)}
    file = file or rng.choices(list(weights), list(weights.values()))[0]
    while True:
        phrasing = rng.choice(phrasings(file, split))
        sentence = _Sentence(rng, split, commands if phrasing.meaning in tuple(Reason) else ())
        for _ in range(3):
            try:
                text, meaning = sentence.fill(phrasing, pronouns=True)
                meant = _read(meaning, sentence.fillers.lists, "{command2}" in phrasing.meaning)
            except (_MisfitError, ProgramError):
                sentence = _Sentence(rng, split, ())
                continue
            return Example(text, meant, sentence.fillers.context(kinds_of(meant)), file)


def _read(text: str, lists: dict[str, list[Thing]], chained: bool) -> Meaning:
    meaning = read_meaning(text)
    if isinstance(meaning, Program) and any(map(_misuses_the_floor, meaning.actions)):
        raise _MisfitError
    if not isinstance(meaning, Program) or meaning.is_question:
        if kinds_of(meaning) & lists.keys():
            raise _MisfitError
        return meaning
    program = Program(
        tuple(each for action in meaning.actions for each in _for_each(action, lists))
    )
    senseless = (
        any({State.HOT, State.COLD} <= part.states for part in program.parts())
        or any(a.verb in MAKES and MAKES[a.verb] in a.args[0].states for a in program.actions)
        or program.kinds() & lists.keys()
        or len(program.actions) > MAX_ACTIONS
    )
    if senseless or (chained and not are_separate_orders(meaning.actions)):
        raise _MisfitError
    return program


def _misuses_the_floor(action: Action) -> bool:
    """Things are put on the floor and found there, and nothing else is done to it."""
    on_it = action.verb in (Verb.PUT, Verb.CONTENTS)
    return any(arg.head == FLOOR for arg in (action.args[:-1] if on_it else action.args))


def are_separate_orders(actions: Sequence[Action]) -> bool:
    """False for "go to the sink and take the mug", where the first action only serves the second."""
    return not any(
        first.verb in _FETCHING and first.verb != then.verb and Role.THING in then.verb.roles
        for first, then in pairwise(actions)
    )


def _for_each(action: Action, lists: dict[str, list[Thing]]) -> list[Action]:
    if action.args[0].head not in lists:
        return [action]
    things = (thing.overlaid(action.args[0]) for thing in lists[action.args[0].head])
    return [replace(action, args=(thing, *action.args[1:])) for thing in things]


@cache
def _commands(slot: str, split: str) -> tuple[Phrasing, ...]:
    patterns = {
        "prepare": r"\((slice|heat|chill|wash|pick) \{(thing|one|food|foods|cookable)\}\)",
        "finish": r"\((put|give|slice|heat|chill|wash) \{(thing|foods)\}.*",
        "command": r".*",
    }
    orders = (p for name in ("commands", "chores", "wordings") for p in phrasings(name, split))
    return tuple(
        p
        for p in orders
        if re.fullmatch(patterns[slot], p.meaning)
        and not p.meaning.startswith("(do ")
        and p.is_imperative
    )


class _Sentence:
    def __init__(self, rng: Random, split: str, commands: Sequence[str]) -> None:
        self._rng, self._split, self._commands = rng, split, commands
        self.fillers = Fillers(rng)

    def fill(
        self, phrasing: Phrasing, *, pronouns: bool, subject: Filler | None = None
    ) -> tuple[str, str]:
        pattern = phrasing.expand(self._rng)
        slots = dict.fromkeys(
            (_OTHER_FORMS.get(name, name), digit)
            for name, digit in _SLOT.findall(pattern + phrasing.meaning)
        )
        # With two things about, a pronoun would point at the wrong one.
        pronouns = pronouns and sum(name not in _PLACES for name, _ in slots) == 1
        bare_place = phrasing.meaning.startswith("(amend_place") and "{in_place" not in pattern
        filled: dict[tuple[str, str], tuple[str, str, str]] = {}
        for name, digit in slots:
            if subject and name in ("thing", "one", "food", "foods", "cookable"):
                filled[name, digit] = subject.text, "", str(subject.thing)
            else:
                filled[name, digit] = self._slot(
                    "furniture" if bare_place and name == "place" else name, pronouns
                )
        if len({meaning for _, _, meaning in filled.values()}) < len(filled):
            raise _MisfitError

        def words(slot: re.Match[str]) -> str:
            return filled[_OTHER_FORMS.get(slot[1], slot[1]), slot[2]][slot[1] in _OTHER_FORMS]

        return _SLOT.sub(words, pattern), _SLOT.sub(
            lambda s: filled[s[1], s[2]][2], phrasing.meaning
        )

    def _slot(self, name: str, pronouns: bool) -> tuple[str, str, str]:
        """The slot's words, its other form and its meaning."""
        rng = self._rng
        if name == "color":
            color = rng.choice((*COLORS, "red", "green", "red", "green"))
            return color, "", color
        if name == "n":
            word, count = self.fillers.number()
            return word, "", str(count)
        if name == "spared":
            text, things = self.fillers.spared()
            return text, "", " ".join(map(str, things))
        if name == "command" and self._commands and rng.random() < 0.2:
            said = rng.choice(self._commands).lower().rstrip(". ")
            return said, "", said
        if name in ("command", "prepare", "finish"):
            subject = None
            if name != "command":
                subject = (
                    self.fillers.one("cookable") if name == "prepare" else Filler("it", Thing("it"))
                )
            phrasing = rng.choice(_commands(name, self._split))
            text, meaning = self.fill(phrasing, pronouns=pronouns, subject=subject)
            return text, "", meaning
        filler = self._noun_phrase(name, pronouns)
        return filler.text, filler.other_form, str(filler.thing)

    def _noun_phrase(self, name: str, pronouns: bool) -> Filler:
        fillers = self.fillers
        match name:
            case "thing" | "foods":
                return fillers.any(name.removesuffix("s"), pronouns=pronouns)
            case "one" | "food" | "cookable":
                return fillers.one("thing" if name == "one" else name)
            case "noun" | "foodnoun":
                return fillers.noun("thing" if name == "noun" else "food")
            case "many":
                return fillers.many("thing")
            case "list":
                return fillers.listed("thing")
            case "spot":
                return fillers.spot()
            case "vessel" | "liquid":
                return fillers.vessel() if name == "vessel" else fillers.liquid()
            case _:
                return fillers.place(name)
