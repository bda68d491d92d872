"""Applies the check of words to a command: to its text, and to other things that may have been said."""

from dataclasses import dataclass, replace

from console.gate import check
from console.gate.binding import with_choices
from console.gate.check import Checked
from console.gate.command import Command
from console.gate.objections import Objection, ObjectionKind
from robot_sim.language.program import Program, Thing
from robot_sim.planning import selection
from robot_sim.planning.plan import AmbiguousError, ImpossibleError, Plan
from robot_sim.planning.planner import make_plan
from robot_sim.planning.referents import resolve
from robot_sim.world.groups import members
from robot_sim.world.state import Item, World


@dataclass(frozen=True)
class WordCheck:
    enabled: bool = True  # off only in studies that measure what the check is worth
    kinds_only: bool = False  # the world comes from a list of kinds: no colours and no positions

    def before_planning(self, command: Command, world: World) -> tuple[Objection, ...]:
        text = self._text(command)
        return check.precheck(text, command.program, world) if text else ()

    def ask_which_kind(self, command: Command, world: World) -> None:
        """Raises AmbiguousError where a word fits several kinds and the parser just took one."""
        skipped = self.kinds_only or command.program.is_question or command.follows
        text = None if skipped else self._text(command)
        found = check.several_kinds(text, command.program, world) if text else None
        if (
            found is None
            or found[0].ids is not None
            or self.is_indefinite(command, found[0], world)
        ):
            return
        thing, kinds = found
        fitting = [
            item
            for item in world
            if item.kind in kinds
            and not world.is_discarded(item)
            and selection.fits(world, item, replace(thing, head=item.kind))
        ]
        if len({item.kind for item in fitting}) > 1 and not thing.every:
            # Of two taps, only the one that runs can be turned off.
            fitting = [item for item in fitting if _can_serve(item, thing, command, world)]
            if {item.kind for item in fitting} - {thing.head}:
                raise AmbiguousError(selection.unlike(world, fitting), thing)

    def is_indefinite(self, command: Command, thing: Thing, world: World) -> bool:
        return command.words is not None and check.is_indefinite(command.words.text, thing, world)

    def of_question(self, command: Command, world: World) -> Checked:
        text = self._text(command)
        return check.check_question(text, command.program, world) if text else _unchecked()

    def of_plan(self, command: Command, said: Program, plan: Plan, world: World) -> Checked:
        """`said` is the program before its pronouns were settled."""
        words, program = command.words, command.program
        if words is None:
            return _unchecked()
        if not self.enabled:
            kinds = {kind for head in said.kinds() for kind in members(world.room.kinds, head)}
            return _unchecked(frozenset(kinds))

        def checked(text: str) -> Checked:
            return check.check(
                text,
                program,
                plan,
                world,
                said=command.follows or said,
                earlier=words.earlier,
                focus=command.focus.things,
                kinds_only=self.kinds_only,
            )

        result = checked(words.text)
        rival = next((r for r in words.rivals if plan.losses and checked(r).objections), None)
        if rival is None:
            return result
        doubt = Objection(ObjectionKind.MISHEARD, rival, f"You may have said “{rival}”.")
        return replace(result, objections=(*result.objections, doubt))

    def _text(self, command: Command) -> str | None:
        return command.words.text if self.enabled and command.words else None


def _can_serve(item: Item, thing: Thing, command: Command, world: World) -> bool:
    try:
        program = with_choices(command.program, thing, [item], world)
        make_plan(resolve(program, world, command.focus).program, world)
    except ImpossibleError:
        return False
    except AmbiguousError:  # about another of its parts
        return True
    return True


def _unchecked(named: frozenset[str] = frozenset()) -> Checked:
    return Checked(objections=(), words=(), named=named, presupposed=frozenset())
