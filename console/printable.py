"""Makes text that users typed safe to show in a terminal."""


def printable(text: str) -> str:
    """With control characters spelled out."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
