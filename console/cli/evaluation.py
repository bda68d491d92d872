"""`eval`: the measurements."""

from typing import Annotated, Literal

import typer

from console.cli import options
from console.cli.corpora import CorpusArgument, read_split
from console.cli.evaluation_output import (
    LimitOption,
    PlotsOption,
    cases_of,
    commands_of,
    plot_table,
    sampled,
    save_plot,
    show,
    trials_of,
    without_walks,
)
from console.cli.terminal import track, warn
from console.configuration import Setup
from console.studies.trials import generated_case
from parser.corpus.rows import GOAL, STEP


@options.with_setup("scene", "policy", "threshold", "model", "parser")
def parser(
    setup: Setup,
    corpora: CorpusArgument = None,
    check: options.CheckOption = True,
    generated: Annotated[
        int,
        typer.Option(
            min=0, metavar="N", help="How many sentences to generate from held-out phrasings."
        ),
    ] = 2000,
    limit: LimitOption = None,
    plots: PlotsOption = None,
    json: options.JsonOption = False,
) -> None:
    """How often the parser is right, its calibration, and what clears the threshold."""
    from console.studies.accuracy import parser_study
    from parser.corpus.held_out import held_out
    from parser.training.examples import is_borne_out

    rows = without_walks(read_split(corpora, "test"), limit)
    people = trials_of(cases_of(rows, setup, None, check=check), setup)
    lexicon = setup.neural_parser.lexicon
    worded = [
        t
        for t, row in zip(people, rows, strict=True)
        if row.group in (GOAL, STEP) and is_borne_out(row, lexicon)
    ]
    examples = held_out(lexicon, "test", min(generated, limit or generated))
    made = trials_of([generated_case(example, check=check) for example in examples], setup)
    show(parser_study(people, worded, made, setup.policy.threshold), json=json)
    if plots and (commands := [t for t in people if not t.must_not_act]):
        from console.studies.plots import reliability_plot, risk_plot

        scores, right = [t.confidence for t in commands], [t.right for t in commands]
        save_plot(reliability_plot(scores, right), plots / "reliability.png")
        save_plot(risk_plot(scores, right), plots / "risk.png")


@options.with_setup("scene", "policy", "threshold", "model", "parser")
def gate(
    setup: Setup,
    corpora: CorpusArgument = None,
    check: options.CheckOption = True,
    limit: LimitOption = None,
    plots: PlotsOption = None,
    json: options.JsonOption = False,
) -> None:
    """Every gate mode, with a perfect and a fallible simulated operator."""
    from console.studies.cached_parser import CachedParser
    from console.studies.modes import gate_study, tuned_threshold

    trials = trials_of(commands_of(corpora, setup, limit, check=check), setup)
    tune = [row for row in read_split(corpora, "tune", files=False) if row.program]
    if not tune:
        warn("There is no *-tune.jsonl, so the tuned mode uses the policy's threshold.")
    tuned = (
        tuned_threshold(trials_of(cases_of(tune, setup, limit, check=check), setup))
        if tune
        else setup.policy.threshold
    )
    tables = gate_study(trials, CachedParser(setup.parser), setup.policy, tuned, track)
    show(
        tables | {"thresholds": {"used": {"tuned": tuned, "others": setup.policy.threshold}}},
        json=json,
    )
    for title, table in tables.items():
        plot_table(plots, title, "", table, ("coverage", "risk", "F1", "F0.5"))


@options.with_setup("scene", "model")
def annotation(
    setup: Setup,
    corpora: CorpusArgument = None,
    limit: LimitOption = None,
    plots: PlotsOption = None,
    json: options.JsonOption = False,
) -> None:
    """What an oracle gains by answering for doubtful tokens. Of ALFRED it uses the goals."""
    from console.studies.oracle import annotation_study

    rows = read_split(corpora, "test")
    cases = cases_of([row for row in rows if row.group == GOAL] or rows, setup, limit)
    table = annotation_study(track(cases, "Decoding"), setup.neural_parser)
    show({"by threshold": table}, json=json)
    plot_table(
        plots,
        "annotation",
        "Token threshold",
        table,
        ("exact_match", "tokens_asked", "gold_in_top_five"),
    )


@options.with_setup("scene", "model", "parser")
def selection(
    setup: Setup,
    corpora: CorpusArgument = None,
    search: Annotated[
        Literal["beam", "nucleus"], typer.Option(help="Where the candidates come from.")
    ] = "beam",
    limit: LimitOption = None,
    plots: PlotsOption = None,
    json: options.JsonOption = False,
) -> None:
    """How long the lists of candidates are, and how often they hold the right program."""
    from console.studies.modes import selection_study

    policy = setup.policy.changed(search=search)
    cases = commands_of(corpora, setup, limit)
    table = selection_study(trials_of(cases, setup, policy))
    show({"by confidence": table}, json=json)
    plot_table(plots, "selection", "Confidence", table, ("exact_match", "right_one_listed"))


@options.with_setup("scene", "model", "parser")
def gloss(
    setup: Setup,
    corpora: CorpusArgument = None,
    limit: LimitOption = None,
    plots: PlotsOption = None,
    json: options.JsonOption = False,
) -> None:
    """Cycle consistency of the grammar's readback and of the neural one, over distinct programs."""
    from console.paraphrasing import gloss_folder
    from console.studies.cached_parser import CachedParser
    from console.studies.cycle_consistency import distinct_programs, gloss_study
    from gloss.neural import NeuralGloss

    cases = sampled(distinct_programs(commands_of(corpora, setup, None)), limit)
    neural = NeuralGloss(gloss_folder(setup.model))
    table = gloss_study(track(cases, "Paraphrasing"), CachedParser(setup.parser), neural)
    show({"paraphrases": table}, json=json)
    plot_table(plots, "gloss", "", table, ("cycle_consistency", "read_alike"))
