"""The `referee` command."""

import signal
import sys

from ._native import command_line


def main() -> int:
    """Runs the command with this process's arguments, and gives its exit code."""
    # Python's own handler would make Ctrl-C wait until the command is over.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return command_line(["referee", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
