"""The check of words: does the plan do what was said, all of it, and nothing else?

It reads the sentence for itself, and sees no confidence, so it holds for any parser.
"""

from console.gate.check.checks import Checked, check, check_question, precheck
from console.gate.check.kinds import is_indefinite, several_kinds

__all__ = ["Checked", "check", "check_question", "is_indefinite", "precheck", "several_kinds"]
