"""Variations on an example: own kinds, unknown and absent things, fillers, typos and slips."""

import re
from dataclasses import replace
from random import Random

from parser.corpus.example import Example, kinds_of, parts_of, with_heads
from parser.corpus.phrasings import nouns
from parser.lexicon import Lexicon, misheard
from parser.meaning import Context, Mention, NoProgram, Reason
from robot_sim.language.program import ANYWHERE
from robot_sim.language.reader import RESERVED
from robot_sim.world.kinds import KindEntry, key_of, pluralise, shipped_kinds, with_own

_OPENERS = (
    "please",
    "um",
    "uh",
    "ok",
    "okay so",
    "hey robot,",
    "robot,",
    "now",
    "right,",
    "er,",
    "and",
    "well,",
)
_CLOSERS = (" please", ", please", ", thanks", " thank you", ", ok", ", robot", " mate")
_HESITATIONS = ("um", "uh", "er", "like", "erm", "you know", "hmm", "ah")
_EMPTY_ROOM = Context(frozenset())
_APPLIANCES = {"microwave", "fridge", "sink", "garbage_can"}
_GROUPS_OF_OWN_KINDS = ("soda", "snack")  # shipped group words with no shipped member
_KEYBOARD = "qwertyuiopasdfghjklzxcvbnm"


class Varier:
    def __init__(self, lexicon: Lexicon, split: str) -> None:
        self._lexicon, self._split = lexicon, split

    def vary(self, example: Example, rng: Random, *, rate: float = 1.0) -> Example:
        """Mostly the example itself. `rate` scales how often it changes."""
        luck = rng.random() / rate
        if luck < 0.06:
            example = self.unknown(example, rng)
        elif luck < 0.2:
            example = self.own(example, rng)
        elif luck < 0.27:
            example = self.absent(example, rng)
        noisy = add_noise(example.text, rng, rate)
        mentioned = {k for m in self._lexicon.mentions(noisy, example.context) for k in m.kinds}
        was = {k for m in self._lexicon.mentions(example.text, example.context) for k in m.kinds}
        return replace(example, text=noisy) if was <= mentioned else example

    def unknown(self, example: Example, rng: Random) -> Example:
        """Swap one kind's name for a noun that the robot doesn't know."""
        for liquid, vessels in example.context.liquids.items():
            if (
                liquid not in ("coffee", "water")
                and liquid in example.text
                and vessels & kinds_of(example.meaning)
            ):
                context = replace(example.context, liquids={})
                if not any(
                    m.kinds & vessels for m in self._lexicon.mentions(example.text, context)
                ):
                    return Example(
                        example.text, NoProgram(Reason.UNKNOWN_THING, liquid), context, "unknown"
                    )
        mentions = self._one_kind(example, rng)
        # An unknown landmark in a description leaves the program whole; the check objects to it.
        described = (p.landmark for p in parts_of(example.meaning) if p.head != ANYWHERE)
        if not mentions or any(each and each.head in mentions[0].kinds for each in described):
            return example
        noun = self._unknown_noun(mentions[0], rng)
        text = _renamed(example.text, mentions, noun)
        if not mentions[0].kinds & kinds_of(example.meaning):
            return replace(example, text=text)
        word = pluralise(noun) if mentions[0].plural else noun
        return Example(text, NoProgram(Reason.UNKNOWN_THING, word), example.context, "unknown")

    def own(self, example: Example, rng: Random) -> Example:
        """Turn some of the kinds into a scene's own, or into a group word of its own."""
        own = {key: kind.entry for key, kind in example.context.kinds.items() if kind.own}
        for number in range(rng.choice((1, 1, 2, 3, 6))):
            if not (mentions := self._one_kind(example, rng)):
                continue
            context, old = example.context, mentions[0].kinds
            key, noun = f"own_{number}", self._unknown_noun(mentions[0], rng)
            if shipped_kinds()[min(mentions[0].named)].portable and rng.random() < 0.08:
                noun = rng.choice(_GROUPS_OF_OWN_KINDS)
            if noun.split()[-1] in " ".join((example.text, *own)):
                continue
            model = shipped_kinds()[min(mentions[0].named)].entry
            traits = model.traits if rng.random() < 0.85 else ()
            as_group = (
                rng.random() < 0.15 and re.fullmatch("[a-z ]+", noun) and noun not in RESERVED
            )
            if as_group or noun in _GROUPS_OF_OWN_KINDS:
                key = key_of(noun)
                added = {f"own_{number}_{n}": KindEntry(is_a=(key,), traits=traits) for n in "ab"}
            else:
                added = {key: KindEntry(name=noun, traits=traits)}
            own |= added
            holding = min(added) if context.holding in old else context.holding
            context = replace(
                context, room=context.room.union(added), holding=holding, kinds=with_own(own)
            )
            meaning = with_heads(example.meaning, dict.fromkeys(old, key))
            example = Example(
                _renamed(example.text, mentions, noun), meaning, context, example.group
            )
        return example

    def absent(self, example: Example, rng: Random) -> Example:
        """Take a named kind out of the room. The program stays: it is the planner that refuses."""
        mentions = self._one_kind(example, rng)
        if not mentions or (mentions[0].near & kinds_of(example.meaning)):
            return example
        context, gone = example.context, mentions[0].kinds
        holding = None if context.holding in gone else context.holding
        return replace(example, context=replace(context, room=context.room - gone, holding=holding))

    def _one_kind(self, example: Example, rng: Random) -> list[Mention]:
        """Every mention of one shipped kind, if each is plainly a noun."""
        text = example.text.lower()
        mentions = self._lexicon.mentions(example.text, example.context)
        if not mentions:
            return []
        kinds = rng.choice(mentions).kinds
        same = [m for m in mentions if m.kinds & kinds]
        if len(kinds & kinds_of(example.meaning)) > 1 or not kinds <= shipped_kinds().keys():
            return []
        # "Bin it" and "microwave the egg" use a name as a verb, and "wine" may be a liquid.
        verbs = r"(bin|trash|microwave|water|light|toast|watch|stand|tap|drain|draw|waste)$"
        as_verb = any(
            re.match(verbs, text[m.start : m.end])
            and not re.search(r"\b(the|a) $", text[: m.start])
            for m in same
        )
        # The label may rely on an appliance that it doesn't name, as for "heat it in the microwave".
        implied = kinds & _APPLIANCES and not kinds & kinds_of(example.meaning)
        own = any(example.context.kinds[key].own for key in kinds)
        return [] if as_verb or implied or own or not all(m.named for m in same) else same

    def _unknown_noun(self, mention: Mention, rng: Random) -> str:
        portable = shipped_kinds()[min(mention.named)].portable
        name = "unknown_things" if portable or rng.random() < 0.1 else "unknown_places"
        while True:
            noun = rng.choice(nouns(name, self._split))
            found = self._lexicon.mentions(noun, _EMPTY_ROOM)
            if not any(m.named and m.end == len(noun) for m in found):
                return noun


