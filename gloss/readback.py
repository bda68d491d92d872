"""Readbacks: made from the program and its plan, never from the operator's words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import product

from gloss.grammar import say, template
from gloss.phrases import kind_of, number_word
from gloss.specifics import as_planned, is_vague, specifics
from gloss.stakes import Harm, Stakes
from gloss.steps import say_step
from robot_sim.language.program import Program, Thing
from robot_sim.language.verbs import State, Verb
from robot_sim.planning.plan import Plan
from robot_sim.planning.positions import WORDS
from robot_sim.world.kinds import COLORS, Kinds
from robot_sim.world.losses import LossKind
from robot_sim.world.naming import CONDITION_WORDS, capitalised, listed, name_of
from robot_sim.world.state import World

MOST_WORDS = 25  # of a question
_EARLY = 12  # words, within which the gravest harm is named
_THEN = ", then "
_FINAL = "That can't be undone."
_TOKEN_WORDS: dict[str, str | None] = {
    **dict.fromkeys(("count", "color", "<end>", "do", "using", "anything", "anywhere")),
    **{str(key): words for key, words in (*CONDITION_WORDS.items(), *WORDS.items())},
    "leftmost": "leftmost",
    "rightmost": "rightmost",
    "me": "you",
    State.SLICED: "slice",
}


@dataclass(frozen=True)
class Readback:
    order: str  # "slice the tomato"
    details: str = ""  # which things, how many, and where they go
    stakes: Stakes = Stakes()  # noqa: RUF009 - frozen
    reason: str = ""  # why it asks, where that isn't the harm: "I couldn't follow “gently”."
    first: str = ""  # the safe way round a danger: "switch off the centrifuge"
    short: str = ""  # the order, where the harm has just named its thing: "drop it on the floor"
    plain: str = ""  # an order that is nothing but the harm, in words that name all that is lost
    closing: str = ""  # a question to end on in place of the order: "Do it anyway?"
    reminder: str = ""  # of a rule that it breaks, which is never left out
    by_the_way: str = ""  # what else the plan does, or skips
    note: str = ""  # what it leaves, or does later

    def question(self) -> str:
        """The harm, one reason and the order: as much of each as `MOST_WORDS` allow."""
        return _fitting(self._questions())

    def statement(self) -> str:
        """It has the whole order and all the details, since no question will follow."""
        order, opening = self._spoken, f"I'll {self._spoken}."
        harms = [f"That will {harm}, which can't be undone." for harm in self._untold(order)]
        endings = harms or [_FINAL * bool(self.stakes.harms)]
        fitting = (each for each in endings if _is_brief(_joined(opening, each, self.note)))
        ending = next(fitting, endings[-1])
        return _joined(opening, self.details, ending, self.by_the_way, self.note)

    def in_full(self) -> str:
        """All that a question may have left out."""
        harms = [harm.in_full for harm in self.stakes.harms]
        if self.plain and not self.first:
            said = f"I would {harms[0]}.", self.details, ""
        else:
            lost = f"That would {listed(harms)}." * bool(harms)
            said = f"I would {self._spoken}.", self.details, lost
        reason = self.reason * (self.reason not in self.question())
        return _joined(*self.stakes.dangers, *said, self.by_the_way, reason)

    def as_a_choice(self) -> str:
        """ "drop the mug on the floor, which will break the mug"."""
        return ", which will ".join([self._spoken, *self._untold(self._spoken)[:1]])

    @property
    def _spoken(self) -> str:
        order = self.plain or self.order
        return f"{self.first} first{_THEN}{order}" if self.first else order

    def _questions(self) -> Iterator[str]:
        """The fullest first. The details go first, then the reason, and then the order's end."""
        reasons = dict.fromkeys((self.reason, re.split(r"(?<=[.?]) ", self.reason)[0]))
        endings = _joined(self.details, self.by_the_way, self.note), self.note, ""
        for reason, ending in product((*reasons, ""), endings):
            yield from self._with("" if self.closing else self._spoken, reason, ending)
        shortened = [] if self.closing else [*_openings(self._spoken), "go ahead"]
        for reason, order in product((*reasons, ""), shortened):
            yield from self._with(order, reason)

    def _with(self, order: str, reason: str, details: str = "") -> Iterator[str]:
        danger = _joined(self.reminder, *self.stakes.dangers[:1])
        anyway = " anyway" * bool(danger and not self.first)
        for harm in self._untold(order or self.reminder) or [""]:
            is_named = order == self.order and not (reason or self.reminder) and (harm or danger)
            asked = self.closing or f"{capitalised((is_named and self.short) or order)}{anyway}?"
            if harm or danger or self.closing or not self.stakes.harms:
                yield _joined(danger, harm and f"This will {harm}.", reason, asked, details)
            else:  # the order is the harm, and a scene's own verb may not sound like one
                is_own = any(loss.kind is LossKind.CHANGED for _, loss in self.stakes.lost)
                yield _joined(asked, details, reason or _FINAL * is_own)

    def _untold(self, order: str) -> list[str]:
        """Words for the harm, the fullest first. There are none if the order tells it, and early."""
        harms = self.stakes.harms
        if not harms or (self.plain and order == self._spoken):
            return []
        early = " ".join(order.split()[:_EARLY])
        others = [harm.phrase for harm in harms[1:] if not _tells(order, harm)]
        if not others and _tells(order, harms[0]) and harms[0].phrase in early:
            return []
        joint = ", and " if len(harms[0].things) > 1 else " and "
        whole = ", ".join([harms[0].phrase, *others[:-1]]) + "".join(joint + x for x in others[-1:])
        more = ", among other losses" * bool(others or harms[0].things[1:])
        return [whole, harms[0].act.format(harms[0].things[0]) + more]


