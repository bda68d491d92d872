"""Joins the neural paraphrase to the parser that checks it."""

from functools import cache
from pathlib import Path

from console.session.weighing import Paraphraser
from gloss.checking import Recovery, best_paraphrase
from gloss.neural import GLOSS_FOLDER, SHIPPED_GLOSS, NeuralGloss
from parser.context import context_of
from parser.meaning import Context, DetailedParser
from robot_sim.language.program import Program
from robot_sim.world.state import World


def gloss_folder(model: Path) -> Path:
    """A parser that was trained without a paraphrase of its own uses the shipped one."""
    return model / GLOSS_FOLDER if (model / GLOSS_FOLDER).is_dir() else SHIPPED_GLOSS


def recovery(parser: DetailedParser, context: Context) -> Recovery:
    def recover(text: str, program: Program) -> float:
        best = parser.parse(text, context).best
        return best.confidence if best.meaning == program else 0.0

    return recover


def checked_paraphraser(parser: DetailedParser, model: Path) -> Paraphraser:
    load = cache(lambda: NeuralGloss(gloss_folder(model)))

    def paraphrase(program: Program, world: World) -> str | None:
        recover = recovery(parser, context_of(world))
        return best_paraphrase(program, load().write(program), recover, world.room.kinds)

    return paraphrase
