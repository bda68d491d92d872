"""What the console says when it has no program: the cause, and the nearest thing that would work."""

from collections.abc import Sequence

from rapidfuzz import fuzz, process

from console.english.frames import fitting
from console.english.grammar.sentence import Sentence
from console.english.names import room_names
from console.english.reading import Reading, read
from console.english.tokens import Token
from console.english.vocabulary import Tag, phrases
from console.gate.check.marks import MarkedSentence
from console.gate.check.verifying.amounts import unfit_numbers
from console.gate.check.verifying.messages import other_room
from parser.meaning import NoProgram, Reason
from robot_sim.language.verbs import Verb
from robot_sim.planning.own_actions import is_done
from robot_sim.planning.selection import preferring
from robot_sim.world.kinds import Trait
from robot_sim.world.naming import listed, the
from robot_sim.world.own_action import OwnAction
from robot_sim.world.state import Item, World

_HELP = (
    "I can fetch things, put them somewhere, put them back or away, and throw them out. I can "
    "slice, heat, chill, wash, fill and pour, open and close, and switch on and off. Ask me where "
    "something is, what is in it, or whether it is on. “Undo” takes back a command that lost "
    "nothing, and “stop” halts me. You can teach me too, as with “never throw away my keys” or "
    "“when I say spud I mean the potato”."
)
_NO_RULES = (
    "I'm doing nothing now. I haven't kept that as a rule, so it won't hold back a later order."
)
_FACTS = ("homing", "homing_for_good", "owning", "not_working", "describing")
_ALIKE = 80  # of 100: "kettel" is like a kettle, and "gas" is not like a glass
_MOST_OWN = 8  # actions that help names
# For a skill that is lacking: what the robot does instead, and what that can be done to.
_NEAREST = {
    Verb.SLICE: ("slice {}", Trait.SLICEABLE),
    Verb.HEAT: ("heat {}", Trait.FOOD),
    Verb.CHILL: ("chill {}", Trait.FOOD),
    Verb.WASH: ("wash {}", None),
    Verb.POUR: ("pour from {}", Trait.VESSEL),
    Verb.CLOSE: ("close {}", Trait.DOOR),
    Verb.SWITCH_ON: ("switch {} on or off", Trait.DEVICE),
    Verb.PUT: ("put {} where you say", None),
    Verb.GIVE: ("bring you {}", None),
}
# The first of these that the words have is the cause.
_CAUSES = (
    (Tag.TIME, "I can't wait for “{}”. I can keep one length of time, such as “in five minutes”."),
    (
        Tag.DURATION,
        "I can't keep to “{}” here. Give me one order with one time, such as “in five minutes”.",
    ),
    (
        Tag.HEDGE,
        "I can't act on “{}” there. Ask me what you need to know, then tell me what to do.",
    ),
    (Tag.MANNER, "I can't do it “{}”, only in the usual way. Say it without that."),
)


def help_in(world: World) -> str:
    own = [verb.record.wording.format("something") for verb in world.room.verbs][:_MOST_OWN]
    return f"{_HELP} Here I can also {listed(own)}." if own else _HELP


def explain(refused: NoProgram, world: World, reading: Reading) -> str:
    tokens = reading.sentence.tokens
    match refused.reason:
        case Reason.NEGATED:
            return _NO_RULES
        case Reason.UNKNOWN_THING:
            return _unknown(_unknown_word(refused.word, reading, world), world)
        case Reason.BEYOND:
            cause = _lacking(tokens, tokens, world) or _cause(reading.sentence, world)
            unplanned = "I couldn't work out how to do that, so I did none of it."
            return cause or f"{unplanned}{_example(tokens, world)}"
        case Reason.NOT_A_COMMAND:
            cause = _lacking(tokens[:1], tokens, world) or _told_of_none(reading, world)
            return cause or f"I didn't take that as a command.{_example(tokens, world)}"


def _told_of_none(reading: Reading, world: World) -> str | None:
    """For a fact about a thing, or a home, that the room doesn't have."""
    present = frozenset(item.kind for item in world)
    for slots in fitting(reading.uncontracted, *_FACTS):
        parts = (slots[slot].sentence for slot in ("thing", "home") if slot in slots)
        for name in (p.name for part in parts for p in part.phrases if p.name):
            absent = sorted(name.named.intersection(world.room.kinds))
            if absent and not name.meant(present):
                kind = world.room.kinds[absent[0]]
                return f"There {kind.copula} no {kind.name} here, so I haven't kept that."
    return None


