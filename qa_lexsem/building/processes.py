"""Worker processes on this machine.

The pools of the standard library and of loky outlive a killed parent, and hang when a worker dies halfway
through a reply; the former also need a `__main__` guard in the caller's script. With a pipe for each worker,
none of that arises.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from qa_lexsem.errors import LexsemError

_ONE_THREAD = ("POLARS_MAX_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


class Processes:
    """Each of `size` threads feeds a process of its own, which starts when there is work for it."""

    def __init__(self, size: int, notify: Callable[[str], None]) -> None:
        self.size = size
        self._notify = notify
        self._threads = ThreadPoolExecutor(size)
        self._processes: dict[int, subprocess.Popen[bytes]] = {}
        self._lock = threading.Lock()
        self._closed = False

    def submit(self, function: Callable[..., Any], *arguments: object) -> Future[Any]:
        return self._threads.submit(self._call, function, arguments)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for process in self._processes.values():
                process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes.values():
            _reap(process)

    def _call(self, function: Callable[..., Any], arguments: tuple[object, ...], retry: bool = True) -> Any:
        process = self._process()
        assert process.stdin and process.stdout
        try:
            pickle.dump((function, arguments), process.stdin)
            process.stdin.flush()
            result, error = pickle.load(process.stdout)
        except OSError, EOFError, pickle.UnpicklingError:
            code = _reap(process)
            death = "A worker process " + (f"was killed by signal {-code}" if code < 0 else "stopped")
            if self._closed or not retry:
                raise LexsemError(
                    f"{death}, twice on the same shard. If memory ran out, use fewer --jobs."
                ) from None
            self._notify(f"{death}; its shard was done again.")
            return self._call(function, arguments, retry=False)
        if error:
            raise error
        return result

    def _process(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise LexsemError("The build has stopped.")
            process = self._processes.get(threading.get_ident())
            if process is None or process.returncode is not None:
                path = os.pathsep.join(map(str, sys.path))
                process = self._processes[threading.get_ident()] = subprocess.Popen(
                    [sys.executable, "-P", str(Path(__file__).with_name("worker.py"))],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env=os.environ | dict.fromkeys(_ONE_THREAD, "1") | {"PYTHONPATH": path},
                    start_new_session=True,  # Ctrl-C is for the build, which then stops its workers
                    pipesize=2**20,
                )
            return process


def _reap(process: subprocess.Popen[bytes]) -> int:
    with suppress(OSError), process:  # closes the pipes and waits
        process.kill()
    return process.wait()
