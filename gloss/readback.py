"""Readbacks: made from the program and its plan, never from the operator's words."""

from dataclasses import dataclass, replace

from gloss.grammar import TEMPLATES, say
from gloss.losses import loss_sentence, side_effect_sentence
from gloss.phrases import kind_of, noun_phrase, number_word, preposition
from robot_sim.language.program import ROLES, Program, Role, State, Thing, Verb
from robot_sim.planning.plan import Plan
from robot_sim.world.kinds import Kinds
from robot_sim.world.naming import capitalised, described, listed
from robot_sim.world.state import World


@dataclass(frozen=True)
class Readback:
    order: str  # "slice the tomato"
    details: str = ""  # which things, how many, and the losses
    lead: str = ""  # the doubtful part, as a question of its own

    def question(self) -> str:
        return _joined(self.lead, f"{capitalised(self.order)}?", self.details)

    def statement(self) -> str:
        return _joined(f"I'll {self.order}.", self.details)


def read_back(program: Program, plan: Plan, world: World, *, terse: bool = True) -> Readback:
    """If `terse`, the sentence about losses may say "it"."""
    kinds, losses = world.room.kinds, plan.losses
    one_thing = len(plan.things) == 1 and len(program.actions) == 1 and len(program.kinds()) <= 2
    just_named = one_thing and len(losses) == 1 and not plan.side_effects and not losses[0].liquid
    just_named = just_named and terse and losses[0].thing == program.actions[0].args[0].head
    just_named = just_named and not kinds[losses[0].thing].is_plural
    lost = loss_sentence(losses, kinds, just_named=just_named)
    lost = side_effect_sentence(losses, kinds) if plan.side_effects else lost
    return Readback(say(program, kinds, plan.made), _joined(_which(program, plan, world), lost))


def _which(program: Program, plan: Plan, world: World) -> str:
    """What the program leaves open: how many "all" is, and which of several was settled on."""
    items = [world[key] for key in plan.things if key in world.items]
    if plan.totals:
        return f"That is {listed([number_word(total) for total in plan.totals])} in all."
    as_wholes = {part.head for part in program.parts() if State.SLICED not in part.states}
    if slices := [item for item in items if item.slice_of and item.kind in as_wholes]:
        return f"That is {number_word(len(slices))} slice{'s' * (len(slices) > 1)}."
    colors = {part.color for part in program.parts()}
    notable = [
        described(world, item)
        for item in items
        if not item.slice_of
        and any(
            other.kind == item.kind
            and not world.is_discarded(other)
            and other not in items
            and (other.color == item.color or item.color not in colors)
            and described(world, other) != described(world, item)
            for other in world
        )
    ]
    return f"I mean {listed(list(dict.fromkeys(notable)))}." if notable else ""


def doubtful_word(token: str, program: Program, kinds: Kinds) -> str | None:
    """The readback's word for one of the program's tokens."""
    if token in program.kinds():
        return "away" if token == "garbage_can" else kind_of(token, kinds).name
    if token in TEMPLATES:
        binned = token == Verb.PUT and "garbage_can" in program.kinds()
        return "throw" if binned else TEMPLATES[Verb(token)].partition(" {")[0]
    if token.isdigit():
        return number_word(int(token))
    return {"count": None, "color": None, "<end>": None, State.SLICED: "slice"}.get(token, token)


def lead(program: Program, rival: Program | None, token: str | None, kinds: Kinds) -> str:
    """The doubtful part as a question: "The mug, not the cup?" against a close rival."""
    if rival and (contrast := _contrast(program, rival, kinds)):
        return f"{capitalised(contrast)}?"
    for action in program.actions:
        for role, arg in zip(ROLES[action.verb], action.args, strict=True):
            if (
                token in str(arg).replace("(", " ").replace(")", " ").split()
                and len(action.args) > 1
            ):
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
        names = [
            say(Program((replace(a, args=(Thing("it"), *a.args[1:])),)), kinds)
            for a in (ours, theirs)
        ]
        return f"{names[0]}, not {names[1]}" if ours.args[:1] == theirs.args[:1] else None
    differing = [
        (r, a, b)
        for r, a, b in zip(ROLES[ours.verb], ours.args, theirs.args, strict=True)
        if a != b
    ]
    if len(differing) > 1:
        return None
    role, first, second = differing[0]
    return f"{_argument(ours.verb, role, first, kinds)}, not {_argument(ours.verb, role, second, kinds)}"


def _argument(verb: Verb, role: Role, thing: Thing, kinds: Kinds) -> str:
    where = (
        f"{preposition(thing, kinds)} "
        if role is Role.PLACE and verb in (Verb.PUT, Verb.POUR)
        else ""
    )
    return where + noun_phrase(thing, kinds)


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
