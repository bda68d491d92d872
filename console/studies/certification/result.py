"""The result of an attempt to certify a threshold, for people and for programs."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Self

from console.outputs import Protected, writing
from console.studies.certification import tries
from console.studies.certification.counts import (
    asking,
    bounded,
    by_group,
    calibrated,
    clearing,
    confident_errors,
)
from console.studies.certification.screening import REPEATED, SEEN, SPOKEN
from console.studies.metrics import Figures
from console.studies.score import Score
from parser.calibration.certificate import Certificate, as_percent, guarantee, write_certificate
from robot_sim.files import InputError

_LEFT_OUT = {
    REPEATED: "Repeats of a sentence, which counts once",
    SEEN: "Sentences that the model was trained or tuned on",
    SPOKEN: "Spoken commands, which a certificate doesn't cover",
}
_CHOSEN = {
    "all": "The sentences are all the commands of their logs.",
    "random": "The sentences are a random sample of their logs.",
    "not stated": (
        "The corpus doesn't say how its sentences were chosen. The bound holds only if the parser's "
        "answers played no part in that."
    ),
}


@dataclass(frozen=True)
class Result:
    certificate: Certificate  # its threshold is None unless one is certified
    scores: tuple[Score, ...]
    tested: float  # the threshold that the figures are for; of a failed search, its nearest miss
    level: float  # the confidence of this try alone
    lacking: int  # how many more cases would have to pass, with none of them wrong
    left_out: dict[str, int]
    void: str | None = None  # why these sentences can guarantee nothing
    report: Path | None = None
    knows_training: bool = True  # the parser has a record of the sentences that it has seen

    def after(self, earlier: Sequence[tries.Entry], void: str | None) -> Self:
        """Allowing for the earlier tries on the same sentences."""
        changes: dict[str, object] = {"earlier_tries": tuple(entry.attempt for entry in earlier)}
        if void:
            changes |= {"threshold": None, "unasked": 0, "wrong": 0}
        else:
            changes |= {"confidence": tries.confidence_left(self.level, earlier)}
        return replace(self, certificate=self.certificate.model_copy(update=changes), void=void)

    @property
    def errors(self) -> list[Score]:
        """The wrong programs that pass the threshold and the check, the most confident first."""
        return confident_errors(self.scores, self.tested)

    def save_certificate(self, path: Path) -> None:
        if self.void:
            raise InputError(f"no certificate is issued. {self.void}")
        path.parent.mkdir(parents=True, exist_ok=True)
        with writing(path, allow=Protected.CERTIFICATE) as draft:
            write_certificate(draft, self.certificate)

    def counts(self) -> dict[str, Figures]:
        return by_group(self.scores, lambda group: bounded(group, self.tested, self.level))

    def rules(self) -> dict[str, Figures]:
        return by_group(self.scores, lambda group: asking(group, self.tested))

    def accuracy(self) -> dict[str, Figures]:
        return by_group(self.scores, calibrated)

    def summary(self) -> list[str]:
        """Plain sentences, the verdict first."""
        certificate, tried = self.certificate, len(self.certificate.earlier_tries)
        lines = [self._verdict(), self._found()]
        if certificate.writers and certificate.over_writers:
            low, high = certificate.over_writers
            lines.append(
                f"Over their {certificate.writers} writers, the 95% interval of the share that is "
                f"wrong is {low:.1%} to {as_percent(high)}."
            )
        if self.lacking:
            lines.append(
                f"A bound of {as_percent(certificate.risk)} takes at least {self.lacking} more "
                "irreversible programs that pass, with none of them wrong."
            )
        if tried and not self.void:
            lines.append(
                f"This is try {tried + 1} on these sentences. Any try might pass by luck, so the "
                f"confidence is {certificate.confidence * 100:g}% and not {self.level * 100:g}%."
            )
        lines += [f"{_LEFT_OUT[why]}: {n} left out." for why, n in self.left_out.items() if n]
        if not self.knows_training and not self.void:
            lines.append(
                "This parser has no record of its training sentences. The bound holds only if none "
                "of these was among them."
            )
        return lines + ([] if self.void else [_CHOSEN[certificate.chosen]])

    def as_json(self) -> dict[str, object]:
        return self.certificate.model_dump(mode="json") | {
            "groups": by_group(self.scores, lambda group: clearing(group, self.tested)),
            "tested_threshold": self.tested,
            "counts": self.counts(),
            "rules": self.rules(),
            "accuracy": self.accuracy(),
            "void": self.void,
            "more_cases_needed": self.lacking,
            "left_out": self.left_out,
            "errors": [asdict(score) for score in self.errors],
            "summary": self.summary(),
            "report": self.report and str(self.report),
        }

    def _verdict(self) -> str:
        certificate = self.certificate
        if self.void:
            return f"No certificate is issued. {self.void}"
        if certificate.threshold is not None:
            stated = guarantee(certificate, certificate.model, certificate.threshold)
            return f"Threshold {certificate.threshold:g}. {stated}"
        if certificate.method == "fixed":
            return f"A threshold of {self.tested:g} doesn't qualify, so the console keeps asking."
        return "No threshold qualifies, so ask every time: use a threshold of 1."

    def _found(self) -> str:
        certificate = self.certificate
        bound = f" The upper bound is {as_percent(certificate.bound)}." if certificate.bound else ""
        return (
            f"At {self.tested:g}, {certificate.cleared} of {certificate.irreversible} irreversible "
            f"programs pass the threshold and the check. Wrong among them: "
            f"{certificate.wrong_cleared}.{bound}"
        )
