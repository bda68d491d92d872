"""Finds the words that name kinds. The model decides what part, if any, each plays."""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

import assets
from parser.meaning import Context, Mention
from robot_sim.world.kinds import Kind, pluralise, shipped_kinds

Phrase = tuple[str, ...]
Table = dict[Phrase, tuple[frozenset[str], frozenset[str]]]
WORD = re.compile(r"\w+|[^\w\s-]")
_LONGEST_NAME = 6
_NOTHING: tuple[frozenset[str], frozenset[str]] = (frozenset(), frozenset())


@cache
def misheard() -> dict[str, list[str]]:
    return tomllib.loads((assets.ROOT / "misheard.toml").read_text(encoding="utf-8"))


class Lexicon:
    def __init__(self, dictionary: Container[str]) -> None:
        """A word in `dictionary` is a real word, and so is never taken for a typo of a name."""
        self._dictionary = dictionary
        self._shipped = _table(shipped_kinds().values())
        self._words = frozenset(word for phrase in self._shipped for word in phrase)
        self._slips = {
            slip: word
            for word, slips in misheard().items()
            for slip in slips
            if (word,) in self._shipped and (slip,) not in self._shipped
        }

    def mentions(self, text: str, context: Context) -> tuple[Mention, ...]:
        own = _own_table(tuple(k for key, k in context.kinds.items() if key not in shipped_kinds()))
        liquids = {_phrase(liquid): vessels for liquid, vessels in context.liquids.items()}
        spellings = self._words.union(*own, *liquids)
        matches = list(WORD.finditer(text))
        typed = [match.group().lower() for match in matches]
        words = [self._respell(word, spellings) for word in typed]
        found, at = [], 0
        while at < len(words):
            for stop in range(min(len(words), at + _LONGEST_NAME), at, -1):
                phrase = tuple(words[at:stop])
                named, near = own.get(phrase) or self._shipped.get(phrase, _NOTHING)
                near |= liquids.get(phrase, frozenset())
                if named & context.room and not context.plain:
                    near &= {context.holding}  # a true name wins over a stand-in
                if words[at:stop] != typed[at:stop]:
                    named, near = frozenset(), named | near
                if named or near:
                    span = matches[at].start(), matches[stop - 1].end()
                    plural = _is_plural(phrase, context.kinds[min(named | near)])
                    found.append(Mention(*span, named, near, plural))
                    break
            at = stop
        return tuple(found)

    def _respell(self, word: str, spellings: frozenset[str]) -> str:
        if word in spellings:
            return word
        if word in self._slips:
            return self._slips[word]
        if len(word) < 4 or word in self._dictionary:
            return word
        close = process.extract(
            word, spellings, scorer=OSA.distance, score_cutoff=len(word) // 8 + 1, limit=None
        )
        # People rarely miss the first letter: "toffee" is no typo of "coffee".
        likely = [
            (d, name) for name, d, _ in close if name[0] == word[0] or sorted(name) == sorted(word)
        ]
        return min(likely, default=(0, word))[1]


def _phrase(name: str) -> Phrase:
    return tuple(WORD.findall(name.lower()))


def _is_plural(phrase: Phrase, kind: Kind) -> bool:
    singular = (*kind.names, *kind.entry.near, kind.name.split()[-1])
    counted = phrase == _phrase(kind.plural) or any(word.endswith("s") for word in phrase)
    return counted and phrase not in map(_phrase, singular)


def _forms(names: Iterable[str]) -> Iterator[Phrase]:
    for name in names:
        yield from (_phrase(name), _phrase(pluralise(name)), _phrase(name + "s"))


def _table(kinds: Iterable[Kind]) -> Table:
    named: defaultdict[Phrase, set[str]] = defaultdict(set)
    near: defaultdict[Phrase, set[str]] = defaultdict(set)
    for kind in kinds:
        for phrase in (*_forms(kind.names), _phrase(kind.plural)):
            named[phrase].add(kind.key)
        for phrase in _forms(kind.entry.near):
            near[phrase].add(kind.key)
    return {p: (frozenset(named[p]), frozenset(near[p] - named[p])) for p in {*named, *near}}


@lru_cache(maxsize=8)
def _own_table(kinds: tuple[Kind, ...]) -> Table:
    """Own kinds also answer to their last word ("vial"), unless it already means something."""
    table = _table(kinds)
    last_words = Counter(kind.name.split()[-1] for kind in kinds)
    for kind in kinds:
        word = kind.name.split()[-1]
        if last_words[word] == 1 and not any(word in k.names for k in shipped_kinds().values()):
            for phrase in _forms([word]):
                table.setdefault(phrase, (frozenset({kind.key}), frozenset()))
    return table
