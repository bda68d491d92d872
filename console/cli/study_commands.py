"""`study`: makes, checks, runs and analyses a study with real participants."""

import os
from pathlib import Path
from typing import Annotated

import typer

from console.cli import options
from console.cli.terminal import print_table, say, track, warn
from console.configuration import Setup
from console.outputs import writing
from console.review.plurals import counted
from console.study.study_file import MOST_TRIALS, SHIPPED_STUDY, Condition, read_study, scene_of
from robot_sim.files import InputError
from robot_sim.world.scene import shipped_scenes
from robot_sim.world.scene_loader import load_scene

study = typer.Typer(help="Run and analyse a study with real participants.", no_args_is_help=True)
_StudyFile = Annotated[
    Path, typer.Argument(metavar="FILE", help="The study file.", show_default=False)
]
_PRACTICE = 2  # trials


@study.command()
@options.with_setup("scene", "model", "parser")
def new(
    setup: Setup,
    file: _StudyFile,
    corpus: Annotated[
        Path | None,
        typer.Option("--from", metavar="CORPUS", help="Draw the trials from this corpus's parses."),
    ] = None,
    trials: Annotated[
        int | None,
        typer.Option(min=3, max=MOST_TRIALS, help="How many to draw; by default 36.", metavar="N"),
    ] = None,
) -> None:
    """Write a study file to edit: the shipped one, or one with your parser's real errors."""
    if os.path.lexists(file):
        raise InputError(f"{file}: that exists already; choose another name")
    if corpus is None and (trials or setup != Setup()):
        raise InputError("--trials, --scene, --model and --parser work only with --from")
    with writing(file) as draft:
        text = (
            _drawn(setup, corpus, trials or 36, file)
            if corpus
            else SHIPPED_STUDY.read_text("utf-8")
        )
        draft.write_text(text, "utf-8")
    say(f"Wrote {file}. Put your own consent text in it, then try `didyoumean study check {file}`.")


def _drawn(setup: Setup, corpus: Path, count: int, file: Path) -> str:
    from console.study.drawing import spread, study_text, trial_of
    from parser.corpus.rows import read_corpus

    rows, world = read_corpus(corpus), setup.stage.world
    found = (trial_of(row, setup.parser, world) for row in track(rows, "Parsing"))
    usable = spread(filter(None, found), seed=0)
    if len(usable) < count + _PRACTICE:
        raise InputError(
            f"{corpus}: only {len(usable)} of its commands can be trials in this scene, and "
            f"{count} with {_PRACTICE} for practice are needed. Check --scene, or lower --trials"
        )
    trials, practice = usable[:count], usable[count : count + _PRACTICE]
    wrong = sum(not right for _, right in trials)
    say(f"Of {counted(len(usable), 'usable command')}, {count} were drawn. Misread: {wrong}.")
    is_shipped = setup.scene in shipped_scenes() or not Path(setup.scene).exists()
    scene = setup.scene if is_shipped else os.path.relpath(setup.scene, file.parent)
    return study_text(scene, practice, trials)


@study.command()
def check(file: _StudyFile) -> None:
    """Check a study file, and print all that its participants will be asked."""
    from console.study.prompts import prepare

    design = read_study(file)
    material = prepare(design, load_scene(scene_of(design, file)).world, file)
    for name, table in (("Practice", material.practice), ("Trial", material.trials)):
        for number, prompts in enumerate(table, 1):
            first = prompts[Condition.GLOSS]
            say(
                f"{name} {number}, read {'rightly' if first.choices[0].right else 'wrongly'}: “{first.said}”"
            )
            for condition in design.conditions:
                say(f"  {condition:<9} {prompts[condition].text}")
                for choice in (choice for choice in prompts[condition].choices if choice.text):
                    say(f"{'':<14}{choice.text}{' (right)' * choice.right}")
    wrong = sum(not prompts[Condition.GLOSS].choices[0].right for prompts in material.trials)
    say(
        f"{file} is ready: {counted(len(design.trials), 'trial')}, with {counted(wrong, 'wrong readback')}."
    )


@study.command()
def run(
    file: _StudyFile,
    participant: Annotated[
        str | None,
        typer.Option(
            metavar="PSEUDONYM", help="Who starts, or goes on; by default a new, random one."
        ),
    ] = None,
    results: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where the answers go; by default FILE-results."),
    ] = None,
) -> None:
    """Open the window for one participant."""
    from console.study.prompts import prepare
    from console.study.results import Results, pseudonym_of
    from console.study.sitting import Sitting
    from console.window.launch import open_study

    design, pseudonym = read_study(file), pseudonym_of(participant)
    kept = Results(results or file.with_name(f"{file.stem}-results"))
    material = prepare(design, kept.world_for(design, file), file)
    with kept.reserved_for(pseudonym):
        sitting = Sitting(material, file, kept, pseudonym)
        others = [
            p.pseudonym for p in kept.participants() if not p.finished and participant is None
        ]
        if others:
            warn(f"Unfinished: {', '.join(others)}. To let one go on, add --participant PSEUDONYM.")
        say(
            f"{'Resuming' if sitting.resumed else 'Starting'} {pseudonym}, with results in {kept.folder}."
        )
        status = open_study(sitting)
    if not sitting.has_consented:
        say("No consent was given, and nothing was recorded.")
    elif sitting.left:
        say(f"{pseudonym} has not finished. To go on, add --participant {pseudonym}.")
    else:
        say(
            f"{pseudonym} has finished. For the figures, run `didyoumean study analyse {kept.folder}`."
        )
    raise typer.Exit(status)


@study.command()
@options.with_setup("model", "parser")
def analyse(
    setup: Setup,
    results: Annotated[
        Path, typer.Argument(metavar="DIR", help="The folder of results.", show_default=False)
    ],
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="DIR", help="Where to write; by default DIR/analysis."),
    ] = None,
    unfinished: Annotated[
        bool, typer.Option("--unfinished", help="Also count participants who broke off.")
    ] = False,
) -> None:
    """Write the figures as CSV and as a page with plots."""
    from console.study import analysis, report
    from console.study.results import Results

    kept, out = Results(results), out or results / "analysis"
    kept.study()  # a wrong folder is reported before the model loads
    report.check_folder(out)
    found = analysis.analyse(kept, setup.parser, unfinished=unfinished)
    name = setup.parser_source if setup.own_parser else "the model"
    report.write_analysis(found, f"{name} {setup.parser_digest[:12]}", out)
    columns = ("wrong accepted", "right accepted", "seconds")
    table = {
        line.condition: {c: line.measures[c].value if c in line.measures else None for c in columns}
        for line in found.tables["answers"]
    }
    print_table(counted(len(found.included), "participant"), table)
    for caution in found.cautions:
        warn(caution)
    say(f"Wrote {report.PAGE}, {report.FIGURES} and {report.ANSWERS} in {out}.")
