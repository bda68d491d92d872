"""`corpus` and `train`: for those who adapt the parser."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from console.cli.corpora import CORPUS_FOLDER, CorpusArgument, read_split, require_extra
from console.cli.terminal import progress, say
from console.outputs import Protected, check_output, writing
from parser.calibration.digest import SHIPPED_MODEL
from parser.checksums import CHECKPOINT_FILE, TRAINED_FILES
from parser.corpus.rows import Row, write_corpus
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
    from parser.neural.weights import read_model

    with progress() as report:
        report("Importing", 0, 1)
        rows = list(import_alfred(path, read_model(SHIPPED_MODEL)[1].lexicon))
        report("Importing", 1, 1)
    _write("alfred", split_by_writer(rows), out)


@corpus.command()
def clinc(path: SourceArgument, out: OutOption = CORPUS_FOLDER) -> None:
    """Import CLINC150 as speech on which the robot must not act."""
    from parser.corpus.clinc import import_clinc

    _write("clinc", import_clinc(path), out)


def _write(name: str, splits: dict[str, list[Row]], out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    for split, rows in splits.items():
        path = out / f"{name}-{split}.jsonl"
        with writing(path) as draft:
            write_corpus(draft, rows)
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
    encoder: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Start from this BERT-shaped encoder: a hub name or a folder."
        ),
    ] = None,
    full: Annotated[
        bool,
        typer.Option("--full", help="With --from: teach it the whole language, at full length."),
    ] = False,
    rate: Annotated[float, typer.Option(min=0.01, max=10, help="Scales the learning rates.")] = 1.0,
) -> None:
    """Train the parser and the neural paraphrase. Run it again to go on after an interruption."""
    require_extra("sklearn")
    base = SHIPPED_MODEL if base == Path("shipped") else base
    if base and base.resolve() == out.resolve():
        raise InputError("--out must be another folder than --from, so that nothing is lost")
    if base and encoder:
        raise InputError("--from brings its own encoder, so give --encoder or --from, not both")
    if full and not base:
        raise InputError("--full goes with --from; without it, training is always full")
    _check_model_folder(out, base)
    rows, tune = read_split(corpora, "train"), read_split(corpora, "tune", files=False)
    from console.studies.gloss_corpus import gloss_sentences
    from gloss.neural import GLOSS_FOLDER
    from gloss.training import train_gloss
    from parser.neural.weights import read_model
    from parser.training import recipe
    from parser.training.pretrained import ENCODER

    if not tune and (not base or len(rows) * _TUNING_SHARE >= recipe.FEWEST_TO_CALIBRATE):
        rows, tune = hold_out(rows, _TUNING_SHARE)
    with progress() as report:
        settings = recipe.Recipe(rows, tune, base, chunks, seed, encoder or ENCODER, full, rate)
        recipe.train(settings, out, report)
        if not base:
            sentences = gloss_sentences(rows, read_model(out)[1].lexicon, seed)
            train_gloss(
                sentences, out / GLOSS_FOLDER, seed, partial(report, "Training the paraphrase")
            )
    (out / CHECKPOINT_FILE).unlink(missing_ok=True)
    say(f"The model is in {out}. It asks about every irreversible plan until you run:")
    say(f"  didyoumean calibrate CORPUS --model {out}")


def _check_model_folder(out: Path, base: Path | None) -> None:
    """Training replaces the model that it left there before, and nothing else."""
    for name in TRAINED_FILES:
        is_own = (out / name).resolve().parent == out.resolve()
        check_output(out / name, [base and base / name], allow=Protected.MODEL if is_own else None)
