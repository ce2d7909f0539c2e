"""A worker process: runs the calls that come in on standard input, until that closes."""

import gc
import os
import pickle
import sys
import threading
import traceback
from queue import SimpleQueue
from typing import Any


def main() -> None:
    results = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not end up among the results
    gc.set_threshold(500_000)  # a shard makes millions of small objects, and hardly a cycle
    calls: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(calls,), daemon=True).start()
    while True:
        function, arguments = calls.get()
        try:
            reply = pickle.dumps((function(*arguments), None))
        except Exception as error:
            error.add_note(traceback.format_exc())
            reply = pickle.dumps((None, error))
        try:
            results.write(reply)
            results.flush()
        except OSError:
            os._exit(0)


def _listen(calls: SimpleQueue[Any]) -> None:
    """The pipe closes however the build ends, even by kill -9, and then this process ends at once."""
    try:
        while True:
            calls.put(pickle.load(sys.stdin.buffer))
    except EOFError, pickle.UnpicklingError:
        pass
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
