"""How the windows write a confidence."""


def percent(share: float) -> str:
    """Never rounded up to a certainty that isn't there."""
    return f"{int(share * 1000 + 1e-9) / 10:g}%"
