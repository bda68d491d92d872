"""What the dialogue hands to the gate: one reading of what the operator wants."""

from dataclasses import dataclass

from console.english.reading import Reading
from console.household.lessons import Word
from parser.meaning import Amendment, Candidate, Meaning
from robot_sim.language.program import Program
from robot_sim.language.verbs import Verb
from robot_sim.planning.referents import Focus
from robot_sim.world.losses import Loss
from robot_sim.world.state import World


@dataclass(frozen=True)
class RivalHearing:
    """Another transcript of the same speech, which means something else."""

    reading: Reading
    meaning: Meaning
    is_close: bool  # it is worth a question even where nothing would be lost


@dataclass(frozen=True)
class Words:
    """What was said, for the check of words."""

    reading: Reading
    earlier: tuple[Reading, ...] = ()  # of the same command, where this corrects or follows it
    rivals: tuple[RivalHearing, ...] = ()


@dataclass(frozen=True)
class Command:
    program: Program
    confidence: float
    words: Words | None  # None for a routine, whose whole wording was matched
    focus: Focus = Focus()  # noqa: RUF009 - frozen
    rivals: tuple[Candidate, ...] = ()
    doubt: str | None = None  # the least sure token
    implied: frozenset[str] = frozenset()  # kinds that a pronoun or a choice can only have meant
    chosen: frozenset[str] = frozenset()  # the items that the operator picked from a list
    spared: frozenset[str] = frozenset()  # whole things that are to be left out of it
    corrected: bool = False  # it replaces something, and so is always read back
    guessed: bool = False  # the console picked a thing because the operator left it open
    insists: bool = False  # on the plan as it was asked for, though there is a safe way
    spoken: bool = False
    follows: Amendment | None = None  # what the words say, where they are no whole command
    unchecked: str = ""  # a description, such as "crunchy", that only the operator can apply
    title: str = ""  # of a routine that the words only came close to
    passed_over: str = ""  # a remark that stood beside the order
    delay: float | None = None  # seconds to wait before it
    replaces: "Timer | None" = None  # which it corrects
    then: "Timed | None" = None
    lesson: Word | None = None  # to offer once it is done
    unasked: str = ""  # why the console gives it by itself
    said: str = ""  # the whole sentence that it comes from, for where it has no `words`

    @property
    def reading(self) -> Reading | None:
        return self.words.reading if self.words else None

    @property
    def texts(self) -> tuple[str, ...]:
        """What a rule on a word is matched against: all that led to it, as said and as understood."""
        readings = (*self.words.earlier, self.words.reading) if self.words else ()
        texts = [text for each in readings for text in (each.text, each.as_said)]
        return tuple(dict.fromkeys(filter(None, texts or [self.said])))


@dataclass(frozen=True)
class Timed:
    """What is to be done a while after a command. With none given, the command lasts that long."""

    seconds: float
    command: Command | None = None


@dataclass(frozen=True)
class Timer:
    number: int
    seconds: float  # that are left
    command: Command
    order: str  # "switch off the stove"
    # What has happened since it was set. Either makes a loss of its command one to confirm.
    is_doubted: bool = False  # words that may have taken it back
    spoken_of: frozenset[str] = frozenset()  # whole things that other orders or lessons were about

    @property
    def only_switches_off(self) -> bool:
        return all(action.verb is Verb.SWITCH_OFF for action in self.command.program.actions)


@dataclass(frozen=True)
class UndoEntry:
    """A command that ran, with the world before and after it."""

    order: str  # "slice the tomato"
    before: World
    after: World
    losses: tuple[Loss, ...]
    complete: bool = True


@dataclass(frozen=True)
class Undo:
    """Takes back the last command in `history` that lost nothing."""

    history: tuple[UndoEntry, ...]
    corrected: bool = False
    spoken: bool = False

    @property
    def entry(self) -> UndoEntry | None:
        return next((entry for entry in reversed(self.history) if not entry.losses), None)
