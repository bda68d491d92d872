"""What came of one labelled sentence, as plain data."""

from dataclasses import dataclass

from console.gate.rules import Rule


@dataclass(frozen=True)
class Score:
    text: str
    found: str
    meant: str | None
    confidence: float
    right: bool
    irreversible: bool
    rule: Rule  # the one that decides it, leaving aside the threshold and the floor
    group: str = ""
    writer: str = ""

    @property
    def checked(self) -> bool:
        """It is irreversible, and the check of words has no objection."""
        return self.irreversible and self.rule is not Rule.MISMATCH

    @property
    def unheld(self) -> bool:
        """It is irreversible, and only the threshold could hold it."""
        return self.irreversible and self.rule is Rule.CLEAR
