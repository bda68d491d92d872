"""What a reviewer has open: logs, their timeline, and the verdicts on it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from console.log.log_set import LogSet
from console.review.handled import Handled
from console.review.integrity import Integrity
from console.review.progress import Progress, unwatched
from console.review.replaying import Moment, moment_of, run_of, stands_alone
from console.review.timeline.entry import Entry
from console.review.timeline.index import TimelineIndex
from console.review.verdicts.corpus_rows import Chosen, labelled_row
from console.review.verdicts.verdict_file import Verdict
from console.review.verdicts.verdict_set import Verdicts
from parser.corpus.rows import Row


class Review:
    """`paths` are logs or folders of them. Raises InputError."""

    def __init__(self, paths: Sequence[Path], progress: Progress = unwatched) -> None:
        self.paths = list(paths)
        self.logs = LogSet(paths)
        try:
            self.timeline = TimelineIndex(self.logs, progress)
            self.verdicts = Verdicts(self.logs, self.timeline)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.logs.close()

    @property
    def title(self) -> str:
        if len(self.logs) == 1:
            return self.logs.names[0]
        folder = f" in {self.paths[0].resolve().name}" if len(self.paths) == 1 else ""
        return f"{len(self.logs)} logs{folder}"

    @property
    def stem(self) -> str:
        """For the names of files that are made from it."""
        return (self.paths[0].resolve().stem if len(self.paths) == 1 else "") or "logs"

    def place(self, entry: Entry) -> str:
        log = f" of {self.logs.names[entry.log]}" if len(self.logs) > 1 else ""
        return f"record {entry.seq}{log}"

    def problems(self, integrity: Integrity) -> list[str]:
        """Those of the chains, and damage that showed only when records were read."""
        states = zip(self.logs, integrity.logs, strict=True)
        unread = [f"{s.name}: {log.damage}" for log, s in states if log.damage and not s.problems]
        return [*integrity.problems, *unread]

    def verdict_on(self, entry: Entry) -> Verdict | None:
        row = self.timeline.row_of(entry.log, entry.seq) if self.verdicts.by_row else None
        return None if row is None else self.verdicts.by_row.get(row)

    def moment(self, entry: Entry) -> Moment:
        return moment_of(self.logs[entry.log], entry)

    def handled(self, entry: Entry) -> Handled:
        """By the run that it led to, if any."""
        run = entry if entry.ran_in == entry.seq else self.linked(entry, entry.ran_in)
        return Handled.by(run_of(self.logs[entry.log], run)[0]) if run else Handled()

    def linked(self, entry: Entry, seq: int) -> Entry | None:
        """The entry that its `asked_in` or `ran_in` names."""
        row = self.timeline.row_of(entry.log, seq)
        return None if row is None else self.timeline[row]

    def row_to_judge(self, row: int) -> int | None:
        """A verdict on a yes, or on another plain reply, is one on the command that it answers.

        One on a timer's run is one on the command that set it.
        """
        entry = self.timeline[row]
        if entry.can_be_judged and not (entry.set_by and entry.asked_in):
            return row
        asked = self.timeline.row_of(entry.log, entry.asked_in)
        return None if asked is None else self.row_to_judge(asked)

    def weighed_row(self, row: int) -> int:
        """Where the gate weighed the plan that this row led to: after "which one?", a later row."""
        if self.timeline.profile(row).weighed:  # which needs no reading from the log
            return row
        entry = self.timeline[row]
        at = self.timeline.row_of(entry.log, entry.ran_in)
        while at is not None and not self.timeline[at].weighed:
            at = self.timeline.row_of(entry.log, self.timeline[at].asked_in)
        return row if at is None else at

    def wrong_runs(self) -> list[int]:
        """The rows that were judged wrong and set the robot off, one for each run."""
        columns = self.timeline.columns
        runs = {
            (columns["log"][row], columns["ran_in"][row]): row
            for row, verdict in sorted(self.verdicts.by_row.items())
            if not verdict.right and columns["ran_in"][row]
        }
        return list(runs.values())

    def corpus(
        self, *, sampled_only: bool = False, progress: Progress = unwatched
    ) -> Iterator[tuple[Entry, Row]]:
        """The judged commands that stand alone. Raises InputError for one that lacks a label."""
        judged, every = sorted(self.verdicts.by_row.items()), self.verdicts.complete
        for done, (row, verdict) in enumerate(judged):
            progress("Reading the judged commands", done, len(judged))
            entry = self.timeline[row]
            wanted = entry.is_command and (every or verdict.sampled or not sampled_only)
            decided = self.moment(entry).decided if wanted else None
            if wanted and (decided is None or stands_alone(decided)):
                chosen: Chosen = "all" if every else "random" if verdict.sampled else "hand-picked"
                yield entry, labelled_row(self.logs[entry.log], entry, verdict, chosen)
