"""`doctor`: checks each part, and says how to mend it."""

import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from console.cli import options
from console.cli.terminal import print_json, progress, say, warn
from console.log.writer import default_log
from console.system_packages import missing_libraries
from parser.context import context_of
from robot_sim.files import InputError

# Whose system packages each check needs. The window's check names its own.
_PACKAGES_OF = {"3D": "3D", "voice": "voice", "microphone": "window", "speaker": "window"}


def doctor(
    fetch: Annotated[
        bool, typer.Option("--fetch", help="First fetch the speech models that are missing.")
    ] = False,
    model: options.ModelOption = None,
    speech_model: options.RecogniserOption = None,
    second_model: options.SecondModelOption = None,
    json: options.JsonOption = False,
) -> None:
    """Check the models, audio and graphics. Exits with 1 if a part doesn't work."""
    checks: dict[str, Callable[[], str]] = {
        "parser": lambda: _parser(model),
        "log": _log,
        "window": _window,
        "3D": _graphics,
        "speech model": lambda: _recogniser(speech_model, second_model, fetch=fetch),
        "voice": _voice,
        "microphone": _microphone,
        "speaker": _speaker,
    }
    results = {}
    for part, check in checks.items():
        try:
            results[part] = {"ok": True, "detail": check()}
        except Exception as error:  # noqa: BLE001 - any fault is a finding
            missing = part in _PACKAGES_OF and missing_libraries(_PACKAGES_OF[part])
            results[part] = {"ok": False, "detail": missing or str(error)}
        if not json:
            say(f"{'ok' if results[part]['ok'] else 'FAULT':<6}{part:<14}{results[part]['detail']}")
    if json:
        print_json(results)
    raise typer.Exit(0 if all(result["ok"] for result in results.values()) else 1)


def _parser(model: Path | None) -> str:
    setup = options.setup_from(model=model)
    best = setup.parser.parse("slice the tomato", context_of(setup.stage.world)).best
    if str(best.meaning) != "(slice tomato)":
        raise InputError(
            f"it reads “slice the tomato” as {best.meaning}; install it or train it again"
        )
    return f"Threshold {setup.policy.threshold:g}. {setup.guarantee(setup.policy)}"


def _log() -> str:
    try:
        default_log().parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=default_log().parent).close()
    except OSError as error:
        raise InputError(
            f"{default_log().parent} can't be written to ({error.strerror}); give --log FILE"
        ) from error
    return str(default_log())


def _window() -> str:
    from console.window.display import checking_display

    with checking_display():
        return "a window can open"


def _graphics() -> str:
    from robot_sim.bodies.physical.graphics import find_backend

    return f"OpenGL works through {find_backend()}"


def _recogniser(folder: Path | None, second: Path | None, *, fetch: bool) -> str:
    from console.speech.loading import load_listener
    from console.speech.recognition import fetching, models

    folder = folder or models.find_model()
    if fetch and (missing := models.what_is_missing(folder)):
        warn(f"This downloads {missing}.")
        with progress() as report:
            folder = fetching.fetch_models(report, folder)
    folder = folder or models.require_model()
    problems = list[str]()
    listener = load_listener(folder, second, warn=problems.append)
    listener.warm_up()
    if problems:
        raise InputError(" ".join(problems))
    detail = f"{listener.recogniser.name}, in {folder}"
    if models.is_vosk(folder) and not models.takes_word_lists(folder):
        detail += ". It takes no word lists, so it misses more replies than a small model does"
    if listener.second:
        detail += f". Whisper hears again, from {second or models.find_second_model()}"
    elif listener.recogniser.streams:
        detail += ". For noisy rooms, `didyoumean doctor --fetch` adds a second model"
    return detail


def _voice() -> str:
    from console.speech.synthesis import Synthesiser, VoiceSettings

    with closing(Synthesiser()) as synthesiser:  # twice, since some drivers speak only once
        sounds = [
            synthesiser.speak(text, VoiceSettings()) for text in ("Slice the tomato?", "Cancelled.")
        ]
    first, second = (len(samples) / rate for samples, rate in sounds)
    return f"two test sentences gave {first:.1f} s and {second:.1f} s of sound"


def _microphone() -> str:
    from console.speech.devices.microphone import microphones

    if not microphones():
        raise InputError(
            "none was found. Plug one in, and allow this program to use it; typing works without"
        )
    return ", ".join(microphones())


def _speaker() -> str:
    from console.speech.devices.speaker import has_speaker

    if not has_speaker():
        raise InputError(
            "none was found. Check the system's sound output; all that is said is also shown"
        )
    return "the default output is there"
