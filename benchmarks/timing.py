"""What the benchmarks share."""

import statistics
import time
from collections.abc import Callable, Iterable


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def p95(times: Iterable[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def show(name: str, value: float, unit: str, target: str = "") -> None:
    print(f"{name:<58}{value:>9.2f} {unit:<4} {target and f'target: {target}'}", flush=True)
