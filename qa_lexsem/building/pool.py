"""Running jobs in order, on processes or on a cluster."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, closing, nullcontext
from typing import Any, Protocol

from qa_lexsem.building import cluster
from qa_lexsem.building.processes import Processes

type Call = tuple[Any, ...]
"""A function and its arguments."""


class Pool(Protocol):
    size: int

    def submit(self, function: Callable[..., Any], *arguments: object) -> Future[Any]: ...


class _ThisProcess:
    size = 1

    def submit(self, function: Callable[..., Any], *arguments: object) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(function(*arguments))
        return future


def open_pool(
    jobs: int | None, scheduler: str | None, notify: Callable[[str], None]
) -> AbstractContextManager[Pool]:
    if scheduler:
        return cluster.connect(scheduler)
    if jobs == 1:
        return nullcontext(_ThisProcess())
    return closing(Processes(jobs or os.process_cpu_count() or 1, notify))


def in_order[T](pool: Pool, jobs: Iterable[tuple[T, Call | None]]) -> Iterator[tuple[T, Any]]:
    """Each job with the result of its call, or with None if it needs no call.

    Only a few jobs are taken ahead, so a corpus of any size needs the same memory.
    """
    waiting: deque[tuple[T, Future[Any] | None]] = deque()
    for job, call in jobs:
        waiting.append((job, pool.submit(*call) if call else None))
        while waiting and (len(waiting) > 2 * pool.size or not (first := waiting[0][1]) or first.done()):
            job, future = waiting.popleft()
            yield job, future and future.result()
    for job, future in waiting:
        yield job, future and future.result()
