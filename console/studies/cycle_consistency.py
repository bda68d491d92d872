"""`eval gloss`: does a paraphrase come back to its program, and do different programs read alike?"""

from collections import Counter, defaultdict
from collections.abc import Iterable

from console.paraphrasing import recovery
from console.studies.metrics import Figures, share
from console.studies.trials import Case
from gloss.checking import best_paraphrase
from gloss.grammar import say
from gloss.neural import NeuralGloss
from parser.meaning import DetailedParser
from robot_sim.language.program import Program


def distinct_programs(cases: Iterable[Case]) -> list[Case]:
    """One case for each program."""
    firsts = {case.meant: case for case in cases if isinstance(case.meant, Program)}
    return list(firsts.values())


def gloss_study(
    cases: Iterable[Case], parser: DetailedParser, neural: NeuralGloss
) -> dict[str, Figures]:
    texts: dict[str, list[tuple[str, bool, bool]]] = defaultdict(list)
    for case in cases:
        program, kinds, recover = case.meant, case.context.kinds, recovery(parser, case.context)
        assert isinstance(program, Program)
        by_rule, written = say(program, kinds, as_operator=True), neural.write(program)
        checked = best_paraphrase(program, written, recover, kinds)
        for name, text in (
            ("grammar", by_rule),
            ("neural, raw", next(iter(written), "")),
            ("neural, checked", checked or by_rule),
        ):
            fell_back = name == "neural, checked" and checked is None
            texts[name].append((text, bool(text and recover(text, program)), fell_back))
    return {name: _figures(rows) for name, rows in texts.items()}


def _figures(rows: list[tuple[str, bool, bool]]) -> Figures:
    uses = Counter(text for text, _, _ in rows)
    return {
        "programs": len(rows),
        "cycle_consistency": share([recovered for _, recovered, _ in rows]),
        "read_alike": share([uses[text] > 1 for text, _, _ in rows]),
        "grammar_used_instead": share([fell_back for _, _, fell_back in rows]),
        "mean_words": sum(len(text.split()) for text, _, _ in rows) / len(rows),
    }
