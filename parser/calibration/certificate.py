"""The certificate: a threshold with its guarantee, bound to one model."""

import math
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from robot_sim.files import read_json

CERTIFICATE_FILE = "certificate.json"
Chosen = Literal["all", "random", "not stated", "hand-picked"]  # the strongest first
Method = Literal["search", "fixed", "table"]  # a table only shows the results, by threshold


class Try(BaseModel, frozen=True):
    """One use of a corpus whose results were shown."""

    time: str
    method: Method
    model: str
    corpus: str
    risk: float | None = None
    confidence: float | None = None
    threshold: float | None = None  # only where it was fixed beforehand


class InConversation(BaseModel, frozen=True):
    """Counts from labelled conversations at the same threshold. They carry no guarantee."""

    lines: int
    losses_unasked: int
    wrong_losses: int


class Certificate(BaseModel, frozen=True):
    """Format 1 has none of the fields with defaults, and format 2 lacks the last four."""

    format: Literal[1, 2, 3] = 3
    model: str  # the digest of the model's files and of the code's behaviour
    corpus: str  # the SHA-256 of the rows that it was certified on
    risk: float = Field(gt=0, lt=1)  # the most that was to be allowed
    confidence: float = Field(gt=0, lt=1)  # less what earlier tries have spent
    threshold: float | None = Field(ge=0, le=1)  # None: no threshold is certified
    irreversible: int
    unasked: int  # of those, how many no rule would hold
    wrong: int  # of those that no rule would hold
    method: Method = "search"
    bound: float | None = Field(default=None, gt=0, le=1)  # exact, for a fixed threshold
    sentences: int | None = None
    cleared: int | None = None  # irreversible programs that clear the threshold and the check
    wrong_cleared: int | None = None
    chosen: Chosen = "not stated"
    earlier_tries: tuple[Try, ...] = ()
    covers: str = ""  # what sort of commands were tested
    writers: int | None = None
    over_writers: tuple[float, float] | None = None  # 95% interval of the share that is wrong
    in_conversation: InConversation | None = None


def read_certificate(folder: Path) -> Certificate | None:
    path = folder / CERTIFICATE_FILE
    return read_json(path, Certificate) if path.exists() else None


def write_certificate(path: Path, certificate: Certificate) -> None:
    path.write_text(certificate.model_dump_json(indent=1) + "\n", "utf-8")


def certified_threshold(certificate: Certificate | None, digest: str) -> float:
    """1, which asks every time, unless this very model has a threshold certified."""
    if certificate is None or certificate.model != digest or certificate.threshold is None:
        return 1.0
    return certificate.threshold


def guarantee(certificate: Certificate | None, digest: str, threshold: float) -> str:
    """In a plain sentence: what can be said for `threshold`."""
    certified = certified_threshold(certificate, digest)
    if certificate and threshold == certified < 1:
        return _certified(certificate)
    if threshold < 1:
        other = f" The certified one is {certified:g}." if certified < 1 else ""
        return f"This threshold was set by hand and has no guarantee.{other}"
    asks = "Every irreversible command is read back."
    if certificate is None:
        return f"{asks} This model has no certificate."
    if certificate.model != digest:
        return f"{asks} The certificate is for another model or an earlier release."
    return asks if certificate.threshold is not None else f"{asks} No threshold could be certified."


def as_percent(bound: float) -> str:
    """Rounded up, so that a bound is never understated."""
    return f"{math.ceil(round(bound * 1000, 6)) / 10:g}%"


def _certified(certificate: Certificate) -> str:
    tries, talk = len(certificate.earlier_tries), certificate.in_conversation
    beside = (
        f"Conversations have no bound: in {talk.lines} test lines, {talk.wrong_losses} of the "
        f"{talk.losses_unasked} losses that ran unasked were wrong."
        if talk
        else "It says nothing about conversations."
    )
    return (
        f"Certified{f' at try {tries + 1} on one corpus' if tries else ''}: "
        f"with {certificate.confidence * 100:g}% confidence, at most "
        f"{as_percent(certificate.bound or certificate.risk)} of the irreversible commands that "
        "pass this threshold and the check of words are misunderstood. That covers "
        f"{certificate.covers or 'single typed commands like those tested'}. {beside}"
    )
