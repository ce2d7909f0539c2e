"""The start of the `qa-lexsem` command."""

import signal


def main() -> None:
    # There is nothing to clean up yet, and an interrupted import would print a traceback.
    on_interrupt = signal.signal(signal.SIGINT, signal.SIG_DFL)
    from qa_lexsem import cli

    signal.signal(signal.SIGINT, on_interrupt)
    cli.main()


if __name__ == "__main__":
    main()
