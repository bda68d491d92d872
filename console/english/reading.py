"""The one account of a transcript that the dialogue, the check of words and speech all share."""

import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from console.english.grammar.sentence import Sentence, read_sentence
from console.english.names import Names, room_names
from console.english.replies import Reply, has_negation, has_stop, reply_of
from console.english.set_phrases import PlainWords
from console.english.utterance import MAX_COMMAND
from console.english.vocabulary import Tag
from robot_sim.world.state import World

_CONTRACTION = re.compile(r"\w[^\w\s]s\b", re.IGNORECASE)
_OPENS_A_REMARK = (Tag.SPEAKER, Tag.IT_IS, Tag.REASON, Tag.ABOUT)


@dataclass(frozen=True, eq=False)
class Reading:
    """Each part is worked out once, when it is first asked for. So a stop waits for no grammar."""

    text: str
    names: Names
    said: str | None = None  # the whole transcript, where `text` is a part or a rewording of it
    items: tuple[str, ...] = ()  # the very things that taught words in it stood for

    @property
    def as_said(self) -> str:
        return self.text if self.said is None else self.said

    @property
    def uncontracted(self) -> "Reading":
        """With "is" for the ending of "the bread's stale", but not for that of "Anna's mug"."""
        text, tokens = self.text, self.sentence.tokens if _CONTRACTION.search(self.text) else ()
        for token in reversed([t for t in tokens if Tag.PERIOD not in t][:-1]):
            if token.text == "is" and not text[token.start].isalpha():
                text = f"{text[: token.start]} is{text[token.end :]}"
        return self if text == self.text else self.saying(text)

    @cached_property
    def words(self) -> PlainWords:
        return PlainWords.of(self.text)

    @cached_property
    def reply(self) -> Reply | None:
        if self.is_too_long:
            return Reply.STOP if has_stop(self.words) else None
        return reply_of(self.words, asked=self.has_question_mark)

    @cached_property
    def sentence(self) -> Sentence:
        return read_sentence(self.text, self.names)

    @cached_property
    def as_follow_up(self) -> Sentence:
        """Where it builds on an earlier command, words such as "do it" and "I meant" are fillers."""
        return read_sentence(self.text, self.names, correcting=True)

    @cached_property
    def order(self) -> PlainWords:
        """Its words without the courtesies that may stand around an order."""
        return self.words.without_ends("around_an_order")

    @cached_property
    def gist(self) -> str:
        """Equal for "make me some toast" and "I fancy a bit of toast", but not for "the toast"."""
        text = str(self.order or self.words).replace("it is ", "its ").replace("i am ", "im ")
        text = re.sub(r"\b(my|our|this)\b", "the", text)
        text = re.sub(r"^(\w+) (the .+) up\b", r"\1 \2", text).replace(" up the ", " the ")
        words = PlainWords.of(text)
        wished = words[words[:-1].opening("wish") :]
        return str(
            (words if wished.words[:1] in (("the",), ("that",)) else wished).without(
                "routine_filler"
            )
        )

    @cached_property
    def is_negated(self) -> bool:
        return has_negation(self.words)

    @property
    def is_hedged(self) -> bool:
        """It has a doubt, a condition, a time or a second thought. "If you could" is none."""
        return any(token.has(Tag.HEDGE, Tag.TIME, Tag.CORRECTION) for token in self.sentence.tokens)

    @property
    def is_too_long(self) -> bool:
        return len(self.text) > MAX_COMMAND

    @property
    def has_question_mark(self) -> bool:
        return "?" in self.text

    @property
    def is_asked(self) -> bool:
        """It has a question mark, and is no order such as "could you...?"."""
        return self.has_question_mark and not self.words.has("requesting")

    @property
    def is_only_a_question(self) -> bool:
        """It opens as one, has no negation, and is followed by nothing but courtesies."""
        clauses = (PlainWords.of(clause) for clause in re.split(r"[.,;!?]|^\W+", self.text))
        said = [bare for clause in clauses if (bare := clause.without_ends("polite", "lead_in"))]
        return len(said) == 1 and bool(said[0].opening("question_opening")) and not self.is_negated

    @property
    def is_remark(self) -> bool:
        """It tells of the speaker or the room, as "I'm going out" does, and asks for nothing."""
        tokens = self.part(self.order).sentence.tokens
        return bool(tokens) and tokens[0].has(*_OPENS_A_REMARK) and not self.order.opening("wish")

    @property
    def opens_as_reply(self) -> bool:
        """As "no, in the sink" and "yes, but the green one" do."""
        return bool(self.words.opening("no", "agreeing", "unsure", "cancel"))

    @property
    def opens_with_one(self) -> bool:
        """As "the one by the plate" and "not the red one" do, which are no commands."""
        words = self.words.words[self.words.words[:1] == ("not",) :]
        return words[:1] in (("the",), ("that",), ("this",)) and "one" in words[1:3]

    @cached_property
    def afterwards(self) -> "Reading | None":
        """The command in "and then wash it"; None for an input that doesn't ask to wait its turn."""
        words = self.words
        start = 0 if words.opening("not_afterwards") else words[:-1].opening("afterwards")
        return replace(self, text=self.text[words.spans[start][0] :].strip()) if start else None

    def says(self, phrases: str) -> bool:
        """It is a whole phrase from that list, with nothing but courtesies around it."""
        return not self.is_too_long and self.words.is_made_of(phrases, "polite", "lead_in")

    def saying(self, text: str) -> "Reading":
        """Other words in the same room, such as "cut the bread" for "the bread is cut"."""
        return _shared(text, self.names, self.said, self.items)

    def part(self, words: PlainWords) -> "Reading":
        """Some of its words, such as those in the slot of a routine, as a transcript of their own."""
        text = self.text[words.spans[0][0] : words.spans[-1][1]] if words else ""
        return self if text == self.text else self.saying(text)


# The search for a lesson cuts the same parts out of a transcript many times.
_shared = lru_cache(maxsize=128)(Reading)


def read(text: str, world: World | None = None) -> Reading:
    """With no world, it knows only the shipped names of things."""
    return Reading(text, room_names(world))