def _tells(order: str, harm: Harm) -> bool:
    """ "Throw away the wine bottle" doesn't tell "throw away the wine"."""
    return bool(re.search(rf"{re.escape(harm.phrase)}($|[,.]| (and|in|into|with) )", order))


def _openings(order: str) -> Iterator[str]:
    """Ever less of its start: "fry the egg, and so on"."""
    parts = order.split(_THEN)
    for kept in range(len(parts) - 1, 0, -1):
        yield f"{_THEN.join(parts[:kept])}, and so on"


def _fitting(texts: Iterable[str]) -> str:
    """The first that is short enough, or else the last."""
    text = ""
    for text in texts:
        if _is_brief(text):
            break
    return text


def _is_brief(text: str) -> bool:
    return len(text.split()) <= MOST_WORDS


def either(first: Readback, second: Readback) -> str | None:
    """Two readings set against each other. None if they read alike, or can't be told briefly."""
    ours, theirs = first.as_a_choice(), second.as_a_choice()
    question = f"{capitalised(ours)}, or {theirs}?"
    is_plain = ours != theirs and not any(x.reminder or x.note for x in (first, second))
    is_safe = not (first.stakes.dangers or second.stakes.dangers)
    return question if is_plain and is_safe and _is_brief(question) else None


def which_word(first: Readback, second: Readback) -> str | None:
    """ "The spoon or the sponge?". Where something is at stake, both readings are said in full."""
    in_full = either(first, second)
    ours, theirs = first.as_a_choice().split(), second.as_a_choice().split()
    changes = [c for c in SequenceMatcher(None, ours, theirs).get_opcodes() if c[0] != "equal"]
    if not in_full or len(changes) != 1 or first.stakes.harms or second.stakes.harms:
        return in_full
    _, start, our_end, _, their_end = changes[0]
    if "the" not in ours[start - 1 : start] or start in (our_end, their_end):
        return in_full
    our_name, their_name = " ".join(ours[start:our_end]), " ".join(theirs[start:their_end])
    noun = " one" if {our_name, their_name} <= {*COLORS} else ""
    return f"The {our_name}{noun} or the {their_name}{noun}?"


def warned(readback: Readback, plan: Plan, world: World) -> Readback:
    """With what the plan puts at stake, and the safe way that it takes."""
    first = listed([say_step(step, world) for step in plan.first])
    return replace(readback, stakes=Stakes.of(plan.losses, plan.hazards, world), first=first)


def read_back(program: Program, plan: Plan, world: World) -> Readback:
    program, subjects = as_planned(program, plan, world)
    order = say(program, world.room.kinds, plan.made, subjects=subjects)
    details = _joined(*specifics(program, plan, world))
    readback = warned(Readback(order, details, by_the_way=_joined(*plan.notes)), plan, world)
    harms = readback.stakes.harms
    if not _is_only_the_harm(program, plan, harms, world):
        short = _with_it(program, plan, harms, world) if harms else _short(program, plan, world)
        return replace(readback, short=short)
    thing = program.actions[0].args[0]
    if is_vague(thing, world):
        return replace(readback, plain=harms[0].phrase, details="")
    if plan.side_effects:
        return replace(readback, plain=harms[0].phrase if _is_bare(thing) else "")
    return replace(readback, plain=order)


def _is_only_the_harm(program: Program, plan: Plan, harms: Sequence[Harm], world: World) -> bool:
    action = program.actions[0]
    is_one = len(program.actions) == len(harms) == 1 and not plan.made
    has_extras = (action.means or action.pieces) and is_vague(action.args[0], world)
    return is_one and not has_extras and template(action, world.room.kinds) == harms[0].act


def _is_bare(thing: Thing) -> bool:
    return thing == Thing(thing.head, thing.color)


def _with_it(program: Program, plan: Plan, harms: Sequence[Harm], world: World) -> str:
    """ "Drop it on the floor", after a sentence that names the first thing and no other."""
    item = world.items.get(plan.things[0]) if plan.things and not plan.made else None
    named = {thing for harm in harms for thing in harm.things}
    thing = program.actions[0].args[0]
    if not item or named != {f"the {name_of(world, item)}"} or thing.head != item.kind:
        return ""
    pronoun = "them" if world.kind(item).is_plural else "it"
    return say(program, world.room.kinds, subjects={0: pronoun}) if _is_bare(thing) else ""


def _short(program: Program, plan: Plan, world: World) -> str:
    """ "Put it there", after a sentence that opens with the thing and goes on to the place."""
    is_one_put = [action.verb for action in program.actions] == [Verb.PUT] and not plan.first
    keys = (*plan.things, *plan.places)
    first = plan.hazards[0] if plan.hazards else None
    if first and is_one_put and len(keys) == 2 and first.items == keys:
        thing, place = (name_of(world, world[key]) for key in keys)
        text, plural = first.text, world.kind(world[plan.things[0]]).is_plural
        if len(plan.things) == 1 and 0 <= text.find(thing) < text.find(place):
            return f"put {'them' if plural else 'it'} there"
    return ""


def doubtful_word(token: str, program: Program, kinds: Kinds) -> str | None:
    """The readback's word for one of the program's tokens."""
    if token in program.kinds():
        return "away" if token == "garbage_can" else kind_of(token, kinds).name
    if action := next((a for a in program.actions if a.verb == token), None):
        words = template(action, kinds).partition(" {")[0]
        return "throw" if words == "throw away" else words
    if token.isdigit():
        return number_word(int(token))
    return _TOKEN_WORDS.get(token, token)


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
