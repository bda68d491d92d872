"""Fits a parse to a plain world, which has no colours, positions or dirt to pick a thing by."""

from dataclasses import replace

from parser.meaning import Context, DetailedParser, Meaning, Parse
from robot_sim.language.program import ANYTHING, ANYWHERE, Action, Program, Thing
from robot_sim.world.kinds import Trait
from robot_sim.world.state import World

_NO_WORKTOP = {Trait.DEVICE, Trait.DRAIN, Trait.DOOR, Trait.BIN}


class PlainParser:
    """The parser works as for a live command, and its confidences stay as they are."""

    def __init__(self, parser: DetailedParser) -> None:
        self._parser = parser
        self.trained_kinds = parser.trained_kinds

    def parse(self, text: str, context: Context) -> Parse:
        parse, world = self._parser.parse(text, context), context.world
        assert world
        fitted = (replace(c, meaning=self.meaning(c.meaning, world)) for c in parse.candidates)
        return replace(parse, candidates=tuple(fitted))

    @staticmethod
    def meaning(meaning: Meaning, world: World) -> Meaning:
        return PlainParser.program(meaning, world) if isinstance(meaning, Program) else meaning

    @staticmethod
    def program(program: Program, world: World) -> Program:
        """A place that only a landmark gives becomes the counter, or else another worktop."""
        if program.is_question:
            return program
        surfaces = [i for i in world.having(Trait.SURFACE) if i.rect]
        worktops = [i.kind for i in surfaces if not world.kind(i).traits & _NO_WORKTOP]
        worktop = "counter" if "counter" in worktops else next(iter(worktops), None)

        def plain(thing: Thing) -> Thing:
            if thing.head == ANYTHING or (thing.head == ANYWHERE and not worktop):
                return thing  # without its description it would be every thing
            head = str(worktop) if thing.head == ANYWHERE else thing.head
            bare = replace(thing, head=head, color=None, source=None, conditions=frozenset())
            return replace(bare, relation=None, landmark=None)

        return program.rewrite(plain)


def without_means(program: Program) -> Program:
    return Program(tuple(Action(action.verb, action.args) for action in program.actions))
