"""`eval speech`."""

from pathlib import Path
from typing import Annotated

import typer

from console.cli import options
from console.cli.corpora import require_extra
from console.cli.evaluation_output import LimitOption, PlotsOption, plot_table, sampled, show
from console.cli.terminal import track
from console.configuration import Setup
from console.outputs import check_output, writing
from console.speech.clips import ClipReader
from console.speech.recognition.expected import Expected
from console.studies.trials import case_of
from parser.corpus.rows import read_corpus
from robot_sim.files import InputError


@options.with_setup("scene", "policy", "threshold", "model")
def speech(
    setup: Setup,
    clips: Annotated[
        Path,
        typer.Argument(
            metavar="CLIPS",
            help="A corpus whose rows have `audio`, as script/make_speech.py writes.",
        ),
    ],
    speech_model: options.RecogniserOption = None,
    second_model: options.SecondModelOption = None,
    fit: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also fit a calibrator for speech, and write it here."),
    ] = None,
    hearings: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Keep what the recogniser heard here, and use it again."),
    ] = None,
    limit: LimitOption = None,
    plots: PlotsOption = None,
    json: options.JsonOption = False,
) -> None:
    """Word errors, exact match and wrong runs on recorded commands."""
    if fit:
        require_extra("sklearn")
    from console.speech.audio import SpeechError
    from console.speech.hearing_cache import HearingCache
    from console.studies.cached_parser import CachedParser
    from console.studies.spoken import fit_spoken, speech_study, threshold_table, try_spoken

    rows = sampled(read_corpus(clips), limit)
    if not rows or not all(row.audio for row in rows):
        raise InputError(f"{clips}: every row needs `audio`, the path of its recording")
    inputs = [clips, *(clips.parent / str(row.audio) for row in rows)]
    for out, other in ((fit, hearings), (hearings, None)):
        if out:
            check_output(out, [*inputs, other])
    parser, spoken, heard_once = CachedParser(setup.parser), [], []
    reader = ClipReader(speech_model, clips.parent, second=second_model)
    kept = HearingCache(hearings, reader)
    try:
        for row in track(rows, "Listening"):
            case = case_of(row, setup.stage.world)
            clip, expected = clips.parent / str(row.audio), Expected(case.world)
            heard = kept.of(clip, expected)
            spoken.append(try_spoken(case, heard, parser, setup.policy))
            if fit and heard.hearing and heard.hearing.first is not None:
                # The calibrator must also suit a console that has no second model.
                first = kept.of(clip, expected, again=False)
                heard_once.append(try_spoken(case, first, parser, setup.policy))
    except SpeechError as error:
        raise InputError(str(error)) from error
    table = speech_study(spoken, setup.policy.threshold_for(spoken=True))
    tables = {"speech": table}
    if fit:
        calibrator = fit_spoken([*spoken, *heard_once])
        with writing(fit) as draft:
            draft.write_text(calibrator.model_dump_json(indent=1) + "\n", "utf-8")
        tables["spoken_thresholds"] = threshold_table(spoken, calibrator)
    show(tables, json=json)
    plot_table(
        plots, "speech", "", table, ("word_errors", "exact_match", "cleared", "wrong_of_cleared")
    )
