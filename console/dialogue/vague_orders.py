"""Orders whose thing has no name, only a description that is beyond the console: "something crunchy"."""

from console.english.descriptions import thing_of
from console.english.grammar.clauses import Mood
from console.english.reading import Reading
from console.english.uses import Use
from console.english.vocabulary import LooseVerb, Tag
from console.gate.command import Command
from parser.meaning import Parse
from robot_sim.language.program import ANYTHING, Action, Program, Thing
from robot_sim.language.verbs import Role, Verb
from robot_sim.world.kinds import Trait, shipped_groups
from robot_sim.world.state import World

_LONGEST_DESCRIPTION = 3  # words


def vague_order(reading: Reading, parse: Parse, world: World) -> Command | None:
    """The order for anything at all, so that the gate asks which thing and reads it back."""
    sentence = reading.sentence
    if len(sentence.requests) != 1 or reading.is_negated or reading.is_hedged or reading.is_asked:
        return None
    request = sentence.requests[0]
    phrase, unused = request.phrase, (t for t in sentence.tokens if t.use is Use.UNUSED)
    description = list(dict.fromkeys((*phrase.adjectives, *unused)))
    is_vague = phrase.pronoun in ("anything", "one") and not (phrase.name or phrase.says(Tag.OTHER))
    if request.mood is not Mood.ORDER or not is_vague or len(request.acts) != 1:
        return None
    if not 0 < len(description) <= _LONGEST_DESCRIPTION:
        return None
    (act,), places = request.acts, [thing_of(link.phrase, world) for link in request.links]
    if act is LooseVerb.DISCARD and not places:
        act, places = Verb.PUT, [Thing(item.kind) for item in world.having(Trait.BIN)[:1]]
    verb = Verb.GIVE if act is LooseVerb.WANT else act
    args = (Thing(_likely_group(parse, world)), *filter(None, places))
    if not isinstance(verb, Verb) or verb.is_question or not all(places):
        return None
    if verb.roles != (Role.THING, Role.PLACE)[: len(args)] or len(args) != len(verb.roles):
        return None
    program, words = Program((Action(verb, args),)), sentence.quote(description)
    return Command(program, 1.0, None, guessed=True, corrected=True, unchecked=words)


def _likely_group(parse: Parse, world: World) -> str:
    """The parser's runners-up may know that what is crunchy is food."""
    programs = (each.meaning for each in parse.candidates if isinstance(each.meaning, Program))
    heads = (thing.head for program in programs for thing in program.actions[0].args[:1])
    present = {item.kind for item in world}
    groups = (head for head in heads if head in shipped_groups())
    return next((head for head in groups if world.room.members(head) & present), ANYTHING)
