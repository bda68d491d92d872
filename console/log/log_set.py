"""Several logs, or folders of them, opened together. A session that was copied counts once."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path

from console.log.format import APPLICATION_ID
from console.log.reader import LogReader
from robot_sim.files import InputError

MAX_LOGS = 500


class LogSet:
    """Raises InputError for a named file that is no log. One in a folder goes in `unreadable`."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.readers: list[LogReader] = []
        self.unreadable: list[str] = []
        try:
            for path in _log_files(paths):
                self._add(path, named=path in paths)
            if not self.readers:
                raise InputError(self.unreadable[0])
        except InputError:
            self.close()
            raise
        self.names = _names([reader.path for reader in self.readers])

    def __len__(self) -> int:
        return len(self.readers)

    def __iter__(self) -> Iterator[LogReader]:
        return iter(self.readers)

    def __getitem__(self, number: int) -> LogReader:
        return self.readers[number]

    def close(self) -> None:
        for reader in self.readers:
            reader.close()

    @property
    def copies(self) -> list[dict[str, int]]:
        """For each log, the sessions that are read from another, with that one's number."""
        return self._compared[0]

    @property
    def conflicts(self) -> list[str]:
        """Sessions whose copies differ. Neither can be preferred, so both are kept."""
        return self._compared[1]

    @cached_property
    def _compared(self) -> tuple[list[dict[str, int]], list[str]]:
        copies: list[dict[str, int]] = [{} for _ in self.readers]
        conflicts = []
        holders: dict[str, list[tuple[int, int]]] = defaultdict(list)
        names = [reader.session_names() for reader in self.readers] if len(self) > 1 else []
        copied = {name for name, count in Counter(chain(*names)).items() if count > 1}
        for number, own in enumerate(names):
            for session, last in self[number].sessions().items() if own & copied else ():
                holders[session].append((number, last))
        for session, held in holders.items():
            # The longest copy that is undamaged is read.
            (best, _), *others = sorted(held, key=lambda h: (-h[1], bool(self[h[0]].damage)))
            for number, last in others:
                ours, theirs = self[best].record(last), self[number].record(last)
                if ours and theirs and ours.hash != theirs.hash:
                    conflicts.append(
                        f"session {session} differs between {self.names[best]} and "
                        f"{self.names[number]}, so one of them was rewritten"
                    )
                else:
                    copies[number][session] = best
        return copies, conflicts

    def _add(self, path: Path, *, named: bool) -> None:
        try:
            self.readers.append(LogReader(path))
        except InputError as error:
            if named:
                raise
            self.unreadable.append(str(error))


def _log_files(paths: Sequence[Path]) -> list[Path]:
    found: dict[Path, Path] = {}
    for path in paths:
        empty = True
        for file in _logs_in(path) if path.is_dir() else [path]:
            found.setdefault(file.resolve(), file)
            empty = False
            if len(found) > MAX_LOGS:
                raise InputError(f"that is more than {MAX_LOGS} logs; review them in parts")
        if empty:
            raise InputError(f"{path}: there is no log in this folder")
    return list(found.values())


def _logs_in(folder: Path) -> Iterator[Path]:
    """By their name or their first bytes, in subfolders too. Hidden files are passed over."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            path = Path(parent, name)
            if name.startswith(".") or name.endswith((".partial", "-shm", "-journal")):
                continue
            if name.endswith("-wal"):
                if name.removesuffix("-wal") not in names:  # it is reported as missing
                    yield path.with_name(name.removesuffix("-wal"))
            elif path.suffix.lower() == ".sqlite" or f"{name}-wal" in names or _is_log(path):
                yield path


def _is_log(path: Path) -> bool:
    if not (path.is_file() and os.access(path, os.R_OK)):
        return False
    with path.open("rb") as file:
        return file.read(72)[68:] == APPLICATION_ID.to_bytes(4)


def _names(paths: Sequence[Path]) -> list[str]:
    """The shortest ends of the paths that tell them all apart."""
    parts = [path.absolute().parts for path in paths]
    for length in range(1, max(map(len, parts))):
        names = ["/".join(each[-length:]) for each in parts]
        if len(set(names)) == len(names):
            return names
    return [str(path) for path in paths]
