"""Played conversations as text, for a reader to judge what no count can."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from console.studies.conversations.labels import Played, Verdict


def transcript_of(played: Sequence[Played]) -> Iterator[str]:
    for (number, scene), lines in groupby(played, lambda each: (each.conversation, each.scene)):
        yield f"# Conversation {number}, {scene}"
        for each in lines:
            yield from _exchange(each)
        yield ""


def _exchange(played: Played) -> Iterator[str]:
    line = played.line
    flags = [flag for flag in ("tricky", "settled", "moving") if getattr(line, flag)]
    flags += [f"spare {kind}" for kind in line.spare]
    verdict = "wrong loss unasked" if played.wrong_loss else played.verdict
    yield f"> {line.text}"
    yield f"  {verdict if verdict is Verdict.WORKED else verdict.upper()}; " + "; ".join(
        filter(None, (f"label {line.label}", *flags, line.meant))
    )
    for event in played.said:
        reply = f"“{event.text}” -> " if event.text not in ("", line.text) else ""
        program = f" {event.program} at {event.confidence:.3f}" if event.program else ""
        yield f"  {reply}[{event.decision}, {event.rule}{program}] {event.readback}"
