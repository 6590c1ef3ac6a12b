"""The `zugzwang` command."""

import signal
import sys

from . import _native


def main() -> None:
    # Python's handler would only set a flag, which the command never looks at. A signal that was
    # ignored, as it is for a job in the background, stays so.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.main(sys.argv))


if __name__ == "__main__":
    main()
