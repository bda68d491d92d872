"""What the gate says, apart from the readback itself."""

from collections.abc import Sequence

from console.english.reading import Reading
from console.gate.command import Undo
from console.gate.objections import Objection
from console.gate.outcomes import Proposal
from console.gate.rules import Rule
from console.household.lessons import TaughtRule
from gloss.losses import loss_sentence
from gloss.readback import Readback
from gloss.rules import deed
from gloss.stakes import Stakes
from robot_sim.planning.plan import ImpossibleError, Plan, UnclearError
from robot_sim.world.hazards import Hazard
from robot_sim.world.kinds import Kinds
from robot_sim.world.losses import Loss
from robot_sim.world.naming import listed
from robot_sim.world.state import World


def objected(objections: Sequence[Objection]) -> str:
    """Only the gravest, since a list is not listened to. The window and the log have them all."""
    return min(objections, key=lambda each: not each.refuses).message if objections else ""


def forbidden(proposal: Proposal, rule: Rule, world: World) -> str:
    if rule is Rule.UNFIT:
        banned = [
            b
            for b in proposal.breaches
            if b.rule.then == "forbid" and not isinstance(b.rule, TaughtRule)
        ]
        if isinstance(step := banned[0].what, Loss):
            losses = dict.fromkeys(each.what for each in banned if isinstance(each.what, Loss))
            harms = Stakes.of([*losses], (), world).harms
            return f"The policy forbids {listed([h.doing.format(h.objects) for h in harms])}."
        if isinstance(step, Hazard):
            return f"{step.text} The policy forbids that."
        rule_for_it = banned[0].rule.only(step, banned[0].item)
        return f"The policy forbids me to {deed(rule_for_it, world)}."
    if rule is Rule.MISMATCH:
        return f"{objected(proposal.objections)} So I did nothing."
    order = proposal.readback.order
    return f"I'm not sure enough that you want me to {order}. Please put it another way."


def which_one(choices: Sequence[str], doubt: str, *, has_more: bool) -> str:
    """`doubt` is a sentence on what the words left unclear, if they did more than fit several."""
    rest = " You can also name another." if has_more else ""
    opening = f"{doubt} Do you mean" if doubt else "Which one:"
    return f"{opening} {listed(choices, 'or')}?{rest}"


def why_not(error: ImpossibleError, reading: Reading | None) -> str:
    return f"{unclear(reading)} Please name it." if isinstance(error, UnclearError) else str(error)


def unclear(reading: Reading | None) -> str:
    """For a pronoun in a program, which a parser also puts in place of a word that it doesn't know."""
    phrases = [p for p in reading.sentence.phrases if p.tokens] if reading else []
    pointing = [p for p in phrases if p.is_reference and not (p.antecedents or p.parts)]
    unknown = [p for p in phrases if not (p.pronoun or (p.name and p.name.kinds))]
    if reading and pointing:
        return f"I can't tell what “{reading.sentence.quote(pointing[0].tokens)}” means here."
    if reading and unknown:
        return f"I don't know what you mean by “{reading.sentence.quote(unknown[0].tokens)}”."
    return "I can't tell which thing you mean."


def which_reading(choices: Sequence[str]) -> str:
    numbered = " ".join(f"{number}: {option}" for number, option in enumerate(choices, 1))
    return f"Which did you mean? {numbered} Give the number, or put it another way."


def nothing_to_undo(undo: Undo, kinds: Kinds) -> str:
    if not undo.history:
        return "There is nothing to undo."
    return f"{loss_sentence(undo.history[-1].losses, kinds)} There is nothing else to undo."


def undo_readback(undo: Undo, plan: Plan, kinds: Kinds) -> Readback:
    entry = undo.entry
    assert entry
    washed = any(item.clean != entry.after.items.get(item.id, item).clean for item in entry.before)
    order = f"undo “{entry.order}”"
    said = " ".join(filter(None, ("What was washed stays clean." * washed, *plan.notes)))
    if entry is undo.history[-1]:
        return Readback(order, said)
    return Readback(f"{order} instead", said, reason=loss_sentence(undo.history[-1].losses, kinds))
