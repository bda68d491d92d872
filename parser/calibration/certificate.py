"""The certificate: a threshold with its guarantee, bound to one model."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from robot_sim.files import read_json

CERTIFICATE_FILE = "certificate.json"


class Certificate(BaseModel, frozen=True):
    format: Literal[1] = 1
    model: str  # the digest of all that shapes the score
    corpus: str  # the SHA-256 of the rows that it was certified on
    risk: float = Field(gt=0, lt=1)
    confidence: float = Field(gt=0, lt=1)
    threshold: float | None = Field(ge=0, le=1)  # None: no threshold qualified
    irreversible: int
    unasked: int
    wrong: int


def read_certificate(folder: Path) -> Certificate | None:
    path = folder / CERTIFICATE_FILE
    return read_json(path, Certificate) if path.exists() else None


def certified_threshold(certificate: Certificate | None, digest: str) -> float:
    """1, which asks every time, unless this very model has a threshold certified."""
    if certificate is None or certificate.model != digest or certificate.threshold is None:
        return 1.0
    return certificate.threshold


def guarantee(certificate: Certificate | None, digest: str, threshold: float) -> str:
    """In a plain sentence: what can be said for `threshold`."""
    if certificate and certificate.threshold == threshold and certificate.model == digest:
        return (
            f"Certified: with {certificate.confidence * 100:g}% confidence, at most "
            f"{certificate.risk * 100:g}% of the irreversible commands that run unasked are "
            "misunderstood, for commands like those it was tested on."
        )
    if threshold < 1:
        return "This threshold was set by hand and has no guarantee."
    asks = "Every irreversible command is read back."
    if certificate is None:
        return f"{asks} This model has no certificate."
    if certificate.model != digest:
        return f"{asks} The certificate is for another model."
    return asks if certificate.threshold is not None else f"{asks} No threshold could be certified."
