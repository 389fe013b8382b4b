"""The command `netloupe`, and `python -m netloupe`."""

import os
import signal
import subprocess
import sys
from typing import NoReturn

from ._program import PROGRAM


def main() -> NoReturn:
    if sys.platform == "win32":
        # No process can take the place of another here. Ctrl+C reaches both, and is for the program.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call([PROGRAM, *sys.argv[1:]], stdin=sys.stdin, stdout=sys.stdout, stderr=sys.stderr))
    else:
        # Python ignores these, and the program would inherit that.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        os.execv(PROGRAM, [PROGRAM, *sys.argv[1:]])


if __name__ == "__main__":
    main()
