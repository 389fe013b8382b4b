"""Writes named arrays as an .npz file."""

from __future__ import annotations

import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any


def write_arrays(path: Path, arrays: Mapping[str, Any]) -> None:
    """`numpy.savez` would take an array called "file" for its own argument."""
    import numpy

    with zipfile.ZipFile(path, "w") as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as entry:
                numpy.lib.format.write_array(entry, numpy.asarray(array), allow_pickle=False)
