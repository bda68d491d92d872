"""`run` and `parse`: the session in a terminal."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from console.cli import options
from console.cli.decisions import as_json, print_decision, show_events
from console.cli.lines import as_typed, is_standard_input, read_lines
from console.cli.terminal import print_json, say, warn
from console.configuration import Setup
from console.english.utterance import Source, Utterance
from console.gate.policy import Mode
from console.log.writer import LogWriter, default_log
from console.session.events import Event
from console.speech.clips import ClipReader
from console.speech.recognition.expected import Expected
from console.studies.single_command import judge_alone
from console.studies.trials import case_of
from parser.corpus.rows import Row, read_corpus
from robot_sim.files import InputError, form_of

FileArgument = Annotated[
    Path | None,
    typer.Argument(
        metavar="[FILE]",
        help="One utterance a line, or a CSV file; by default standard input.",
        show_default=False,
    ),
]
KeepAudioOption = Annotated[
    bool, typer.Option("--keep-audio", help="Keep spoken input in a folder beside the log.")
]


@options.with_setup(
    "scene", "policy", "threshold", "model", "operator", "parser", "body", "household"
)
def run(
    setup: Setup,
    file: FileArgument = None,
    log: options.LogOption = None,
    speech_model: options.RecogniserOption = None,
    second_model: options.SecondModelOption = None,
    keep_audio: KeepAudioOption = False,
    json: options.JsonOption = False,
) -> None:
    """Run a session in the terminal: commands and replies, one a line."""
    lines = read_lines(file)
    setup.check_household(file, log)
    interactive = file is None and sys.stdin.isatty()
    with closing(LogWriter(log or default_log())) as writer:
        clips = ClipReader(
            speech_model,
            file.parent if file else Path(),
            writer.audio_folder if keep_audio else None,
            second_model,
        )
        session, events = setup.start_session(writer), list[Event]()
        session.subscribe(events.append)
        source = Source.KEYBOARD if interactive else Source.SCRIPT
        try:
            with session.closing():
                _greet(setup, interactive=interactive)
                go_on = session.tick if interactive else session.wait
                for line in as_typed(lines) if is_standard_input(file) else lines:
                    if line is None:  # the robot may be moving, or a timer due
                        go_on()
                        show_events(events, session.world, json=json)
                        continue
                    decided = session.submit(
                        clips.read(line[1:], Expected(session.world, session.household))
                        if line.startswith("@")
                        else Utterance(line, source)
                    )
                    go_on()
                    show_events(
                        events, session.world, line, decided, json=json, echo=not interactive
                    )
        finally:
            show_events(events, session.world, json=json)
            warn(f"Logged to {writer.path}; its head is now {writer.head}")
    if session.log_failure:
        warn(f"The log could not always be written: {session.log_failure}")
        raise typer.Exit(1)


@options.with_setup("scene", "policy", "threshold", "model", "parser", "household")
def parse(
    setup: Setup,
    file: FileArgument = None,
    check: options.CheckOption = True,
    speech_model: options.RecogniserOption = None,
    second_model: options.SecondModelOption = None,
    json: options.JsonOption = False,
) -> None:
    """Judge each line alone against a fresh scene. Nothing runs, is logged or is learnt."""
    if setup.household and not setup.household.exists():
        raise InputError(f"{setup.household}: there is no such household")
    is_corpus = file is not None and form_of(file) == "jsonl"
    rows = (
        read_corpus(file, labelled=False)
        if file and is_corpus
        else (Row.model_construct(text=t) for t in read_lines(file))
    )
    clips = ClipReader(speech_model, file.parent if file else Path(), second=second_model)
    for row in rows:
        spoken = row.text.startswith("@") and not is_corpus
        utterance = (
            clips.read(row.text[1:], Expected(setup.stage.world, setup.lessons))
            if spoken
            else Utterance(row.text, Source.SCRIPT)
        )
        case = case_of(row, setup.stage.world, check=check)
        decided = judge_alone(utterance, case, setup)
        if json:
            print_json(as_json(row.text, decided, case.world))
        else:
            print_decision(decided, echo=True)


def _greet(setup: Setup, *, interactive: bool) -> None:
    if setup.policy.mode is Mode.ACCEPT:
        warn("Warning: the gate is off. Every command runs without asking.")
    if interactive:
        say(f"{setup.stage.world.room.name}. {setup.guarantee(setup.policy)}")
        say("Type a command, or end the input to leave.")
