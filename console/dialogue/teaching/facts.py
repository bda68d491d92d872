"""Reads facts about things, and other words for them."""

from collections.abc import Iterator, Sequence

from console.dialogue.teaching.context import LessonContext, UnkeptError
from console.english.frames import Slots, bare, breaks, fitting, halves
from console.english.reading import Reading
from console.english.vocabulary import Tag
from console.household.lessons import Fact, Word
from gloss.options import options_for
from robot_sim.world.kinds import Trait
from robot_sim.world.naming import listed, the, the_whole
from robot_sim.world.state import Item

_LONGEST_LABEL, _LONGEST_WORD = 3, 4  # words
_LABELS = (Tag.UNSEEN, Tag.COMPLAINT, Tag.LOOK)
_CONTRACTED = (Tag.IT_IS, Tag.SPEAKER, Tag.PRONOUN)
_MODELLED = (Tag.COLOR, Tag.STATE, Tag.CONDITION, Tag.OWN_STATE)


def facts_in(reading: Reading, context: LessonContext, *, lasting: bool) -> list[Fact]:
    """Raises UnkeptError where it isn't clear which thing is meant."""
    if reading.words.has("ensuring"):  # "make sure it is tidy" tells nothing
        return []
    for thing, fields in _statements(reading.uncontracted, context, lasting=lasting):
        items = context.items(thing)
        if items and "is" in fields and not _is_a_label(fields["is"], reading, items, context):
            continue
        if items and not (fields.get("home") and any(item.rect for item in items)):
            wholes = _wholes(items, thing, context)
            return [Fact.model_validate({"item": i, "lasting": lasting, **fields}) for i in wholes]
    return []


def word_in(reading: Reading, context: LessonContext) -> Word | None:
    """Raises UnkeptError."""
    loose = (
        slots for slots in fitting(reading, "defining_loosely") if _is_short_talk(slots, context)
    )
    for slots in (*fitting(reading, "defining"), *(() if reading.is_negated else loose)):
        pairs = (
            halves(slots["means_word"], longest_first=True)
            if "means_word" in slots
            else [(slots["means"], slots["word"])]
        )
        if found := next(filter(None, (word_for(w, means, context) for means, w in pairs)), None):
            return found
    # "A spud is a potato", or the other way round.
    for slots in () if reading.is_negated else fitting(reading, "equating"):
        for word, means in ((slots["one"], slots["other"]), (slots["other"], slots["one"])):
            is_new = (
                any(token.is_unknown for token in word.sentence.tokens) and "'" not in word.text
            )
            are_sorts = word.words.opening("indefinite") and means.words.opening("indefinite")
            is_new = is_new or (word is slots["one"] and bool(are_sorts or "=" in reading.words))
            is_a_name = (
                bool(word.words.opening("articles"))
                or word is slots["one"]
                or "is" not in str(reading.words)
            )
            is_a_name = is_a_name and bool(means.words.opening("articles") or "=" in reading.words)
            is_a_name = is_a_name and not word.words.opening("my")  # "the apple is my lunch"
            is_a_sort = word is slots["other"] and word.words.opening("indefinite")
            is_a_name = is_a_name and not (is_a_sort and not are_sorts)  # "the cup is an antique"
            is_a_name |= reading.words.has("in_a_language")
            if is_new and is_a_name and (found := word_for(word, means, context)):
                return found
    return None


def _is_short_talk(slots: Slots, context: LessonContext) -> bool:
    """It has no order in it, and gives no new sense to the name of a thing."""
    talk = [slots[name] for name in ("who", "sort") if name in slots]
    is_talk = all(
        len(each.words) <= _LONGEST_WORD + 1 and not context.is_order(each) for each in talk
    )
    word = slots.get("word")
    return is_talk and not (
        word
        and (
            context.items(word)
            or word.words.has("pronouns", "that_is")
            or word.words.is_one_of("open_ended", "polite", "lead_in", "no")
        )
    )


def word_for(word: Reading, means: Reading, context: LessonContext) -> Word | None:
    name = word.part(word.words.after("articles")).text.strip(
        "'\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}"
    )
    if not 0 < len(word.words) <= _LONGEST_WORD or not name or breaks(word):
        return None
    tokens = means.sentence.tokens
    if not (items := context.items(means)):
        is_a_verb = bool(tokens and tokens[0].acts) and len(tokens) <= 2
        if not is_a_verb or not all(Tag.PARTICLES in token for token in tokens[1:]):
            return None
        return Word(word=name, means=" ".join(token.text for token in tokens))
    phrase, world = next(iter(means.sentence.phrases), None), context.world
    if phrase and phrase.name and phrase.name.kinds and not (phrase.links or phrase.says(Tag.SIDE)):
        return Word(word=name, means=f"the {means.words.after('articles')}".removesuffix(" is"))
    (whole,) = _wholes(items, means, context, several=False)
    is_alone = sum(the(world, item) == the(world, items[0]) for item in world) == len(items)
    name_of_it = the_whole(world, items[0])
    return Word(word=name, means=name_of_it, item=None if is_alone else whole)


