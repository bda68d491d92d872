"""Reads a rule, whether it is worded as an order, a wish or a statement."""

from collections.abc import Iterator

from console.dialogue.teaching.deeds import Deeds, Pattern
from console.english.frames import Slots, bare, breaks, fitting, halves
from console.english.reading import Reading
from console.english.vocabulary import Tag
from console.household.lessons import TaughtRule
from robot_sim.planning.rules import PlanRule

# What must not happen if a thing is to stay so, and if it is never to get so, by the list of words.
_STAYING: dict[str, Pattern] = {
    "so_cold": {"leaves": "warm"},
    "so_closed": {"leaves": "open"},
    "so_open": {"leaves": "closed"},
    "so_on": {"leaves": "off"},
    "so_off": {"leaves": "on"},
    "so_dry": {"loss": ("soaked",)},
    "so_whole": {"loss": ("cut",)},
    "so_raw": {"step": ("heat",)},
    "so_safe": {"loss": ("any",)},
    "so_full": {"step": ("pour",)},
    "where_it_is": {"step": ("grasp",)},
}
_GETTING: dict[str, Pattern] = {
    "so_warm": {"leaves": "warm"},
    "so_wet": {"loss": ("soaked",)},
    "so_open": {"leaves": "open"},
    "so_on": {"leaves": "on"},
    "so_off": {"leaves": "off"},
    "breaking": {"loss": ("broken",)},
    "losing": {"loss": ("any",)},
    "touching": {"step": ("touch",)},
}
RULE_FRAMES = ("forbidding", "forbidding_of", "asking_first")  # none of these is ever an order


def rules_in(reading: Reading, deeds: Deeds, *, lasting: bool) -> list[TaughtRule]:
    """Nothing, unless the rules hold all of the words."""
    asks = [slots["rest"] for slots in fitting(reading, "but_ask")]
    for then, patterns in _candidates(asks[0] if asks else reading, deeds):
        if patterns:
            fields = {"then": "ask" if asks else then, "lasting": lasting}
            return [TaughtRule.model_validate(pattern | fields) for pattern in patterns]
    return []


def _candidates(reading: Reading, deeds: Deeds) -> Iterator[tuple[str, list[Pattern]]]:
    for slots in fitting(reading, "asking_first"):
        yield "ask", _deed(slots, deeds)
        for passive in fitting(slots.get("deed", reading), "happening"):
            yield "ask", _done(passive["thing"], passive["done"], deeds)
    for slots in fitting(reading, "leaving_alone"):
        yield "forbid", deeds.as_they_are(slots["thing"], {"step": ("touch",)})
    # "No, slice it" forbids nothing, and nor does "no the potato", since speech has no commas.
    is_set_off = 1 in breaks(reading) or reading.words[1:].opening("articles", "definite")
    if not (reading.words.opening("no") and is_set_off):
        yield from (("forbid", patterns) for patterns in _forbidden(reading, deeds))
    for slots in fitting(reading, "staying"):
        if home := slots.get("home"):
            yield "forbid", _staying(slots["thing"], home.saying(f"in {home.text}"), deeds)
            continue
        yield from (("forbid", _staying(thing, state, deeds)) for thing, state in _pairs(slots))
    for slots in fitting(reading, "keeping"):
        yield "forbid", deeds.as_they_are(slots["thing"], {"loss": ("any",)})
    yield from (("forbid", patterns) for patterns in _implied(reading, deeds))


def _implied(reading: Reading, deeds: Deeds) -> Iterator[list[Pattern]]:
    """By what a thing can't stand, or by what is to be done every time."""
    for slots in fitting(reading, "not_waterproof"):
        yield deeds.on(slots["thing"], _GETTING["so_wet"])
    for slots in fitting(reading, "unsuited"):
        yield deeds.of(reading.saying(f"put {slots['thing'].text} in the {slots['place'].text}"))
    if reading.words.has("each_time") and reading.words.has("after_use"):
        for frames, left in (("closing_after", "so_open"), ("switching_off_after", "so_on")):
            yield from (
                deeds.on(each["thing"], _GETTING[left]) for each in fitting(reading, frames)
            )


