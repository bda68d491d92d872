"""Sentences about what the robot has done."""

from collections.abc import Sequence

from gloss.inventory import MOST, grouped
from gloss.phrases import number_word
from gloss.questions.evaluation import Evaluator, Found
from gloss.questions.facts import facts, say_test, say_things
from gloss.questions.query import At, Claim, Did, Quantifier, leaves
from gloss.questions.record import LOSING, VERBS, Deed, Record, deed_verb
from robot_sim.world.naming import indefinite, listed, plural_name
from robot_sim.world.state import World

FORGOTTEN = "My record doesn't reach back to the start."
_MOST_RUNS = 6


def deed_asked(claim: Claim) -> Did | None:
    return next((leaf for leaf in leaves(claim.whole_test) if isinstance(leaf, Did)), None)


def what_was_done(room: Evaluator, found: Found, did: Did) -> str:
    """What it did of that sort to the things in question, and how the others are now."""
    things = found.claim.things
    is_open = things.quantifier is Quantifier.SOME
    deeds = room.deeds(did, things, [*found.passed, *found.unsure] if is_open else found.items)
    parts = [told(_most_telling(deeds), room.world)] if deeds else []
    done = {deed.item.id for deed in deeds}
    others = [item for item in found.items if not {item.id, item.slice_of} & done]
    if is_open and found.passed and not deeds:  # "what haven't you washed?"
        parts.append(facts(room, found.passed, found.claim))
    elif not deeds and room.record.is_whole:
        verb = deed_verb(did.verb)
        where = f" {say_test(room, At(did.place))}" if did.place else ""
        what = f"any {things.noun}" if is_open and things.noun else say_things(room, things)
        what = "anything like that" if is_open and things.tests else what
        what = f"the {things.liquid}" if things.liquid and not is_open else what
        parts.append(f"I haven't {verb.participle or verb.past} {what}{where}.")
    # A door that was shut may have been opened again since.
    is_undoable = did.verb not in LOSING and (deed_verb(did.verb).about or did.verb not in VERBS)
    if not is_open and (now := found.items if is_undoable else others):
        parts.append(facts(room, now, found.claim))
    return " ".join([*parts, *[FORGOTTEN] * (not room.record.is_whole)])


def why_done(room: Evaluator, found: Found, did: Did) -> str:
    deeds = room.deeds(did, found.claim.things, found.items)
    run = next((run for run in room.record.runs if deeds and run.number == deeds[-1].run), None)
    if run is None:
        return what_was_done(room, found, did)
    then = _most_telling([deed for deed in deeds if deed.run == run.number])
    if run.unasked:
        return f"{told(then, room.world)} Nobody asked me to: {run.unasked}."
    done = told(then, room.world).removesuffix(".")
    return f"{done} when I was asked to {run.order}."


def last_run(record: Record, world: World) -> str:
    if not record.runs:
        return "I haven't done anything yet."
    run = record.runs[-1]
    deeds = [deed for deed in record.deeds if deed.run == run.number]
    if run.unasked and deeds:
        return f"{told(deeds, world)} Nobody asked me to: {run.unasked}."
    if run.complete:
        return f"I was asked to {run.order}, and I did that."
    how = "I haven't finished" if run.complete is None else "I was halted before the end"
    done = told(_most_telling(deeds), world) if deeds else "I didn't touch anything."
    return f"I was asked to {run.order}, and {how}. {done}"


def all_runs(record: Record, world: World) -> str:
    if len(record.runs) < 2:
        return last_run(record, world)
    runs = [run for run in record.runs if not run.unasked][-_MOST_RUNS:]
    if not runs:
        return last_run(record, world)
    own = {run.number for run in record.runs if run.unasked}
    orders = "; ".join(run.order + ("" if run.complete else " (not finished)") for run in runs)
    opening = "I was asked to"
    if record.runs[-1].number - len(own) > len(runs):
        total, shown = number_word(record.runs[-1].number - len(own)), number_word(len(runs))
        opening = f"I've had {total} orders. The last {shown} were to"
    lost = _losses(record.deeds, world) or "Nothing was lost." * record.is_whole
    unasked = [deed for deed in record.deeds if deed.run in own]
    besides = f"Unasked, {told(unasked, world)}" if unasked else ""
    parts = (f"{opening} {orders}.", besides, lost, FORGOTTEN * (not record.is_whole))
    return " ".join(filter(None, parts))


def told(deeds: Sequence[Deed], world: World) -> str:
    """ "I sliced the tomato and threw away two eggs." """
    groups = grouped(deeds, lambda deed: (deed.verb, deed.where))
    parts = [
        f"{deed_verb(verb).past} {_things(group, world)} {where}".strip()
        for (verb, where), group in groups.items()
    ]
    parts[MOST:] = ["did more besides"] * (len(parts) > MOST)
    if len(parts) > 1 and any(" and " in part for part in parts):
        return f"I {', '.join(parts[:-1])}, and {parts[-1]}."
    return f"I {listed(parts)}."


def _losses(deeds: Sequence[Deed], world: World) -> str:
    lost = [deed for deed in deeds if deed.is_loss]
    return told(lost, world) if lost else ""


def _most_telling(deeds: Sequence[Deed]) -> list[Deed]:
    """For each thing, its losses, or else the last that was done to it."""
    groups = grouped(deeds, lambda deed: deed.item.id).values()
    return [d for group in groups for d in [d for d in group if d.is_loss] or group[-1:]]


def _things(deeds: Sequence[Deed], world: World) -> str:
    phrases = []
    for name, group in grouped(deeds, lambda deed: deed.liquid or deed.name).items():
        first, count = group[0], len({deed.item.id for deed in group})
        alike = {i.whole for i in world if i.kind == first.item.kind}
        if first.liquid:
            phrases.append(f"the {name}")
        elif count > 1:
            phrases.append(f"{number_word(count)} {plural_name(world, first.item)}")
        elif first.item.slice_of:
            phrases.append(indefinite(name))
        else:
            kind = world.kind(first.item)
            is_one_of_several = len(alike) > 1 and name == kind.name
            phrases.append(indefinite(kind.one, kind) if is_one_of_several else f"the {name}")
    phrases[MOST:] = ["more"] * (len(phrases) > MOST)
    return listed(phrases)
