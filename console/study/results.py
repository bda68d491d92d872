"""The folder of a study's results: copies of the study and its scene, and a file for each participant."""

import hashlib
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from console import __version__
from console.outputs import writing
from console.study.prompts import Material
from console.study.records import Consent, Participant, line_of, read_participant
from console.study.schedule import schedule
from console.study.study_file import FIXED_FIELDS, Study, read_study, scene_of
from robot_sim.files import MAX_SETTINGS_BYTES, PRIVATE, InputError, append_line, read_text
from robot_sim.world.scene import read_scene, scene_path
from robot_sim.world.scene_loader import load_scene
from robot_sim.world.state import World

_PSEUDONYM = re.compile(r"[a-z0-9][a-z0-9_-]{0,31}")
_UNMISTAKABLE = "bcdfghjkmnpqrstvwxz"  # with no vowels, they spell no name


def pseudonym_of(given: str | None) -> str:
    """In lower case, since some file systems know no other. A random one if none is given."""
    if given is None:
        letters = "".join(secrets.choice(_UNMISTAKABLE) for _ in range(4))
        return f"{letters}-{secrets.randbelow(900) + 100}"
    if not _PSEUDONYM.fullmatch(name := given.strip().lower()):
        raise InputError(
            f"{given[:40]!r} can't be a pseudonym; use up to 32 of a to z, 0 to 9, - and _, as in p01"
        )
    return name


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


@dataclass(frozen=True)
class Results:
    folder: Path

    @property
    def study_copy(self) -> Path:
        return self.folder / "study.toml"

    @property
    def scene_copy(self) -> Path:
        return self.folder / "scene.toml"

    def file_of(self, pseudonym: str) -> Path:
        return self.folder / f"{pseudonym}.jsonl"

    def study(self) -> Study:
        if not self.study_copy.is_file():
            raise InputError(
                f"{self.folder}: no study has results here; give the folder that `study run` named"
            )
        return read_study(self.study_copy)

    def world_for(self, study: Study, source: Path) -> World:
        """The scene as it was for the first participant. Raises InputError if the study has changed."""
        scene = scene_of(study, source)
        if not self.study_copy.exists():
            if self.folder.is_file() or self.scene_copy.exists():
                raise InputError(f"{self.folder}: that is in use; give --results another folder")
            return load_scene(scene).world
        first = self.study()
        changed = [name for name in FIXED_FIELDS if getattr(study, name) != getattr(first, name)]
        is_own_scene = scene != study.scene and not source.samefile(self.study_copy)
        if study.scene != first.scene or (
            is_own_scene and read_scene(Path(scene)) != read_scene(self.scene_copy)
        ):
            changed.append("scene")
        if changed:
            raise InputError(
                f"{source} differs in its {' and '.join(changed)} from the study that began in "
                f"{self.folder}. Give --results another folder, or copy {self.study_copy} back"
            )
        return self.world()

    def world(self) -> World:
        return load_scene(str(self.scene_copy)).world

    def participants(self) -> list[Participant]:
        """By their numbers. Raises InputError for a file that would spoil the figures."""
        paths = sorted(self.folder.glob("[!.]*.jsonl")) if self.study_copy.exists() else []
        found = {path: read_participant(path) for path in paths}
        study = self.study() if found else None
        for path, participant in found.items():
            if study and participant.consent.design != study.design:
                raise InputError(
                    f"{path}: these are answers to another study than {self.study_copy}"
                )
            if path != self.file_of(participant.pseudonym):
                raise InputError(
                    f"{path}: this holds the answers of {participant.pseudonym}. "
                    f"Move it away if it is a copy, or else name it {participant.pseudonym}.jsonl"
                )
        return sorted(found.values(), key=lambda participant: participant.consent.number)

    def enrol(self, pseudonym: str, material: Material, source: Path) -> Consent:
        """Gives the lowest number that is free, so that a newcomer replaces one who withdrew."""
        study = material.study
        with self._locked("enrolling", 10, "another window is enrolling a participant"):
            if self.file_of(pseudonym).exists():
                raise InputError(f"{pseudonym} is taken; choose another pseudonym")
            if not self.study_copy.exists():
                self._keep_copies(study, source)
            self.world_for(study, source)  # another window may have begun another study here
            taken = {participant.consent.number for participant in self.participants()}
            number = next(n for n in count(1) if n not in taken)
            consent = Consent(
                pseudonym=pseudonym,
                number=number,
                steps=len(schedule(material, number)),
                design=study.design,
                text=study.consent,
                time=now(),
                version=__version__,
            )
            _create(self.file_of(pseudonym), line_of(consent) + "\n")
        return consent

    @contextmanager
    def reserved_for(self, pseudonym: str) -> Iterator[None]:
        name = hashlib.sha256(pseudonym.encode()).hexdigest()[:16]  # a lock's file may stay behind
        with self._locked(name, 0, f"{pseudonym} has a window open already"):
            yield

    def _keep_copies(self, study: Study, source: Path) -> None:
        if read_study(source) != study:
            raise InputError(f"{source} has changed since this window opened; start it again")
        scene = scene_path(scene_of(study, source))
        _create(self.scene_copy, read_text(scene, MAX_SETTINGS_BYTES))
        try:
            _create(self.study_copy, read_text(source, MAX_SETTINGS_BYTES))
        except InputError:
            self.scene_copy.unlink()
            raise

    @contextmanager
    def _locked(self, name: str, seconds: float, problem: str) -> Iterator[None]:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            lock = FileLock(self.folder / f".{name}.lock", seconds, PRIVATE).acquire()
        except Timeout as error:
            raise InputError(problem) from error
        with lock:
            yield


def _create(path: Path, text: str) -> None:
    with writing(path, private=True) as draft:
        append_line(draft, text)  # it reaches the disk before it gets its name
