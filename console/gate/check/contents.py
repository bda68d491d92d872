"""Contents are not their container: "a tissue" is not the tissue box, nor "salt" the shaker."""

from collections.abc import Iterator

from console.english.grammar.phrases import Phrase
from console.english.vocabulary import Tag, phrases
from console.gate.check.pairing.context import CheckContext
from console.gate.check.pairing.destinations import all_have
from console.gate.check.pairing.matching import Matches
from console.gate.objections import Objection, ObjectionKind
from robot_sim.language.verbs import Verb
from robot_sim.world.kinds import Kind, Trait
from robot_sim.world.naming import the


def names_the_contents(phrase: Phrase, kind: Kind) -> bool:
    """Its noun is only the first part of one of the kind's compound names."""
    said = {phrase.head.text, phrase.head.text.removesuffix("s")}
    if not phrase.name or any(f" {kind.name.lower()}".endswith(f" {word}") for word in said):
        return False
    compounds = (name.lower().rpartition(" ") for name in kind.names)
    return any(
        modifier in said and head.isalpha() and head not in phrases(Tag.NEEDLESS_HEAD)
        for modifier, _, head in compounds
    )


def put_in_whole(matches: Matches, context: CheckContext) -> Iterator[Objection]:
    """ "Add salt to the pan" doesn't ask for the shaker to go in."""
    world = context.world
    for fit in (fit for fits in matches.fits.values() for fit in fits):
        task, phrase = fit.task, fit.phrase
        if context.kinds_only or task.verb is not Verb.PUT or not phrase or not task.items:
            continue
        item = task.items[0]
        for_food = any(all_have(task.places, t, context) for t in (Trait.VESSEL, Trait.OVENPROOF))
        if for_food and names_the_contents(phrase, world.kind(item)):
            message = f"You said {{words}}, but I can only move {the(world, item)} as a whole."
            yield context.marked.objection(ObjectionKind.DESCRIPTION, phrase.tokens, message)
