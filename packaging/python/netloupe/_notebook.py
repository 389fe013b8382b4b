"""Shows a page in a notebook."""

from __future__ import annotations

import html
import tempfile
from pathlib import Path
from typing import Callable

# Reading more than this for statistics would keep a cell waiting.
MOST_SCANNED_BYTES = 2**29


def framed(write_page: Callable[[Path], None], height: int) -> str:
    """The frame keeps the page apart from the notebook, and from other pages in it."""
    with tempfile.TemporaryDirectory(prefix="netloupe-") as folder:
        path = Path(folder, "page.html")
        write_page(path)
        page = path.read_text(encoding="utf-8")
    return (
        '<div><iframe title="Netloupe" sandbox="allow-scripts allow-popups allow-popups-to-escape-sandbox" '
        f'style="width: 100%; height: {height}px; box-sizing: border-box; border: 1px solid #8886" '
        f'srcdoc="{html.escape(page)}"></iframe></div>'
    )
