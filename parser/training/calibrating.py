"""Fits a model's calibrator, on labels that say what the words say."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random

from parser.calibration.calibrator import Calibrator, evidence, fit_calibrator
from parser.calibration.digest import CALIBRATOR_FILE
from parser.calibration.outcome import same_outcome
from parser.context import context_of
from parser.corpus.example import Example, as_said
from parser.corpus.generator import generate
from parser.corpus.held_out import held_out
from parser.corpus.rows import WALK, Row
from parser.corpus.senses import has_two_senses, household_sense
from parser.corpus.talk import TALK, say, talk_lines
from parser.corpus.tuning import TuningLine, tuning_lines
from parser.lexicon import Lexicon
from parser.meaning import Meaning
from parser.neural.neural_parser import NeuralParser
from parser.plain import plain_program
from parser.scoring import is_right
from parser.training.examples import example_from
from robot_sim.language.program import PRONOUNS, Program
from robot_sim.planning.referents import Focus
from robot_sim.world.plain_world import plain_world

# Is told what is being done, how much of it, and out of how much.
Progress = Callable[[str, int, int], None]
_Case = tuple[Example, Callable[[Meaning], bool]]  # with the test of a reading
_MOST_GENERATED, _MOST_OF_A_GROUP = 500, 600


def calibrate(folder: Path, tune: Sequence[Row], report: Progress) -> list[str]:
    """Returns the sentences that count as seen from here on."""
    parser = NeuralParser(folder, Calibrator())
    cases = list(_cases(tune, parser.lexicon))
    found, right = [], []
    for number, (example, test) in enumerate(cases, 1):
        raw = parser.parse_uncalibrated(example.text, example.context)
        found.append(evidence(example.text, example.context, raw))
        right.append(test(raw.best.meaning))
        report("Calibrating", number, len(cases))
    calibrator = fit_calibrator(found, right)
    (folder / CALIBRATOR_FILE).write_text(calibrator.model_dump_json(indent=1) + "\n", "utf-8")
    return [example.text for example, _ in cases]


def is_meant(found: Meaning, example: Example, row: Row | None) -> bool:
    """By its outcome where the row gives a world or a room, and otherwise by the program."""
    meant, context = example.meaning, example.context
    listed = row is not None and row.world is None and row.room is not None
    if is_right(found, meant, context, plain=listed):
        return True
    if not row or not isinstance(found, Program) or not isinstance(meant, Program):
        return False
    labels = [meant, *(row.also or ())]
    if listed:
        found, *labels = (plain_program(each, context.holding) for each in (found, *labels))
    world = plain_world(row.room or (), row.holding) if listed else row.world
    if world is None:
        return found in labels
    unsaid = bool(row.place_unsaid)
    return same_outcome(found, labels, world, row.focus or Focus(), place_unsaid=unsaid)


def _is_among(found: Meaning, line: TuningLine) -> bool:
    """By outcome too, unless a pronoun leans on lines that were said before."""
    context = context_of(line.world)
    if any(is_right(found, meant, context) for meant in line.meanings):
        return True
    labels = [m for m in line.meanings if isinstance(m, Program) and _stands_alone(m)]
    return isinstance(found, Program) and same_outcome(found, labels, line.world)


def _stands_alone(program: Program) -> bool:
    return not any(part.head in PRONOUNS for part in program.actions[0].parts())


def _cases(tune: Sequence[Row], lexicon: Lexicon) -> Iterator[_Case]:
    rng = Random(0)

    def written(example: Example) -> _Case:
        example = household_sense(as_said(example, lexicon), lexicon, rng)
        return example, partial(is_meant, example=example, row=None)

    groups: defaultdict[object, list[Row]] = defaultdict(list)
    for row in tune:
        groups[row.group, row.is_alfreds].append(row)
    for rows in groups.values():
        for row in rng.sample(rows, min(len(rows), _MOST_OF_A_GROUP)):
            if row.group != WALK and (example := example_from(row, lexicon, rng)):
                yield example, partial(is_meant, example=example, row=row)
    size = min(_MOST_GENERATED, max(len(tune), 50))
    yield from map(written, held_out(lexicon, "tune", size))
    yield from (written(say(line, rng)) for line in talk_lines("tune")[:size])
    yield from map(written, islice(_of_two_senses(lexicon, rng), size // 2))
    lines = list(tuning_lines())
    for line in rng.sample(lines, min(len(lines), 3 * size)):
        example = Example(line.text, line.meanings[0], context_of(line.world), TALK)
        yield example, partial(_is_among, line=line)


def _of_two_senses(lexicon: Lexicon, rng: Random) -> Iterator[Example]:
    """Their phrasings were trained on, but each sentence's sense is drawn afresh."""
    while True:
        example = generate(rng, "train", "household")
        if has_two_senses(example.text, lexicon.mentions(example.text, example.context)):
            yield example
