"""Numbers with their nouns."""


def counted(number: int, noun: str) -> str:
    """`noun` takes a plain "s" in the plural."""
    return f"{number:,} {noun}{'s' * (number != 1)}"
