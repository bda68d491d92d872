"""The objections that several parts of the check raise. Each marks its words as unused."""

from collections.abc import Sequence

from console.gate.check.pairing.context import Context
from console.gate.check.pairing.tasks import wholes_of
from console.gate.check.reading.tokens import Token, quoted
from console.gate.check.vocabulary import Tag
from console.gate.objections import Objection, ObjectionKind, Use
from robot_sim.world.naming import the, whereabouts
from robot_sim.world.state import Item, World


def objection(
    kind: ObjectionKind, text: str, tokens: Sequence[Token], message: str, *, refuses: bool = False
) -> Objection:
    """`{words}` in the message stands for the words as they were said."""
    words = quoted(text, tokens)
    for token in tokens:
        token.use = Use.UNUSED
    return Objection(kind, words, message.replace("{words}", f"“{words}”"), refuses)


def lost(text: str, tokens: Sequence[Token]) -> Objection:
    return objection(ObjectionKind.LEFT_OUT, text, tokens, "I lost {words}: it is not in my plan.")


def not_asked(what: str) -> Objection:
    return Objection(ObjectionKind.NOT_ASKED, "", f"I didn't hear {what}.")


def untrue(text: str, tokens: Sequence[Token], message: str) -> Objection:
    return objection(ObjectionKind.DESCRIPTION, text, tokens, message, refuses=True)


def uncheckable(tokens: Sequence[Token], items: Sequence[Item], context: Context) -> Objection:
    message = "I can't check {words}."
    if items:
        world, item = context.world, items[0]
        peers = wholes_of(i for i in world if i.kind == item.kind and not world.is_discarded(i))
        where = whereabouts(world, item)
        only = f"There is one, {where}" if where else "There is only one"
        known = only if len(peers) == 1 else f"I would take {the(world, item)} {where}".strip()
        kind = world.kind(item)
        message = (
            f"I can't tell which {kind.one if kind.is_plural else kind.name} is {{words}}. {known}."
        )
    return objection(ObjectionKind.UNCHECKABLE, context.text, tokens, message)


def other_room(text: str, token: Token, world: World) -> Objection | None:
    """None if the word names this very room."""
    here, said = world.room.name, token.tags.get(Tag.SAME_ROOM, token.text)
    if said in here.lower().replace("_", " "):
        return None
    return untrue(text, [token], f"I can't reach {{words}}: I have only this room, {here}.")