def _unknown_word(blamed: str | None, reading: Reading, world: World) -> Reading | None:
    """A parser may blame a word that is the name of a thing here."""
    tokens = read(blamed, world).sentence.tokens if blamed else ()
    if [token.text for token in tokens] == [blamed] and _named(tokens, world):
        unknown = [token for token in reading.sentence.tokens if token.is_unknown]
        blamed = reading.sentence.quote(unknown[:1])
    return read(blamed, world) if blamed else None


def _unknown(word: Reading | None, world: World) -> str:
    if not word:
        return "I don't know one of those things, so I did nothing. Use a name that is on the map."
    if room := _other_room(word.sentence, world):
        return room
    near = _nearest_thing(word, world)
    way_on = f"Did you mean {the(world, near)}?" if near else "Use a name that is on the map."
    return f"I don't know “{word.text}”, so I did nothing. {way_on}"


def _nearest_thing(word: Reading, world: World) -> Item | None:
    if named := _named(word.sentence.tokens, world):
        return named[0]
    items = {name: item for item in _at_hand(world) for name in world.kind(item).names}
    alike = process.extractOne(
        word.text.lower(), list(items), scorer=fuzz.ratio, score_cutoff=_ALIKE
    )
    return items[alike[0]] if alike else None


def _lacking(verbs: Sequence[Token], tokens: Sequence[Token], world: World) -> str | None:
    skill = next((token for token in verbs if Tag.LACKING in token and not token.name), None)
    if not skill or any(skill.text in each.before for each in room_names(world).wordings):
        return None
    words, trait = _NEAREST[Verb(skill.tags[Tag.LACKING])]
    named = _named(tokens, world)
    able = [i for i in named if (trait in world.kind(i) if trait else not i.rect)]
    instead = f" I can {words.format(the(world, able[0]))}." if able else _example(tokens, world)
    return f"I don't know how to {skill.text}, so I did nothing.{instead}"


def _cause(sentence: Sentence, world: World) -> str | None:
    # "At" before a number is taken for a time, which is too unsure to be given as the cause.
    tokens = [token for token in sentence.tokens if token.text not in phrases(Tag.LINK)]
    for tag, message in _CAUSES:
        if token := next((token for token in tokens if tag in token), None):
            return message.format(sentence.quote([token]))
    if number := next(unfit_numbers(MarkedSentence(sentence)), None):
        return number.message
    return _other_room(sentence, world)


def _other_room(sentence: Sentence, world: World) -> str | None:
    marked = MarkedSentence(sentence)
    found = (other_room(marked, token, world) for token in sentence.tokens if Tag.ROOM in token)
    return next((objection.message for objection in found if objection), None)


def _at_hand(world: World) -> list[Item]:
    return [item for item in world if not world.is_discarded(item)]


def _named(tokens: Sequence[Token], world: World) -> list[Item]:
    items = _at_hand(world)
    present = frozenset(item.kind for item in items)
    kinds = (token.name.meant(present) for token in tokens if token.name)
    return [item for meant in kinds for item in items if item.kind in meant]


def _example(tokens: Sequence[Token], world: World) -> str:
    """What could be done with the thing that was named. Any other would be beside the point."""
    colors = {token.tags.get(Tag.COLOR) for token in tokens}
    named = preferring(_named(tokens, world), lambda item: not item.rect)
    if named := preferring(named, lambda item: item.color in colors):
        return f" I can {listed(_skills(named[0], world), 'or')}."
    return " Say “help” to hear what I can do."


def _can_do(action: OwnAction, item: Item) -> bool:
    return item.kind in action.kinds and not is_done(action, item)


def _skills(item: Item, world: World) -> list[str]:
    kind, name = world.kind(item), the(world, item)
    further = {
        **{a.verb.record.wording.format("it"): _can_do(a, item) for a in world.room.actions},
        "slice it": Trait.SLICEABLE in kind,
        "heat it": Trait.FOOD in kind and bool(world.having(Trait.HEATER)),
        "pour from it": bool(item.liquid),
        "close it" if item.open else "open it": kind.opens,
        "switch it off" if item.on else "switch it on": Trait.DEVICE in kind,
        "wash it" if kind.portable else "wipe it": item.dirty,
        "put things on it": Trait.SURFACE in kind and not kind.portable,
        "put it somewhere": kind.portable,
    }
    first = f"bring you {name}" if kind.portable else f"go to {name}"
    return [first, *(words for words, able in further.items() if able)][:3]
