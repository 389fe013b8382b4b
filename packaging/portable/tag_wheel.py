"""Gives a wheel its manylinux tag, once auditwheel finds that it needs only an old glibc: tag_wheel.py WHEEL

`auditwheel repair` cannot do this. It holds the symbols of libstdc++ against a wheel even if that brings its own.
"""

import json
import platform
import subprocess
import sys
from pathlib import Path

NEWEST_GLIBC = (2, 28)
MOST_BYTES = 60_000_000


def main() -> None:
    wheel = Path(sys.argv[1])
    audit = json.loads(subprocess.check_output([sys.executable, "-m", "auditwheel", "show", "--json", wheel]))
    if audit["external_libs"] or audit["unsupported_isa"]:
        sys.exit(f"{wheel} needs more than glibc and a plain processor: {audit['external_libs']}")
    symbols = {symbol for needed in audit["versioned_symbols"].values() for symbol in needed}
    glibc = max(tuple(map(int, symbol[6:].split("."))) for symbol in symbols if symbol.startswith("GLIBC_"))
    if glibc > NEWEST_GLIBC:
        sys.exit(f"{wheel} needs glibc {glibc}")
    if wheel.stat().st_size > MOST_BYTES:
        sys.exit(f"{wheel} is larger than {MOST_BYTES:,} bytes")
    tag = "manylinux_{}_{}_{}".format(*NEWEST_GLIBC, platform.machine())
    subprocess.run([sys.executable, "-m", "wheel", "tags", "--remove", "--platform-tag", tag, wheel], check=True)


if __name__ == "__main__":
    main()
