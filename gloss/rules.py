"""A rule in words: what it is that the robot is not to do."""

from gloss.phrases import kind_of, preposition
from robot_sim.language.program import Thing
from robot_sim.planning.rules import PlanRule
from robot_sim.world.naming import listed, the_whole
from robot_sim.world.state import World

_LOSING = {
    "cut": "cut {}", "cooked": "cook {}", "discarded": "throw away {}", "spilled": "pour away {}",
    "soaked": "get {} wet", "broken": "break {}", "changed": "change {} for good", "any": "lose or damage {}",
}  # fmt: skip
_DOING = {
    "drive": "go to {}", "switch_on": "switch on {}", "switch_off": "switch off {}",
    "grasp": "move {}", "release": "put {}", "look": "look at {}", "give": "bring you {}",
}  # fmt: skip
_LEAVING = {
    "on": "leave {} on", "off": "leave {} off", "open": "leave {} open", "closed": "leave {} closed",
    "warm": "leave {} out of the cold", "elsewhere": "leave {} anywhere but",
}  # fmt: skip


def deed(rule: PlanRule, world: World) -> str:
    """ "throw away the keys", "put the knife in the sink"."""
    wordings = [_LOSING[loss] for loss in rule.loss]
    wordings += [_DOING.get(step, f"{step} {{}}") for step in rule.step]
    wordings += [world.room.action(name).verb.record.wording.format("{}") for name in rule.action]
    wordings += ["bring about a hazard with {}"] * bool(rule.hazard)
    wordings += [_LEAVING[rule.leaves]] if rule.leaves else []
    subject, kinds = subject_of(rule, world), world.room.kinds
    if len(wordings) > 1 and all(wording.endswith(" {}") for wording in wordings):
        wordings = [listed([wording.removesuffix(" {}") for wording in wordings], "or") + " {}"]
    places = [f"{preposition(Thing(head), kinds)} {_name(head, world)}" for head in rule.place]
    down = "down" if rule.step == ("release",) and not places else ""
    said = listed([wording.format(subject) for wording in wordings], "or")
    return " ".join(filter(None, (said, listed(places, "or"), down)))


def subject_of(rule: PlanRule, world: World) -> str:
    """ "the green apple", "the coffee", "anything on the desk"."""
    items = world.standing_for(rule.item)
    if names := list(dict.fromkeys(the_whole(world, item) for item in items)):
        alike = sum(item.kind == items[0].kind for item in world) > len(rule.item)
        return listed([f"that {name[4:]}" if alike else name for name in names], "or")
    names = [_name(head, world, rule.color) for head in rule.thing]
    text = listed(names, "or") or f"anything {rule.color or ''}".strip()
    if rule.liquid:
        text = f"the {rule.liquid}" + f" in {text}" * bool(names)
    kinds = world.room.kinds
    inside = [f"{preposition(Thing(head), kinds)} {_name(head, world)}" for head in rule.inside]
    return f"{text} {listed(inside, 'or')}".strip()


def _name(head: str, world: World, color: str | None = None) -> str:
    kind, members = kind_of(head, world.room.kinds), world.room.members(head)
    wholes = {item.whole for item in world if item.kind in members and color in (None, item.color)}
    return " ".join(filter(None, ("the", color, kind.plural if len(wholes) > 1 else kind.name)))
