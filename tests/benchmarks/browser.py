"""Times a viewer that runs in Chromium."""

from __future__ import annotations

import contextlib
import shutil
import time
from pathlib import Path
from typing import Callable, Iterator

import psutil
from commands import Result
from playwright.sync_api import Error, Page, sync_playwright


@contextlib.contextmanager
def loopback_page() -> Iterator[Page]:
    options = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=options)
        yield browser.new_context(viewport={"width": 1600, "height": 1000}).new_page()
        browser.close()


def peak_megabytes(process: int) -> float:
    with contextlib.suppress(OSError, IndexError):
        return int(Path(f"/proc/{process}/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    return 0


def time_until_drawn(page: Page, begin: Callable[[], object], timeout: float) -> Result:
    """The page logs "drawn" and the time itself, so that waiting for it from outside adds nothing."""
    start, failure = time.time(), ""
    try:
        with page.expect_console_message(lambda note: note.text.startswith("drawn"), timeout=timeout * 1000) as noted:
            begin()
        end = int(noted.value.text.split()[1]) / 1000
    except Error as error:
        failure = "stopped" if "Timeout" in str(error) else "crashed"
        end = time.time()
    children = psutil.Process().children(recursive=True)
    return Result(end - start, max(peak_megabytes(child.pid) for child in children), failure)