def _forbidden(reading: Reading, deeds: Deeds) -> Iterator[list[Pattern]]:
    for slots in fitting(reading, "forbidding"):
        if slots.get("deed", reading).words.words[:1] != ("mind",):  # "never mind" forbids nothing
            yield _deed(slots, deeds)
    for slots in fitting(reading, "forbidding_of"):
        yield from (_done(thing, done, deeds) for thing, done in _pairs(slots))
    for slots in (
        fitting(reading, "forbidding_of_all") if bare(reading).words.opening("nothing") else ()
    ):
        done = slots.get("done") or reading.saying(f"in {slots['place'].text}")
        yield _done(slots["thing"], done, deeds)
    for slots in fitting(reading, "not_using"):
        if not slots["thing"].words.opening("correction", "choosing"):  # "no I meant the potato"
            yield [p for p in deeds.on(slots["thing"], {"step": ("use",)}) if "thing" in p]


def _pairs(slots: Slots) -> Iterator[tuple[Reading, Reading]]:
    if "thing_done" in slots:
        yield from halves(slots["thing_done"])
    else:
        thing = slots["thing"]
        yield thing, slots.get("done", thing.saying("there"))


def _deed(slots: Slots, deeds: Deeds) -> list[Pattern]:
    if words := slots.get("gerund"):
        is_gerund = words.words.words[0].endswith("ing")
        return deeds.of(words) if is_gerund else []
    first, _, rest = slots["deed"].text.partition(" ")  # "nobody touches it"
    lemma = next((token.lemma for token in slots["deed"].sentence.tokens[:1] if token.past), first)
    plain = (first, lemma, first.removesuffix("s"), first.removesuffix("es"))
    found = (deeds.of(slots["deed"].saying(f"{verb} {rest}")) for verb in dict.fromkeys(plain))
    return next(filter(None, found), [])


def _done(thing: Reading, done: Reading, deeds: Deeds) -> list[Pattern]:
    """For what is not to become of a thing: "thrown away", "wet", "in the bin"."""
    if thing.words.opening("nothing"):
        rest = thing.part(thing.words[1:]).text
        thing = thing.saying(rest if thing.words.words[0] == "no" else f"anything {rest}".strip())
    thing = thing.saying("anything") if str(thing.words) in ("things", "stuff") else thing
    done = done.part(done.words.after("become", "being_left").without_ends("around_a_lesson"))
    if not (done.words and deeds.on(thing, {})):
        return []
    if name := next((name for name in _GETTING if done.words.is_one_of(name)), None):
        return deeds.on(thing, _GETTING[name])
    first = done.sentence.tokens[0]
    if first.past or first.gerund:
        return deeds.of(thing.saying(f"{first.lemma} {thing.text} {done.text[first.end :]}"))
    if first.text in ("put", "placed", "set"):
        return deeds.of(thing.saying(f"put {thing.text} {done.text[first.end :]}"))
    if Tag.STATE in first and " " in first.text:  # "cut up"
        return _done(thing, done.saying(first.text.split()[0] + done.text[first.end :]), deeds)
    if first.link == "from":
        return _staying(thing, done.saying(f"in {done.text[first.end :]}"), deeds)
    return deeds.of(thing.saying(f"put {thing.text} {done.text}")) if first.link else []


def _staying(thing: Reading, state: Reading, deeds: Deeds) -> list[Pattern]:
    state = state.part(state.words.without_ends("lasting", "polite"))
    if name := next((name for name in _STAYING if state.words.is_one_of(name)), None):
        return deeds.on(thing, _STAYING[name])
    if state.words.is_one_of("so_clear"):
        return deeds.of(thing.saying(f"put anything on {thing.text}"))
    if start := state.words.opening("away_from"):
        return _done(thing, state.saying(f"in {state.part(state.words[start:]).text}"), deeds)
    if not (state.words.opening("in") and deeds.on(thing, {})):
        return []
    world = deeds.context.world
    put = deeds.of(thing.saying(f"put {thing.text} {state.text}"))
    patterns = [{**p, "step": (), "leaves": "elsewhere"} for p in put if "place" in p]
    rules = [PlanRule.model_validate(pattern | {"then": "ask"}) for pattern in patterns]
    # "Leave the mug on the table" is an order, unless it is there already.
    is_there = all(any(rule.is_in_its_place(item, world) for item in world) for rule in rules)
    return patterns if is_there and len(patterns) == len(put) else []
