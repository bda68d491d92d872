"""A person confirms what is grave by naming the thing or the number, which habit can't do."""

from console.english.reading import Reading
from console.english.set_phrases import PlainWords
from console.gate.rules import MOST_UNASKED
from gloss.phrases import number_word
from gloss.stakes import Stakes
from robot_sim.world.naming import name_of
from robot_sim.world.state import World


def is_grave(stakes: Stakes) -> bool:
    return stakes.is_valuable or len(stakes.lost) > MOST_UNASKED or bool(stakes.endangered)


def needs_name(stakes: Stakes, *, by_name: bool) -> bool:
    """`by_name` is whether what is grave needs it. What a rule wants named always does."""
    return bool(stakes.to_name) or (by_name and is_grave(stakes))


def _names(stakes: Stakes, world: World) -> list[str]:
    """Where something is grave, no lesser thing's name will do."""
    if is_grave(stakes):
        return stakes.names(world)
    item = stakes.to_name[0]
    return [name_of(world, item), *world.kind(item).names, world.kind(item).plural]


def how_to_confirm(stakes: Stakes, world: World) -> str:
    is_counted = not stakes.endangered and is_grave(stakes) and stakes.harms[0].is_counted
    name = number_word(stakes.harms[0].count) if is_counted else f"the {_names(stakes, world)[0]}"
    return f"To go ahead, say “yes, {name}”."


def names_it(reading: Reading, stakes: Stakes, world: World) -> bool:
    """It has the name or the number, with at most a yes and the harm's own verb.

    With no yes, "my keys" and "the keys!" are more likely a protest.
    """
    if not needs_name(stakes, by_name=True):
        return False
    words = reading.words.without_ends("yes", "polite")
    has_yes = reading.words.has("yes") and not reading.words.has("doubtful")
    if reading.has_question_mark or (not has_yes and ("my" in words or "!" in reading.text)):
        return False
    verbs = [PlainWords.of(harm.act.partition("{")[0]).words for harm in stakes.harms[:1]]
    words = next((words[len(verb) :] for verb in verbs if words.words[: len(verb)] == verb), words)
    words = words[words.words[:1] == ("all",) :].after("articles")
    if any(words.words == PlainWords.of(name).words for name in _names(stakes, world)):
        return True
    tokens = reading.part(words[:-1] if words.words[-1:] == ("things",) else words).sentence.tokens
    counts = [harm.count for harm in stakes.harms[:1] if harm.count > MOST_UNASKED]
    return len(tokens) == 1 and tokens[0].number in counts
