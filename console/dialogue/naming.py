"""A person confirms what is grave by naming the thing or the number, which habit can't do."""

from console.english.reading import Reading
from console.english.set_phrases import PlainWords
from console.gate.outcomes import Confirm
from console.gate.rules import MOST_UNASKED
from gloss.phrases import number_word
from gloss.stakes import Stakes
from robot_sim.world.state import World


def is_grave(stakes: Stakes) -> bool:
    return stakes.is_valuable or len(stakes.lost) > MOST_UNASKED or bool(stakes.endangered)


def how_to_confirm(stakes: Stakes, world: World) -> str:
    is_counted = not stakes.endangered and stakes.harms[0].is_counted
    name = number_word(stakes.harms[0].count) if is_counted else f"the {stakes.names(world)[0]}"
    return f"To go ahead, say “yes, {name}”."


def names_it(reading: Reading, question: Confirm, world: World) -> bool:
    """It has the name or the number, with at most a yes and the harm's own verb.

    With no yes, "my keys" and "the keys!" are more likely a protest.
    """
    stakes = question.proposal.readback.stakes
    if not is_grave(stakes):
        return False
    words = reading.words.without_ends("yes", "polite")
    has_yes = reading.words.has("yes") and not reading.words.has("doubtful")
    if reading.has_question_mark or (not has_yes and ("my" in words or "!" in reading.text)):
        return False
    verbs = [PlainWords.of(harm.act.partition("{")[0]).words for harm in stakes.harms[:1]]
    words = next((words[len(verb) :] for verb in verbs if words.words[: len(verb)] == verb), words)
    words = words[words.words[:1] == ("all",) :].after("articles")
    if any(words.words == PlainWords.of(name).words for name in stakes.names(world)):
        return True
    tokens = reading.part(words[:-1] if words.words[-1:] == ("things",) else words).sentence.tokens
    counts = [harm.count for harm in stakes.harms[:1] if harm.count > MOST_UNASKED]
    return len(tokens) == 1 and tokens[0].number in counts