def _renamed(text: str, mentions: list[Mention], noun: str) -> str:
    for mention in reversed(mentions):
        word = pluralise(noun) if mention.plural else noun
        text = text[: mention.start] + word + text[mention.end :]
    return text


def add_noise(text: str, rng: Random, rate: float = 1.0) -> str:
    words = text.split()
    at = rng.randrange(len(words))
    luck = rng.random() / rate
    if luck < 0.07:
        words[at] = _typo(words[at], rng)
    elif luck < 0.17:
        slips = [
            (n, slip) for n, word in enumerate(words) for slip in misheard().get(word.lower(), ())
        ]
        if slips:
            at, words[at] = rng.choice(slips)
    elif luck < 0.21:
        filler = rng.choice(_HESITATIONS)
        restart = f"{filler}, {words[at - 1]}" if at else filler
        words.insert(at, rng.choice((filler, f"{filler},", restart, words[at])))
    elif luck < 0.24:
        words = [word for word in words if word.lower() not in ("the", "a", "an")] or words
    text = " ".join(words)
    if rng.random() < 0.09 * rate:
        text = f"{rng.choice(_OPENERS)} {text}"
    if rng.random() < 0.05 * rate:
        text = text.rstrip(".?!") + rng.choice(_CLOSERS)
    luck = rng.random()
    if luck < 0.4:
        bare = re.sub(r"[,.?!:;\"]", " ", text)
        return " ".join((bare.replace("'", "") if luck < 0.12 else bare).split()) or text
    return text + rng.choice("...!") if luck < 0.65 and text[-1].isalnum() else text


def _typo(word: str, rng: Random) -> str:
    if len(word) < 4:
        return word
    at = rng.randrange(1, len(word) - 1)
    middle = rng.choice(
        (
            word[at + 1],
            word[at + 1] + word[at],
            word[at] * 2 + word[at + 1],
            rng.choice(_KEYBOARD) + word[at + 1],
        )
    )
    return word[:at] + middle + word[at + 2 :]
