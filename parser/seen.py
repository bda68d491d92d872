"""Which sentences a model was trained or tuned on, kept as short hashes in its folder."""

import hashlib
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from robot_sim.files import InputError

SEEN_FILE = "seen.bin"
# Among half a million hashes of five bytes, one new sentence in two million passes for seen.
HASH_BYTES = 5


def normalised(text: str) -> str:
    """Letter case, spacing and punctuation don't make a sentence new."""
    return " ".join(
        re.findall(r"[^\W_]+", re.sub("['\N{RIGHT SINGLE QUOTATION MARK}]", "", text.casefold()))
    )


def sentence_hash(text: str) -> bytes:
    return hashlib.sha256(normalised(text).encode(errors="replace")).digest()[:HASH_BYTES]


def was_seen(folder: Path, text: str) -> bool:
    """False for every sentence if the folder has no record; `has_record` tells."""
    return sentence_hash(text) in read_seen(folder)


def has_record(folder: Path) -> bool:
    return (folder / SEEN_FILE).exists()


def read_seen(folder: Path) -> frozenset[bytes]:
    path = folder / SEEN_FILE
    return (
        _read(path, path.stat().st_mtime_ns, path.stat().st_size) if path.exists() else frozenset()
    )


@lru_cache(maxsize=1)
def _read(path: Path, _changed: int, _size: int) -> frozenset[bytes]:
    try:
        return unpack(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def unpack(packed: bytes) -> frozenset[bytes]:
    return frozenset(packed[at : at + HASH_BYTES] for at in range(0, len(packed), HASH_BYTES))


def pack(hashes: Iterable[bytes]) -> bytes:
    return b"".join(sorted(set(hashes)))