def _statements(
    reading: Reading, context: LessonContext, *, lasting: bool
) -> Iterator[tuple[Reading, dict[str, str]]]:
    first = reading.names.of(reading.words.words[:1])  # "knives go in the drawer"
    is_general = bool(first and first.plural)
    for slots in fitting(reading, "homing", *(["homing_for_good"] * (lasting or is_general))):
        homes = [
            i for i in context.items(slots["home"]) if i.rect and context.world.kind(i).holds_things
        ]
        if homes:
            yield slots["thing"], {"home": _wholes(homes, slots["home"], context, several=False)[0]}
    yield from _owners(reading, context)
    for slots in fitting(reading, "not_working"):
        yield slots["thing"], {"is": "broken"}
    for slots in fitting(reading, "describing"):
        label = bare(slots["label"])
        yield slots["thing"], {"is": "yours" if label.words.is_one_of("mine") else _own(label.text)}


def _owners(reading: Reading, context: LessonContext) -> Iterator[tuple[Reading, dict[str, str]]]:
    for slots in fitting(reading, "owning"):
        owner = slots["owner"]
        yield (
            slots["thing"],
            {"is": "yours" if str(owner.words) in ("me", "us") else _own(f"{owner.text}'s")},
        )
    for slots in fitting(reading, "meant_for"):
        name = slots["owner"]  # only its capital tells "for Sam" from "for guacamole"
        if name.text.istitle() and all(token.is_unknown for token in name.sentence.tokens):
            yield slots["thing"], {"is": f"{name.text}'s"}
    for slots in fitting(reading, "presenting"):
        for label, noun in halves(slots["label_thing"]):
            is_mine = label.words.is_one_of("my")
            if is_mine or label.text.endswith(("'s", "\N{RIGHT SINGLE QUOTATION MARK}s", "s'")):
                pointed = [i for i in context.spoken_of() if i in context.items(noun)]
                whose = "yours" if is_mine else _own(label.text)
                yield noun.saying("it") if pointed else noun, {"is": whose}


def _own(label: str) -> str:
    """As the robot would say it: "my sister's" is "your sister's"."""
    first, _, rest = label.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").partition(" ")
    return f"your {rest}" if first.lower() in ("my", "our") else f"{first} {rest}".strip()


def _is_a_label(
    label: str, reading: Reading, items: Sequence[Item], context: LessonContext
) -> bool:
    """An owner, or a word for what the robot can't see. What it can see, it needn't be told."""
    words = reading.saying(label)
    if not 0 < len(words.words) <= _LONGEST_LABEL or words.is_negated:
        return False
    if label.endswith(("'s", "s'", "yours")):  # but "like it's" is no owner
        return label == "yours" or not words.sentence.tokens[-1].has(*_CONTRACTED)
    is_a_device = any(Trait.DEVICE in context.world.kind(item) for item in items)
    tokens = words.saying(label.removeprefix("your ")).sentence.tokens
    if len(tokens) > 1 and tokens[0].text in ("a", "an") and tokens[-1].is_unknown:
        return all(t.is_unknown or t.has(*_LABELS, Tag.CHAT) for t in tokens[1:])  # "an heirloom"
    if len(tokens) == 2 and tokens[0].is_unknown and tokens[1].text in ("free", "proof", "safe"):
        return True
    if len(tokens) != 1 or tokens[0].name or tokens[0].text == "on":
        return False
    if tokens[0].text in ("broken", "off"):
        return tokens[0].text == "broken" or not is_a_device
    is_word = tokens[0].has(*_LABELS) or (tokens[0].is_unknown and not label.endswith("ing"))
    return is_word and not tokens[0].has(*_MODELLED)


def _wholes(
    items: Sequence[Item], words: Reading, context: LessonContext, *, several: bool = True
) -> list[str]:
    wholes = list({item.whole: item.id for item in items}.items())
    phrases = context.known(words).sentence.phrases
    are_meant = several and (
        len(phrases) > 1 or any(p.plural or Tag.MASS in p.head for p in phrases)
    )
    if are_meant and any(p.indefinite and (p.number or 0) < len(wholes) > 1 for p in phrases):
        return []  # "one of the apples" doesn't say which
    if len(wholes) > 1 and not are_meant:
        spoken_of = [item.whole for item in context.spoken_of() if item in items]
        if len({*spoken_of}) == 1:
            return spoken_of[:1]
        options = listed(options_for([key for _, key in wholes][:6], context.world), "or")
        raise UnkeptError(
            f"That could be {options}, so I haven't kept it. Say it again of one of them."
        )
    return [whole for whole, _ in wholes]
