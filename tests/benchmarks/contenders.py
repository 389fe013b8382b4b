"""Times one opening of a model in Netloupe, in Netron, or by Graphviz alone."""

from __future__ import annotations

import contextlib
import functools
import http.server
import json
import shutil
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator

import netron
import psutil
from playwright.sync_api import Error, sync_playwright

# The page notes the time itself, so that waiting for it from outside adds nothing.
NOTE_THE_END = """addEventListener('load', () => new MutationObserver(() => {
    if (!document.body.matches('.default, .alert')) return;
    requestAnimationFrame(() => setTimeout(() => console.log('drawn ' + Date.now())));
}).observe(document.body, {attributes: true}));"""


@dataclass
class Result:
    seconds: float
    megabytes: float = 0
    # Why there is no picture, in which case `seconds` is how long it took to find that out.
    failure: str = ""


def peak_megabytes(process: int) -> float:
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1000 if "VmHWM:" in status else 0


def netloupe(program: Path, model: Path, view: str = "--groups none --detail operators") -> Result:
    # Started straight from Python, the program would inherit Python's peak memory as its own.
    command = ["sh", "-c", '"$@"; :', "sh", str(program), *view.split(), "--report-first-frame", str(model)]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as run:
        words = run.stdout.readline().split() if run.stdout else []
        seconds = time.perf_counter() - start
    if words[:2] != [b"first", b"frame"]:
        sys.exit(f"{model} was not drawn")
    return Result(seconds, int(words[-2]) / 1000)


def plain_dot(program: Path, model: Path, folder: Path, timeout: float) -> Result:
    """Gives dot the same boxes and edges as one graph."""
    geometry_path = folder / "geometry.json"
    subprocess.run([program, "export", model, "--groups", "none", "-o", geometry_path], check=True)
    geometry = json.loads(geometry_path.read_text())
    lines = [
        f"{index} [width={box['width'] / 72} height={box['height'] / 72}]"
        for index, box in enumerate(geometry["boxes"])
        if box["kind"] != "connector"
    ]
    lines += [f"{edge['from']} -> {edge['to']}" for edge in geometry["edges"]]
    source = 'digraph { node [shape=box fixedsize=true label=""]\n' + "\n".join(lines) + "}"
    start = time.perf_counter()
    try:
        run = subprocess.run(["dot", "-Tplain"], input=source.encode(), capture_output=True, timeout=timeout)
    except subprocess.TimeoutExpired:
        return Result(timeout, failure="stopped")
    return Result(time.perf_counter() - start, failure="failed" if run.returncode else "")


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments: Any) -> None:
        pass


@contextlib.contextmanager
def netron_server() -> Iterator[str]:
    handler = functools.partial(QuietHandler, directory=str(Path(netron.__file__).parent))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def netron_in_chromium(address: str, model: Path, timeout: float) -> Result:
    """From choosing the file to the frame after the graph is drawn. The browser's start does not count."""
    loopback_only = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=loopback_only)
        context = browser.new_context(viewport={"width": 1600, "height": 1000})
        # Without this cookie Netron asks a geolocation service.
        context.add_cookies([{"name": "consent", "value": "1", "url": address}])
        page = context.new_page()
        page.add_init_script(NOTE_THE_END)
        page.goto(address + "/index.html")
        page.wait_for_selector("body[class=welcome]", state="attached")
        start, failure = time.time(), ""
        try:
            with page.expect_console_message(
                lambda note: note.text.startswith("drawn"), timeout=timeout * 1000
            ) as noted:
                page.set_input_files("#open-file-dialog", str(model))
            end = int(noted.value.text.split()[1]) / 1000
            failure = "" if page.query_selector("#origin .node") else "failed"
        except Error as error:
            failure = "stopped" if "Timeout" in str(error) else "crashed"
            end = time.time()
        children = psutil.Process().children(recursive=True)
        megabytes = max(peak_megabytes(child.pid) for child in children)
        browser.close()
    return Result(end - start, megabytes, failure)
