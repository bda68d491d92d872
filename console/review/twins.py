"""Other runs that look like a wrong one, and so are likely to be wrong too."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from console.english.reading import read
from console.review.review import Review
from console.review.timeline.entry import Entry
from console.review.timeline.index import Rows


def twins_of(review: Review, wrong_runs: Iterable[int]) -> Rows:
    """They had the same words, courtesies aside, or the same program from the same words and more."""
    timeline, rows = review.timeline, set(wrong_runs)
    originals = list(timeline.entries(sorted(rows)))
    losses = {entry.losses for entry in originals}
    gists = {_gist(entry.text) for entry in originals}
    by_program: dict[str | None, list[set[str]]] = {}
    for entry in originals:
        by_program.setdefault(entry.program, []).append({*_gist(entry.text).split()})

    def is_twin(entry: Entry) -> bool:
        gist = _gist(entry.text)
        return gist in gists or any(
            words <= {*gist.split()} for words in by_program.get(entry.program, ())
        )

    alike = timeline.where(lambda entry: entry.is_command and entry.losses in losses)
    alike[list(rows)] = False
    ran = np.flatnonzero(alike & (timeline.columns["ran_in"] > 0))
    twins: Rows = ran[np.fromiter(map(is_twin, timeline.entries(ran)), bool, len(ran))]
    return twins


@lru_cache(10_000)
def _gist(text: str) -> str:
    return read(text, None).gist or text
