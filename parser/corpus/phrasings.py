"""Reads the model-written phrasings in `assets/phrasings` and assigns each to one split."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from random import Random

import assets
from parser.corpus.splits import stable_fraction
from robot_sim.world.kinds import shipped_kinds

_FOLDER = assets.ROOT / "phrasings"
_INNERMOST_CHOICE = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")


@dataclass(frozen=True)
class Phrasing:
    pattern: str
    meaning: str
    is_imperative: bool = True  # so that it can follow "don't" or "could you"

    def expand(self, rng: Random) -> str:
        """Settle every `(a|b)` and `[optional]`; the `{slots}` stay."""

        def choose(match: re.Match[str]) -> str:
            if match[1] is not None:
                return rng.choice(match[1].split("|"))
            return rng.choice(match[2].split("|")) if rng.random() < 0.5 else ""

        text, changed = self.pattern, 1
        while changed:
            text, changed = _INNERMOST_CHOICE.subn(choose, text)
        return re.sub(r" +([,.?!])", r"\1", " ".join(text.split()))


def split_of(line: str) -> str:
    fraction = stable_fraction(line)
    return "test" if fraction < 0.08 else "tune" if fraction < 0.12 else "train"


def _lines(name: str) -> list[str]:
    lines = (_FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line.strip() for line in lines if line.strip() and not line.startswith("#")]


@cache
def phrasings(name: str, split: str) -> tuple[Phrasing, ...]:
    found, meaning = [], ""
    for line in _lines(name):
        if line.startswith("="):
            meaning = line[1:].strip()
        elif split_of(line) == split:
            found.append(Phrasing(line.lstrip("~ "), meaning, not line.startswith("~")))
    return tuple(found)


@cache
def nouns(name: str, split: str) -> tuple[str, ...]:
    return tuple(line for line in _lines(name) if split_of(line) == split)


def command_words() -> list[str]:
    """The words of the kinds' names, of the training phrasings by frequency, and other nouns."""
    files = sorted(
        path.stem for path in _FOLDER.glob("*.txt") if not path.stem.startswith("unknown")
    )
    text = " ".join(
        re.sub(r"\{\w+\}|'", "", p.pattern) for name in files for p in phrasings(name, "train")
    )
    talk = (path.read_text("utf-8") for path in sorted((assets.ROOT / "talk").glob("*.txt")))
    said = Counter(re.findall(r"[a-z]+", re.sub(r"=>.*|\|\w+|'", "", " ".join(talk).lower())))
    # The talk has typos, and they are rare.
    text += " ".join(f" {word}" * count for word, count in said.items() if count > 2)
    names = " ".join(f"{kind.name} {kind.plural}" for kind in shipped_kinds().values())
    common = [word for word, _ in Counter(re.findall(r"[a-z]+", text.lower())).most_common()]
    others = " ".join(
        noun for name in ("unknown_things", "unknown_places") for noun in nouns(name, "train")
    )
    return list(dict.fromkeys([*names.lower().split(), *common, *others.lower().split()]))
