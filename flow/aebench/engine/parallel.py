"""Work within one job that runs on several threads."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from aebench.toolchain import process

T = TypeVar("T")
R = TypeVar("R")

# Fixed, because some tools' results depend on it.
THREADS = 2


def side_by_side(function: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """`function` of each item, THREADS at a time. The first failure in order is raised."""
    pool = ThreadPoolExecutor(THREADS)
    try:
        return list(pool.map(function, items))
    except KeyboardInterrupt:
        process.stop_all()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
