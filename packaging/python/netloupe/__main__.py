"""The command `netloupe`, and `python -m netloupe`."""

import os
import signal
import sys
from typing import NoReturn

from ._program import PROGRAM


def main() -> NoReturn:
    # Python ignores these, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    os.execv(PROGRAM, [PROGRAM, *sys.argv[1:]])


if __name__ == "__main__":
    main()
