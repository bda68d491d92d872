"""Catches the signals that would end the program, so that the robot can be halted first."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

_NAMES = {
    "SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK", "SIGUSR1", "SIGUSR2", "SIGALRM", "SIGXCPU",
}  # fmt: skip
_DEFAULT_HANDLERS = (signal.SIG_DFL, signal.default_int_handler)


class _Deferred(threading.local):
    """Python runs a handler on the main thread, so only that thread's value counts."""

    calls: list[Callable[[], object]] | None = None


_deferred = _Deferred()


@contextmanager
def catching(handle: Callable[[signal.Signals], object]) -> Iterator[None]:
    """A signal that the program ignores or handles itself stays as it is."""

    def handler(number: int, _frame: object) -> None:
        if _deferred.calls is None:
            handle(signal.Signals(number))
        else:
            _deferred.calls.append(partial(handle, signal.Signals(number)))

    is_main = threading.current_thread() is threading.main_thread()  # no other may set a handler
    with ExitStack() as restore:
        for number in signal.Signals:
            if is_main and number.name in _NAMES and signal.getsignal(number) in _DEFAULT_HANDLERS:
                restore.callback(signal.signal, number, signal.signal(number, handler))
        yield


@contextmanager
def deferring() -> Iterator[None]:
    """A caught signal waits for the end of the block, so that it can't cut the work in half."""
    outer, _deferred.calls = _deferred.calls, []
    try:
        yield
    finally:
        calls, _deferred.calls = _deferred.calls, outer
        if outer is not None:
            outer += calls
        elif calls:
            calls[0]()
