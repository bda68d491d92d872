"""`run` and `parse`: the session in a terminal."""

import sys
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from console.cli import options
from console.cli.lines import as_typed, read_lines
from console.cli.terminal import print_json, say, warn
from console.configuration import Setup
from console.english.utterance import Source, Utterance
from console.gate.policy import Mode
from console.gate.rules import Decision
from console.log.writer import LogWriter, default_log
from console.session.events import Decided, Event, Finished
from console.speech.clips import ClipReader
from console.studies.single_command import judge_alone
from console.studies.trials import case_of
from parser.corpus.rows import Row, read_corpus
from robot_sim.files import form_of
from robot_sim.world.losses import Loss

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


@options.with_setup("scene", "policy", "threshold", "model", "operator", "parser", "body")
def run(
    setup: Setup,
    file: FileArgument = None,
    log: options.LogOption = None,
    speech_model: options.RecogniserOption = None,
    keep_audio: KeepAudioOption = False,
    json: options.JsonOption = False,
) -> None:
    """Run a session in the terminal: commands and replies, one a line."""
    lines = read_lines(file)
    interactive = file is None and sys.stdin.isatty()
    with closing(LogWriter(log or default_log())) as writer:
        clips = ClipReader(
            speech_model,
            file.parent if file else Path(),
            writer.audio_folder if keep_audio else None,
        )
        session, events = setup.start_session(writer), list[Event]()
        session.subscribe(events.append)
        source = Source.KEYBOARD if interactive else Source.SCRIPT
        try:
            with session.closing():
                _greet(setup, interactive=interactive)
                for line in as_typed(lines) if interactive else lines:
                    if (
                        line is None
                    ):  # nothing was typed, and the robot may be moving or a timer due
                        session.tick()
                        _show("", None, events, json=json, echo=False)
                        continue
                    decided = session.submit(
                        clips.read(line[1:], session.world.room)
                        if line.startswith("@")
                        else Utterance(line, source)
                    )
                    if not interactive:  # a script's next line waits for the robot
                        session.wait()
                    _show(line, decided, events, json=json, echo=not interactive)
        finally:
            _show("", None, events, json=json, echo=False)
            warn(f"Logged to {writer.path}; its head is now {writer.head}")
    if session.log_failure:
        warn(f"The log could not always be written: {session.log_failure}")
        raise typer.Exit(1)


@options.with_setup("scene", "policy", "threshold", "model", "parser")
def parse(
    setup: Setup,
    file: FileArgument = None,
    check: options.CheckOption = True,
    speech_model: options.RecogniserOption = None,
    json: options.JsonOption = False,
) -> None:
    """Judge each line alone against a fresh scene. Nothing runs or is logged."""
    is_corpus = file is not None and form_of(file) == "jsonl"
    rows = (
        read_corpus(file, labelled=False)
        if file and is_corpus
        else (Row.model_construct(text=t) for t in read_lines(file))
    )
    clips = ClipReader(speech_model, file.parent if file else Path())
    room = setup.stage.world.room
    for row in rows:
        spoken = row.text.startswith("@") and not is_corpus
        utterance = clips.read(row.text[1:], room) if spoken else Utterance(row.text, Source.SCRIPT)
        decided = judge_alone(utterance, case_of(row, setup.stage.world, check=check), setup)
        if json:
            print_json(_as_json(row.text, decided))
        else:
            _print(decided, echo=True)


def _greet(setup: Setup, *, interactive: bool) -> None:
    if setup.policy.mode is Mode.ACCEPT:
        warn("Warning: the gate is off. Every command runs without asking.")
    if interactive:
        say(f"{setup.stage.world.room.name}. {setup.guarantee(setup.policy)}")
        say("Type a command, or end the input to leave.")


def _show(
    line: str, decided: Decided | None, events: list[Event], *, json: bool, echo: bool
) -> None:
    finished = next((event for event in events if isinstance(event, Finished)), None)
    for event in events:
        if isinstance(event, Decided) and event is not decided:
            warn(event.readback)
    events.clear()
    if decided and json:
        executed = decided.program if decided.decision is Decision.EXECUTE else None
        lost = [_loss(loss) for loss in finished.losses] if finished else []
        print_json(_as_json(line, decided) | {"executed": executed, "losses": lost})
    elif decided:
        _print(decided, echo=echo)
    if finished and finished.problem:
        warn(finished.problem)


def _print(decided: Decided, *, echo: bool) -> None:
    if echo:
        say(f"> {decided.text}")
    say(f"  {decided.decision}: {decided.readback}")
    if decided.program:
        say(f"  {decided.program}  confidence {decided.confidence:.3f}, rule {decided.rule}")


def _as_json(line: str, decided: Decided) -> dict[str, object]:
    return {
        "text": decided.text if decided.hearing else line,
        "program": decided.program,
        "confidence": decided.confidence,
        "threshold": decided.threshold,
        "irreversible": decided.irreversible,
        "decision": decided.decision,
        "rule": decided.rule,
        "readback": decided.readback,
        "foretold": [_loss(loss) for loss in decided.losses],
        "hazards": [
            {"name": h.name, "items": h.items, "text": h.text, "avoided": h.avoided}
            for h in decided.hazards
        ],
        "options": decided.options,
        "candidates": [asdict(each) for each in decided.candidates],
        "source": decided.source,
        "objections": [
            {"kind": o.kind, "words": o.words, "message": o.message} for o in decided.objections
        ],
    }


def _loss(loss: Loss) -> dict[str, str]:
    return {"kind": loss.kind, "thing": loss.thing, "name": loss.name}
