"""Downloads the speech models."""

import hashlib
import tempfile
import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import httpx2

from console.speech.audio import SpeechError
from console.speech.recognition.models import (
    SECOND_FOLDER,
    SECOND_MODEL,
    find_second_model,
    is_vosk,
    models_folder,
)

_WHISPER_FILES = ("config.json", "generation_config.json", "tokenizer.json")
_WHISPER_SHA256 = "d4dd5542fd6a1d35639e21384238f3bfe6c557c849d392b5905d33ee29e71db5"
_MOST_BYTES = 500_000_000
_TIMEOUT = 15  # seconds without a byte
Progress = Callable[[str, int, int], None]


@dataclass(frozen=True)
class Download:
    url: str
    sha256: str
    name: str = "Vosk's model"


VOSK = Download(
    "https://alphacephei.com/vosk/models/vosk-model-small-en-us-0.15.zip",
    "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
)


def fetch_models(report: Progress, first: Path | None, download: Download = VOSK) -> Path:
    """Those that are missing. Gives the first, which is Whisper's where Vosk's can't be had."""
    problems = []
    try:
        first = first or fetch_vosk(download, models_folder(), report)
    except SpeechError as error:
        problems.append(str(error))
    try:
        second = find_second_model() or fetch_whisper(models_folder(), report)
    except SpeechError as error:
        advice = (
            "Voice works without it." if first else "You can choose a folder with a model instead."
        )
        raise SpeechError(" ".join([*problems, str(error), advice])) from error
    return first or second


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
            report(f"Fetching {download.name}", file.tell(), total)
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

    target = folder / SECOND_FOLDER
    partial = target / "model.partial"
    try:
        for name in _WHISPER_FILES:
            hf_hub_download(SECOND_MODEL, name, local_dir=target)
        url = hf_hub_url(SECOND_MODEL, "model.safetensors")
        _download(Download(url, _WHISPER_SHA256, "Whisper's model"), partial, report)
        partial.replace(target / "model.safetensors")
    except Exception as error:  # the hub's client raises its HTTP library's errors too
        raise SpeechError(
            f"Whisper's model couldn't be fetched: {str(error).rstrip('.')}."
        ) from error
    finally:
        with suppress(OSError):
            partial.unlink()
    return target
