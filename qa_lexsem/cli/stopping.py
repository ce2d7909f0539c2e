"""Ending a long command cleanly when it is told to stop."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_SIGNALLED = 128  # a shell's exit status is this plus the number of the signal


class _Stopped(BaseException):
    pass


@contextmanager
def stoppable(message: str) -> Iterator[None]:
    """Ctrl-C, `kill` or a closed terminal unwinds the work, so that drafts are removed."""
    received = []

    def stop(number: int, _: object) -> None:
        received.append(number)
        raise _Stopped

    numbers = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]
    handlers = {n: signal.signal(n, stop) for n in numbers if signal.getsignal(n) != signal.SIG_IGN}
    try:
        yield
    except BaseException as error:  # an interrupted library may raise an error of its own instead
        if not received and not isinstance(error, KeyboardInterrupt):
            raise
        print(f"Interrupted. {message}", file=sys.stderr, flush=True)
        # A normal exit would wait for the thesaurus's threads.
        os._exit(_SIGNALLED + (received[0] if received else signal.SIGINT))
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
