"""`corpus`, `train` and `calibrate`: for those who adapt the parser."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from console.cli import options
from console.cli.corpora import CORPUS_FOLDER, CorpusArgument, read_split, require_extra
from console.cli.terminal import print_json, print_table, progress, say, track
from parser.calibration.certificate import CERTIFICATE_FILE, guarantee
from parser.calibration.digest import SHIPPED_MODEL
from parser.corpus.rows import WALK, Row, write_corpus
from parser.corpus.splits import hold_out, split_by_writer
from robot_sim.files import InputError

corpus = typer.Typer(help="Import a public data set as corpus files.", no_args_is_help=True)
SourceArgument = Annotated[Path, typer.Argument(metavar="PATH", exists=True, show_default=False)]
OutOption = Annotated[Path, typer.Option("--out", metavar="DIR", help="Where to write.")]
_TUNING_SHARE = 0.15


@corpus.command()
def alfred(path: SourceArgument, out: OutOption = CORPUS_FOLDER) -> None:
    """Import ALFRED from its upstream layout, split by writer."""
    from parser.corpus.alfred import import_alfred
    from parser.neural.weights import load_model

    with progress() as report:
        report("Importing", 0, 1)
        rows = list(import_alfred(path, load_model(SHIPPED_MODEL)[1].lexicon))
        report("Importing", 1, 1)
    _write("alfred", split_by_writer(rows), out)


@corpus.command()
def clinc(path: SourceArgument, out: OutOption = CORPUS_FOLDER) -> None:
    """Import CLINC150 as speech on which the robot must not act."""
    from parser.corpus.clinc import import_clinc

    _write("clinc", import_clinc(path), out)


def _write(name: str, splits: dict[str, list[Row]], out: Path) -> None:
    for split, rows in splits.items():
        path = out / f"{name}-{split}.jsonl"
        write_corpus(path, rows)
        writers = len({row.writer for row in rows if row.writer})
        say(f"{path}: {len(rows)} sentences" + (f" by {writers} writers" if writers else ""))


def train(
    corpora: CorpusArgument = None,
    out: OutOption = Path("model"),
    base: Annotated[
        Path | None,
        typer.Option(
            "--from", metavar="DIR", help="Adapt this model; 'shipped' is the built-in one."
        ),
    ] = None,
    chunks: Annotated[
        int | None, typer.Option(min=1, help="How long to train, in 1,280 examples.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**31)] = 0,
) -> None:
    """Train the parser and the neural paraphrase. Run it again to go on after an interruption."""
    require_extra("sklearn")
    base = SHIPPED_MODEL if base == Path("shipped") else base
    if base and base.resolve() == out.resolve():
        raise InputError("--out must be another folder than --from, so that nothing is lost")
    rows, tune = read_split(corpora, "train"), read_split(corpora, "tune", files=False)
    from console.studies.gloss_corpus import gloss_sentences
    from gloss.neural import GLOSS_FOLDER
    from gloss.training import train_gloss
    from parser.neural.weights import load_model
    from parser.training import recipe

    if not tune and (not base or len(rows) * _TUNING_SHARE >= recipe.FEWEST_TO_CALIBRATE):
        rows, tune = hold_out(rows, _TUNING_SHARE)
    with progress() as report:
        recipe.train(recipe.Recipe(rows, tune, base, chunks, seed), out, report)
        if not base:
            sentences = gloss_sentences(rows, load_model(out)[1].lexicon, seed)
            train_gloss(
                sentences, out / GLOSS_FOLDER, seed, partial(report, "Training the paraphrase")
            )
    (out / recipe.CHECKPOINT_FILE).unlink(missing_ok=True)
    say(f"The model is in {out}. It asks about every irreversible plan until you run:")
    say(f"  didyoumean calibrate CORPUS --model {out}")


def calibrate(
    corpora: CorpusArgument = None,
    risk: Annotated[
        float, typer.Option(help="The most that may be wrong of what runs unasked.")
    ] = 0.02,
    confidence: Annotated[float, typer.Option(help="How sure the bound must be.")] = 0.95,
    scene: options.SceneOption = None,
    model: options.ModelOption = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Where to write the certificate; by default into --model."
        ),
    ] = None,
    json: options.JsonOption = False,
) -> None:
    """Certify the lowest threshold that keeps a risk, on a corpus used for nothing else."""
    if not (0 < risk < 1 and 0 < confidence < 1):
        raise InputError("--risk and --confidence lie between 0 and 1, such as 0.02 and 0.95")
    require_extra("scipy")
    from console.studies.accuracy import by_group, clearing
    from console.studies.certifying import OPEN_GATE, certify
    from console.studies.trials import case_of, try_case
    from parser.calibration.learn_then_test import fewest_cases

    setup = options.setup_from(scene, model=model)
    rows = [row for row in read_split(corpora, "certify") if row.group != WALK]
    trials = [
        try_case(case_of(row, setup.stage.world), setup.parser, OPEN_GATE)
        for row in track(rows, "Parsing")
    ]
    certificate = certify(trials, setup.digest, risk, confidence)
    target = out or (model and model / CERTIFICATE_FILE)
    if target:
        target.write_text(certificate.model_dump_json(indent=1) + "\n", "utf-8")
    threshold = 1.0 if certificate.threshold is None else certificate.threshold
    groups = {name: clearing(group, threshold) for name, group in by_group(trials, "all").items()}
    if json:
        print_json(certificate.model_dump() | {"groups": groups})
        return
    print_table(f"Irreversible programs at a threshold of {threshold:g}", groups)
    if certificate.threshold is None:
        say("No threshold qualifies, so ask every time: use a threshold of 1.")
        fewest = fewest_cases(risk, confidence)
        too_few = f"It takes at least {fewest} irreversible programs, even if none is wrong."
        say(
            too_few
            if certificate.irreversible < fewest
            else "Too many confident programs differ from their labels."
        )
    else:
        say(f"Threshold {threshold:g}. {guarantee(certificate, certificate.model, threshold)}")
    say(
        f"Wrote {target}."
        if target
        else "Nothing was saved. To keep the certificate, give --model DIR or --out FILE."
    )
