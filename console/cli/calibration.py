"""`calibrate`: certifies a threshold."""

from pathlib import Path
from typing import Annotated

import typer

from console.cli import options
from console.cli.corpora import CorpusArgument, read_split, require_extra
from console.cli.terminal import print_json, print_table, say, track
from parser.calibration.certificate import CERTIFICATE_FILE, guarantee
from parser.corpus.rows import WALK
from robot_sim.files import InputError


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
