"""The objections that several parts of the check raise."""

from collections.abc import Sequence

from console.english.tokens import Token
from console.english.vocabulary import Tag
from console.gate.check.marks import MarkedSentence
from console.gate.check.pairing.context import CheckContext
from console.gate.check.pairing.tasks import wholes_of
from console.gate.objections import Objection, ObjectionKind
from robot_sim.world.naming import the, whereabouts
from robot_sim.world.state import Item, World


def not_asked(what: str) -> Objection:
    return Objection(ObjectionKind.NOT_ASKED, "", f"I didn't hear {what}.")


def uncheckable(tokens: Sequence[Token], items: Sequence[Item], context: CheckContext) -> Objection:
    message = "I can't check {words}."
    if items:
        world, item = context.world, items[0]
        peers = wholes_of(i for i in world if i.kind == item.kind and not world.is_discarded(i))
        where = whereabouts(world, item)
        only = f"There is one, {where}" if where else "There is only one"
        is_alone = len(peers) == 1 and not item.slice_of
        known = only if is_alone else f"I would take {the(world, item)} {where}".strip()
        kind = world.kind(item)
        message = (
            f"I can't tell which {kind.one if kind.is_plural else kind.name} is {{words}}. {known}."
        )
    return context.marked.objection(ObjectionKind.UNCHECKABLE, tokens, message)


def other_room(marked: MarkedSentence, token: Token, world: World) -> Objection | None:
    """None if the word names this very room."""
    here, said = world.room.name, token.tags.get(Tag.SAME_ROOM, token.text)
    if said in here.lower().replace("_", " "):
        return None
    return marked.untrue([token], f"I can't reach {{words}}: I have only this room, {here}.")
