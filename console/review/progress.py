"""The callback by which a long task reports its progress."""

from collections.abc import Callable

# Given what is being done, how much of it, and out of how much. It may raise to cancel the work.
Progress = Callable[[str, int, int], None]


def unwatched(_what: str, _done: int, _total: int) -> None:
    """For work that nobody watches."""
