"""The sentence that tells what a plan would destroy."""

from collections import Counter
from collections.abc import Sequence

from gloss.phrases import kind_of, number_word
from robot_sim.world.kinds import Kinds
from robot_sim.world.losses import Loss, LossKind
from robot_sim.world.naming import capitalised, indefinite, listed

_DOING = {
    LossKind.CUT: "cutting",
    LossKind.COOKED: "cooking",
    LossKind.DISCARDED: "throwing away",
    LossKind.SPILLED: "spilling",
    LossKind.SOAKED: "soaking",
    LossKind.BROKEN: "breaking",
}


def loss_phrases(losses: Sequence[Loss], kinds: Kinds) -> list[str]:
    """One for each sort of loss: "throwing away the bowl and two eggs"."""
    groups: dict[str, list[Loss]] = {}
    for loss in losses:
        groups.setdefault(doing_of(loss), []).append(loss)
    return [doing.format(_things(group, kinds)) for doing, group in groups.items()]


def side_effect_sentence(losses: Sequence[Loss], kinds: Kinds) -> str:
    """For losses that the order itself doesn't reveal."""
    return f"That means {listed(loss_phrases(losses, kinds))}, which can't be undone."


def loss_sentence(losses: Sequence[Loss], kinds: Kinds, *, just_named: bool = False) -> str:
    """`just_named` says that the sentence before named the one thing lost, and no other."""
    if not losses:
        return ""
    text = listed(loss_phrases(losses, kinds))
    if just_named:
        text = (
            "throwing it away"
            if losses[0].kind is LossKind.DISCARDED
            else doing_of(losses[0]).format("it")
        )
    return f"{capitalised(text)} can't be undone."


def doing_of(loss: Loss) -> str:
    """With {0} for the things."""
    if loss.doing:
        return loss.doing
    return f"{'mixing' if loss.mixed else 'burning' if loss.burnt else _DOING[loss.kind]} {{0}}"


def _things(losses: Sequence[Loss], kinds: Kinds) -> str:
    counts = Counter((loss.name, loss.thing, loss.liquid) for loss in losses)
    phrases = []
    for (name, key, liquid), count in counts.items():
        kind = kind_of(key, kinds)
        if count == 1:
            phrases.append(indefinite(name) if name.endswith(" slice") else f"the {name}")
        elif liquid:
            phrases.append(f"the {name} in {number_word(count)} {kind.plural}")
        else:
            plural = (
                name.removesuffix(kind.name) + kind.plural
                if name.endswith(kind.name)
                else f"{name}s"
            )
            phrases.append(f"{number_word(count)} {plural}")
    return listed(list(dict.fromkeys(phrases)))  # a can and its cola may have one name
