"""Group words, such as "fruit": heads that stand for several kinds."""

from collections.abc import Mapping

from robot_sim.language.program import WILDCARDS
from robot_sim.world.kinds import Kind, KindEntry, Kinds, shipped_groups


def members(kinds: Kinds, head: str) -> frozenset[str]:
    """The kinds that a head stands for.

    A kind wins over a group of its name, and is joined only by a scene's own kinds that claim it.
    """
    if head in kinds:
        claiming = (key for key, kind in kinds.items() if kind.own and head in kind.entry.is_a)
        return frozenset({head, *claiming})
    if head in WILDCARDS:
        return frozenset(kinds)
    # A scene's own petri dish is a dish, with no `is_a` to say so.
    ending = f"_{head}" if head in shipped_groups() else " "
    return frozenset(
        key
        for key, kind in kinds.items()
        if head in kind.groups or (kind.own and key.endswith(ending))
    )


def group_names(kinds: Kinds) -> Mapping[str, tuple[str, ...]]:
    """The words, in the singular, for each group that has a member and is not itself a kind."""
    heads = {head for kind in kinds.values() for head in kind.groups}.difference(kinds)
    return {head: kind_of(head, kinds).names for head in sorted(heads)}


def kind_of(head: str, kinds: Kinds) -> Kind:
    """The names of any head. A group or an unknown word gives a kind with no traits."""
    return kinds.get(head) or shipped_groups().get(head) or Kind(head, KindEntry())
