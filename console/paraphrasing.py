"""Joins the neural paraphrase to the parser that checks it."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from console.gate.gate import Paraphraser
from gloss.checking import Recovery, best_paraphrase
from parser.context import context_of
from parser.meaning import Context, DetailedParser
from robot_sim.language.program import Program
from robot_sim.world.state import World


def gloss_folder(model: Path) -> Path:
    """A parser that was trained without a paraphrase of its own uses the shipped one."""
    from gloss.neural import GLOSS_FOLDER, SHIPPED_GLOSS  # noqa: PLC0415 - imports torch

    return model / GLOSS_FOLDER if (model / GLOSS_FOLDER).is_dir() else SHIPPED_GLOSS


def recovery(parser: DetailedParser, context: Context) -> Recovery:
    def recover(text: str, program: Program) -> float:
        best = parser.parse(text, context).best
        return best.confidence if best.meaning == program else 0.0

    return recover


def checked_paraphraser(parser: DetailedParser, model: Path) -> Paraphraser:
    @cache
    def writer() -> Callable[[Program], Sequence[str]]:
        from gloss.neural import NeuralGloss  # noqa: PLC0415 - imports torch

        return NeuralGloss(gloss_folder(model)).write

    def paraphrase(program: Program, world: World) -> str | None:
        recover = recovery(parser, context_of(world))
        return best_paraphrase(program, writer()(program), recover, world.room.kinds)

    return paraphrase
