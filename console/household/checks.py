"""What makes a lesson unfit to keep, whether it was said or written in the file."""

from collections.abc import Iterable

from console.english.reading import Reading, read
from console.english.uses import Use
from console.english.vocabulary import LooseVerb, Tag
from console.household.lessons import Fact, Lesson, TaughtRoutine, TaughtRule, Word
from robot_sim.language.reader import ProgramError, read_program
from robot_sim.world.state import World

# A taught word must not hide any of these, or it could change what an order means.
_NEVER_IN_A_WORD = (
    Tag.NEGATION, Tag.HEDGE, Tag.TIME, Tag.CORRECTION, Tag.LINK, Tag.AND, Tag.BUT, Tag.THEN,
    Tag.EVERY, Tag.BOTH, Tag.OTHER,
)  # fmt: skip
# A word with only these has no meaning in an order yet.
_FREE = {
    Tag.CHAT, Tag.SCENERY, Tag.LOOK, Tag.SHADE, Tag.UNSEEN, Tag.LACKING, Tag.COMPLAINT,
    Tag.PADDING, Tag.ENDEARMENT, Tag.COURTESY, Tag.FOLLOW_UP,
}  # fmt: skip


def problem_with(lesson: Lesson, world: World) -> str | None:
    """Without a full stop. A rule about a misspelt kind would hold nothing, and nobody would notice."""
    match lesson:
        case TaughtRule():
            heads = (*lesson.thing, *lesson.inside, *lesson.place)
            known = {action.name for action in world.room.actions}
            if unknown := [name for name in lesson.action if name not in known]:
                return f"this scene has no action {unknown[0]!r}"
            return _unknown_head(heads, world) or _unknown_item(lesson.item, world)
        case Fact():
            return _unknown_item([lesson.item, *filter(None, [lesson.home])], world)
        case Word():
            return problem_with_word(lesson, world, frozenset(item.kind for item in world))
        case TaughtRoutine():
            say = read(lesson.say, world)
            taken = _as_a_reply(say) or _as_a_command(say, world)
            return taken or _unfit_program(lesson.program, world)


def problem_with_word(lesson: Word, world: World, reserved: frozenset[str]) -> str | None:
    """It may not take a name from the `reserved` kinds."""
    word = read(lesson.word, world)
    return (
        _as_a_reply(word)
        or _as_a_word(word, read(lesson.means, world), reserved)
        or _as_a_reply(read(lesson.means))
        or _unknown_item(filter(None, [lesson.item]), world)
    )


def _unfit_program(text: str, world: World) -> str | None:
    try:
        program = read_program(text, world.room.verbs)
    except ProgramError as error:
        return str(error)
    if program.is_question:
        return "a routine is made of actions, and this is a question"
    return _unknown_head(sorted(program.kinds()), world)


def _unknown_head(heads: Iterable[str], world: World) -> str | None:
    unknown = (head for head in heads if not world.room.members(head))
    return next((f"there is no kind or group {head!r}" for head in unknown), None)


def _unknown_item(keys: Iterable[str], world: World) -> str | None:
    unknown = (key for key in keys if not world.standing_for([key]))
    return next((f"this scene has no thing with the id {key!r}" for key in unknown), None)


def _as_a_reply(words: Reading) -> str | None:
    """Nothing that is taught takes the place of a stop, a yes or a no."""
    is_reply = words.reply or words.says("carry_on") or words.says("hold_on") or words.says("why")
    return f"“{words.text}” already means something to me" if is_reply else None


def _as_a_word(word: Reading, means: Reading, reserved: frozenset[str]) -> str | None:
    tokens = [token for token in word.sentence.tokens if Tag.DEFINITE not in token]
    is_taken = not tokens or any(t.has(*_NEVER_IN_A_WORD) or t.number is not None for t in tokens)
    if len(tokens) == 1:
        name, meant = (
            tokens[0].name,
            {k for t in means.sentence.tokens if t.name for k in t.name.kinds},
        )
        is_taken |= bool(
            name.named & reserved and not name.named & meant
            if name
            else tokens[0].acts or {*tokens[0].tags} - _FREE
        )
    elif any(clause.verb and clause.things for clause in word.sentence.clauses):
        is_taken = True
    return f"“{word.text}” already means something to me" if is_taken else None


def _as_a_command(say: Reading, world: World) -> str | None:
    """A routine may not take over a plain order, such as "bring me the mug", or its negation."""
    present, sentence = frozenset(item.kind for item in world), say.sentence
    names = (r.phrase.name for r in sentence.requests if r.acts - {LooseVerb.MAKE, LooseVerb.WANT})
    is_understood = all(token.use is not Use.UNUSED for token in sentence.tokens)
    is_order = (
        is_understood
        and not any(token.gerund for token in sentence.tokens)
        and any(name and name.named & present for name in names)
    )
    return f"“{say.text}” already means something to me" if is_order or say.is_negated else None
