"""Downloads a speech model."""

import hashlib
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import httpx2

from console.speech.audio import SpeechError
from console.speech.recognition.models import is_vosk, models_folder

WHISPER = "openai/whisper-tiny.en"
_WHISPER_FILES = (
    "config.json", "generation_config.json", "preprocessor_config.json", "tokenizer.json",
    "tokenizer_config.json",
)  # fmt: skip
_WHISPER_SHA256 = "db59695928ded6043adaef491a53ef4e12da9611184d77c53baa691a60b958ad"
_MOST_BYTES = 500_000_000
_TIMEOUT = 15  # seconds without a byte
Progress = Callable[[str, int, int], None]


@dataclass(frozen=True)
class Download:
    url: str
    sha256: str


VOSK = Download(
    "https://alphacephei.com/vosk/models/vosk-model-small-en-us-0.15.zip",
    "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
)


def fetch_model(report: Progress, download: Download = VOSK) -> Path:
    """Vosk's from its makers, or Whisper's from the hub where that fails."""
    try:
        return fetch_vosk(download, models_folder(), report)
    except SpeechError as first:
        try:
            return fetch_whisper(models_folder(), report)
        except SpeechError as second:
            raise SpeechError(
                f"{first} {second} You can choose a folder with a model instead."
            ) from second


def fetch_vosk(download: Download, folder: Path, report: Progress) -> Path:
    """Nothing is left behind unless the download is whole and is a model."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".") as scratch:
            archive, unpacked = Path(scratch, "model.zip"), Path(scratch, "unpacked")
            _download(download, archive, report)
            _unpack(archive, unpacked)
            model = next(filter(is_vosk, unpacked.iterdir()), None)
            if model is None:
                raise SpeechError("The download holds no Vosk model.")
            return (
                folder / model.name
                if is_vosk(folder / model.name)
                else model.rename(folder / model.name)
            )
    except (OSError, httpx2.HTTPError, zipfile.BadZipFile) as error:
        raise SpeechError(f"Vosk's model couldn't be fetched: {error}.") from error


def _download(download: Download, path: Path, report: Progress) -> None:
    digest = hashlib.sha256()
    request = httpx2.stream("GET", download.url, timeout=_TIMEOUT, follow_redirects=True)
    with request as response, path.open("wb") as file:
        if response.is_error:
            raise OSError(f"the server answered {response.status_code} {response.reason_phrase}")
        total = int(response.headers.get("Content-Length", 0))
        for block in response.iter_bytes(1 << 18):
            if file.tell() > _MOST_BYTES:
                break
            file.write(block)
            digest.update(block)
            report("Fetching the speech model", file.tell(), total)
    if digest.hexdigest() != download.sha256:
        raise SpeechError("The download doesn't match its checksum, so it was discarded.")


def _unpack(archive: Path, folder: Path) -> None:
    with zipfile.ZipFile(archive) as members:
        escapes = any(
            not (folder / name).resolve().is_relative_to(folder.resolve())
            for name in members.namelist()
        )
        if escapes or sum(member.file_size for member in members.infolist()) > _MOST_BYTES:
            raise SpeechError("The download isn't safe to unpack, so it was discarded.")
        members.extractall(folder)


def fetch_whisper(folder: Path, report: Progress) -> Path:
    from huggingface_hub import hf_hub_download, hf_hub_url  # noqa: PLC0415 - slow to import

    target = folder / WHISPER.rpartition("/")[2]
    partial = target / "model.partial"
    try:
        for name in _WHISPER_FILES:
            hf_hub_download(WHISPER, name, local_dir=target)
        _download(
            Download(hf_hub_url(WHISPER, "model.safetensors"), _WHISPER_SHA256), partial, report
        )
        partial.replace(target / "model.safetensors")
    except Exception as error:  # the hub's client raises its HTTP library's errors too
        raise SpeechError(f"Whisper's model couldn't be fetched: {error}") from error
    finally:
        partial.unlink(missing_ok=True)
    return target
