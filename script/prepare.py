"""The two steps of `script/setup` that need a choice. It uses the standard library alone.

`prepare.py check` refuses a Python or a Mac for which the libraries aren't built.
`prepare.py torch` installs torch without CUDA, which is several GB that the console never uses.
"""

from __future__ import annotations

import os
import platform
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 14)  # torch has no build for a newer one
OLDEST_MACOS = 14
MAKERS_INDEX = "https://download.pytorch.org/whl/cpu"
_PINS = Path(__file__).with_name("constraints.txt").read_text().split()
TORCH = next(pin for pin in _PINS if pin.startswith("torch=="))
_PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check")


def refusal(python: tuple[int, int], machine: str, macos: str) -> str | None:
    """`macos` is its version, or empty on another system."""
    if not OLDEST_PYTHON <= python <= NEWEST_PYTHON:
        first, last, this = (".".join(map(str, v)) for v in (OLDEST_PYTHON, NEWEST_PYTHON, python))
        return f"DidYouMean needs Python {first} to {last}, and this is {this}. Set PYTHON to one."
    if macos and machine != "arm64":
        return "On a Mac, DidYouMean needs Apple silicon and a Python built for it: torch has no Intel build."
    if macos and int(macos.partition(".")[0]) < OLDEST_MACOS:
        return (
            f"DidYouMean needs macOS {OLDEST_MACOS} or newer, as torch does, and this is {macos}."
        )
    return None


def torch_arguments(system: str) -> list[str]:
    """For `pip install`. Only on Linux is the ordinary build the one with CUDA."""
    if system != "linux" or os.environ.get("DIDYOUMEAN_TORCH") == "any":
        return [TORCH]
    listing = subprocess.run(
        [*_PIP, "index", "versions", "torch"], capture_output=True, text=True, check=False
    )
    versions = listing.stdout.partition("Available versions:")[2].partition("\n")[0]
    is_offered = f"{TORCH.partition('==')[2]}+cpu" in versions.replace(",", " ").split()
    return [f"{TORCH}+cpu", *([] if is_offered else ["--index-url", MAKERS_INDEX])]


def install_torch() -> str | None:
    arguments = torch_arguments(sys.platform)
    source = "its makers" if MAKERS_INDEX in arguments else "your package index"
    print(f"Installing {arguments[0]} from {source}.", flush=True)
    # What torch itself needs comes later, from the configured index.
    if subprocess.run([*_PIP, "install", "--no-deps", *arguments], check=False).returncode == 0:
        return None
    return (
        f"torch could not be installed from {source}. With DIDYOUMEAN_TORCH=any, the set-up takes "
        "the build that your package index has. On Linux that may be several GB."
    )


if __name__ == "__main__":
    here = sys.version_info[:2], platform.machine(), platform.mac_ver()[0]
    if problem := install_torch() if sys.argv[1:] == ["torch"] else refusal(*here):
        print(problem, file=sys.stderr)
        sys.exit(2)
