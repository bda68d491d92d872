"""Readbacks: made from the program and its plan, never from the operator's words."""

from dataclasses import dataclass, replace

from gloss.grammar import destination, say, template
from gloss.losses import loss_sentence, side_effect_sentence
from gloss.phrases import kind_of, noun_phrase, number_word
from gloss.specifics import as_planned, specifics
from gloss.steps import say_step
from robot_sim.language.program import PRONOUNS, Action, Program, Thing
from robot_sim.language.verbs import Role, State, Verb
from robot_sim.planning.plan import Plan
from robot_sim.planning.positions import WORDS
from robot_sim.world.hazards import warning
from robot_sim.world.kinds import Kinds
from robot_sim.world.naming import CONDITION_WORDS, capitalised, listed, name_of
from robot_sim.world.state import World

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
    details: str = ""  # which things, how many, and the losses
    lead: str = ""  # the doubtful part, as a question of its own
    danger: str = ""  # "The lit candle could set the sofa on fire."
    first: str = ""  # the safe way round the danger: "switch off the centrifuge"
    short: str = ""  # the order, where the danger has just named all that it is about

    def question(self) -> str:
        order = self._whole_order if self.lead or not self.short else self.short
        anyway = " anyway" * bool(self.danger and not self.first)
        return _joined(self.danger, self.lead, f"{capitalised(order)}{anyway}?", self.details)

    def statement(self) -> str:
        return _joined(f"I'll {self._whole_order}.", self.details)

    @property
    def _whole_order(self) -> str:
        return f"{self.first} first, then {self.order}" if self.first else self.order


def warned(readback: Readback, plan: Plan, world: World) -> Readback:
    """With the plan's hazards, and the safe way that it takes."""
    first = listed([say_step(step, world) for step in plan.first])
    return replace(readback, danger=warning(plan.hazards), first=first)


def read_back(program: Program, plan: Plan, world: World, *, terse: bool = True) -> Readback:
    """If `terse`, the sentence about losses may say "it"."""
    kinds, losses = world.room.kinds, plan.losses
    program, subjects = as_planned(program, plan, world)
    one_thing = len(plan.things) == 1 and len(program.actions) == 1 and len(program.kinds()) <= 2
    just_named = one_thing and len(losses) == 1 and not plan.side_effects and not losses[0].liquid
    just_named = just_named and terse and losses[0].thing == program.actions[0].args[0].head
    just_named = just_named and not kinds[losses[0].thing].is_plural
    lost = loss_sentence(losses, kinds, just_named=just_named)
    lost = side_effect_sentence(losses, kinds) if plan.side_effects else lost
    details = _joined(*specifics(program, plan, world), *plan.notes, lost)
    order = say(program, kinds, plan.made, subjects=subjects)
    return warned(Readback(order, details, short=_short(program, plan, world)), plan, world)


def _short(program: Program, plan: Plan, world: World) -> str:
    """ "Put it there", after a sentence that opens with the thing and goes on to the place."""
    is_one_put = [action.verb for action in program.actions] == [Verb.PUT] and not plan.first
    keys = (*plan.things, *plan.places)
    first = plan.hazards[0] if plan.hazards else None
    is_alone = first and warning(plan.hazards) == first.text
    if first and is_alone and is_one_put and len(keys) == 2 and first.items == keys:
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


def lead(program: Program, rival: Program | None, token: str | None, kinds: Kinds) -> str:
    """The doubtful part as a question: "The mug, not the cup?" against a close rival."""
    if rival and (contrast := _contrast(program, rival, kinds)):
        return f"{capitalised(contrast)}?"
    for action in program.actions:
        if action.means and token in ("using", *action.means.kinds()):
            return f"{capitalised(_using(action, kinds))}?"
        for role, arg in zip(action.verb.roles, action.args, strict=True):
            words = str(arg).replace("(", " ").replace(")", " ").split()
            # "The egg? Throw away the egg?" would only say it twice.
            is_all_said = action.args[-1].head == "garbage_can" and role is Role.THING
            if token in words and len(action.args) > 1 and not is_all_said:
                return f"{capitalised(_argument(action.verb, role, arg, kinds))}?"
    return ""


def _contrast(program: Program, rival: Program, kinds: Kinds) -> str | None:
    if len(program.actions) != len(rival.actions):
        return None
    ours, theirs = next(
        ((a, b) for a, b in zip(program.actions, rival.actions, strict=True) if a != b),
        (None, None),
    )
    if not ours or not theirs:
        return None
    if ours.verb != theirs.verb:
        if not ours.args or ours.args[:1] != theirs.args[:1]:
            return None
        # Among several actions, "it" could be any of their things.
        named = ours.args[0] if len(program.actions) > 1 else Thing("it")
        names = [
            say(Program((replace(a, args=(thing, *a.args[1:])),)), kinds)
            for a, thing in ((ours, named), (theirs, Thing("it")))
        ]
        return f"{names[0]}, not {names[1]}"
    differing = [
        (r, a, b) for r, a, b in zip(ours.verb.roles, ours.args, theirs.args, strict=True) if a != b
    ]
    if not differing and ours.means and theirs.means and ours.means != theirs.means:
        return f"{_using(ours, kinds)}, not {noun_phrase(theirs.means, kinds)}"
    if len(differing) != 1:
        return None
    role, first, second = differing[0]
    if first.head in PRONOUNS or second.head in PRONOUNS:
        return None
    return f"{_argument(ours.verb, role, first, kinds)}, not {_argument(ours.verb, role, second, kinds)}"


def _argument(verb: Verb, role: Role, thing: Thing, kinds: Kinds) -> str:
    if role is Role.PLACE and verb in (Verb.PUT, Verb.POUR):
        return destination(thing, kinds)
    return noun_phrase(thing, kinds)


def _using(action: Action, kinds: Kinds) -> str:
    assert action.means
    return f"using {noun_phrase(action.means, kinds)}"


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
