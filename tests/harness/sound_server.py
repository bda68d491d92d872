"""A private PulseAudio server with a virtual speaker and microphone."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_MODULES = (
    "module-null-sink sink_name=speaker",
    "module-null-sink sink_name=feed",
    "module-remap-source master=feed.monitor source_name=microphone",
)


def pactl(*arguments: str) -> str:
    return subprocess.run(
        ["pactl", *arguments], capture_output=True, text=True, check=True
    ).stdout.strip()


@contextmanager
def sound_server() -> Iterator[None]:
    """Qt finds it only if it is up before Qt first looks for a device."""
    with tempfile.TemporaryDirectory() as folder:
        socket = Path(folder, "pulse.sock")
        os.environ.update(
            XDG_RUNTIME_DIR=folder, PULSE_SERVER=f"unix:{socket}", PULSE_STATE_PATH=folder
        )
        modules = [
            f"--load={m}"
            for m in (f"module-native-protocol-unix auth-anonymous=1 socket={socket}", *_MODULES)
        ]
        options = ["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]
        server = subprocess.Popen(["pulseaudio", *options, *modules], stderr=subprocess.DEVNULL)
        try:
            deadline = time.monotonic() + 10
            while not socket.exists() and time.monotonic() < deadline:
                time.sleep(0.05)
            pactl("set-default-sink", "speaker")
            pactl("set-default-source", "microphone")
            yield
        finally:
            server.kill()
            server.wait()


def speak_into_microphone(clip: Path) -> subprocess.Popen[bytes]:
    return subprocess.Popen(["paplay", "--latency-msec=20", "-d", "feed", clip])
