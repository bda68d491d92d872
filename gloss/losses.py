"""The words for each sort of loss, and for the things that it falls on."""

from collections import Counter
from collections.abc import Sequence

from gloss.phrases import kind_of, number_word
from robot_sim.world.kinds import Kinds
from robot_sim.world.losses import Loss, LossKind
from robot_sim.world.naming import capitalised, indefinite, listed
from robot_sim.world.state import Room

_WORDS = {
    LossKind.CUT: ("slice", "cutting", "sliced"),
    LossKind.COOKED: ("cook", "cooking", "cooked"),
    LossKind.DISCARDED: ("throw away", "throwing away", "thrown away"),
    LossKind.SPILLED: ("spill", "spilling", "spilled"),
    LossKind.SOAKED: ("soak", "soaking", "soaked"),
    LossKind.BROKEN: ("break", "breaking", "broken"),
}


def loss_phrases(losses: Sequence[Loss], kinds: Kinds) -> list[str]:
    """One for each sort of loss: "throwing away the bowl and two eggs"."""
    groups: dict[str, list[Loss]] = {}
    for loss in losses:
        groups.setdefault(doing_of(loss), []).append(loss)
    return [doing.format(listed(lost_things(group, kinds))) for doing, group in groups.items()]


def loss_sentence(losses: Sequence[Loss], kinds: Kinds) -> str:
    return f"{capitalised(listed(loss_phrases(losses, kinds)))} can't be undone." if losses else ""


def act_of(loss: Loss, room: Room) -> str:
    """ "throw away {0}"."""
    if loss.action:
        return room.action(loss.action).verb.record.wording
    return f"{_words(loss)[0]} {{0}}"


def doing_of(loss: Loss) -> str:
    """ "throwing away {0}"."""
    return loss.doing or f"{_words(loss)[1]} {{0}}"


def fate_of(loss: Loss, room: Room) -> str:
    """Said of the item: "will be broken", or of a mug "its coffee will be spilled"."""
    done = room.action(loss.action).result if loss.action else _words(loss)[2]
    return f"its {loss.name} " * loss.liquid + f"will be {done}"


def _words(loss: Loss) -> tuple[str, str, str]:
    if loss.mixed:
        return "mix", "mixing", "mixed"
    return ("burn", "burning", "burnt") if loss.burnt else _WORDS[loss.kind]


def lost_things(losses: Sequence[Loss], kinds: Kinds) -> list[str]:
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
    return list(dict.fromkeys(phrases))  # a can and its cola may have one name
